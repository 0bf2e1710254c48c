"""Surprising ways in which token counts are written. Each needs any reply that has usage."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.providers.openai_chat.quirks.chunks import edit_chunks, is_finish, with_delta
from blockproof.providers.openai_chat.quirks.content import content_with_finish
from blockproof.providers.shared.habits import each_object, without_usage, without_usage_details
from blockproof.reference.client import Wire
from blockproof.reference.quirks import Quirk

_DETAILS = ("prompt_tokens_details", "completion_tokens_details")
_NULLS = {"prompt_tokens": None, "completion_tokens": None}


def running_usage(chunks: list[Wire]) -> list[Wire]:
    """Every chunk has the counts so far, which must not be summed. Compatible hosts."""
    if final := chunks[-1].get("usage"):
        for number, chunk in enumerate(chunks[:-1]):
            prompt, output = final["prompt_tokens"], min(number, final["completion_tokens"])
            counts = {"prompt_tokens": prompt, "completion_tokens": output}
            chunk["usage"] = counts | {"total_tokens": prompt + output}
    return chunks


def usage_with_finish(chunks: list[Wire]) -> list[Wire]:
    """The counts share the chunk of the finish reason. Compatible hosts, such as DeepSeek."""
    if chunks[-1]["choices"] or not chunks[-1].get("usage"):
        return chunks
    return [*chunks[:-2], chunks[-2] | {"usage": chunks[-1]["usage"]}]


def _usage_in_x_groq(chunks: list[Wire]) -> list[Wire]:
    *earlier, last = usage_with_finish(chunks)
    return [*earlier, last | {"x_groq": {"id": "req_0", "usage": last.get("usage")}}]


def _reasoning_apart(reply: Wire) -> None:
    if (counts := reply.get("usage")) and counts["completion_tokens_details"]:
        counts["completion_tokens"] -= counts["completion_tokens_details"]["reasoning_tokens"]


def usage_with_choice(chunks: list[Wire]) -> Iterator[Wire]:
    """The usage chunk has an empty delta and no finish reason. Compatible hosts: OpenRouter."""
    for chunk in chunks:
        if usage := chunk.get("usage"):
            chunk = with_delta(chunk, {"role": "assistant", "content": ""}) | {"usage": usage}
        yield chunk


def late_usage(chunks: list[Wire]) -> Iterator[Wire]:
    """A chunk with no choices comes between the finish and the counts. The format allows it."""
    for chunk in chunks:
        yield chunk
        if is_finish(chunk):
            yield chunk | {"choices": []}


def _usage_before_end(chunks: list[Wire]) -> list[Wire]:
    return [*usage_with_finish(chunks), chunks[-1] | {"choices": [], "usage": None}]


def _usage_twice(chunks: list[Wire]) -> list[Wire]:
    return [*usage_with_finish(chunks), chunks[-1]] if chunks[-1].get("usage") else chunks


def _finish_again(chunks: list[Wire]) -> list[Wire]:
    return [*chunks[:-1], usage_with_finish(chunks)[-1]]


def _drop_usage(body: Any) -> Any:
    return {key: value for key, value in body.items() if key != "usage"}


def _null_details(holder: Any) -> Any:
    """Both objects of details are null. Compatible hosts; the format allows it."""
    if holder.get("usage"):
        holder["usage"] |= dict.fromkeys(_DETAILS)
    return holder


QUIRKS = {
    "running-usage": Quirk(stream=edit_chunks(running_usage)),
    "usage-with-finish": Quirk(stream=edit_chunks(usage_with_finish)),
    # https://github.com/odysseus-dev/odysseus/pull/1703
    "usage-with-content": Quirk(
        stream=edit_chunks(lambda chunks: usage_with_finish(content_with_finish(chunks))),
        why="The last piece of content shares its chunk with the finish reason and the counts.",
        holds=("usage",),
    ),
    "usage-in-x-groq": Quirk(stream=edit_chunks(_usage_in_x_groq)),
    "reasoning-apart": each_object(
        _reasoning_apart, "The completion's count leaves out the reasoning.", holds=("usage",)
    ),
    "usage-with-choice": Quirk(stream=edit_chunks(usage_with_choice)),
    "late-usage": Quirk(stream=edit_chunks(late_usage)),
    "usage-before-end": Quirk(
        stream=edit_chunks(_usage_before_end),
        why="A chunk without counts follows the one that has them.",
        holds=("usage",),
    ),
    "usage-twice": Quirk(
        stream=edit_chunks(_usage_twice),
        why="The counts come with the finish reason, and again after it, as from Groq.",
        holds=("usage",),
    ),
    "finish-again-with-usage": Quirk(
        stream=edit_chunks(_finish_again),
        hosts=("openrouter",),
        why="The chunk with the counts repeats the finish reason.",
        holds=("call",),
    ),
    # Perplexity, in recordings
    "no-end-marker": Quirk(
        stream=lambda frames: edit_chunks(usage_with_finish)(frames)[:-1],
        why="The stream closes after the chunk that finishes, with no `[DONE]`.",
        holds=("call",),
    ),
    # https://github.com/vercel/ai/pull/12301
    "no-usage": Quirk(without_usage, whole=_drop_usage, hosts=("xai",)),
    # https://github.com/openai/openai-agents-python/pull/1181
    "null-totals": replace(
        each_object(lambda reply: reply.update(usage=_NULLS), alone=True),
        completion=without_usage,
        why="The counts are null, and their total is absent.",
    ),
    "null-usage-details": Quirk(
        without_usage_details, edit_chunks(lambda chunks: map(_null_details, chunks)), _null_details
    ),
}
