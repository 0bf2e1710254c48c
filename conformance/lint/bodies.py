"""Bare request bodies, which have no URL to tell their dialect."""

import json
from typing import Any

from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import Inspection, inspect
from blockproof.reference.registry import all_dialects

_UNMISTAKABLE = 3


def candidates(body: Any) -> list[Dialect]:
    """The dialects that the body resembles most: none, one, or several that tie."""
    scores = {d: d.resemblance(body) for d in all_dialects()} if type(body) is dict else {}
    return [dialect for dialect, score in scores.items() if 0 < score == max(scores.values())]


def as_request(dialect: Dialect, body: Any) -> HttpRequest:
    return HttpRequest("POST", dialect.path("", False), {}, json.dumps(body, default=repr).encode())


def inspect_body(dialect: Dialect, body: Any) -> Inspection:
    """Where the model belongs in the URL it is unknown, so only the general rules apply."""
    return inspect(dialect, as_request(dialect, body))


def is_request(body: Any) -> bool:
    """Whether a file that nobody named is a request. Much other JSON has `messages` or `input`."""
    return any(_is_request_of(dialect, body) for dialect in candidates(body))


def _is_request_of(dialect: Dialect, body: dict[str, Any]) -> bool:
    if type(body.get("model")) is str or dialect.resemblance(body) >= _UNMISTAKABLE:
        return True
    model_in_url = dialect.path("a", False) != dialect.path("b", False)
    request = inspect_body(dialect, body).request if model_in_url else None
    return bool(request and any(message.parts for message in request.messages))
