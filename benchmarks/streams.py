"""Decoding and translating streams."""

import anthropic
import httpx2
import openai

from benchmarks.measure import BLOCKPROOF, Row, command, peak_megabytes, side_by_side
from blockproof.reference.blocks import TextBlock
from blockproof.reference.codecs.sse import SSE
from blockproof.reference.completion import Completion, accumulate
from blockproof.reference.events import Usage
from blockproof.reference.registry import get_dialect
from blockproof.reference.reply_writer import Target

ASK = {"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "hi"}]}


def stream(name, text, piece=6):
    writer = get_dialect(name).writer(Target("m"))
    events = Completion([TextBlock(text)], usage=Usage(5, 7), id="id").events(piece)
    frames = [frame for event in events for frame in writer.write(event)] + writer.close()
    return b"".join(map(SSE.encode, frames))


def reads(body, size=4096):
    return [body[i : i + size] for i in range(0, len(body), size)]


def ours(name, chunks):
    return lambda: accumulate(get_dialect(name).read_events(SSE.content_type, chunks)).text


def sdk(name, chunks):
    def respond(_):
        return httpx2.Response(
            200, headers={"content-type": SSE.content_type}, content=iter(chunks)
        )

    http = httpx2.Client(transport=httpx2.MockTransport(respond))
    kind = anthropic.Anthropic if name == "anthropic" else openai.OpenAI
    client = kind(api_key="key", base_url="http://127.0.0.1", http_client=http)

    def decode():
        if name == "anthropic":
            with client.messages.stream(**ASK) as events:
                return events.get_final_text()
        with client.chat.completions.stream(**ASK) as events:
            return events.get_final_completion().choices[0].message.content

    return decode


def rows(folder):
    for name in ("anthropic", "openai-chat"):
        for events in (1000, 10_000):
            chunks = reads(stream(name, "word, " * events))
            works = ours(name, chunks), sdk(name, chunks)
            assert works[0]() == works[1]()
            yield Row(f"Decode {events:,} {name} events", *side_by_side(*works), "its SDK", 1 / 5)

    long, short = (reads(stream("anthropic", "x" * n, n), 64) for n in (10**7, 10**6))
    times = side_by_side(ours("anthropic", long), ours("anthropic", short))
    yield Row("One 10 MB event in 64-byte reads", *times, "1 MB", 12)

    words = (BLOCKPROOF, "translate", "--from", "anthropic", "--to", "openai-chat")
    files = [folder / "large", folder / "small"]
    for file, events in zip(files, (10**6, 10**5), strict=True):
        file.write_bytes(stream("anthropic", "word, " * events))
    times = side_by_side(*(command(*words, stdin=file) for file in files), rounds=1)
    yield Row("`translate`, a million events", *times, "100,000", 12)
    peaks = [peak_megabytes(*words, stdin=file) for file in files]
    yield Row("`translate`, a million events, memory", *peaks, "100,000", 1.1, "MB")
