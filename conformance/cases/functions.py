"""Tools as their authors write them: typed functions, from which an agent derives the schema.

The first import makes each annotation a string, as it is in much real code.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from inspect import signature
from typing import Any, Literal, Optional, get_args, get_type_hints

from msgspec import json

from blockproof.conformance.build import call
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import round_trip
from blockproof.reference.blocks import ToolDefinitionBlock


# Choices are in sorted order, which is how msgspec writes them.
class Board(Enum):
    FULL = "full"
    HALF = "half"


@dataclass
class Guest:
    name: str
    age: int


def plain(city: str, nights: int, price: float, pets: bool) -> Any:
    """Book a room."""


def optional(nights: int = 1, note: str | None = None, floor: Optional[int] = None) -> Any:  # noqa: UP045
    """Book a room, with any wishes."""


def choices(board: Board, view: Literal["garden", "sea"], beds: Literal[1, 2]) -> Any:
    """Choose a kind of room."""


def presets(city: str, board: Board = Board.HALF, view: Literal["garden", "sea"] = "sea") -> Any:
    """Book the usual room."""


def untyped(city: str, detail: Any | None = None) -> Any:
    """Add a remark of any kind."""


def nested(host: Guest, others: list[Guest], floors: list[list[int]]) -> Any:
    """Book rooms for a party."""


def keywords(title: str, type: str, description: str, *, required: list[str]) -> Any:
    """File a request. Its parameters are named like the keywords of a schema."""


async def waiting(city: str) -> Any:
    """Ask the hotel, and wait for its answer."""


def nothing() -> Any:
    """List the hotels."""


_ANA, _BEN = {"name": "Ana", "age": 41}, {"name": "Ben", "age": 0}
_CALLS: dict[Callable[..., Any], dict[str, Any]] = {
    plain: {"city": "true", "nights": 0, "price": 99.5, "pets": False},
    optional: {"floor": 0},
    choices: {"board": "full", "view": "sea", "beds": 2},
    presets: {"city": "Lyon"},
    untyped: {"city": "Lyon", "detail": "late"},
    nested: {"host": _ANA, "others": [_BEN], "floors": [[1, 2], []]},
    keywords: {"title": "Cot", "type": "wish", "description": "42", "required": ["cot"]},
    waiting: {"city": "Lyon"},
    nothing: {},
}


def _definition(function: Callable[..., Any]) -> ToolDefinitionBlock:
    """The least that a derived one has to say. To leave an argument out stands for `None`."""
    hints, parameters = get_type_hints(function), signature(function).parameters
    kinds = [
        get_args(hints[n])[0] if p.default is None else hints[n] for n, p in parameters.items()
    ]
    schemas, shared = json.schema_components(kinds)
    schema = {
        "type": "object",
        "properties": dict(zip(parameters, schemas, strict=True)),
        "required": [name for name, each in parameters.items() if each.default is each.empty],
    }
    schema |= {"$defs": shared} if shared else {}
    return ToolDefinitionBlock(function.__name__, function.__doc__ or "", schema)


CASES = [
    Case(
        f"functions/{function.__name__}",
        "The model learns all that a function's signature says, and its call reaches the function.",
        round_trip(call("a", function.__name__, arguments), nulls=True),
        "Resolve the annotations with `get_type_hints`, and follow each type to its end.",
        tools=[_definition(function)],
        functions=[function],
        streams=False,
    )
    for function, arguments in _CALLS.items()
]
