"""Finds where on the wire each piece of the conversation went. The request checks share this."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec import Struct

from blockproof.conformance.checks.base import Observation
from blockproof.conformance.checks.matching import find_in, is_added_kind, text_of
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    SkillBlock,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import CALLER, Message, Role
from blockproof.reference.request import Request, WireMessage

Position = tuple[int, int]
"""A slot's index, and an offset in its text."""


class Slot(Struct, frozen=True):
    """A block on the wire. The content of a result follows the result itself."""

    index: int
    message: WireMessage
    path: str
    block: Block
    result: ToolResultBlock | None = None
    """The result that it is inside."""


class Piece(Struct):
    """A block that should be on the wire."""

    block: Block
    message: Message
    role: Role
    turn: int
    """Counts the changes of role before it."""
    slot: Slot | None = None
    offset: int = 0

    @property
    def position(self) -> Position:
        return (self.slot.index if self.slot else -1, self.offset)


class Alignment:
    def __init__(self, seen: Observation, request: Request) -> None:
        self.seen = seen
        self.request = request
        self.slots = _slots(request)
        self.held = _held(seen, request)
        """The messages that the provider has already, and that the request leaves out."""
        messages = seen.expected.messages
        due = [*_unkept(seen, self.held), *messages[len(self.held) :]]
        self.pieces = list(_pieces(_uncompacted(due, self.slots)))
        self._results: dict[str, list[Slot]] = {}
        for slot in self.slots:
            if type(slot.block) is ToolResultBlock:
                self._results.setdefault(slot.block.call_id, []).append(slot)
        # With no tool on offer, text is one way past a provider that refuses calls in history.
        self._retold = not seen.expected.tools and not any(request.parts(ToolUseBlock))
        # Another provider's calls may be retold too, since this one may not take them as calls.
        foreign = (m for m in messages if m.issuer not in (CALLER, seen.dialect.name))
        self._foreign = {b.id for m in foreign for b in m.blocks if type(b) is ToolUseBlock}
        self._wire_ids: dict[str, list[str]] = {}
        self._taken: set[int] = set()
        cursors: dict[object, Position] = {}
        for piece in self.pieces:
            if type(piece.block) is ToolResultBlock:
                self._place_result(piece, piece.block)
            elif self.is_content(piece.block):
                self._place(piece, cursors)

    def given(self) -> Iterator[Block]:
        """Every block of the conversation, those inside results included."""
        for message in self.seen.expected.messages:
            for block in message.blocks:
                yield block
                yield from block.content if type(block) is ToolResultBlock else ()

    def as_text(self, block: Block) -> bool:
        """Whether the client may write this kind as text, mostly as its adapter declares."""
        kinds = {ImageBlock: "image", FileBlock: "file"}
        kind = (
            "tools" if isinstance(block, ToolUseBlock | ToolResultBlock) else kinds.get(type(block))
        )
        id = getattr(block, "call_id", getattr(block, "id", None))
        retold = kind == "tools" and (self._retold or id in self._foreign)
        return retold or kind in self.seen.declared.as_text

    def is_content(self, block: Block) -> bool:
        """Whether it has to arrive as it is. Blank text and placeholders do not."""
        if isinstance(block, ImageBlock | FileBlock):
            return not self.as_text(block)
        if is_added_kind(block):
            return True
        if type(block) is JsonBlock:
            return block.value not in (None, [])  # these may go as no output
        return type(block) is ToolUseBlock or bool(text_of(block).strip())

    def search(self, block: Block, role: Role | None, start: Position = (0, 0)) -> Position | None:
        """The first place from `start` that holds the block, in that role or with `None` in any.

        A tool's result may quote the block by chance, so a place inside one comes last.
        """
        wanted, quoted = self._wire_form(block, role), None
        for index in range(start[0], len(self.slots)):
            slot = self.slots[index]
            if index in self._taken or not (role is None or _may_carry(slot, role)):
                continue
            if (at := find_in(slot.block, wanted, start[1] if index == start[0] else 0)) >= 0:
                if not slot.result:
                    return index, at
                quoted = quoted or (index, at)
        return quoted

    def _wire_form(self, block: Block, role: Role | None) -> Block:
        parsed = role == "assistant" and self.seen.expected.options.output_schema
        if parsed and type(block) is TextBlock and block.text.startswith("{"):
            with suppress(ValueError):  # a client may keep the answer's value, and write it anew
                return JsonBlock(json.loads(block.text))
        if type(block) is ToolUseBlock and self.as_text(block):
            if any(find_in(part.block, block) >= 0 for part in self.request.parts(ToolUseBlock)):
                return block
            return JsonBlock(block.input) if block.input else TextBlock(block.name)
        return block

    def _place(self, piece: Piece, cursors: dict[object, Position]) -> None:
        block = piece.block
        is_call = type(block) is ToolUseBlock
        lane = "system" if piece.role == "system" else is_call
        found = self.search(block, piece.role, cursors.get(lane, (0, 0)))
        # Looking back finds what was moved, but must not find an equal piece a second time.
        if not found and not any(p.slot and p.block == block for p in self.pieces):
            found = self.search(block, piece.role)
        if not found:
            return
        piece.slot, piece.offset = self.slots[found[0]], found[1]
        size = len(block.text.strip()) if type(block) is TextBlock else 1
        cursors[lane] = (found[0], found[1] + size)
        wire = piece.slot.block
        if type(block) is ToolUseBlock and type(wire) is ToolUseBlock:
            self._taken.add(found[0])
            self._wire_ids.setdefault(block.id, []).append(wire.id)

    def _place_result(self, piece: Piece, result: ToolResultBlock) -> None:
        """A result is the one that carries its call's id, however the client rewrote that."""
        ids = self._wire_ids.get(result.call_id)
        wire_id = ids.pop(0) if ids else result.call_id
        if slots := self._results.get(wire_id):
            piece.slot = slots.pop(0)


def _may_carry(slot: Slot, role: Role) -> bool:
    # Some models take no system role, so a system prompt may travel as user text.
    return slot.message.role == role or (role == "system" and slot.message.role == "user")


def _slots(request: Request) -> list[Slot]:
    slots: list[Slot] = []
    for message in request.messages:
        for part in message.parts:
            slots.append(Slot(len(slots), message, part.path, part.block))
            if type(part.block) is ToolResultBlock:
                paths = [inner.path for inner in part.inner]
                for i, block in enumerate(part.block.content):
                    path = paths[i] if i < len(paths) else part.path
                    slots.append(Slot(len(slots), message, path, block, part.block))
    return slots


def _held(seen: Observation, request: Request) -> Sequence[Message]:
    """Everything up to the reply that the request names, or else up to the last reply."""
    if not request.continues:
        return ()
    messages, earlier = seen.expected.messages, seen.previous
    while earlier:
        if earlier.completion and earlier.completion.id.encode() in request.http.body:
            named = len(earlier.expected.messages)
            if messages[:named] == earlier.expected.messages:
                return messages[: named + 1]
        earlier = earlier.previous
    last = max((i for i, m in enumerate(messages) if m.role == "assistant"), default=-1)
    return messages[: last + 1]


def _unkept(seen: Observation, held: Sequence[Message]) -> list[Message]:
    """System messages that went in a field which holds for one request only."""
    before = seen.previous.request if held and seen.previous else None
    parts = [p for m in before.messages if m.transient for p in m.parts] if before else []
    return [
        message
        for message in held
        if message.role == "system"
        and any(find_in(part.block, block) >= 0 for part in parts for block in message.blocks)
    ]


def _uncompacted(messages: list[Message], slots: Sequence[Slot]) -> list[Message]:
    """A request that opens with the provider's summary need not have the turns that it sums up."""
    opening = next((slot.block for slot in slots if slot.message.role != "system"), None)
    if not _is_summary(opening):
        return messages
    at = max((i for i, m in enumerate(messages) if any(map(_is_summary, m.blocks))), default=0)
    return [m for i, m in enumerate(messages) if i >= at or m.role == "system"]


def _is_summary(block: Block | None) -> bool:
    return type(block) is NativeBlock and block.data.get("type") == "compaction"


def _pieces(messages: Sequence[Message]) -> Iterator[Piece]:
    turn, speaking = 0, ""
    for message in messages:
        if message.role not in ("system", speaking):
            turn, speaking = turn + 1, message.role
        for block in message.blocks:
            role = "system" if type(block) is SkillBlock else message.role
            yield Piece(block, message, role, turn)
