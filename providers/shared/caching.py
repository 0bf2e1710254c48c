"""Chooses cache breakpoints, for the dialects that have Claude's limits on them."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from msgspec import Struct

from blockproof.reference.conversation import CacheTtl

MAX_BREAKPOINTS = 4
P = TypeVar("P")


class Breakpoint(Struct, Generic[P], frozen=True):
    place: P
    ttl: CacheTtl | None
    """The caller's lifetime; `None` for a breakpoint that the client adds by itself."""


def choose_breakpoints(wanted: Sequence[Breakpoint[P]]) -> list[tuple[P, CacheTtl]]:
    """At most four of those wanted, given in request order: the caller's first, then the latest.

    No marker may live shorter than one after it, so those before a one-hour marker get an hour.
    """
    by_priority = sorted(range(len(wanted)), key=lambda i: (wanted[i].ttl is not None, i))
    kept = sorted(by_priority[-MAX_BREAKPOINTS:])
    last_hour = max((i for i in kept if wanted[i].ttl == "1h"), default=-1)
    return [(wanted[i].place, "1h" if i <= last_hour else "5m") for i in kept]
