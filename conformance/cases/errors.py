"""Kinds of error. A caller retries by them, waits, or shortens its history."""

from typing import Any

from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import ANSWER, hear
from blockproof.conformance.server.script import Fault

_FINAL = {"overflow": False, "throttled": False, "retryable": False}
_OVERFLOW = _FINAL | {"overflow": True}
_THROTTLED = {"overflow": False, "throttled": True, "retryable": True}
_PASSING = {"overflow": False, "retryable": True}
_ERRORS = {
    "rejected": (400, "The request is not valid.", _FINAL),
    "bad-key": (401, "The API key is not valid.", _FINAL),
    "rate-limit": (429, "Rate limit exceeded. Please try again later.", _THROTTLED),
    "server-error": (500, "Internal server error", _PASSING),
    "overloaded": (503, "The model is overloaded. Please try again later.", _PASSING),
}
# Only these name the kind of an error that comes inside a stream.
_NAMING = ["anthropic", "bedrock-converse", "gemini", "openai-chat", "openai-responses"]
_WHY = "The caller decides by the kind of an error whether to try again."
_TOO_LONG = "An agent shortens its history only if it knows that the prompt was too long."


def _case(name: str, why: str, fault: Fault, kinds: dict[str, bool], **fields: Any) -> Case:
    return Case(f"errors/{name}", why, hear(ANSWER, fault=fault, kinds=kinds), **fields)


CASES = [
    *(
        _case(name, _WHY, Fault("status", status=status, message=words), kinds)
        for name, (status, words, kinds) in _ERRORS.items()
    ),
    *(
        _case(
            f"{name}-in-stream", _WHY, Fault("event", "start", status, words), kinds, only=_NAMING
        )
        for name, (status, words, kinds) in _ERRORS.items()
        if kinds["retryable"]
    ),
    *(
        Case(
            f"errors/retried-{name}",
            "A client that tries again sends the same request, and returns only the new reply.",
            hear(ANSWER, fault=fault, once=True),
            "Leave the history as it is, and drop what the failed try had gathered.",
        )
        for name, fault in (
            ("at-once", Fault("status", status=503)),
            ("midway", Fault("event", status=503)),
        )
    ),
    _case("overflow", _TOO_LONG, Fault("status", overflow=True), _OVERFLOW),
    _case(
        "overflow-in-stream",
        _TOO_LONG,
        Fault("event", "start", overflow=True),
        _OVERFLOW,
        only=["openai-responses"],
    ),
    _case(
        "token-rate-limit",
        "A limit on tokens for each minute is no limit on the prompt.",
        Fault("status", status=429, message="Too many tokens, please wait before trying again."),
        _THROTTLED,
        only=["bedrock-converse"],
    ),
]
