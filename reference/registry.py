"""Finds dialects, the built-in ones included, through their entry-point group."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import UnknownDialect
from blockproof.reference.http import HttpRequest

GROUP = "blockproof.dialects"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return dict(sorted({entry.name: entry for entry in entry_points(group=GROUP)}.items()))


def dialect_names() -> list[str]:
    return list(_entry_points())


@cache
def get_dialect(name: str) -> Dialect:
    if name not in _entry_points():
        from difflib import get_close_matches

        names = dialect_names()
        hint = "".join(f" Did you mean {n!r}?" for n in get_close_matches(str(name), names, 1, 0.5))
        raise UnknownDialect(f"Unknown dialect {name!r}.{hint} Installed: {', '.join(names)}.")
    dialect: Dialect = _entry_points()[name].load()
    return dialect


def all_dialects() -> list[Dialect]:
    return [get_dialect(name) for name in dialect_names()]


def recognise(http: HttpRequest) -> Dialect | None:
    """The dialect of a request. Dialects are loaded one by one, only as far as needed."""
    for name in _entry_points():
        if (dialect := get_dialect(name)).recognises(http):
            return dialect
    return None
