"""Tells which call a streamed fragment belongs to.

OpenAI gives each call an index. Compatible hosts leave it out or use 0 for every call, and they
repeat, blank or change the id, so the name and the arguments so far have a say too.
"""

from typing import Any

from msgspec import Struct

from blockproof.reference.blocks import ToolUseBlock


class StreamedCall(Struct):
    number: int
    """Its place among the calls of its choice."""
    id: str = ""
    name: str = ""
    pieces: list[str] = []
    index: int | None = None
    """Its block; `None` until enough is known to start one."""
    ended: bool = False
    custom: bool = False

    def is_complete(self) -> bool:
        if not self.pieces or self.pieces[-1].rstrip()[-1:] not in ("}", ""):
            return False
        return ToolUseBlock.parse("", "", "".join(self.pieces)).unparsed is None


class StreamedCalls:
    def __init__(self) -> None:
        self.all: list[StreamedCall] = []
        self._latest: dict[Any, StreamedCall] = {}
        self._by_id: dict[tuple[Any, str], StreamedCall] = {}

    def find(self, index: Any, id: str, name: str, arguments: str) -> StreamedCall:
        call = self._by_id.get((index, id)) or self._latest.get(index)
        if call is None and index is None and self.all:
            call = self.all[-1]
        if call is None or _starts_another(call, id, name, arguments):
            call = StreamedCall(len(self.all))
            self.all.append(call)
        call.id, call.name = call.id or id, call.name or name
        self._latest[index] = call
        if id and id == call.id:
            self._by_id[index, id] = call
        return call


def _starts_another(call: StreamedCall, id: str, name: str, arguments: str) -> bool:
    if not call.name or (id and id == call.id):
        return False
    if not name:
        return bool(id and not arguments) and call.is_complete()
    if name != call.name:
        return True
    return bool(id or arguments) and (call.is_complete() or bool(id and not call.pieces))
