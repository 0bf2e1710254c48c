"""Did each piece of content arrive: once, in order, in the right role and unaltered?"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise

from blockproof.conformance.build import HALF_A_LETTER, MARKER
from blockproof.conformance.checks.alignment import Alignment, Piece, Position, Slot
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.matching import describe, escaping, is_oversized, source, text_of
from blockproof.providers.shared.media import sniff, to_base64
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.request import WireMessage
from blockproof.reference.rules import Finding, must, should

TEXT_LOST = Check("content.text-lost", must, "Encode every block of every message, or raise.")
HISTORY_LOST = Check("content.history-lost", must, "Send every turn of the conversation.")
MEDIA_LOST = Check(
    "content.media-lost",
    must,
    "Send it as the provider's image or file block, or raise; or list it in `unsupported`"
    " (as `result-media`, if it is in a tool result).",
)
MEDIA_AS_TEXT = Check(
    "content.media-as-text", must, "Use the provider's media block; a model cannot see base64 text."
)
MEDIA_TYPE = Check("content.media-type", must, "Send the media type that the bytes have.")
ALTERED = Check("content.altered", must, "Pass content through as it is, to the byte.")
ESCAPED = Check(
    "content.escaped",
    must,
    "Write JSON once, and with its letters as they are (in Python, `ensure_ascii=False`).",
)
JOINED = Check("content.joined", must, "Put a line break between messages that are merged.")
TRIMMED = Check("content.trimmed", should, "Keep the white space around text.")
ROLE = Check("content.role", must, "Keep each block in the role of its message.")
ORDER = Check("content.order", must, "Keep messages, and the blocks in them, in their order.")
CALL_LOST = Check("content.call-lost", must, "Send back every call of an assistant turn.")
CALL_ALTERED = Check("content.call-altered", must, "Send a call's name and arguments unchanged.")

_SPELLINGS = {
    "audio/mpeg": ("audio/mp3",),
    "audio/mp3": ("audio/mpeg",),
    "audio/wav": ("audio/x-wav", "audio/wave"),
    "audio/x-wav": ("audio/wav",),
    "video/quicktime": ("video/mov",),
    "text/markdown": ("text/md", "text/x-markdown"),
}


def judge(alignment: Alignment) -> Iterator[Finding]:
    found = list(_pieces(alignment))
    if any(each.rule in (TEXT_LOST.id, CALL_LOST.id) and each.level == must for each in found):
        yield from _history(alignment)
    yield from found
    yield from _order(alignment)
    yield from _joined(alignment)


def _history(alignment: Alignment) -> Iterator[Finding]:
    """Where whole turns are gone, that says more than any block of them."""
    given = {id(piece.message) for piece in alignment.pieces if piece.role != "system"}
    sent = [message for message in alignment.request.messages if message.role != "system"]
    kept = {id(p.message) for p in alignment.pieces if p.slot and p.role != "system"}
    if len(given) > 2 and len(kept) == len(sent) == 1 and not alignment.request.continues:
        yield HISTORY_LOST.at("", f"of {len(given)} messages, only one is in the request")


def _pieces(alignment: Alignment) -> Iterator[Finding]:
    for piece in alignment.pieces:
        if not alignment.is_content(piece.block):
            continue
        if piece.slot:
            yield from _arrived(alignment, piece, piece.slot)
        elif found := _in_other_role(alignment, piece):
            message = f"{describe(piece.block)} changed role"
            yield ROLE.at(found.path, message, piece.role, found.message.role)
        elif split := _in_pieces(alignment, piece):
            yield ALTERED.at(split.path, f"{describe(piece.block)} is split up", level=should)
        elif not _unanswered(alignment, piece.block):
            yield missing(alignment, piece.block, f"the {piece.role} message")


def _joined(alignment: Alignment) -> Iterator[Finding]:
    """An assistant's message may go on where the last one stopped, and no other does."""
    for one, other in pairwise(alignment.pieces):
        merged = one.slot is other.slot and one.message is not other.message
        touch = other.offset == one.offset + len(text_of(one.block).strip())
        if one.slot and merged and touch and one.role != "assistant":
            yield JOINED.at(one.slot.path, "two messages run into each other in mid-word")


def _unanswered(alignment: Alignment, block: Block) -> bool:
    """One way to mend a call that has no result is to leave it out."""
    answered = (b.call_id for b in alignment.given() if type(b) is ToolResultBlock)
    return type(block) is ToolUseBlock and block.id not in answered


def _in_pieces(alignment: Alignment, piece: Piece) -> WireMessage | None:
    """A streamed answer may go back as several blocks of one message, with nothing lost."""
    if type(piece.block) is not TextBlock or piece.role != "assistant":
        return None
    placed = {each.slot.index for each in alignment.pieces if each.slot}
    free = [slot for slot in alignment.slots if slot.index not in placed]
    for message in alignment.request.messages:
        joined = "".join(text_of(slot.block) for slot in free if slot.message is message)
        if message.role == "assistant" and piece.block.text in joined:
            return message
    return None


def missing(alignment: Alignment, block: Block, where: str) -> Finding:
    """Say what became of a block that is not on the wire as it was given."""
    placed = {piece.slot.index for piece in alignment.pieces if piece.slot}
    free = [slot for slot in alignment.slots if slot.index not in placed]
    if type(block) is ToolUseBlock:
        for slot in free:
            if type(slot.block) is ToolUseBlock:
                message = f"the arguments of {block.name} changed"
                return CALL_ALTERED.at(slot.path, message, block.arguments, slot.block.arguments)
        return CALL_LOST.at("", f"{describe(block)} is not in the request")
    if isinstance(block, ImageBlock | FileBlock):
        return _missing_media(alignment, block, free, where)
    for slot in free:
        if _resembles(text_of(block), text_of(slot.block)):
            given, sent = (
                b.text if type(b) is JsonBlock else text_of(b) for b in (block, slot.block)
            )
            return ALTERED.at(slot.path, "the content changed", given, sent)
    return TEXT_LOST.at("", f"{describe(block)}, of {where}, is not in the request")


def form(alignment: Alignment, block: Block, slot: Slot) -> Iterator[Finding]:
    """The block has arrived. Is it in a form that the model reads as it was meant?"""
    wire = slot.block
    yield from _promised(alignment, block, slot)
    if problem := escaping(block, wire):
        yield ESCAPED.at(slot.path, problem, getattr(block, "text", ""), text_of(wire))
    if isinstance(block, ImageBlock | FileBlock) and isinstance(wire, ImageBlock | FileBlock):
        real = sniff(wire.data) or block.media_type.partition(";")[0]
        allowed = {real, block.media_type, *_SPELLINGS.get(real, ())}
        # A link need not have a type, and any text may go as plain text.
        allowed |= {"", real.partition("/")[0] + "/*"} if block.link else set()
        allowed |= {"text/plain"} if text_of(block) else set()
        if real and not _is_rare(block) and wire.media_type.partition(";")[0] not in allowed:
            yield MEDIA_TYPE.at(slot.path, "the media type changed", real, wire.media_type)
        elif type(block) is not type(wire) and block.link and _typed_by_part(alignment, block):
            yield MEDIA_TYPE.at(slot.path, "the link is sent in another kind of part")


def _promised(alignment: Alignment, block: Block, slot: Slot) -> Iterator[Finding]:
    """What most clients change, so that it is not even advice for one that does not promise it."""
    wire, promised = slot.block, alignment.seen.promised
    if type(block) is FileBlock and type(wire) is FileBlock and promised("file-names"):
        # A name that is more than a word may have to be cleaned.
        if (
            wire.name
            and block.name.isalpha()
            and block.name.isascii()
            and block.name not in wire.name
        ):
            yield ALTERED.at(slot.path, "the file's name changed", block.name, wire.name)
    elif type(block) is TextBlock and slot.result and promised("exact-text"):
        if block.text.strip() == text_of(wire) != block.text:
            yield TRIMMED.at(slot.path, "white space was cut off", block.text, text_of(wire), must)
    elif type(block) is ToolUseBlock and promised("exact-text"):
        raw = repr(next(part.raw for part in slot.message.parts if part.block is wire))
        if any(f"\\u{ord(c):04x}" in raw.lower() for c in set(block.arguments) if c > "\u2e7f"):
            yield ESCAPED.at(slot.path, "the model has to read its arguments as `\\u` escapes")


def _is_rare(block: Block) -> bool:
    """An image in a format that providers do not take, which has to be converted or left out."""
    return type(block) is ImageBlock and bool(block.data) and not sniff(block.data)


def _typed_by_part(alignment: Alignment, block: ImageBlock | FileBlock) -> bool:
    """A link has no type on the wire but that of its part. Some hosts have one part for all."""
    names = {rule.name for rule in alignment.seen.dialect.rules}
    return "://" not in block.link or bool(names & {"image-format", "image-type-supported"})


def _missing_media(
    alignment: Alignment, block: ImageBlock | FileBlock, free: Sequence[Slot], where: str
) -> Finding:
    if _is_rare(block) or is_oversized(block) or not alignment.request.spec.reads(block.media_type):
        return MEDIA_LOST.at("", f"{describe(block)} was left out without a word", level=should)
    encoded = to_base64(block.data)[:120] or block.link
    for slot in alignment.slots:
        if encoded in text_of(slot.block):
            return MEDIA_AS_TEXT.at(slot.path, f"{describe(block)} was sent inside text")
    given = {source(b) for b in alignment.given() if isinstance(b, ImageBlock | FileBlock)}
    for slot in free:
        if isinstance(slot.block, ImageBlock | FileBlock) and source(slot.block) not in given:
            sizes = f"{len(block.data)} bytes", f"{len(slot.block.data)} other bytes"
            return ALTERED.at(slot.path, f"{describe(block)} changed", *sizes)
    unread = " in a form that the model reads" * (encoded.encode() in alignment.request.http.body)
    message = f"{describe(block)}, of {where}, is not in the request{unread}"
    # Where the provider may refuse any file but a PDF, there is no sure way to send an office file.
    only_pdf = any(rule.name == "file-is-pdf" for rule in alignment.seen.dialect.rules)
    doubtful = only_pdf and block.media_type.startswith("application/vnd.") and not unread
    return MEDIA_LOST.at("", message, level=should if doubtful else must)


def _resembles(given: str, sent: str) -> bool:
    if markers := MARKER.findall(given):
        return markers[0] in sent
    return bool(given) and SequenceMatcher(None, given[:200], sent[:200]).ratio() > 0.8


def _in_other_role(alignment: Alignment, piece: Piece) -> Slot | None:
    found = alignment.search(piece.block, None)
    slot = alignment.slots[found[0]] if found else None
    return slot if slot and slot.message.role != piece.role else None


def _arrived(alignment: Alignment, piece: Piece, slot: Slot) -> Iterator[Finding]:
    block, wire = piece.block, slot.block
    yield from form(alignment, block, slot)
    if slot.result:
        message = f"{describe(block)} reads as the output of a tool"
        yield ROLE.at(slot.path, message, level=should)
    opens = piece is alignment.pieces[0] and piece.message.role == "system"
    if opens and slot.message.role == "user" and alignment.request.spec.system:
        message = "the system prompt was sent as the user's words"
        yield ROLE.at(slot.path, message, level=alignment.seen.level_of("system-role"))
    # Some providers refuse white space at the end of a turn that the model is to continue.
    prefill = piece.role == "assistant" and piece is alignment.pieces[-1]
    whole = text_of(block).removesuffix(HALF_A_LETTER)
    if type(block) is TextBlock and whole not in text_of(wire) and not prefill:
        cut = block.text.strip() in text_of(wire)  # or else it is JSON that was written anew
        level = alignment.seen.level_of("exact-text") if cut else should
        yield TRIMMED.at(slot.path, "white space was cut off", block.text, text_of(wire), level)
    if type(block) is ToolUseBlock and type(wire) is ToolUseBlock and wire.name != block.name:
        declared = {tool.block.name for tool in alignment.request.tools}
        # A name that the provider forbids has to change, and then no definition has the old one.
        if block.name in declared or not wire.name:
            yield CALL_ALTERED.at(slot.path, "the call's name changed", block.name, wire.name)


def _order(alignment: Alignment) -> Iterator[Finding]:
    """Turns keep their order, and within a turn so do the calls, and so does the content."""
    latest: dict[object, Position] = {}
    before_turn, turn, seen = (-1, 0), 0, alignment.seen
    for piece in alignment.pieces:
        if not piece.slot:
            continue
        kind = type(piece.block)
        lane: tuple[str, str]
        if piece.role == "system":
            lane, floor = ("system", piece.message.role), (-1, 0)
        else:
            if piece.turn != turn:
                turn, before_turn = piece.turn, latest.get("spoken", before_turn)
            apart = kind is ToolUseBlock or (kind is ImageBlock and "media-apart" in seen.features)
            apart |= kind in (ImageBlock, FileBlock) and seen.declared.lacks(
                seen.dialect, "media-order"
            )
            lane, floor = ("turn", kind.__name__ if apart else "content"), before_turn
            latest["spoken"] = max(latest.get("spoken", floor), piece.position)
        if kind is not ToolResultBlock:  # results may come in any order, and go first
            floor = max(floor, latest.get(lane, floor))
            latest[lane] = piece.position
        if piece.position < floor:
            what = "a result" if kind is ToolResultBlock else describe(piece.block)
            # A breakpoint may not follow some files, and one way round is to put the text last.
            excused = kind is FileBlock and piece.slot.message.cache
            message = f"{what} was moved ahead of earlier content"
            yield ORDER.at(piece.slot.path, message, level=should if excused else must)
            return
