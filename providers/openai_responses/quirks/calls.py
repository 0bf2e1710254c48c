"""Quirks of a reply's function calls."""

from collections.abc import Iterator
from itertools import groupby, zip_longest

from blockproof.providers.openai_responses.quirks.events import (
    ARGUMENTS,
    DONE,
    Events,
    edit_both,
    edit_events,
    items_of,
    without_events,
)
from blockproof.reference.client import Wire
from blockproof.reference.quirks import Quirk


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


def empty_arguments(events: Events) -> Events:
    """Arguments are "" and not "{}". Needs a call with no arguments; compatible hosts only."""
    for each in (*events, *items_of(events, "function_call")):
        if each.get("arguments") == "{}":
            each["arguments"] = ""
    return [e for e in events if (e["type"], e.get("delta")) != (f"{ARGUMENTS}.delta", "{}")]


QUIRKS = {
    "interleaved-calls": Quirk(stream=edit_events(interleaved_calls), overlaps=True),
    "index-gaps": Quirk(stream=edit_events(index_gaps), compatible=True),
    "arguments-only-in-done": without_events(f"{ARGUMENTS}.delta", compatible=False),
    "arguments-only-in-item": without_events(ARGUMENTS),
    # https://github.com/NousResearch/hermes-agent/pull/93433
    # https://github.com/anomalyco/opencode/pull/44893
    "no-item-end": without_events(
        DONE, why="No item ends before the reply does.", holds=("calls",), alone=True
    ),
    "empty-arguments": edit_both(empty_arguments, compatible=True),
}
