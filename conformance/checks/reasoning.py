"""Did the provider's reasoning come back as it was given?

Providers need the reasoning of the tool loop that is still open, and let a client drop that of
finished turns. Dropping some of it and keeping the rest is no policy, but a loss.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from msgspec.structs import replace

from blockproof.conformance.checks.alignment import Alignment, Piece, Slot
from blockproof.conformance.checks.base import Check, Observation
from blockproof.providers.shared.claude.fields import thinking
from blockproof.providers.shared.proto_json import Node
from blockproof.providers.shared.signatures import issued_reasoning, seal
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding, must, should

DROPPED = Check(
    "reasoning.dropped",
    must,
    "Keep each signed or redacted block, even with no text, and resend it.",
)
UNSENT = Check("reasoning.unsent", must, "In a tool loop, send reasoning back beside its calls.")
ALTERED = Check("reasoning.altered", must, "Send reasoning text back exactly as it came.")
MOVED = Check("reasoning.moved", must, "Keep a turn's blocks as one ordered list.")
REPEATED = Check("reasoning.repeated", must, "Send each signature once, where it came.")
INVENTED = Check(
    "reasoning.invented", must, "Send unsigned reasoning as text, or leave it out. Claude checks."
)
FOREIGN = Check(
    "reasoning.foreign", must, "Record which provider signed a block, and send it to no other."
)
LEFT_ON = Check(
    "reasoning.left-on", must, "Say that thinking is off: from Claude 5, silence leaves it on."
)
HIDDEN = Check(
    "reasoning.hidden",
    must,
    "Ask for its text: by `includeThoughts`, or by `display` from Claude Opus 4.7.",
)
_CLAUDES_OWN = ("anthropic", "bedrock-converse")


def judge(alignment: Alignment) -> Iterator[Finding]:
    dialect = alignment.seen.dialect
    sealed: dict[str, list[Slot]] = {}
    for slot in alignment.slots:
        if value := seal(slot.block):
            sealed.setdefault(value, []).append(slot)
    yield from _foreign(alignment, sealed)
    turns = [list(group) for _, group in groupby(alignment.pieces, lambda piece: piece.turn)]
    if alignment.seen.declared.lacks(dialect, "thinking"):
        return
    yield from _defaults(alignment.seen, alignment.request)
    if "signatures" in alignment.seen.features:
        yield from _replayed(alignment, turns, sealed)
    elif "rereads-reasoning" in alignment.request.spec.traits:
        yield from _reread(alignment, turns)


def _defaults(seen: Observation, request: Request) -> Iterator[Finding]:
    """Newer models think unless told not to, and show none of it unless asked."""
    asked, sent, spec = seen.expected.options, request.options, request.spec
    claude = spec.vendor == "anthropic" and seen.dialect.name in _CLAUDES_OWN and not spec.guessed
    silent = not (sent.effort or sent.thinking) and spec.thinks_by_default
    if claude and asked.effort == "none" and silent and not spec.always_thinks:
        yield LEFT_ON.at(request.path_of("thinking"), "the caller turned thinking off")
    if asked.reasons and sent.reasons and seen.promised("summaries"):
        if claude and "budget" not in spec.thinking:
            path, config = thinking(request)
            if not config.get("display"):
                yield HIDDEN.at(f"{path}.display", "this model's thinking comes with no text")
        elif seen.dialect.name == "gemini":
            wish = Node("", request.body).child("generationConfig").child("thinkingConfig")
            if not wish.flag("includeThoughts"):
                yield HIDDEN.at(wish.at("includeThoughts"), "no thoughts come without this")


def _reread(alignment: Alignment, turns: list[list[Piece]]) -> Iterator[Finding]:
    """With no signature to keep, the text of the open loop may go back in any field."""
    blocks = (slot.block for slot in alignment.slots)
    sent = "".join(block.text for block in blocks if isinstance(block, ThinkingBlock | TextBlock))
    asked = _last_asked(alignment)
    for turn in (turn for turn in turns if turn[0].turn > asked and not _led_nowhere(turn)):
        for block in (piece.block for piece in turn if _own(alignment, piece)):
            if type(block) is ThinkingBlock and block.text.strip() not in sent:
                yield UNSENT.at("", f"the thinking {block.text[:40]!r} is not in the request")


def _last_asked(alignment: Alignment) -> int:
    turns = (p.turn for p in alignment.pieces if p.role == "user" and not _is_result(p))
    return max(turns, default=0)


def _foreign(alignment: Alignment, sealed: dict[str, list[Slot]]) -> Iterator[Finding]:
    for piece in alignment.pieces:
        if seal(piece.block) in sealed and not (_own(alignment, piece) or _same_vendor(alignment)):
            path = sealed[seal(piece.block)][0].path
            yield FOREIGN.at(path, "this signature was issued by another provider")
    # Once the provider has issued a signature, its own rule holds the request to that.
    request, given = alignment.request, {seal(piece.block) for piece in alignment.pieces}
    verified = alignment.seen.dialect.service.strict and request.spec.vendor == "anthropic"
    for value, slots in sealed.items() if verified and not issued_reasoning(request) else ():
        if value not in given and type(slots[0].block) is ThinkingBlock:
            yield INVENTED.at(slots[0].path, f"nobody issued the signature {value[:40]!r}")


def _same_vendor(alignment: Alignment) -> bool:
    """A conversation that moves between two hosts of one vendor's models keeps its signatures."""
    before = alignment.seen.previous
    moved = before.request if before and before.turn.origin else None
    return bool(moved and moved.spec.vendor == alignment.request.spec.vendor)


def _own(alignment: Alignment, piece: Piece) -> bool:
    block = piece.block
    return (
        isinstance(block, ThinkingBlock | RedactedThinkingBlock)
        and block.provider == alignment.seen.dialect.name
    )


def _replayed(
    alignment: Alignment, turns: list[list[Piece]], sealed: dict[str, list[Slot]]
) -> Iterator[Finding]:
    given = Counter(seal(piece.block) for piece in alignment.pieces)
    # An altered signature is reported by the provider's rule, and is not also a dropped one.
    altered = any(value not in given for value in sealed) and alignment.request.issued
    asked = _last_asked(alignment)
    keeps: set[bool] = set()
    for turn in turns:
        own = [piece for piece in turn if seal(piece.block) and _own(alignment, piece)]
        has_calls = any(type(piece.block) is ToolUseBlock for piece in turn)
        if any(seal(piece.block) in sealed for piece in own) or _thoughts_resent(alignment, turn):
            keeps.add(has_calls)
        for piece in own:
            if slots := sealed.get(seal(piece.block)):
                yield from _intact(piece, slots[0])
                moves = _in_place(piece, slots, turn, given[seal(piece.block)])
                ordered = "ordered-blocks" in alignment.seen.features
                yield from (f for f in moves if ordered or f.rule != MOVED.id)
            elif not (altered or _referred_to(alignment, piece) or _led_nowhere(turn)):
                needed = piece.turn > asked and not _unstored(alignment, piece)
                level = must if needed or has_calls in keeps else should
                yield DROPPED.at("", _dropped(piece), level=level)
        kept = [slots[0] for p in own if len(slots := sealed.get(seal(p.block), [])) == 1]
        for first, second in pairwise(kept):
            if second.index < first.index:
                yield MOVED.at(second.path, "this reasoning is ahead of the one that came first")


def _thoughts_resent(alignment: Alignment, turn: Sequence[Piece]) -> bool:
    """A client that sends the text back as reasoning means to keep it, and needs its signature."""
    sent = {part.block.text for part in alignment.request.parts(ThinkingBlock)} - {""}
    own = (piece.block for piece in turn if _own(alignment, piece))
    return any(type(b) is ThinkingBlock and not b.id and b.text in sent for b in own)


def _unstored(alignment: Alignment, piece: Piece) -> bool:
    """When the caller turns storage off, leaving a reasoning item out is a known remedy."""
    has_id = type(piece.block) is ThinkingBlock and bool(piece.block.id)
    return has_id and alignment.seen.expected.options.store is False


def _led_nowhere(turn: Sequence[Piece]) -> bool:
    """Some providers refuse a turn that is only reasoning."""
    return all(isinstance(piece.block, ThinkingBlock | RedactedThinkingBlock) for piece in turn)


def _is_result(piece: Piece) -> bool:
    return type(piece.block) is ToolResultBlock


def _referred_to(alignment: Alignment, piece: Piece) -> bool:
    """Where the provider stores reasoning, its id is enough."""
    id = piece.block.id if type(piece.block) is ThinkingBlock else ""
    return bool(id) and any(part.block.id == id for part in alignment.request.parts(ThinkingBlock))


def _dropped(piece: Piece) -> str:
    if type(piece.block) is ThinkingBlock:
        what = f"the thinking {piece.block.text[:40]!r}" if piece.block.text else "hidden reasoning"
        return f"the signature of {what} is not in the request"
    return "a redacted thinking block is not in the request"


def _intact(piece: Piece, slot: Slot) -> Iterator[Finding]:
    block = piece.block
    if type(block) is not type(slot.block):
        kinds = type(block).__name__, type(slot.block).__name__
        yield ALTERED.at(slot.path, "the block changed its kind", *kinds)
    elif type(block) is ThinkingBlock and block.text != (sent := getattr(slot.block, "text", "")):
        # With an id the text is only a summary, and the provider reads the sealed original.
        # Where a signature stands by itself, it may join the thought before it, or leave it.
        parted = not sent and replace(block, signature="") in (p.block for p in slot.message.parts)
        level = should if block.id or not block.text or parted else must
        yield ALTERED.at(slot.path, "the text changed", block.text, sent, level)


def _in_place(
    piece: Piece, slots: list[Slot], turn: Sequence[Piece], times: int
) -> Iterator[Finding]:
    slot = slots[0]
    if len(slots) > times:
        yield REPEATED.at(slots[-1].path, "this signature was sent more than once")
    turn = [each for each in turn if each.role != "system"]  # system text may be hoisted
    at = next(i for i, each in enumerate(turn) if each is piece)
    before = [p.slot.index for p in turn[:at] if p.slot and type(p.block) is ToolUseBlock]
    after = [p.slot.index for p in turn[at:] if p.slot and type(p.block) is ToolUseBlock]
    in_place = max(before, default=-1) < slot.index < min(after, default=slot.index + 1)
    if times == 1 and (not in_place or slot.message.role != "assistant"):
        yield MOVED.at(slot.path, "this reasoning is not where it was among the turn's calls")
    elif times == 1 and _passed_server_call(slot, turn[:at], turn):
        yield MOVED.at(slot.path, "this reasoning is not where it was among the server's calls")
    elif times == 1 and _passed_text(slot, turn[:at], turn[at:]):
        yield MOVED.at(slot.path, "this reasoning changed places with text", level=should)


def _passed_server_call(slot: Slot, before: Sequence[Piece], turn: Sequence[Piece]) -> bool:
    """Judged only in a loop, and where the whole turn went back as one message."""
    sent = [part.block for part in slot.message.parts]
    given = [piece.block for piece in turn]
    if _natives(sent) != _natives(given) or ToolUseBlock not in map(type, given):
        return False
    ahead = takewhile(lambda block: block is not slot.block, sent)
    return _natives(ahead) != _natives(piece.block for piece in before)


def _natives(blocks: Iterable[Block]) -> int:
    return sum(type(block) is NativeBlock for block in blocks)


def _passed_text(slot: Slot, before: Sequence[Piece], after: Sequence[Piece]) -> bool:
    ahead = any(p.slot and p.slot.index > slot.index for p in before)
    return ahead or any(p.slot and p.slot.index < slot.index for p in after)
