"""For rules: a request's messages as the provider groups them, and how calls pair with results."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from blockproof.reference.blocks import Block, ToolResultBlock, ToolUseBlock
from blockproof.reference.conversation import Role
from blockproof.reference.request import Part, Request, WireMessage, once_per_request
from blockproof.reference.rules import Violation


class WireTurn(Struct, frozen=True, gc=False):
    """Consecutive messages of one role."""

    role: Role
    messages: Sequence[WireMessage]
    parts: Sequence[Part[Block]]

    @property
    def call_ids(self) -> set[str]:
        return {p.block.id for p in self.parts if type(p.block) is ToolUseBlock}

    @property
    def result_ids(self) -> set[str]:
        return {p.block.call_id for p in self.parts if type(p.block) is ToolResultBlock}


@once_per_request
def turns(request: Request) -> list[WireTurn]:
    """The user and assistant turns."""
    spoken = (message for message in request.messages if message.role != "system")
    groups = ((role, list(group)) for role, group in groupby(spoken, attrgetter("role")))
    return [WireTurn(role, group, [p for m in group for p in m.parts]) for role, group in groups]


def open_turns(request: Request) -> list[WireTurn]:
    """The assistant turns of the tool loop that the request is in; none if it is in no loop."""
    if not request.parts(ToolResultBlock):
        return []
    loop: list[WireTurn] = []
    for turn in turns(request):
        if turn.role == "assistant":
            loop.append(turn)
        elif not turn.parts or any(type(p.block) is not ToolResultBlock for p in turn.parts):
            loop = []
    return loop


def unanswered_calls(request: Request) -> Iterator[Violation]:
    """Calls whose result is not in the next turn."""
    found = turns(request)
    for turn, following in zip(found, [*found[1:], None], strict=False):
        answered = following.result_ids if following else set()
        for part in turn.parts:
            if type(part.block) is ToolUseBlock and part.block.id not in answered:
                yield Violation(part.path, f"call {part.block.id!r} has no result in the next turn")


def orphan_results(request: Request) -> Iterator[Violation]:
    """Results whose call is not in the turn before."""
    asked: set[str] = set()
    for turn in turns(request):
        for part in turn.parts:
            if type(part.block) is ToolResultBlock and part.block.call_id not in asked:
                yield Violation(part.path, f"no call {part.block.call_id!r} in the turn before")
        asked = turn.call_ids


def repeats(values: Sequence[tuple[str, str]], what: str) -> Iterator[Violation]:
    """Each later use of a value, given pairs of path and value."""
    first: dict[str, str] = {}
    for path, value in values:
        if first.setdefault(value, path) != path:
            yield Violation(path, f"{what} {value!r} is already used at {first[value]}")
