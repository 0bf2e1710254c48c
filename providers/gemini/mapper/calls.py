"""Function calls in replies: ids for those that have none, and arguments that come in pieces."""

import re
from typing import Any

from blockproof.reference.dialect import token

_STEP = re.compile(r"\[(\d+)\]|\[['\"](.*?)['\"]\]|\.([^.\[]+)")


def made_up_id(reply_id: str, number: int, choice: int = 0) -> str:
    """The id of a call that has none on the wire. The writer leaves such an id out again."""
    return "call_" + token(f"{reply_id}/{choice}/{number}")


def assemble_arguments(pieces: list[Any]) -> dict[str, Any]:
    """The object that Vertex's `partialArgs` spell out. A string may come in several pieces."""
    values: dict[str, list[Any]] = {}
    for piece in pieces:
        kinds = ("stringValue", "numberValue", "boolValue")
        value = next((piece[kind] for kind in kinds if kind in piece), None)
        if value is not None or "nullValue" in piece or piece["jsonPath"] not in values:
            values.setdefault(piece["jsonPath"], []).append(value)
    arguments: dict[str, Any] = {}
    for path, found in values.items():
        _put(arguments, path, "".join(found) if type(found[-1]) is str else found[-1])
    return arguments


def _put(holder: Any, path: str, value: Any) -> None:
    steps = [int(index) if index else quoted or name for index, quoted, name in _STEP.findall(path)]
    for step, following in zip(steps, [*steps[1:], None], strict=True):
        new = value if following is None else [] if type(following) is int else {}
        if type(holder) is dict:
            holder.setdefault(step, new)
        elif step == len(holder):
            holder.append(new)
        holder = holder[step]
