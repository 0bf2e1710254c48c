"""Quirks of the events and fields around the content, and of how a reply ends."""

from collections.abc import Iterator

from msgspec.structs import replace

from blockproof.providers.openai_responses.quirks.events import (
    Events,
    edit_both,
    edit_events,
    items_of,
    text_parts,
    without_events,
)
from blockproof.providers.shared.habits import end_marker, without_usage_details
from blockproof.reference.client import Wire
from blockproof.reference.codecs.base import Frame
from blockproof.reference.dialect import token
from blockproof.reference.quirks import Quirk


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
    for each in (*events, *responses, *counts, *items_of(events), *text_parts(events)):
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


def empty_usage_details(events: Events) -> Events:
    if usage := events[-1].get("response", {}).get("usage"):
        usage |= {"input_tokens_details": {}, "output_tokens_details": {}}
    return events


def error_only(events: Events) -> Events:
    """Only a flat `error` event reports a failure. Needs a stream that fails; OpenAI's docs."""
    kept = [event for event in events if event["type"] != "response.failed"]
    return [{key: value for key, value in event.items() if key != "error"} for event in kept]


def _always_completed(events: Events) -> Events:
    """Only the status tells of a limit: https://github.com/vllm-project/agentic-api/pull/277"""
    return [e | {"type": e["type"].replace("incomplete", "completed")} for e in events]


def unnamed_events(frames: list[Frame]) -> list[Frame]:
    """Events have data and no `event:` line. Any reply; compatible hosts only."""
    return [Frame("", frame.data) for frame in frames]


QUIRKS = {
    "keepalive": Quirk(stream=edit_events(keepalive)),
    "unknown-event": Quirk(stream=edit_events(unknown_event)),
    "unknown-fields": edit_both(unknown_fields),
    "obfuscation": Quirk(stream=edit_events(obfuscation)),
    "queued": Quirk(stream=edit_events(queued)),
    "changing-item-id": Quirk(
        stream=edit_events(_change_item_ids),
        compatible=True,
        why="Each event has a new `item_id`, so only `output_index` ties it to its item.",
        holds=("text", "call", "thinking"),
    ),
    "bare-envelope": edit_both(
        _bare_envelope,
        compatible=True,
        alone=True,
        why="A reply does not repeat the request's settings.",
    ),
    "empty-usage-details": replace(
        edit_both(empty_usage_details, compatible=True, holds=("usage",)),
        completion=without_usage_details,
        why="A detail that the host does not count is left out of its object.",
    ),
    "failed-only": without_events("error", compatible=False, alone=True),
    "error-only": Quirk(stream=edit_events(error_only), alone=True),
    "always-completed": Quirk(stream=edit_events(_always_completed), compatible=True),
    "end-marker": Quirk(stream=end_marker, compatible=True),
    "unnamed-events": Quirk(stream=unnamed_events, compatible=True),
}
