"""White space in the system prompt, where Claude is stricter than in a turn."""

from blockproof.conformance.build import system, text
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, QUESTION, ask
from blockproof.reference.blocks import TextBlock

_BLANK = system(TextBlock("\n\n"))

CASES = [
    Case(
        "content/blank-system",
        "A template that came out empty leaves white space, which passes a test for empty text.",
        [
            *ask(_BLANK, QUESTION),
            Turn(send=[system(text("rules")), _BLANK, QUESTION], reply=[ANSWER], forget=True),
        ],
        "Leave out system text that is only white space.",
        only=["anthropic", "bedrock-converse"],
        streams=False,
    )
]
