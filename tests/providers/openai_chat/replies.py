"""Writes scripted replies as the fake provider does."""

from blockproof.providers.openai_chat import dialect
from blockproof.reference.codecs import codec_for
from blockproof.reference.reply_writer import Target


def frames_of(reply, stream=True):
    writer = dialect.writer(Target("gpt-4o", stream), reply.usage)
    return [frame for event in reply.events(3) for frame in writer.write(event)] + writer.close()


def encode(frames, stream=True):
    codec = codec_for(dialect.content_type(Target(stream=stream)))
    return b"".join(map(codec.encode, frames))
