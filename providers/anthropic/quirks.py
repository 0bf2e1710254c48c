"""Surprising ways in which Anthropic, or a host that imitates it, writes a reply."""

from collections.abc import Iterator
from functools import partial
from itertools import takewhile, zip_longest
from typing import Any

from msgspec.structs import replace

from blockproof.providers.anthropic.server_runs import QUOTE, RARER_RUNS, SERVER_RUNS
from blockproof.providers.shared.citations import claims
from blockproof.providers.shared.claude import REASONING
from blockproof.providers.shared.habits import (
    LABELLED_AS_TEXT,
    edit_frames,
    end_marker,
    without_signatures,
)
from blockproof.reference.blocks import Block, TextBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import opaque
from blockproof.reference.quirks import Quirk
from blockproof.reference.reply_reader import parse_json

Events = list[tuple[str, Any]]

_INPUT_COUNTS = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
_EMPTY_DELTAS = {
    "text": {"type": "text_delta", "text": ""},
    "thinking": {"type": "thinking_delta", "thinking": ""},
    "tool_use": {"type": "input_json_delta", "partial_json": ""},
}
_search = partial(SERVER_RUNS["web_search"], failed=False)
_SPANS = {
    "page": {"start_page_number": 1, "end_page_number": 2},
    "char": {"start_char_index": 0, "end_char_index": len(QUOTE)},
}
_RECENT = ("stop_details", "caller", "cache_creation", "service_tier", "inference_geo")
_EXTRA = {"x_future_field": {"note": "ignore this"}}


def keepalive(events: Events) -> Iterator[Any]:
    """A ping follows every event but the last. Any reply; the vendor."""
    for event in events[:-1]:
        yield from (event, _event("ping"))
    yield events[-1]


def padded_json(frames: list[Frame]) -> list[Frame]:
    """Spaces come before each event's closing brace, and after it. Any reply; the vendor."""
    return [
        replace(frame, data=b"%b%b}%b" % (frame.data[:-1], b" " * (i % 7 + 1), b" " * (i % 3)))
        for i, frame in enumerate(frames)
    ]


def unknown_event(events: Events) -> Iterator[Any]:
    """An event of a new type follows each start. Any reply; the vendor says to expect them."""
    for name, data in events:
        yield name, data
        if name.endswith("_start"):
            yield _event("future_event", detail={"note": "ignore this"})


def unknown_fields(events: Events) -> Iterator[Any]:
    """Events, the message, deltas and usage have extra keys. Any reply; the vendor.

    Content blocks have none, since a client may rightly send those back as they came.
    """
    for name, data in events:
        for key in data.keys() & {"delta", "usage"}:
            data[key] |= _EXTRA
        if "message" in data:
            data["message"] = unknown_fields_whole(data["message"])
        yield name, data | _EXTRA


def unknown_fields_whole(body: Any) -> Any:
    return body | _EXTRA | {"usage": body["usage"] | _EXTRA}


def server_tool(tool: str, rarer: str = "") -> Quirk:
    """A run of the tool comes first, after any thinking. Any reply; the vendor."""

    def add(reply: Completion) -> Completion:
        at = len(list(takewhile(lambda block: type(block) in REASONING, reply.blocks)))
        ran = (RARER_RUNS if rarer else SERVER_RUNS)[tool](reply.id + reply.text, False)
        return replace(reply, blocks=[*reply.blocks[:at], *ran, *reply.blocks[at:]])

    return Quirk(completion=add, tool=tool, why=rarer)


def server_tool_per_thought(reply: Completion) -> Completion:
    """A search follows each thinking block. Thinking; the vendor, from Claude 4."""
    blocks: list[Block] = []
    for i, block in enumerate(reply.blocks):
        blocks += [block, *_search(f"{reply.id}/{i}")] if type(block) in REASONING else [block]
    return replace(reply, blocks=blocks)


def server_tool_after_call(reply: Completion) -> Completion:
    """A search is called after a client's call, and waits for its result. One call; the vendor."""
    return replace(reply, blocks=[*reply.blocks, _search("deferred")[0]])


def server_result_first(reply: Completion) -> Completion:
    """The reply after that one opens with the search's result. Any reply; the vendor."""
    return replace(reply, blocks=[_search("deferred")[1], *reply.blocks])


def blank_before_thinking(reply: Completion) -> Completion:
    return replace(reply, blocks=[TextBlock("\n\n"), *reply.blocks])


def text_in_blocks(reply: Completion) -> Completion:
    return replace(reply, blocks=[*reply.blocks, TextBlock(" "), TextBlock(QUOTE)])


def bare_envelope(events: Events) -> Events:
    for _, data in events:
        for holder in (data, *filter(None, map(data.get, ("message", "delta", "content_block")))):
            bare_message(holder)
    return split_usage(events)


def bare_message(message: Any) -> Any:
    for holder in (message, message.get("usage", {}), *message.get("content", ())):
        for key in _RECENT:
            holder.pop(key, None)
    return message


def _cited(kind: str, text: str) -> Iterator[Any]:
    for claim in claims(text):
        page = {"url": claim.url, "title": claim.title, "encrypted_index": opaque("citation")}
        document = {"document_index": 0, "document_title": claim.title, "file_id": None}
        where = document | _SPANS[kind] if kind in _SPANS else page
        yield {"type": f"{kind}_location", "cited_text": QUOTE, **where}


def citations(kind: str, events: Events) -> Iterator[Any]:
    """A text block opens with its citations, each as a delta of its own. Text; the vendor."""
    for name, data in events:
        yield name, data
        if _starts(data) == "text":
            text = "".join(each["delta"]["text"] for _, each in _deltas_of(data, events))
            for citation in _cited(kind, text):
                data["content_block"]["citations"] = []
                yield _delta(data, {"type": "citations_delta", "citation": citation})


def citations_whole(kind: str, body: Any) -> Any:
    for block in body["content"]:
        block |= {"citations": cited} if (cited := [*_cited(kind, block.get("text", ""))]) else {}
    return body


def _citing(kind: str, **facts: Any) -> Quirk:
    return Quirk(
        None, edit_frames(partial(citations, kind)), partial(citations_whole, kind), **facts
    )


def empty_deltas(events: Events) -> Iterator[Any]:
    """Each block opens with an empty delta. Text, thinking or a call; the vendor."""
    for name, data in events:
        yield name, data
        if empty := _EMPTY_DELTAS.get(_starts(data)):
            yield _delta(data, empty)


def empty_arguments(events: Events) -> Events:
    """There is no input delta at all. A call with no arguments; reported of the vendor."""
    return [event for event in events if event[1].get("delta") != _EMPTY_DELTAS["tool_use"]]


def empty_text_block(events: Events) -> Iterator[Any]:
    """A text block with no text comes last, and must not be sent back. Any reply; the vendor."""
    index = sum(name == "content_block_start" for name, _ in events)
    for name, data in events:
        if name == "message_delta":
            block = {"type": "text", "text": ""}
            yield _event("content_block_start", index=index, content_block=block)
            yield _event("content_block_stop", index=index)
        yield name, data


def empty_text_block_whole(body: Any) -> Any:
    return body | {"content": [*body["content"], {"type": "text", "text": ""}]}


def input_in_start(events: Events) -> Events:
    """A call's input is whole in its start, with no delta. One call.

    The vendor does this for calls made from code execution, and compatible hosts for any call.
    """
    for start in [data for _, data in events if _starts(data) == "tool_use"]:
        deltas = _deltas_of(start, events)
        arguments = "".join(data["delta"]["partial_json"] for _, data in deltas)
        start["content_block"]["input"] = parse_json(arguments or "{}")
        events = [event for event in events if event not in deltas]
    return events


def text_in_start(events: Events) -> Events:
    """A text block's first piece is in its start. Text; reported once, and in no recording."""
    for start in [data for _, data in events if _starts(data) == "text"]:
        for first in _deltas_of(start, events)[:1]:
            start["content_block"]["text"] = first[1]["delta"]["text"]
            events.remove(first)
    return events


def interleaved_calls(events: Events) -> Events:
    """The calls are open at once and their deltas alternate. Two calls; compatible hosts."""
    calls = [data["index"] for _, data in events if _starts(data) == "tool_use"]
    if not calls:
        return events
    blocks: dict[int, Events] = {}
    for event in events:
        if event[1].get("index", -1) >= calls[0]:
            blocks.setdefault(event[1]["index"], []).append(event)
    mixed = [event for row in zip_longest(*blocks.values()) for event in row if event]
    at = events.index(mixed[0])
    return [*events[:at], *mixed, *events[at + len(mixed) :]]


def split_usage(events: Events) -> Events:
    """Input counts are only in `message_start`. Any reply; the vendor, as documented."""
    usage = _final_usage(events)
    for key in _INPUT_COUNTS:
        events[0][1]["message"]["usage"][key] = usage.pop(key)
    return events


def null_usage(events: Events) -> Events:
    """As `split_usage`, with nulls in `message_delta`. Only the vendor's types show it."""
    _final_usage(split_usage(events)).update(dict.fromkeys(_INPUT_COUNTS))
    return events


def growing_usage(events: Events) -> Events:
    events[0][1]["message"]["usage"]["input_tokens"] //= 3
    return events


def running_usage(events: Events) -> Iterator[Any]:
    """An earlier `message_delta` has a running total and no reason. Any; compatible hosts."""
    for name, data in events:
        if name == "message_delta":
            so_far = {"output_tokens": data["usage"]["output_tokens"] // 2}
            yield _event(name, delta=data["delta"] | {"stop_reason": None}, usage=so_far)
        yield name, data


def _unsigned(data: Any) -> Any:
    for block in data.get("content") or [data.get("content_block", {})]:
        block.pop("signature", None)
    return data


def _event(name: str, **fields: Any) -> tuple[str, Any]:
    return name, {"type": name, **fields}


def _delta(start: Any, delta: Any) -> tuple[str, Any]:
    return _event("content_block_delta", index=start["index"], delta=delta)


def _deltas_of(start: Any, events: Events) -> Events:
    return [e for e in events if "delta" in e[1] and e[1].get("index") == start["index"]]


def _starts(data: Any) -> str:
    """The type of block that an event starts, if it starts one."""
    return str(data.get("content_block", {}).get("type", ""))


def _final_usage(events: Events) -> Any:
    return next(data["usage"] for name, data in events if name == "message_delta")


QUIRKS = {
    "keepalive": Quirk(stream=edit_frames(keepalive)),
    "padded-json": Quirk(stream=padded_json),
    "unknown-event": Quirk(stream=edit_frames(unknown_event)),
    "unknown-fields": Quirk(stream=edit_frames(unknown_fields), whole=unknown_fields_whole),
    "server-tool": server_tool("web_search"),
    "server-tool-after-call": Quirk(completion=server_tool_after_call, tool="web_search"),
    "server-result-first": Quirk(completion=server_result_first, tool="web_search"),
    "blank-before-thinking": Quirk(
        completion=blank_before_thinking,
        model="adaptive",
        why="A text block of two line breaks comes before the thinking.",
        holds=("thinking",),
    ),
    "text-in-blocks": Quirk(
        completion=text_in_blocks,
        why="The answer spans several text blocks, and one of them is only a space.",
    ),
    "bare-envelope": Quirk(
        stream=edit_frames(bare_envelope),
        whole=bare_message,
        compatible=True,
        why="The reply has none of the fields that Anthropic added lately, such as stop_details.",
        holds=("text", "call", "usage"),
    ),
    "server-fetch": server_tool("web_fetch"),
    "server-code": server_tool("code_execution"),
    # https://github.com/vercel/ai/pull/11005
    "fetched-pdf": server_tool("web_fetch", "What was fetched is a PDF with no title."),
    "server-editor": server_tool("code_execution", "The server views a file, with another tool."),
    "server-tool-per-thought": Quirk(completion=server_tool_per_thought, tool="web_search"),
    "citations": _citing("web_search_result", tool="web_search"),
    "searched-citations": replace(
        _citing("web_search_result", tool="web_search"),
        completion=server_tool("web_search").completion,
    ),
    "page-citations": _citing("page", alone=True),
    "char-citations": _citing("char", alone=True),
    "empty-deltas": Quirk(stream=edit_frames(empty_deltas)),
    "empty-arguments": Quirk(stream=edit_frames(empty_arguments)),
    "empty-text-block": Quirk(stream=edit_frames(empty_text_block), whole=empty_text_block_whole),
    # https://github.com/earendil-works/pi/issues/4464
    "unsigned-thinking": Quirk(
        without_signatures,
        compatible=True,
        why="Thinking has an empty signature, and no delta for it.",
        holds=("thinking",),
    ),
    "no-signature-field": Quirk(  # https://github.com/dwgx/WindsurfAPI/pull/228
        without_signatures,
        edit_frames(lambda events: [(name, _unsigned(data)) for name, data in events]),
        _unsigned,
        compatible=True,
        why="Thinking has no field for a signature at all.",
        holds=("thinking",),
    ),
    "input-in-start": Quirk(stream=edit_frames(input_in_start), compatible=True),
    "text-in-start": Quirk(stream=edit_frames(text_in_start), compatible=True),
    "interleaved-calls": Quirk(
        stream=edit_frames(interleaved_calls), compatible=True, overlaps=True
    ),
    "split-usage": Quirk(stream=edit_frames(split_usage)),
    "null-usage": Quirk(stream=edit_frames(null_usage), level="should"),
    "tool-use-tokens": replace(
        server_tool("web_search"),
        stream=edit_frames(growing_usage),
        why="What a server tool fed back is input too, and the first count of input lacks it.",
        holds=("usage",),
    ),
    "running-usage": Quirk(stream=edit_frames(running_usage), compatible=True),
    "labelled-as-text": replace(
        LABELLED_AS_TEXT, completion=lambda r: replace(r, blocks=[*r.blocks, TextBlock(" é 潮")])
    ),
    "done-marker": Quirk(stream=end_marker, compatible=True),
}
