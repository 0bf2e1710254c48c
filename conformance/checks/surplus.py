"""Is there more on the wire than the conversation has: a block twice, or another's content?"""

from collections import Counter
from collections.abc import Iterator, Sequence

from blockproof.conformance.build import MARKER
from blockproof.conformance.checks.alignment import Alignment, Slot
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.matching import describe, source, text_of
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolUseBlock,
)
from blockproof.reference.rules import Finding, must

REPEATED = Check("content.repeated", must, "Encode each block once, and do not reuse its list.")
LEAKED = Check("content.leaked", must, "Keep no conversation state on the client between calls.")

_DISTINCT = 12  # shorter text may well occur again by chance, as in a placeholder


def judge(alignment: Alignment) -> Iterator[Finding]:
    given, slots = list(alignment.given()), alignment.slots
    yield from _state(alignment)
    yield from _blocks(given, slots)
    texts = Counter(map(text_of, given))
    if any(Counter(text_of(slot.block) for slot in slots) - texts):
        allowed = "\0".join(map(_all_text, [*given, *alignment.seen.expected.tools]))
        messages = alignment.seen.expected.messages
        joined = " ".join("".join(map(text_of, message.blocks)) for message in messages)
        yield from _texts([text.strip() for text in texts], allowed, slots)
        schema = alignment.seen.expected.options.output_schema  # it may be put in a prompt
        yield from _markers(f"{allowed} {joined} {schema}", slots)


def _state(alignment: Alignment) -> Iterator[Finding]:
    """What the provider holds counts as sent."""
    if alignment.request.continues and alignment.seen.turn.forget:
        yield LEAKED.at("", "the request continues another conversation that the provider holds")
    held = {text_of(b) for m in alignment.held if m.role != "system" for b in m.blocks}
    held -= {text_of(piece.block) for piece in alignment.pieces}
    for slot in alignment.slots if held else ():
        if len(text := text_of(slot.block)) >= _DISTINCT and text in held and not slot.result:
            yield REPEATED.at(slot.path, f"the provider already holds {describe(slot.block)}")


def _texts(texts: Sequence[str], allowed: str, slots: Sequence[Slot]) -> Iterator[Finding]:
    sent = "\0".join(text_of(slot.block) for slot in slots)
    for text in texts:
        if len(text) >= _DISTINCT and sent.count(text) > allowed.count(text):
            paths = [slot.path for slot in slots if text in text_of(slot.block)] or [""]
            yield REPEATED.at(paths[-1], f"the text {text[:60]!r} was sent more than once")


def _markers(allowed: str, slots: Sequence[Slot]) -> Iterator[Finding]:
    markers = set(MARKER.findall(allowed))
    for slot in slots:
        if not markers.issuperset(MARKER.findall(text_of(slot.block))):
            yield LEAKED.at(slot.path, f"{describe(slot.block)} belongs to another conversation")


def _blocks(given: Sequence[Block], slots: Sequence[Slot]) -> Iterator[Finding]:
    left = Counter(filter(None, map(_identity, given)))
    for slot in slots:
        if (key := _identity(slot.block)) in left:
            left[key] -= 1
            if left[key] == -1:
                yield REPEATED.at(slot.path, f"{describe(slot.block)} was sent more than once")


def _identity(block: Block) -> object:
    if isinstance(block, ImageBlock | FileBlock):
        return source(block)
    return (block.name, repr(sorted(block.input.items()))) if type(block) is ToolUseBlock else None


def _all_text(block: Block) -> str:
    """Any text of the block that a client may rightly write out."""
    if type(block) is ThinkingBlock:
        return block.text
    if type(block) is ToolUseBlock:
        return block.arguments
    return block.render_text() if type(block) is ToolDefinitionBlock else text_of(block)
