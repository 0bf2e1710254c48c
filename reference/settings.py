"""An option is one row for each dialect. The row drives the writer, the reader and the range."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from msgspec import Struct

from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported


def _same(value: Any) -> Any:
    return value


def value_at(body: Any, path: str) -> Any:
    """`None` if anything on the way is missing, or is not an object."""
    while path and type(body) is dict:
        key, _, path = path.partition(".")
        body = body.get(key)
    return None if path else body


class Setting(Struct, frozen=True):
    option: str
    """A field of `Options`."""
    path: str
    """Where it stands in the body, as in `generationConfig.topP`."""
    range: tuple[float, float] | None = None
    write: Callable[[Any], Any] = _same
    read: Callable[[Any], Any] = _same

    def value_in(self, body: Any) -> Any:
        return value_at(body, self.path)


def write_settings(rows: Sequence[Setting], options: Options) -> dict[str, Any]:
    """Of two rows for one option, the first is written and both are read."""
    body: dict[str, Any] = {}
    left = set(options.given())
    for row in rows:
        if row.option in left:
            left.remove(row.option)
            _put(body, row.path, row.write(getattr(options, row.option)))
    return body


def add_extras(body: dict[str, Any], paths: Mapping[str, str], options: Options) -> dict[str, Any]:
    """The body with `options.extra` in it, beside what its objects already hold."""
    for name, value in (options.extra or {}).items():
        if name in paths:
            _put(body, paths[name].split()[0], value)
        elif name != "headers":
            raise Unsupported(f"this host has no option {name}")
    return body


def _put(body: dict[str, Any], path: str, value: Any) -> None:
    *outer, last = path.split(".")
    for key in outer:
        body = body.setdefault(key, {})
    body[last] = value


def read_settings(rows: Sequence[Setting], body: Any) -> dict[str, Any]:
    """Keyword arguments for `Options`."""
    return {r.option: r.read(v) for r in reversed(rows) if (v := r.value_in(body)) is not None}


def out_of_range(rows: Sequence[Setting], body: Any) -> Iterator[tuple[Setting, float]]:
    for row in rows:
        value: Any = row.range and row.value_in(body)
        if row.range and type(value) in (int, float) and not row.range[0] <= value <= row.range[1]:
            yield row, value
