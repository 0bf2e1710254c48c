"""Surprising ways in which text, reasoning and the chunks around them are written."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.providers.openai_chat.quirks.chunks import (
    delta_of,
    edit_chunks,
    edit_deltas,
    edit_messages,
    fragments_of,
    in_messages,
    is_finish,
    with_delta,
)
from blockproof.reference.client import Wire
from blockproof.reference.completion import Completion
from blockproof.reference.quirks import Holds, Quirk

_SAFE = {kind: {"filtered": False, "severity": "safe"} for kind in ("hate", "sexual", "violence")}
_AZURE = {"id": "", "object": "", "created": 0, "model": ""}
_CITATION = {
    "type": "url_citation",
    "url_citation": {
        "start_index": 0,
        "end_index": 1,
        "title": "Source",
        "url": "https://example.com/",
    },
}


def _pad(chunks: list[Wire], padding: Any) -> Iterator[Any]:
    """The chunks, with `padding` after each one before the finish reason."""
    for chunk in chunks:
        yield chunk
        if chunk["choices"] and not is_finish(chunk):
            yield padding


def keepalive(chunks: list[Wire]) -> Iterator[Wire]:
    """Chunks with an empty delta come between the others. Any reply. The format allows it."""
    return _pad(chunks, with_delta(chunks[0], {}))


def empty_deltas(chunks: list[Wire]) -> Iterator[Wire]:
    """Empty content comes between the other deltas. Any reply. The format allows it."""
    return _pad(chunks, with_delta(chunks[0], {"content": ""}))


def empty_data(chunks: list[Wire]) -> Iterator[Any]:
    """Keep-alives are events with empty data. Any reply. Compatible hosts."""
    return _pad(chunks, b"")


def comment_as_data(chunks: list[Wire]) -> Iterator[Any]:
    """A keep-alive comment is wrapped as data. Any reply. Compatible hosts."""
    return _pad(chunks, b": keepalive")


def unknown_event(chunks: list[Wire]) -> list[Wire]:
    """A chunk has no choices, only a new field. Any reply. OpenAI, as for moderation results."""
    return [chunks[0], chunks[0] | {"choices": [], "new_report": {"state": "ok"}}, *chunks[1:]]


def unknown_fields(holder: Any) -> Any:
    """Every level of the reply has a new key. Any reply. OpenAI adds fields without notice."""
    messages = [choice.get("delta", choice.get("message")) for choice in holder["choices"]]
    calls = [call for message in messages for call in message.get("tool_calls", ())]
    for level in (holder, holder.get("usage") or {}, *holder["choices"], *messages, *calls):
        level["new_field"] = "x"
    return holder


def null_fields(delta: Wire) -> None:
    """Whatever a delta lacks is there as null. Any reply. Compatible hosts."""
    for fragment in delta.get("tool_calls", ()):
        fragment.update({"id": None, "type": None} | fragment)
        fragment["function"].setdefault("name", None)
    for field in ("role", "content", "refusal", "tool_calls", "function_call"):
        delta.setdefault(field, None)


def repeated_role(delta: Wire) -> None:
    """Every delta has the role. Any reply. Compatible hosts; the format allows it."""
    delta["role"] = "assistant"


def no_role(chunks: list[Wire]) -> list[Wire]:
    """No chunk has the role. Any reply. Compatible hosts, such as Cloudflare."""
    return chunks[1:]


def content_in_first_chunk(chunks: list[Wire]) -> list[Wire]:
    """The role shares its chunk with the first content. Any reply. Compatible hosts."""
    for chunk in chunks[1:2]:
        delta_of(chunk)["role"] = "assistant"
    return chunks[1:]


def content_with_finish(chunks: list[Wire]) -> list[Wire]:
    """The last content shares a chunk with the finish reason. Text or a call. Compatible hosts."""
    for i, chunk in enumerate(chunks):
        if i and is_finish(chunk):
            chunk["choices"][0]["delta"] = delta_of(chunks[i - 1])
            return chunks[: i - 1] + chunks[i:]
    return chunks


def repeated_finish(chunks: list[Wire]) -> Iterator[Wire]:
    """The finish reason comes twice. Text or a call. Compatible hosts."""
    for chunk in chunks:
        yield from [chunk] * (2 if is_finish(chunk) else 1)


def blank_finish(chunks: list[Wire]) -> list[Wire]:
    """Until the end, the finish reason is an empty string. Any reply. Compatible hosts."""
    for chunk in chunks:
        for choice in chunk["choices"]:
            choice["finish_reason"] = choice["finish_reason"] or ""
    return chunks


def _merge(chunks: list[Wire], field: str) -> list[Wire]:
    """The last delta of this field moves into the chunk after it, if that has text or a call."""
    last = max((i for i, chunk in enumerate(chunks) if delta_of(chunk).get(field)), default=-1)
    if not 0 <= last < len(chunks) - 1:
        return chunks
    following = chunks[last + 1]
    if not (fragments_of(following) or delta_of(following).get("content")):
        return chunks
    delta_of(following).update(delta_of(chunks[last]))
    return chunks[:last] + chunks[last + 1 :]


def content_with_reasoning(chunks: list[Wire]) -> list[Wire]:
    """The last reasoning shares a chunk with what follows. Thinking and text. Compatible hosts."""
    return _merge(chunks, "reasoning_content")


def content_with_call(chunks: list[Wire]) -> list[Wire]:
    """The last text shares a chunk with the first call. Text and one call. Compatible hosts."""
    return _merge(chunks, "content")


def reasoning_field(message: Wire) -> None:
    """Reasoning is named `reasoning`. Thinking and text. Compatible hosts, such as Groq."""
    if "reasoning_content" in message:
        message["reasoning"] = message.pop("reasoning_content")


def both_reasoning_fields(message: Wire) -> None:
    """The same reasoning is under both names. Thinking and text. Compatible hosts."""
    if "reasoning_content" in message:
        message["reasoning"] = message["reasoning_content"]


def _null_reasoning(message: Wire) -> None:
    thinks = message.get("reasoning") or message.get("reasoning_content")
    for field in ("content",) if thinks else ("content", "reasoning", "reasoning_content"):
        message.setdefault(field, None)


def _padded(why: str, holds: tuple[Holds, ...], **fields: Any) -> Quirk:
    """Each delta has these values for the fields that it lacks."""
    return in_messages(lambda message: message.update(fields | message), why=why, holds=holds)


def refusal(message: Wire) -> None:
    """The answer is in `refusal`, and content is null. Text. OpenAI."""
    if "content" in message:
        message["refusal"], message["content"] = message["content"], None


def no_content(reply: Completion) -> Completion:
    """Content is null, and there is no call. Text, which it drops. The format allows it."""
    return replace(reply, blocks=[])


def _null_content(message: Wire) -> None:
    if "content" in message:
        message["content"] = None


def citations(chunks: list[Wire]) -> Iterator[Wire]:
    """A delta holds only annotations. Text. OpenAI's search models."""
    for chunk in chunks:
        if is_finish(chunk):
            yield with_delta(chunk, {"annotations": [_CITATION]})
        yield chunk


def filter_results_first(chunks: list[Wire]) -> list[Wire]:
    """The first chunk has no choices, and an empty id and model. Any reply. Azure."""
    results = [{"prompt_index": 0, "content_filter_results": _SAFE}]
    return [_AZURE | {"choices": [], "prompt_filter_results": results}, *chunks]


def filter_results_late(chunks: list[Wire]) -> Iterator[Wire]:
    """A choice with no delta comes amid the content, and after the finish. Any reply. Azure."""
    choice = {"index": 0, "finish_reason": None, "content_filter_results": _SAFE}
    for number, chunk in enumerate(chunks):
        yield chunk
        if number == 1 or is_finish(chunk):
            yield _AZURE | {"choices": [choice]}


QUIRKS = {
    "keepalive": Quirk(stream=edit_chunks(keepalive)),
    "empty-deltas": Quirk(stream=edit_chunks(empty_deltas)),
    "empty-data": Quirk(stream=edit_chunks(empty_data)),
    "comment-as-data": Quirk(stream=edit_chunks(comment_as_data), level="should"),
    "unknown-event": Quirk(stream=edit_chunks(unknown_event)),
    "unknown-fields": Quirk(
        None, edit_chunks(lambda chunks: map(unknown_fields, chunks)), unknown_fields
    ),
    "null-fields": Quirk(stream=edit_deltas(null_fields)),
    "repeated-role": Quirk(stream=edit_deltas(repeated_role)),
    "no-role": Quirk(stream=edit_chunks(no_role)),
    "content-in-first-chunk": Quirk(stream=edit_chunks(content_in_first_chunk)),
    "content-with-finish": Quirk(stream=edit_chunks(content_with_finish)),
    "repeated-finish": Quirk(stream=edit_chunks(repeated_finish)),
    "blank-finish": Quirk(stream=edit_chunks(blank_finish)),
    "content-with-reasoning": Quirk(stream=edit_chunks(content_with_reasoning)),
    "content-with-call": Quirk(stream=edit_chunks(content_with_call)),
    "reasoning-field": in_messages(reasoning_field),
    "both-reasoning-fields": in_messages(both_reasoning_fields),
    "null-reasoning": in_messages(
        _null_reasoning,
        why="Of text and reasoning, the one that a delta lacks is there as null.",
        holds=("text", "thinking"),
    ),
    # https://github.com/farion1231/cc-switch/pull/6578
    "empty-reasoning": _padded(
        "Of text and reasoning, the one that a delta lacks is there as an empty string.",
        ("thinking", "thinking-call"),
        content="",
        reasoning_content="",
    ),
    "empty-details": _padded(
        "Every delta has `content` and `reasoning_details`, if only as empty ones.",
        ("thinking", "thinking-call"),
        content="",
        reasoning_details=[],
    ),
    # https://github.com/vercel/ai/pull/15464
    "blank-role": Quirk(
        stream=_padded("", (), role="").stream, why="After the first delta, the role is empty."
    ),
    "refusal": in_messages(refusal),
    "no-content": Quirk(no_content, edit_deltas(_null_content), edit_messages(_null_content)),
    "citations": Quirk(
        None, edit_chunks(citations), edit_messages(lambda m: m.update(annotations=[_CITATION]))
    ),
    "filter-results-first": Quirk(stream=edit_chunks(filter_results_first)),
    "filter-results-late": Quirk(stream=edit_chunks(filter_results_late)),
}
