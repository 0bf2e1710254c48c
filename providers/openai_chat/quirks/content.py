"""Surprising ways in which text, reasoning and the chunks around them are written."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from msgspec.structs import replace

from blockproof.providers.openai_chat.quirks.chunks import (
    delta_of,
    edit_chunks,
    edit_messages,
    fragments_of,
    in_messages,
    is_finish,
    with_delta,
)
from blockproof.providers.shared.citations import claims
from blockproof.providers.shared.habits import LABELLED_AS_TEXT, SNAPSHOT, each_object
from blockproof.providers.shared.logprobs import scored
from blockproof.reference.blocks import TextBlock
from blockproof.reference.client import Wire
from blockproof.reference.completion import Completion
from blockproof.reference.quirks import Quirk

_SAFE = {kind: {"filtered": False, "severity": "safe"} for kind in ("hate", "sexual", "violence")}
_AZURE = {"id": "", "object": "", "created": 0, "model": ""}


def _between(padding: Wire | bytes, **facts: Any) -> Quirk:
    """A delta, or an event's raw data, comes after each chunk before the finish reason."""

    def pad(chunks: list[Wire]) -> Iterator[Any]:
        for chunk in chunks:
            yield chunk
            if chunk["choices"] and not is_finish(chunk):
                yield padding if isinstance(padding, bytes) else with_delta(chunks[0], padding)

    return Quirk(stream=edit_chunks(pad), **facts)


def unknown_event(chunks: list[Wire]) -> list[Wire]:
    """A chunk has no choices, only a new field. Any reply. OpenAI, as for moderation results."""
    return [chunks[0], chunks[0] | {"choices": [], "new_report": {"state": "ok"}}, *chunks[1:]]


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


def _merge(field: str, chunks: list[Wire]) -> list[Wire]:
    """The last delta of this field moves into the chunk after it, if that has text or a call."""
    last = max((i for i, chunk in enumerate(chunks) if delta_of(chunk).get(field)), default=-1)
    if not 0 <= last < len(chunks) - 1:
        return chunks
    following = chunks[last + 1]
    if not (fragments_of(following) or delta_of(following).get("content")):
        return chunks
    delta_of(following).update(delta_of(chunks[last]))
    return chunks[:last] + chunks[last + 1 :]


def reasoning_field(message: Wire) -> None:
    """Reasoning is named `reasoning`. Thinking and text. Compatible hosts, such as Groq."""
    if "reasoning_content" in message:
        message["reasoning"] = message.pop("reasoning_content")


def _in_tags(reply: Completion) -> Completion:
    """Reasoning opens the text. Text. Servers that do not parse a model's tags."""
    # In pieces of eight, each tag is whole and one piece is blank.
    opening = "<think>\nIs 1 < 2\n\n      or not?\n"
    opening += "" if reply.finish == "length" else "</think>\n\n"  # the limit may come first
    return reply.edit(TextBlock, lambda block: replace(block, text=opening + block.text))


def refusal(message: Wire) -> None:
    """The answer is in `refusal`, and content is null. Text. OpenAI."""
    if "content" in message:
        message["refusal"], message["content"] = message["content"], None


def _null_content(message: Wire) -> None:
    message.update(dict.fromkeys(message.keys() & {"content"}))


def _notes(text: str | None) -> Wire:
    notes = [{"type": "url_citation", "url_citation": claim.note} for claim in claims(text or "")]
    return {"annotations": notes}


def citations(chunks: list[Wire]) -> Iterator[Wire]:
    """A delta holds only annotations. Text. OpenAI's search models."""
    for chunk in chunks:
        if is_finish(chunk):
            yield with_delta(
                chunk, _notes("".join(delta_of(c).get("content") or "" for c in chunks))
            )
        yield chunk


def logprobs(reply: Wire) -> None:
    """Text has its scores, where they were asked for. OpenAI."""
    for choice in reply["choices"]:
        if text := (choice.get("delta") or choice.get("message") or {}).get("content"):
            choice["logprobs"] = {"content": scored(text), "refusal": None}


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
    "keepalive": _between({}),
    "empty-deltas": _between({"content": ""}),
    "empty-data": _between(b"", level="should"),  # OpenAI's own SDK raises on it
    "comment-as-data": _between(b": keepalive", level="should"),
    # https://github.com/openai-php/client/pull/556
    "ping-event": _between(b'{"type":"ping"}', why="An event is only a ping.", alone=True),
    "unknown-event": Quirk(stream=edit_chunks(unknown_event)),
    "no-role": Quirk(stream=edit_chunks(lambda chunks: chunks[1:])),
    "content-in-first-chunk": Quirk(stream=edit_chunks(content_in_first_chunk)),
    "content-with-finish": Quirk(stream=edit_chunks(content_with_finish)),
    "repeated-finish": Quirk(stream=edit_chunks(repeated_finish)),
    "content-with-reasoning": Quirk(stream=edit_chunks(partial(_merge, "reasoning_content"))),
    "content-with-call": Quirk(stream=edit_chunks(partial(_merge, "content"))),
    "reasoning-field": in_messages(reasoning_field),
    "think-tags": Quirk(_in_tags),
    "refusal": in_messages(refusal, alone=True),
    "no-content": replace(in_messages(_null_content), completion=lambda r: replace(r, blocks=[])),
    "logprobs": each_object(logprobs, alone=True),
    "labelled-as-text": LABELLED_AS_TEXT,
    "snapshot-name": SNAPSHOT,
    "citations": Quirk(
        None,
        edit_chunks(citations),
        edit_messages(lambda m: m.update(_notes(m.get("content")))),
        alone=True,
    ),
    "filter-results-first": Quirk(stream=edit_chunks(filter_results_first)),
    "filter-results-late": Quirk(stream=edit_chunks(filter_results_late)),
}
