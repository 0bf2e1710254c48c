"""Does a reply have the fields that fields.toml lists?

Only a few cases ask, since a field that is always missing would fail every run.
"""

import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

from msgspec import toml

from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.suites.gateway.front import Leg, Passage
from blockproof.conformance.suites.gateway.route import Route
from blockproof.conformance.suites.gateway.stream import frames_of, json_object
from blockproof.reference.dialect import Dialect
from blockproof.reference.rules import Finding, must
from blockproof.reference.settings import objects_at

FIELD = Check("gateway.reply-field", must, "Write the field, even where it is empty or zero.")
SUMMARY = Check("stream.summary", must, "Repeat in each closing event what the deltas added up to.")
SHED = Check("gateway.not-relayed", must, "With nothing to translate, pass on what is unknown.")

TABLES = toml.decode((files(__package__) / "fields.toml").read_bytes())


def judge(seen: Observation) -> Iterator[Finding]:
    leg = seen.outcome.leg if isinstance(seen.outcome, Passage) else None
    if not (leg and leg.response and seen.outcome.reply):
        return
    streamed, lenient = seen.expected.options.stream, relayed(leg.front, seen)
    bodies = bodies_of(leg)
    for start, table in TABLES["stream" if streamed else "whole"].get(leg.front.name, {}).items():
        for rest, fields in TABLES[table].items():
            path = f"{start}.{rest}".strip(".")
            for name, kind in fields.items():
                values = [each.get(name) for each in objects_at(bodies, path)]
                if wrong := [value for value in values if not fits(value, kind, lenient)]:
                    place = re.sub(r"\.?type=([^.]+)", r"[\1]", f"{path}.{name}")
                    place = re.sub(r"\w+=\*?\.", "", place).replace("?", ".").lstrip(".")
                    yield FIELD.at("reply", f"{place} is missing or wrong", kind, repr(wrong[0]))
    deltas = objects_at(bodies, "choices.delta")
    if deltas and not (lenient or any(delta.get("role") for delta in deltas)):
        yield FIELD.at("reply", "no delta gives the role, so OpenAI's Node SDK raises")
    unasked = streamed and not (lenient or leg.front.target(leg.request).usage)
    if unasked and any(body.get("usage") and body.get("choices") == [] for body in bodies):
        yield FIELD.at("reply", "a chunk has usage and no choice, and the caller asked for none")
    yield from _summary(bodies)


def shed(leg: Leg, seen: Observation) -> Iterator[Finding]:
    """What the front dialect's own vendor says beside the message has to reach the caller."""
    answer = seen.exchanges[0].answer if len(seen.exchanges) == 1 else None
    if not (answer and leg.response and Route(leg.front, seen.dialect).relays):
        return
    said = b"".join(answer.body) if isinstance(answer.body, list) else answer.body
    for word in TABLES["relayed"].get(leg.front.name, ()) if isinstance(said, bytes) else ():
        if f'"{word}"'.encode() in said and word.encode() not in leg.response.body:
            yield SHED.at("reply", f"{word} is not in the reply")
            return


def bodies_of(leg: Leg) -> list[dict[str, object]]:
    """The gateway's reply, or each of its events."""
    assert leg.response
    frames = (frames_of(leg.front, leg.response) or ()) if leg.request.options.stream else ()
    return [*filter(None, map(json_object, [f.data for f in frames] or [leg.response.body]))]


def relayed(front: Dialect, seen: Observation) -> bool:
    """Whether the reply may be odd by the provider's own habit, which need not be mended."""
    odd = bool(seen.turn.quirk) or not seen.dialect.on_default_host
    return odd and front.name == seen.dialect.name


def fits(value: Any, kind: str | list[str], lenient: bool = False) -> bool:
    if isinstance(kind, list) or kind == "name":
        known = value != "" if kind == "name" else value in kind
        return type(value) is str and (lenient or known)
    return type(value).__name__ in (kind, kind.replace("int", "float"))


def _summary(events: list[Any]) -> Iterator[Finding]:
    """Some callers of Responses read the deltas, some the items, and some only the last event."""
    for kind, path, name in (
        ("output_text", "type=message.content.type=output_text", "text"),
        ("reasoning_summary_text", "type=reasoning.summary", "text"),
        ("function_call_arguments", "type=function_call", "arguments"),
    ):
        deltas = "".join(e["delta"] for e in objects_at(events, "") if _is_delta(e, kind))
        holders = {"output_item.done": f"item.{path}", "completed": f"response.output.{path}"}
        for end, holder in (holders | {f"{kind}.done": ""}).items():
            closing = [event for event in events if event.get("type") == f"response.{end}"]
            told = "".join(str(each.get(name)) for each in objects_at(closing, holder))
            if deltas and closing and told != deltas:
                yield SUMMARY.at("stream", f"response.{end} has other {name}", deltas, told)
    done = objects_at(events, "type=response?output_item?done.item")
    for last in objects_at(events, "type=response?completed.response"):
        for name in ("type", "id", "call_id"):
            said, kept = ([str(i.get(name)) for i in x] for x in (done, objects_at(last, "output")))
            if done and sorted(said) != sorted(kept):
                yield SUMMARY.at(
                    "stream", f"response.completed has other items, by {name}", said, kept
                )
                return


def _is_delta(event: Any, kind: str) -> bool:
    return event.get("type") == f"response.{kind}.delta" and type(event.get("delta")) is str
