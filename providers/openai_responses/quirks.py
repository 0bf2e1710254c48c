"""Surprising ways in which OpenAI, or a host that imitates it, writes a Responses reply."""

from collections.abc import Callable, Iterable, Iterator
from copy import deepcopy
from functools import partial
from itertools import groupby, zip_longest
from typing import Any

from msgspec.structs import replace

from blockproof.providers.openai_responses.items import new_id, summary_part
from blockproof.providers.openai_responses.server_tools import browse, find_tool, run_code, search
from blockproof.providers.openai_responses.wire import SUMMARY_BREAK
from blockproof.providers.shared.habits import (
    edit_frames,
    end_marker,
    without_signatures,
    without_thinking_text,
    without_usage_details,
)
from blockproof.reference.blocks import TextBlock
from blockproof.reference.client import Wire
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import token
from blockproof.reference.quirks import Quirk
from blockproof.reference.rules import should

Events = list[Wire]
Edit = Callable[[Events], Iterable[Wire]]

ADDED, DONE = "response.output_item.added", "response.output_item.done"
ARGUMENTS = "response.function_call_arguments"
CITATION = {
    "type": "url_citation",
    "start_index": 0,
    "end_index": 1,
    "title": "Example",
    "url": "https://example.com/",
}
_FILE = {"container_id": "cntr_1", "file_id": "cfile_1", "filename": "chart.png"}
_MADE_FILE = {"type": "container_file_citation", "start_index": 0, "end_index": 1, **_FILE}


def _stream(edit: Edit) -> Callable[[list[Frame]], list[Frame]]:
    """Lets a function work on the events' JSON, and numbers them again afterwards."""

    def apply(pairs: list[Any]) -> Iterator[Any]:
        for number, event in enumerate(edit([event for _, event in pairs])):
            yield event["type"], event | {"sequence_number": number}

    return edit_frames(apply)


def _both(edit: Edit, **facts: Any) -> Quirk:
    """A whole reply is edited as if it were a stream's terminal event."""

    def whole(body: Any) -> Any:
        terminal = {"type": "response.completed", "response": deepcopy(body)}
        return list(edit([terminal]))[-1]["response"]

    return Quirk(stream=_stream(edit), whole=whole, **facts)


def _without(name: str, compatible: bool = True, **facts: Any) -> Quirk:
    """Leaves out the events that have this in their type."""

    def edit(events: Events) -> Events:
        return [event for event in events if name not in event["type"]]

    return Quirk(stream=_stream(edit), compatible=compatible, **facts)


def _items(events: Events, kind: str | None = None) -> Iterator[Wire]:
    """Every copy of every item, or of those of one type."""
    for event in events:
        items = [event["item"]] if "item" in event else event.get("response", {}).get("output", ())
        yield from (item for item in items if kind in (None, item["type"]))


def _text_parts(events: Events) -> list[Wire]:
    parts = [event["part"] for event in events if "content_part" in event["type"]]
    return parts + [part for item in _items(events, "message") for part in item["content"]]


def keepalive(events: Events) -> Iterator[Wire]:
    """A keepalive event follows every event but the last. Any reply; OpenAI does it."""
    for event in events[:-1]:
        yield from (event, {"type": "keepalive"})
    yield events[-1]


def unknown_event(events: Events) -> Events:
    """An event of a new type comes early and late. Any reply; OpenAI keeps adding them."""
    unknown = {"type": "response.progress.updated", "progress": 0.5}
    return [*events[:2], unknown, *events[2:-1], unknown, events[-1]]


def unknown_fields(events: Events) -> Events:
    """Events, replies, items and parts have a new key. Any reply; OpenAI keeps adding them."""
    responses = [event["response"] for event in events if "response" in event]
    counts = [response["usage"] for response in responses if response["usage"]]
    for each in (*events, *responses, *counts, *_items(events), *_text_parts(events)):
        each["added_later"] = {"level": 1}
    return events


def obfuscation(events: Events) -> Iterator[Wire]:
    """Deltas are padded with a string that is not content. Any reply; OpenAI does it."""
    for i, event in enumerate(events):
        yield event | {"obfuscation": token(str(i), 12)} if "delta" in event else event


def queued(events: Events) -> Events:
    """The reply waits in a queue first. Any reply; OpenAI does it in background mode."""
    created = events[0] | {"response": events[0]["response"] | {"status": "queued"}}
    return [created, created | {"type": "response.queued"}, *events[1:]]


def add_search(reply: Completion) -> Completion:
    """A web search that the server ran comes first. Any reply; OpenAI does it."""
    return replace(reply, blocks=[*search(reply.id, False), *reply.blocks])


def search_progress(events: Events) -> Iterator[Wire]:
    """The search starts without its action, and has events of its own."""
    for event in events:
        if event["type"] != ADDED or event["item"]["type"] != "web_search_call":
            yield event
        else:
            yield event | {"item": {k: v for k, v in event["item"].items() if k != "action"}}
            where = {"output_index": event["output_index"], "item_id": event["item"]["id"]}
            for stage in ("in_progress", "searching", "completed"):
                yield {"type": f"response.web_search_call.{stage}", **where}


def _add_tool_search(reply: Completion) -> Completion:
    found = (block for call in reply.calls[:1] for block in find_tool(reply.id, call.name))
    return replace(reply, blocks=[*found, *reply.blocks])


def _name_namespace(events: Events) -> Events:
    for item in _items(events, "function_call"):
        item["namespace"] = item["name"]
    return events


def citations(events: Events, cited: Wire = CITATION) -> Iterator[Wire]:
    """Text has an annotation, with an event of its own. Needs text; OpenAI does it."""
    for part in _text_parts(events):
        part["annotations"] = [cited] if part["text"] else []
    for event in events:
        if event["type"] == "response.output_text.done":
            where = {key: event[key] for key in ("item_id", "output_index", "content_index")}
            note = {"annotation_index": 0, "annotation": cited}
            yield {"type": "response.output_text.annotation.added", **where, **note}
        yield event


def refusal(events: Events) -> Events:
    """The answer is a refusal part. Needs text; OpenAI does it."""
    for part in _text_parts(events):
        del part["annotations"], part["logprobs"]
        part.update(type="refusal", refusal=part.pop("text"))
    for event in events:
        if event["type"].startswith("response.output_text."):
            event["type"] = event["type"].replace("output_text", "refusal")
            del event["logprobs"]
            if "text" in event:
                event["refusal"] = event.pop("text")
    return events


def phases(reply: Completion) -> Completion:
    """A message is commentary unless it ends the reply. Needs text; OpenAI does it."""
    blocks = [replace(b, phase="commentary") if type(b) is TextBlock else b for b in reply.blocks]
    if blocks and type(last := blocks[-1]) is TextBlock:
        blocks[-1] = replace(last, phase="final_answer")
    return replace(reply, blocks=blocks)


def _late_reasoning_end(events: Events) -> Events:
    """As OpenRouter does."""
    places = {e["output_index"] for e in events if e.get("item", {}).get("type") == "reasoning"}
    ends = [e for e in events if e.get("output_index") in places and e["type"].endswith(".done")]
    return [*(event for event in events[:-1] if event not in ends), *ends, events[-1]]


def _bare_envelope(events: Events) -> Events:
    """As LM Studio does: https://github.com/0xPlaygrounds/rig/pull/1021"""
    kept = ("id", "object", "created_at", "status", "model", "output", "usage")
    for event in (event for event in events if "response" in event):
        event["response"] = {key: event["response"][key] for key in kept}
    return events


def _change_item_ids(events: Events) -> Events:
    """As GitHub Copilot does: https://github.com/anomalyco/opencode/issues/21346"""
    for number, event in enumerate(events):
        if "item_id" in event:
            event["item_id"] += f"{number}"
    return events


def _drop_indexes(events: Events) -> Events:
    """As llama.cpp does: https://github.com/ggml-org/llama.cpp/issues/20607"""
    return [{k: v for k, v in event.items() if not k.endswith("_index")} for event in events]


def _null_fields(events: Events) -> Events:
    """https://github.com/0xPlaygrounds/rig/pull/1993, and pydantic-ai's pull request 4151."""
    for part in _text_parts(events):
        del part["annotations"], part["logprobs"]
    for response in (event["response"] for event in events if "response" in event):
        response["metadata"] = None
    events[-1]["response"]["usage"]["output_tokens_details"]["reasoning_tokens"] = None
    return events


def interleaved_calls(events: Events) -> Iterator[Wire]:
    """The events of adjacent calls take turns. Needs two calls; OpenAI is reported to do it."""
    calls = {e["output_index"] for e in events if e["type"].startswith(ARGUMENTS)}
    for of_calls, run in groupby(events, lambda event: event.get("output_index") in calls):
        if of_calls:
            each = [list(own) for _, own in groupby(run, lambda event: event["output_index"])]
            yield from (event for turn in zip_longest(*each) for event in turn if event)
        else:
            yield from run


def index_gaps(events: Events) -> Events:
    """Output indexes skip numbers. Needs two calls; compatible hosts only."""
    for event in events:
        if "output_index" in event:
            event["output_index"] = event["output_index"] * 2 + 1
    return events


def empty_deltas(events: Events) -> Iterator[Wire]:
    """An empty delta comes before each delta. Needs text or one call; OpenAI does it."""
    for event in events:
        yield from (event | {"delta": ""}, event) if "delta" in event else (event,)


def empty_arguments(events: Events) -> Events:
    """Arguments are "" and not "{}". Needs a call with no arguments; compatible hosts only."""
    for each in (*events, *_items(events, "function_call")):
        if each.get("arguments") == "{}":
            each["arguments"] = ""
    return [e for e in events if (e["type"], e.get("delta")) != (f"{ARGUMENTS}.delta", "{}")]


def partial_encrypted_content(events: Events) -> Events:
    """Reasoning starts with incomplete encrypted content. Needs thinking; OpenAI does it."""
    whole = {i["id"]: i["encrypted_content"] for i in _items(events) if "encrypted_content" in i}
    for event in events:
        if event["type"] == ADDED and event["item"]["id"] in whole:
            event["item"]["encrypted_content"] = whole[event["item"]["id"]][:64]
    return events


def summary_parts(events: Events) -> Iterator[Wire]:
    """Each paragraph of a summary is a part. Needs thinking with a blank line; OpenAI does it."""
    for item in _items(events, "reasoning"):
        texts = [text for part in item["summary"] for text in part["text"].split(SUMMARY_BREAK)]
        item["summary"] = [summary_part(text) for text in texts]
    for event in events:
        if event["type"] == DONE:
            yield from _summary_events(event["item"], event["output_index"])
        if "summary_index" not in event:
            yield event


def _summary_events(item: Wire, position: int) -> Iterator[Wire]:
    for i, part in enumerate(item.get("summary", ())):
        where = {"item_id": item["id"], "output_index": position, "summary_index": i}
        yield {"type": "response.reasoning_summary_part.added", **where, "part": summary_part("")}
        yield {"type": "response.reasoning_summary_text.delta", **where, "delta": part["text"]}
        yield {"type": "response.reasoning_summary_text.done", **where, "text": part["text"]}
        yield {"type": "response.reasoning_summary_part.done", **where, "part": part}


def reasoning_text(events: Events) -> Events:
    """Reasoning is given as content, with no summary. Needs thinking; compatible hosts only."""
    for item in _items(events, "reasoning"):
        item["content"] = [part | {"type": "reasoning_text"} for part in item["summary"]]
        item["summary"] = []
    for event in events:
        if "summary_index" in event:
            event["content_index"] = event.pop("summary_index")
            name = event["type"].replace("reasoning_summary_part", "content_part")
            event["type"] = name.replace("reasoning_summary_text", "reasoning_text")
            if "part" in event:
                event["part"]["type"] = "reasoning_text"
    return events


def empty_message(events: Events) -> Events:
    """A message with no content ends the reply. Any reply; compatible hosts only."""
    response = events[-1]["response"]
    item = {"id": new_id("message", response["id"]), "type": "message", "role": "assistant"}
    where = {"output_index": len(response["output"])}
    response["output"].append({**item, "status": "completed", "content": []})
    added = {"type": ADDED, **where, "item": {**item, "status": "in_progress", "content": []}}
    return [
        *events[:-1],
        added,
        {"type": DONE, **where, "item": response["output"][-1]},
        events[-1],
    ]


def empty_final_output(events: Events, output: Any = ()) -> Events:
    """The terminal event does not repeat the items. Any reply; compatible hosts only."""
    events[-1]["response"]["output"] = output
    return events


def no_usage(events: Events) -> Events:
    """Usage is null. Any reply; OpenAI does it in some that are incomplete or failed."""
    events[-1]["response"]["usage"] = None
    return events


def empty_usage_details(events: Events) -> Events:
    if usage := events[-1].get("response", {}).get("usage"):
        usage |= {"input_tokens_details": {}, "output_tokens_details": {}}
    return events


def no_usage_details(events: Events) -> Events:
    """Usage has only its totals. Needs no cached or reasoning tokens; compatible hosts only."""
    for key in ("input_tokens_details", "output_tokens_details"):
        del events[-1]["response"]["usage"][key]
    return events


def error_only(events: Events) -> Events:
    """Only a flat `error` event reports a failure. Needs a stream that fails; OpenAI's docs."""
    kept = [event for event in events if event["type"] != "response.failed"]
    return [{key: value for key, value in event.items() if key != "error"} for event in kept]


def unnamed_events(frames: list[Frame]) -> list[Frame]:
    """Events have data and no `event:` line. Any reply; compatible hosts only."""
    return [Frame("", frame.data) for frame in frames]


QUIRKS = {
    "keepalive": Quirk(stream=_stream(keepalive)),
    "unknown-event": Quirk(stream=_stream(unknown_event)),
    "unknown-fields": _both(unknown_fields),
    "obfuscation": Quirk(stream=_stream(obfuscation)),
    "queued": Quirk(stream=_stream(queued)),
    "server-tool": Quirk(completion=add_search, stream=_stream(search_progress), tool="web_search"),
    "browsing": Quirk(
        lambda reply: replace(reply, blocks=[*browse(reply.id), *reply.blocks]),
        _stream(search_progress),
        tool="web_search",
        why="A search may open a page or look within one, and then has no query.",
    ),
    "tool-search": _both(
        _name_namespace,
        completion=_add_tool_search,
        tool="tool_search",
        why="The call of a tool that was searched for has a namespace, which has to go back.",
        holds=("call",),
    ),
    "citations": _both(citations),
    "made-file": _both(
        partial(citations, cited=_MADE_FILE),
        completion=lambda reply: replace(reply, blocks=[*run_code(reply.id, False), *reply.blocks]),
        tool="code_execution",
        why="A file that the model's code made is cited, with no URL and no title.",
    ),
    "refusal": _both(refusal),
    "phases": Quirk(phases),
    "interleaved-calls": Quirk(stream=_stream(interleaved_calls)),
    "changing-item-id": Quirk(
        stream=_stream(_change_item_ids),
        compatible=True,
        why="Each event has a new `item_id`, so only `output_index` ties it to its item.",
        holds=("text", "call", "thinking"),
    ),
    "late-reasoning-end": Quirk(
        stream=_stream(_late_reasoning_end),
        compatible=True,
        why="The reasoning item ends only after the items that follow it.",
        holds=("thinking",),
    ),
    "bare-envelope": _both(
        _bare_envelope, compatible=True, why="A reply does not repeat the request's settings."
    ),
    "index-gaps": Quirk(stream=_stream(index_gaps), compatible=True),
    "arguments-only-in-done": _without(f"{ARGUMENTS}.delta", compatible=False),
    "arguments-only-in-item": _without(ARGUMENTS),
    # https://github.com/openclaw/openclaw/pull/134788
    "no-part-events": _without("content_part", why="Text deltas come with no part announced."),
    # https://github.com/langchain-ai/langchain/issues/37625
    "summary-only-in-item": _without(
        "reasoning_summary",
        why="Only the finished item has the summary.",
        holds=("thinking",),
        level=should,
    ),
    "no-indexes": Quirk(
        stream=_stream(_drop_indexes),
        compatible=True,
        why="Events have no indexes, and only `item_id` ties them to their items.",
        holds=("text", "calls"),
    ),
    "null-final-output": Quirk(
        stream=_stream(partial(empty_final_output, output=None)),
        compatible=True,
        why="The terminal event has null for its output.",
    ),
    "null-fields": _both(_null_fields, compatible=True),
    "empty-deltas": Quirk(stream=_stream(empty_deltas)),
    "empty-arguments": _both(empty_arguments, compatible=True),
    "no-encrypted-content": Quirk(completion=without_signatures),
    "empty-summary": Quirk(completion=without_thinking_text),
    "partial-encrypted-content": Quirk(stream=_stream(partial_encrypted_content)),
    "summary-parts": _both(summary_parts),
    "reasoning-text": _both(reasoning_text, compatible=True),
    "empty-message": _both(empty_message, compatible=True),
    "empty-final-output": Quirk(stream=_stream(empty_final_output), compatible=True),
    "no-usage": _both(no_usage),
    "empty-usage-details": replace(
        _both(empty_usage_details, compatible=True, holds=("usage",)),
        completion=without_usage_details,
        why="A detail that the host does not count is left out of its object.",
    ),
    "no-usage-details": _both(no_usage_details, compatible=True),
    "failed-only": _without("error", compatible=False),
    "error-only": Quirk(stream=_stream(error_only)),
    "end-marker": Quirk(stream=end_marker, compatible=True),
    "unnamed-events": Quirk(stream=unnamed_events, compatible=True),
}
