"""Does a failure reach the gateway's callers in a form that their SDK raises and can read?"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from blockproof.conformance.checks.base import Check
from blockproof.conformance.suites.gateway.stream import frames_of, json_object
from blockproof.reference.codecs.base import Frame
from blockproof.reference.codecs.eventstream import EVENT_STREAM
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error
from blockproof.reference.http import HttpResponse
from blockproof.reference.rules import Finding, must

EVENT = Check("stream.error-event", must, "Report a failure by the front dialect's error event.")
SHAPE = Check("gateway.error-shape", must, "Write each error in the front dialect's own shape.")
CHECKS = {EVENT.id: EVENT, SHAPE.id: SHAPE}

Shape = Mapping[str, type | str]
"""By path, the type or the text that has to be there."""


class _Errors(NamedTuple):
    bodies: list[Shape]
    further_events: Sequence[Shape] = ()
    event_name: str = ""
    """SDKs that go by an event's name skip one without it."""


_OPENAI: Shape = {"error.message": str}
_ERRORS = {
    "anthropic": _Errors([{"type": "error", "error.type": str, "error.message": str}], [], "error"),
    "openai-chat": _Errors([_OPENAI]),
    "openai-responses": _Errors(
        [_OPENAI],
        [
            {"type": "error", "message": str},
            {"type": "response.failed", "response.error.message": str},
        ],
    ),
    "gemini": _Errors([{"error.code": int, "error.message": str}]),
    "bedrock-converse": _Errors([{"message": str}, {"Message": str}]),
    "ollama": _Errors([{"error": str}]),
}


def judge_response(front: Dialect, response: HttpResponse) -> Iterator[Finding]:
    errors = _ERRORS.get(front.name)
    if errors and not _fits(response.body, errors.bodies):
        message = f"the error is not in the shape of {front.name}"
        wanted = front.write_error(Error(response.status, "...")).body
        yield SHAPE.at("", message, _text(wanted), _text(response.body))


def judge_stream(front: Dialect, response: HttpResponse, reported: bool) -> Iterator[Finding]:
    """`reported` says that the provider told of its failure. One that it did not may go untold."""
    frames, errors = frames_of(front, response), _ERRORS.get(front.name)
    if frames is None or not errors or any(_raises(front, errors, frame) for frame in frames):
        return
    for number, frame in enumerate(frames, 1):
        data = json_object(frame.data) or {}
        if data.get("error") or "error" in (frame.name, data.get("type")):
            event = f"named {frame.name!r}" if frame.name else "with no name"
            message = f"an event {event} and the data {_text(frame.data)} is no error to an SDK"
            yield EVENT.at(f"stream event {number}", message)
            return
    if reported:
        yield EVENT.at("stream", "the provider reported an error, and the stream only stops")


def _raises(front: Dialect, errors: _Errors, frame: Frame) -> bool:
    named = errors.event_name in ("", frame.name)
    flagged = frame.is_error or front.stream_type != EVENT_STREAM.content_type
    return named and flagged and _fits(frame.data, [*errors.bodies, *errors.further_events])


def _fits(text: bytes, shapes: list[Shape]) -> bool:
    data = json_object(text)
    return any(all(_has(data, *field) for field in shape.items()) for shape in shapes)


def _has(value: Any, path: str, wanted: type | str) -> bool:
    for name in path.split("."):
        value = value.get(name) if type(value) is dict else None
    return bool(value == wanted or type(value) is wanted)


def _text(data: bytes) -> str:
    return data[:300].decode(errors="replace")
