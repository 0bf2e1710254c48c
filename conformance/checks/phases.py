"""Did each text go back with its phase, which tells a preamble from the answer?"""

from collections.abc import Iterator

from blockproof.conformance.checks.alignment import Alignment
from blockproof.conformance.checks.base import Check, Observation
from blockproof.reference.blocks import TextBlock
from blockproof.reference.rules import Finding, must, should

KEPT = Check(
    "native.phase-kept",
    must,
    "Send each assistant message back with the `phase` that it came with.",
)


def judge(alignment: Alignment) -> Iterator[Finding]:
    for piece in alignment.pieces:
        block, own = piece.block, piece.message.issuer == alignment.seen.dialect.name
        if type(block) is TextBlock and block.phase and own and piece.slot:
            message = piece.slot.message
            if type(message.raw) is not dict or "role" not in message.raw:
                continue  # a reference to what the provider holds
            if message.raw.get("phase") != block.phase:
                # An adapter that carries only the text has lost it before the client could.
                known = message.raw.get("id") or message.raw.get("phase") or _read(alignment.seen)
                sent, level = message.raw.get("phase"), must if known else should
                yield KEPT.at(message.path, "the message lost its phase", block.phase, sent, level)


def _read(seen: Observation) -> bool:
    replies = (each.outcome.reply for each in seen.earlier if each.outcome.reply)
    return any(type(b) is TextBlock and b.phase for reply in replies for b in reply.blocks)
