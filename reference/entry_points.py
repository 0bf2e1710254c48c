"""What installed packages add to blockproof: dialects, hosts and model tables."""

from functools import cache
from importlib import metadata
from typing import Any


@cache
def _installed() -> Any:
    """Read once, since every reading opens a file of each installed package."""
    return metadata.entry_points()


@cache
def entry_points(group: str) -> dict[str, metadata.EntryPoint]:
    return dict(sorted({entry.name: entry for entry in _installed().select(group=group)}.items()))
