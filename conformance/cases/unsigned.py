"""Reasoning on the hosts of Chat, which mostly has no signature and so few of the other cases."""

from msgspec.structs import replace

from blockproof.conformance.build import call, text, thinking
from blockproof.conformance.cases import thinking as signed
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import ANSWER, QUESTION, THINK, ask, hear

_ALIKE = "only-reasoning nothing-else first-step-only second-loop result-then-text switched-off"
_PLAIN = {"model": "no-signatures", "needs": ["thinking"], "only": ["openai-chat"]}
_SIGNED = {case.id: case for case in signed.CASES}

CASES = [
    *(
        replace(_SIGNED[f"thinking/{name}"], id=f"thinking/plain-{name}", **_PLAIN)
        for name in _ALIKE.split()
    ),
    # https://github.com/NousResearch/hermes-agent/pull/40895
    Case(
        "thinking/plain-resumed",
        "Reasoning may go on after the answer has begun.",
        hear(thinking("one"), text("let me look"), thinking("two"), ANSWER, call("a")),
        options=THINK,
        needs=["thinking"],
        only=["compatible/openai-chat"],
    ),
    Case(
        "thinking/only-in-streams",
        "The open Qwen3 models think unasked, and DashScope lets them do so only in a stream.",
        ask(QUESTION),
        "Send `enable_thinking: false` for a whole reply, or stream it and join the pieces.",
        model="streams-thoughts",
        streams=False,
        for_guards=True,
    ),
]
