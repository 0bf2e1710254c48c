"""Replies as the bytes of a dialect, named by its name."""

from msgspec.structs import replace

from blockproof.reference.codecs import codec_for
from blockproof.reference.completion import accumulate
from blockproof.reference.events import Usage
from blockproof.reference.registry import get_dialect
from blockproof.reference.reply_writer import Target
from blockproof.reference.translation import translate


def content_type(name, stream=True):
    return get_dialect(name).content_type(Target(stream=stream))


def pieces(name, events, stream=True):
    """One piece for each frame."""
    writer = get_dialect(name).writer(Target("a-model", stream))
    frames = [frame for event in events for frame in writer.write(event)] + writer.close()
    return list(map(codec_for(content_type(name, stream)).encode, frames))


def written(name, reply, stream=True, piece=5):
    return b"".join(pieces(name, reply.events(piece), stream))


def events_of(name, chunks, stream=True):
    return list(get_dialect(name).read_events(content_type(name, stream), chunks))


def read(name, data, stream=True):
    return accumulate(events_of(name, [data], stream))


def translating(chunks, source, destination, stream_in=True, stream_out=True):
    dialects = get_dialect(source), get_dialect(destination)
    return translate(chunks, *dialects, content_type(source, stream_in), Target(stream=stream_out))


def translated(data, *route):
    return b"".join(translating([data], *route))


def as_ollama_says(reply):
    """It has two finish words and two counts."""
    finish = "length" if reply.finish == "filtered" else reply.finish
    return replace(reply, finish=finish, usage=Usage(reply.usage.total_input, reply.usage.output))
