"""Quirks of a reply's text."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from blockproof.providers.openai_responses.items import new_id, output_text
from blockproof.providers.openai_responses.quirks.events import (
    ADDED,
    DONE,
    Events,
    edit_both,
    edit_events,
    items_of,
    text_parts,
    without_events,
)
from blockproof.providers.shared.citations import Claim, claims
from blockproof.providers.shared.habits import LABELLED_AS_TEXT, SNAPSHOT
from blockproof.providers.shared.logprobs import scored
from blockproof.reference.blocks import TextBlock
from blockproof.reference.client import Wire
from blockproof.reference.completion import Completion
from blockproof.reference.quirks import Quirk


def _of_page(claim: Claim) -> Wire:
    return {"type": "url_citation", **claim.note}


def citations(events: Events, note: Callable[[Claim], Wire] = _of_page) -> Iterator[Wire]:
    """Text has annotations, each with an event of its own. Needs text; OpenAI does it."""
    for part in text_parts(events):
        part["annotations"] = list(map(note, claims(part["text"])))
    for event in events:
        if event["type"] == "response.output_text.done":
            where = {key: event[key] for key in ("item_id", "output_index", "content_index")}
            for number, claim in enumerate(claims(event["text"])):
                added = {"annotation_index": number, "annotation": note(claim)}
                yield {"type": "response.output_text.annotation.added", **where, **added}
        yield event


def logprobs(events: Events) -> Events:
    """Text has its scores in each place, where they were asked for. OpenAI."""
    for each in (*text_parts(events), *(e for e in events if "logprobs" in e)):
        each["logprobs"] = scored(each.get("text") or each.get("delta", ""))
    return events


def refusal(events: Events) -> Events:
    """The answer is a refusal part. Needs text; OpenAI does it."""
    for part in text_parts(events):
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


def empty_deltas(events: Events) -> Iterator[Wire]:
    """An empty delta comes before each delta. Needs text or one call; OpenAI does it."""
    for event in events:
        yield from (event | {"delta": ""}, event) if "delta" in event else (event,)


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


def one_message(events: Events) -> Events:
    """The texts are parts of one message, if the reply has only texts. The SDK's types allow it."""
    response = events[-1]["response"]
    if any(item["type"] != "message" for item in response["output"]):
        return events
    parts = [part for item in response["output"] for part in item["content"]]
    response["output"] = [item := response["output"][0] | {"content": parts}]
    for event in (event for event in events if "content_index" in event):
        event.update(content_index=event["output_index"], output_index=0, item_id=item["id"])
    kept = [e for e in events[:-1] if e["type"] != DONE and not e.get("output_index")]
    return [*kept, {"type": DONE, "output_index": 0, "item": item}, events[-1]]


def _null_text(events: Events) -> Iterator[Wire]:
    """As Bifrost does: https://github.com/pydantic/pydantic-ai/pull/5124"""
    for item in (item for item in items_of(events, "message") if item["content"]):
        item["content"].append(output_text("") | {"text": None})
    for event in events:
        yield from (event | {"delta": None}, event) if "delta" in event else (event,)


QUIRKS = {
    "citations": edit_both(citations, alone=True),
    "logprobs": edit_both(logprobs, alone=True),
    "labelled-as-text": LABELLED_AS_TEXT,
    "snapshot-name": SNAPSHOT,
    "refusal": edit_both(refusal, alone=True),
    "phases": Quirk(phases),
    # https://github.com/openclaw/openclaw/pull/134788
    "no-part-events": without_events(
        "content_part", why="Text deltas come with no part announced."
    ),
    "one-message": edit_both(one_message, alone=True),
    "null-text": edit_both(
        _null_text, compatible=True, why="A part or a delta has null for its text.", alone=True
    ),
    "empty-deltas": Quirk(stream=edit_events(empty_deltas)),
    "empty-message": edit_both(empty_message, compatible=True),
}
