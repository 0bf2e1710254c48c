"""Tells whether a call changed the objects that it was given."""

from collections.abc import Iterator, Mapping
from contextvars import ContextVar
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

Snapshot = dict[str, Any]
"""Each plain value inside an object, by its path."""
WATCHED: ContextVar[list[tuple[Any, Snapshot]]] = ContextVar("watched")

_PLAIN = (str, bytes, int, float, bool, type(None))
_DEEPEST = 12


def snapshot(value: Any) -> Snapshot:
    return dict(_leaves(value, "", _DEEPEST))


def first_change(value: Any, before: Snapshot) -> tuple[str, Any, Any] | None:
    """A path, and what was and is there. What is only added, such as a new turn, is no change."""
    after = snapshot(value)
    changed = (p for p, old in before.items() if old is not None and after.get(p) != old)
    return next(((path, before[path], after.get(path)) for path in changed), None)


def _leaves(value: Any, path: str, depth: int) -> Iterator[tuple[str, Any]]:
    if isinstance(value, _PLAIN):
        yield path, value
    elif depth and isinstance(value, list | tuple):
        for index, item in enumerate(value):
            yield from _leaves(item, f"{path}[{index}]", depth - 1)
    elif depth and not callable(value):
        fields = asdict(value) if isinstance(value, Struct) else getattr(value, "__dict__", {})
        for key, item in list((value if isinstance(value, Mapping) else fields).items()):
            if not str(key).startswith("_"):
                yield from _leaves(item, f"{path}.{key}", depth - 1)
