"""A case for each habit that a dialect or a host describes, on each reply that shows it."""

from msgspec.structs import replace

from blockproof.conformance.build import call, result, thinking
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import (
    ANSWER,
    NO_ARGUMENTS,
    THINK,
    TWO_CALLS,
    ask,
    hear,
    round_trip,
)
from blockproof.reference.blocks import Block
from blockproof.reference.conversation import Options
from blockproof.reference.events import Usage
from blockproof.reference.quirks import Holds, Quirk
from blockproof.reference.registry import all_targets

_REPLIES: dict[Holds, list[Block]] = {
    "text": [ANSWER],
    "call": [call("a")],
    "calls": [*TWO_CALLS],
    "no-arguments": [NO_ARGUMENTS],
    "thinking": [thinking("thought"), ANSWER],
    "thinking-call": [thinking("thought"), call("a")],
    "usage": [ANSWER],
    "loop": [call("first")],
}


def _case(name: str, holds: Holds, quirk: Quirk, dialects: list[str]) -> Case:
    thinks = holds.startswith("thinking")
    usage = Usage(input=113, output=47) if holds == "usage" else None
    make = hear if quirk.fails or usage else round_trip
    turns = make(*_REPLIES[holds], quirk=name, usage=usage)
    if holds == "loop":
        turns[1:] = [replace(turns[1], reply=[call("b")], quirk=name), *ask(result("b"))]
    if thinks:  # a plain reply first tells whether the client shows reasoning at all
        turns[:1] = [*hear(*_REPLIES["thinking"]), replace(turns[0], forget=True)]
    return Case(
        f"habits/{name}" + ("" if holds == "text" else f"-{holds}"),
        quirk.why,
        turns,
        options=THINK if thinks else Options(),
        needs=["thinking"] * thinks + [quirk.tool] * bool(quirk.tool),
        only=dialects,
    )


def _cases() -> list[Case]:
    """Dialects that have a habit of one name share its cases."""
    found: dict[tuple[str, Holds], dict[str, Quirk]] = {}
    for target in all_targets():
        for name, quirk in target.quirks.items():
            for holds in quirk.holds if quirk.why else ():
                found.setdefault((name, holds), {})[target.name] = quirk
    return [_case(*key, next(iter(by.values())), list(by)) for key, by in sorted(found.items())]


CASES = _cases()
