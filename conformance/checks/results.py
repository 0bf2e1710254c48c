"""Did each tool result arrive, tied to its own call, with its content and its error flag?"""

from collections.abc import Iterator

from blockproof.conformance.checks import content
from blockproof.conformance.checks.alignment import Alignment, Slot
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.matching import describe, find_in
from blockproof.reference.blocks import FileBlock, ImageBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.rules import Finding, must

LOST = Check("results.lost", must, "Send one result for each call, with that call's id.")
MISPAIRED = Check("results.mispaired", must, "Tie each result to its call by id, not by position.")
ERROR_FLAG = Check("results.error-flag", must, "Set the provider's error field from the result.")


def judge(alignment: Alignment) -> Iterator[Finding]:
    called: set[str] = set()
    for piece in alignment.pieces:
        block = piece.block
        if type(block) is ToolUseBlock and piece.slot:
            called.add(block.id)
        if type(block) is not ToolResultBlock:
            continue
        if piece.slot:
            yield from _arrived(alignment, block, piece.slot)
        elif alignment.as_text(block):
            yield from _as_text(alignment, block)
        elif block.call_id in called or alignment.request.continues:
            yield LOST.at("", f"no result carries the id of the call {block.call_id!r}")


def _arrived(alignment: Alignment, result: ToolResultBlock, home: Slot) -> Iterator[Finding]:
    wire = home.block
    assert type(wire) is ToolResultBlock
    if "error-flag" in alignment.seen.dialect.features and wire.is_error != result.is_error:
        yield ERROR_FLAG.at(home.path, "the error flag changed", result.is_error, wire.is_error)
    for block in filter(alignment.is_content, result.content):
        holders = [s for s in alignment.slots if find_in(s.block, block, in_result=True) >= 0]
        if right := [slot for slot in holders if _belongs(slot, home, result)]:
            yield from content.media_type(block, right[0])
        elif holders:
            yield MISPAIRED.at(holders[0].path, f"{describe(block)} is not in its call's result")
        else:
            yield content.missing(alignment, block, "a tool result")


def _belongs(slot: Slot, home: Slot, result: ToolResultBlock) -> bool:
    """Where a result cannot hold media, its content may follow it in a user message."""
    if slot.result is home.block:
        return True
    has_media = any(isinstance(each, ImageBlock | FileBlock) for each in result.content)
    follows = slot.result is None and slot.index > home.index and slot.message.role == "user"
    return has_media and follows


def _as_text(alignment: Alignment, result: ToolResultBlock) -> Iterator[Finding]:
    for block in filter(alignment.is_content, result.content):
        if not any(find_in(slot.block, block, in_result=True) >= 0 for slot in alignment.slots):
            yield content.missing(alignment, block, "a tool result")
