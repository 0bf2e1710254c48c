"""Does a reply have the fields that the vendor's SDK types require, and that callers validate?

Only a few cases ask, since a field that is always missing would fail every run.
"""

import re
from collections.abc import Iterator
from typing import Any

from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.suites.gateway.front import Passage
from blockproof.conformance.suites.gateway.spellings import objects_at
from blockproof.conformance.suites.gateway.stream import frames_of, json_object
from blockproof.reference.rules import Finding, must

FIELD = Check("gateway.reply-field", must, "Write the field, even where it is empty or zero.")
SUMMARY = Check("stream.summary", must, "Repeat in each closing event what the deltas added up to.")
CHECKS = {FIELD.id: FIELD, SUMMARY.id: SUMMARY}

_Fields = dict[str, dict[str, type]]
"""By the path of an object in a body or an event, the type of each field."""


def _under(fields: _Fields, *starts: str) -> _Fields:
    return {f"{start}.{path}".strip("."): own for start in starts for path, own in fields.items()}


_MESSAGE: _Fields = {
    "": {"id": str, "type": str, "role": str, "model": str, "content": list, "usage": dict},
    "usage": {"input_tokens": int, "output_tokens": int},
}
_BLOCK: _Fields = {"type=text": {"text": str}, "type=tool_use": {"id": str, "input": dict}}
_COMPLETION: _Fields = {
    "": {"id": str, "object": str, "created": int, "model": str, "choices": list},
    "choices": {"index": int},
    "choices.message": {"role": str},
    "choices.message.tool_calls": {"id": str, "type": str},
    "choices.message.tool_calls.function": {"arguments": str},
    "usage": {"prompt_tokens": int, "completion_tokens": int, "total_tokens": int},
}
_ITEM: _Fields = {
    "type=message": {"id": str, "role": str, "status": str, "content": list},
    "content.type=output_text": {"annotations": list},
    "type=reasoning": {"id": str, "summary": list},
    "type=function_call": {"call_id": str, "name": str, "arguments": str},
}
_RESPONSE: _Fields = {
    "": {"id": str, "object": str, "created_at": int, "model": str, "output": list},
    "usage": {"total_tokens": int, "input_tokens_details": dict, "output_tokens_details": dict},
    "usage.input_tokens_details": {"cached_tokens": int},
    "usage.output_tokens_details": {"reasoning_tokens": int},
    **_under(_ITEM, "output"),
}
_WHOLE: dict[str, _Fields] = {
    "anthropic": _MESSAGE | _under(_BLOCK, "content"),
    "openai-chat": _COMPLETION,
    "openai-responses": _RESPONSE,
}
_STREAMED: dict[str, _Fields] = {
    "anthropic": _under(_MESSAGE, "message") | _under(_BLOCK, "content_block"),
    "openai-chat": _COMPLETION | {"choices": {"index": int, "delta": dict}},
    "openai-responses": {
        "": {"sequence_number": int},
        **_under(_RESPONSE, "response"),
        **_under(_ITEM, "item"),
    },
}


def judge(seen: Observation) -> Iterator[Finding]:
    leg = seen.outcome.leg if isinstance(seen.outcome, Passage) else None
    if not (leg and leg.response and seen.outcome.reply):
        return
    streamed = seen.expected.options.stream
    frames = (frames_of(leg.front, leg.response) or ()) if streamed else ()
    bodies = [*filter(None, map(json_object, [f.data for f in frames] or [leg.response.body]))]
    for path, fields in (_STREAMED if streamed else _WHOLE).get(leg.front.name, {}).items():
        for name, kind in fields.items():
            if not all(_is(each.get(name), kind) for each in objects_at(bodies, path)):
                place = re.sub(r"\.?type=(\w+)", r"[\1]", f"{path}.{name}").lstrip(".")
                yield FIELD.at("reply", f"{place} is missing, null or of another type")
    yield from _summary(bodies)


def _is(value: object, kind: type) -> bool:
    return type(value) is kind or (kind is int and type(value) is float)


def _summary(events: list[Any]) -> Iterator[Finding]:
    """Some callers of Responses read the deltas, some the items, and some only the last event."""
    for kind, path, name in (
        ("output_text", "type=message.content.type=output_text", "text"),
        ("function_call_arguments", "type=function_call", "arguments"),
    ):
        deltas = "".join(e["delta"] for e in objects_at(events, "") if _is_delta(e, kind))
        for end, holder in ("output_item.done", "item"), ("completed", "response.output"):
            closing = [event for event in events if event.get("type") == f"response.{end}"]
            told = "".join(str(each.get(name)) for each in objects_at(closing, f"{holder}.{path}"))
            if deltas and closing and told != deltas:
                yield SUMMARY.at("stream", f"response.{end} has other {name}", deltas, told)


def _is_delta(event: Any, kind: str) -> bool:
    return event.get("type") == f"response.{kind}.delta" and type(event.get("delta")) is str
