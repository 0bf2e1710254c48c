"""An option is one row for each dialect. The row drives the writer, the reader and the range."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec import Struct

from blockproof.reference.conversation import Options


def _same(value: Any) -> Any:
    return value


class Setting(Struct, frozen=True):
    option: str
    """A field of `Options`."""
    path: str
    """Where it stands in the body, as in `generationConfig.topP`."""
    range: tuple[float, float] | None = None
    write: Callable[[Any], Any] = _same
    read: Callable[[Any], Any] = _same

    def value_in(self, body: Any) -> Any:
        for key in self.path.split("."):
            body = body.get(key) if type(body) is dict else None
        return body


def write_settings(rows: Sequence[Setting], options: Options) -> dict[str, Any]:
    """Of two rows for one option, the first is written and both are read."""
    body: dict[str, Any] = {}
    left = set(options.given())
    for row in rows:
        if row.option in left:
            left.remove(row.option)
            *outer, last = row.path.split(".")
            place = body
            for key in outer:
                place = place.setdefault(key, {})
            place[last] = row.write(getattr(options, row.option))
    return body


def read_settings(rows: Sequence[Setting], body: Any) -> dict[str, Any]:
    """Keyword arguments for `Options`."""
    found = ((row, row.value_in(body)) for row in reversed(rows))
    return {row.option: row.read(value) for row, value in found if value is not None}


def out_of_range(rows: Sequence[Setting], body: Any) -> Iterator[tuple[Setting, float]]:
    for row in rows:
        value = row.value_in(body)
        if row.range and type(value) in (int, float) and not row.range[0] <= value <= row.range[1]:
            yield row, value
