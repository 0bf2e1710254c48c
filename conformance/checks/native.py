"""Did the provider's own blocks, such as a search that it ran, come back as they were given?"""

from collections.abc import Iterator, Sequence
from itertools import groupby

from blockproof.conformance.checks.alignment import Alignment
from blockproof.conformance.checks.base import Check
from blockproof.conformance.checks.matching import values_in
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.request import Part
from blockproof.reference.rules import Finding, must, should

DROPPED = Check("native.dropped", must, "Keep blocks of unknown type, and send them back in place.")
ALTERED = Check(
    "native.altered", must, "Send the block back whole, with the fields you do not use."
)
REPEATED = Check("native.repeated", must, "Send each block once, where it came.")

_OPAQUE = 100  # a word this long is sealed data, which the provider needs to restore the block


def judge(alignment: Alignment) -> Iterator[Finding]:
    sent: dict[str, list[Part[NativeBlock]]] = {}
    for part in alignment.request.parts(NativeBlock):
        sent.setdefault(_kind(part.block), []).append(part)
    given: dict[str, list[NativeBlock]] = {}
    for _, turn in groupby(alignment.pieces, lambda piece: piece.turn):
        blocks = [piece.block for piece in turn if piece.role == "assistant"]
        own = [
            b
            for b in blocks
            if type(b) is NativeBlock and b.provider == alignment.seen.dialect.name
        ]
        # A server-run call and its result may both be left out, but not just one of them.
        if lost := [block for block in own if _kind(block) not in sent]:
            level = must if len(lost) < len(own) else should
            yield DROPPED.at("", f"the {_name(lost[0])} block is not in the request", level=level)
        for block in own:
            given.setdefault(_kind(block), []).append(block)
    for kind in sorted(given.keys() & sent.keys()):
        yield from _compare(given[kind], sent[kind])


def _compare(given: Sequence[NativeBlock], sent: Sequence[Part[NativeBlock]]) -> Iterator[Finding]:
    if len(sent) > len(given):
        yield REPEATED.at(sent[-1].path, f"the {_name(given[0])} block was sent more than once")
    elif len(sent) == len(given):
        for block, part in zip(given, sent, strict=True):
            if lost := sorted(_strings(block) - _strings(part.block), key=lambda s: (-len(s), s)):
                level = must if len(lost[0]) >= _OPAQUE and " " not in lost[0] else should
                yield ALTERED.at(
                    part.path, f"the block lost the value {lost[0]!r:.60}", level=level
                )


def _strings(block: NativeBlock) -> set[str]:
    return {value for value in values_in(block.data) if type(value) is str and value}


def _name(block: NativeBlock) -> str:
    return str(block.data.get("type") or next(iter(block.data), ""))


def _kind(block: NativeBlock) -> str:
    """The same in snake case and in camel case."""
    return _name(block).replace("_", "").lower()
