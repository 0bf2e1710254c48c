"""Surprising ways in which Anthropic, or a host that imitates it, writes a reply."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared.replies import edit_frames
from blockproof.reference.quirks import Quirk


def keepalive(events: list[Any]) -> Iterator[Any]:
    """A ping follows every event but the last."""
    for event in events[:-1]:
        yield from (event, ("ping", {"type": "ping"}))
    yield events[-1]


QUIRKS = {"keepalive": Quirk(stream=edit_frames(keepalive))}
