"""For each rule, a request that breaks it and a near miss. `explain` and `verify` use them.

They are in one JSON file for each dialect or host, by the rule's name. `{"$repeat": [X, N]}`
stands for the string, list or object X, N times over; in the last two, `#` counts from 0.
`{"$join": [...]}` stands for strings joined.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

from msgspec import Struct, json

from blockproof.reference.blocks import (
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation, Options
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import Inspection, inspect
from blockproof.reference.request import Answer

_Said = TextBlock | ThinkingBlock | RedactedThinkingBlock | ToolUseBlock | NativeBlock


class Issued(Answer, frozen=True):
    blocks: Sequence[_Said]


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    body: Any
    """In the dialect's own form. The host's envelope is put around it."""
    model: str = ""
    """For the path, where the model stands there. By default the body's, or else the host's."""
    path: str = ""
    """In place of the usual one, where the path is what the rule is about."""
    headers: dict[str, str | None] = {}
    """Added to the usual ones; `null` removes one."""
    issued: list[Issued] = []
    """The earlier replies that it refers to. Only the fake provider knows of them."""

    def http(self, dialect: Dialect, base_url: str = "", api_key: str = "key") -> HttpRequest:
        body = _expanded(self.body)
        stated = body.get("model") if type(body) is dict else None
        model = self.model or (stated if type(stated) is str else "") or dialect.models["default"]
        stream = type(body) is dict and body.get("stream") is True
        if dialect.service.wrap and type(body) is dict:
            body = dialect.service.wrap(body, Conversation(model, (), (), Options(stream)))
        url, data = base_url + (self.path or dialect.path(model, stream)), json.encode(body)
        usual = {"content-type": "application/json"}
        usual |= dialect.authenticate(HttpRequest("POST", url, usual, data), api_key)
        headers = {name: text for name, text in (usual | self.headers).items() if text is not None}
        return HttpRequest("POST", url, headers, data)

    def inspect(self, dialect: Dialect) -> Inspection:
        return inspect(dialect, self.http(dialect), self.issued)


class Examples(Struct, frozen=True, forbid_unknown_fields=True):
    breaks: Example
    near_miss: Example
    on: str = ""
    """`host/dialect`, where the rule does not show on the default host or is a host's own."""


@cache
def examples_of(owner: str) -> dict[str, Examples]:
    """By rule id. `owner` is what stands before the dot in it."""
    file = files(__name__) / f"{owner}.json"
    found = json.decode(file.read_bytes(), type=dict[str, Examples]) if file.is_file() else {}
    return {f"{owner}.{name}": examples for name, examples in found.items()}


def _expanded(value: Any) -> Any:
    if type(value) is list:
        return list(map(_expanded, value))
    if type(value) is not dict:
        return value
    if "$join" in value:
        return "".join(_expanded(value["$join"]))
    if "$repeat" not in value:
        return {key: _expanded(item) for key, item in value.items()}
    unit, times = _expanded(value["$repeat"])
    if type(unit) is str:
        return unit * times
    copies = [json.decode(json.encode(unit).replace(b"#", b"%d" % n)) for n in range(times)]
    if type(unit) is dict:
        return {key: item for each in copies for key, item in each.items()}
    return [item for each in copies for item in each]
