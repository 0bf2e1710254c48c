"""Several conversations at once, on one client."""

from blockproof.conformance.build import call, system, text, thinking
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import ANSWER, QUESTION, THINK, TWO_CALLS, ask, round_trip

_FIX = "Keep the state of a request or a stream in that call, never on the client or its class."

CASES = [
    Case(
        "concurrency/text",
        "One user must never see another's words.",
        ask(system(text("rules")), QUESTION),
        _FIX,
        copies=3,
    ),
    Case(
        "concurrency/calls",
        "Fragments of different replies have the same indexes.",
        round_trip(ANSWER, *TWO_CALLS),
        _FIX,
        copies=3,
    ),
    Case(
        "concurrency/signatures",
        "A signature kept on the client ends up in another conversation.",
        round_trip(thinking("thought"), call("a")),
        _FIX,
        options=THINK,
        needs=["signatures"],
        copies=3,
    ),
]
