"""For habits that edit a whole reply and each event of a stream alike."""

from collections.abc import Callable
from typing import Any

from blockproof.providers.shared.habits import edit_frames
from blockproof.reference.client import Wire
from blockproof.reference.quirks import Quirk


def each_object(edit: Callable[[Wire], object], why: str = "", **facts: Any) -> Quirk:
    """The edit changes its object in place. An end marker or an error is left as it is."""

    def apply(data: Any) -> Any:
        if type(data) is dict and not data.get("error"):
            edit(data)
        return data

    stream = edit_frames(lambda pairs: [(name, apply(data)) for name, data in pairs])
    return Quirk(None, stream, apply, why=why, **facts)
