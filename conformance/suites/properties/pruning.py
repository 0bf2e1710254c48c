"""Smaller forms of a case that are still ordinary conversations.

Hypothesis shrinks the choices behind a case, and needs hundreds of runs to remove a turn or a call
together with its result. These steps know the structure, and need a few.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import MARKER
from blockproof.conformance.cases.case import Case, Turn
from blockproof.reference.blocks import (
    Block,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Message, Options

_REASONING = (ThinkingBlock, RedactedThinkingBlock)


def smaller(case: Case) -> Iterator[Case]:
    """The largest steps first."""
    for steps in (_fewer_turns, _fewer_settings, _fewer_blocks):
        yield from (each for each in steps(case) if each != case and _is_ordinary(each))


def _fewer_turns(case: Case) -> Iterator[Case]:
    turns = list(case.turns)
    for i in range(1, len(turns)):
        yield replace(case, turns=turns[:i])
        yield replace(case, turns=turns[i:])
    for i in range(1, len(turns)):
        joined = replace(turns[i], send=turns[i - 1].send)
        yield replace(case, turns=[*turns[: i - 1], joined, *turns[i + 1 :]])
    for i in range(1, len(turns[0].send)):
        yield replace(case, turns=[replace(turns[0], send=turns[0].send[i:]), *turns[1:]])


def _fewer_settings(case: Case) -> Iterator[Case]:
    unthinking = _changed(case, lambda block: None if isinstance(block, _REASONING) else block)
    yield replace(unthinking, options=replace(case.options, thinking=None))
    yield replace(case, options=Options(thinking=case.options.thinking))
    for i, turn in enumerate(case.turns):
        plain = Turn(send=turn.send, reply=turn.reply)
        yield replace(case, turns=[*case.turns[:i], plain, *case.turns[i + 1 :]])


def _fewer_blocks(case: Case) -> Iterator[Case]:
    for block in case.blocks():
        for plainer in (None, *_plainer(block)):
            yield _swapped(case, block, plainer)


def _plainer(block: Block) -> Iterator[Block]:
    if type(block) is TextBlock and (marker := MARKER.search(block.text)):
        yield TextBlock(block.text[: marker.end()])
    if type(block) is ToolUseBlock:
        for key in list(block.input)[1:]:  # the first holds the marker
            yield replace(block, input={k: v for k, v in block.input.items() if k != key})


def _swapped(case: Case, old: Block, new: Block | None) -> Case:
    gone = old.id if type(old) is ToolUseBlock and new is None else None

    def change(block: Block) -> Block | None:
        if type(block) is ToolResultBlock and block.call_id == gone:
            return None
        return new if block is old else block

    return _changed(case, change)


def _changed(case: Case, change: Callable[[Block], Block | None]) -> Case:
    def one(item: Block | Message) -> Block | Message | None:
        if isinstance(item, Message):
            blocks = tuple(each(item.blocks))
            return replace(item, blocks=blocks) if blocks else None
        block = change(item)
        if type(block) is ToolResultBlock:
            return replace(block, content=tuple(each(block.content)) or block.content)
        return block

    def each(items: Sequence[Any]) -> list[Any]:
        return [kept for item in items if (kept := one(item)) is not None]

    turns = [replace(turn, send=each(turn.send), reply=each(turn.reply)) for turn in case.turns]
    return replace(case, turns=turns)


def _is_ordinary(case: Case) -> bool:
    """The user speaks before each answer, and gives exactly the results that are owed."""
    if not all(_is_answer(turn.reply, bool(case.options.thinking)) for turn in case.turns):
        return False
    owed: list[str] = []
    heard: list[Block] = []
    for turn in case.turns:
        for message in (*turn.messages(), Message("assistant", turn.reply)):
            if message.role == "user":
                heard += message.blocks
            elif message.role == "assistant":
                given = sorted(block.call_id for block in heard if type(block) is ToolResultBlock)
                if not heard or given != owed or not _is_answer(message.blocks, False):
                    return False
                owed, heard = sorted(b.id for b in message.blocks if type(b) is ToolUseBlock), []
    return True


def _is_answer(blocks: Sequence[Block], thinks: bool) -> bool:
    if not blocks or isinstance(blocks[-1], _REASONING):
        return False
    return not thinks or isinstance(blocks[0], _REASONING)
