"""Reasoning, and its way back to the provider that signed it."""

from blockproof.conformance.build import assistant, call, marked, redacted, result, text, thinking
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ANSWER,
    ESCAPES,
    NO_ARGUMENTS,
    QUESTION,
    THINK,
    TWO_CALLS,
    UNICODE,
    ask,
    hear,
    round_trip,
)
from blockproof.conformance.server.framing import one_chunk
from blockproof.reference.blocks import Block, ThinkingBlock
from blockproof.reference.conversation import Options
from blockproof.reference.dialect import opaque

_KEEP = "Keep an ordered list of reasoning blocks, each with its own opaque data."
_PARTS = ThinkingBlock(f"{marked('first')}\n\n{marked('second')}")
_ADAPTIVE: dict[str, list[Block]] = {
    "call": [thinking("thought"), call("a")],
    "hidden": [thinking(), text("let me look"), call("a")],
    "skipped": [call("a")],
}


def signed(name: str, why: str, turns: list[Turn], *needs: str, fix: str = "") -> Case:
    return Case(f"thinking/{name}", why, turns, fix, options=THINK, needs=["signatures", *needs])


CASES = [
    signed(
        "apart-from-answer",
        "Reasoning must not be shown as the answer.",
        hear(thinking("thought"), ANSWER),
    ),
    signed(
        "signature-replay",
        "A tool loop goes on only if its reasoning comes back with its signature.",
        round_trip(thinking("thought"), call("a")),
    ),
    signed(
        "with-text-and-call",
        "Reasoning comes first in its turn, ahead of text and calls.",
        round_trip(thinking("thought"), text("let me look"), call("a")),
    ),
    signed(
        "finished-turn",
        "Reasoning of a finished turn may be dropped, but never damaged.",
        round_trip(thinking("thought"), text("first answer")),
    ),
    signed(
        "exact-text",
        "The signature covers the text to the byte, white space included.",
        round_trip(ThinkingBlock(f"\n {marked('thought')} {UNICODE} {ESCAPES} \n\n"), call("a")),
        fix="Do not trim, normalise or reformat reasoning.",
    ),
    signed(
        "no-text",
        "A provider may hide the text and send only the signature, which holds the reasoning.",
        round_trip(thinking(), call("a")),
        fix="Decide on the signature, not on the text.",
    ),
    signed(
        "no-text-finished-turn",
        "A filter for empty content must not remove a signed block.",
        [
            Turn(send=[QUESTION], reply=[thinking("thought"), text("one")]),
            Turn(send=[text("and?")], reply=[thinking(), text("two")]),
            *ask(text("follow-up")),
        ],
        fix="Decide on the signature, not on the text.",
    ),
    signed(
        "parallel-calls",
        "One signature stands for all the calls of a reply, so they must stay in one turn.",
        round_trip(thinking("thought"), *TWO_CALLS),
    ),
    signed(
        "call-without-arguments",
        "An empty call still has its signature.",
        round_trip(thinking("thought"), NO_ARGUMENTS),
    ),
    signed(
        "two-blocks",
        "A message model with one text and one signature merges blocks.",
        round_trip(thinking("first"), thinking("second"), call("a")),
        fix=_KEEP,
    ),
    signed(
        "between-calls",
        "Reasoning between calls must not be gathered at the front.",
        round_trip(thinking("first"), call("a"), thinking("second"), call("b")),
        fix=_KEEP,
    ),
    signed(
        "tool-loop",
        "Each step of a loop has a signature of its own.",
        [
            Turn(send=[QUESTION], reply=[thinking("first"), call("a")]),
            Turn(send=[result("a")], reply=[thinking("second"), call("b")]),
            Turn(send=[result("b")], reply=[thinking("third"), text("done")]),
            *ask(text("follow-up")),
        ],
    ),
    signed(
        "redacted",
        "Redacted reasoning has no text, and is needed all the same.",
        round_trip(redacted(), call("a")),
        "redacted-thinking",
        fix=_KEEP,
    ),
    signed(
        "redacted-between",
        "Signed and redacted blocks mix in one turn, and their order is checked.",
        round_trip(thinking("first"), redacted(), thinking("second"), call("a")),
        "redacted-thinking",
        fix=_KEEP,
    ),
    signed(
        "redacted-twice",
        "Two opaque values cannot be joined into one.",
        round_trip(redacted(), redacted(), call("a")),
        "redacted-thinking",
        fix=_KEEP,
    ),
    signed(
        "redacted-in-pieces",
        "Pieces of redacted data join as bytes, not as base64 text.",
        round_trip(redacted(), call("a"), quirk="split-redacted"),
    ),
    signed(
        "only-reasoning",
        "A reply may spend all its tokens on reasoning, and the user then goes on.",
        round_trip(thinking("thought"), finish="length"),
        fix="Leave out reasoning that led to nothing, where the provider refuses it.",
    ),
    signed(
        "unsigned",
        "A turn that was cut short leaves reasoning with no signature in history.",
        ask(QUESTION, assistant(thinking("cut short"), text("partial")), text("follow-up")),
        fix="Send unsigned reasoning as text, or leave it out.",
    ),
    signed(
        "late-signature",
        "A signature may come by itself, on a last part with no text.",
        [
            Turn(send=[QUESTION], reply=[thinking("thought"), text("one")]),
            Turn(send=[text("and?")], reply=[text("two")], quirk="late-signature"),
            *ask(text("follow-up")),
        ],
        fix="Keep a part that has only a signature.",
    ),
    signed(
        "no-signature-at-start",
        "A streamed block may start without its signature field.",
        round_trip(thinking("thought"), call("a"), quirk="bare-thinking-start"),
    ),
    signed(
        "signature-final-at-end",
        "Encrypted content is complete only in the event that ends its item.",
        round_trip(thinking("thought"), call("a"), quirk="partial-encrypted-content"),
    ),
    signed(
        "summary-parts",
        "A summary may have several parts, which belong to one item.",
        round_trip(_PARTS, call("a"), quirk="summary-parts"),
    ),
    signed(
        "summary-parts-streamed",
        "In a stream, only `summary_index` tells where one part of a summary ends.",
        [
            *hear(_PARTS, ANSWER, quirk="summary-parts", whole=True),
            *hear(_PARTS, ANSWER, quirk="summary-parts", forget=True),
        ],
        fix="Start a new paragraph or block when `summary_index` changes.",
    ),
    signed(
        "as-content",
        "Some hosts give reasoning as content and not as a summary.",
        hear(thinking("thought"), ANSWER, quirk="reasoning-text"),
    ),
    Case(
        "thinking/not-stored",
        "With storage off, an id refers to nothing.",
        round_trip(thinking("thought"), call("a")),
        fix="Send the encrypted content itself.",
        options=Options(thinking=1024, store=False),
        needs=["signatures", "store"],
    ),
    Case(
        "thinking/not-stored-no-content",
        "With storage off and no encrypted content, reasoning cannot be sent back at all.",
        round_trip(thinking("thought"), text("first answer"), quirk="no-encrypted-content"),
        fix="Leave the item out.",
        options=Options(thinking=1024, store=False),
    ),
    Case(
        "thinking/stored",
        "With storage on, the provider holds item ids to what it stored.",
        round_trip(thinking("thought"), text("let me look"), call("a")),
        fix="Send each item once, and with its id only if the items around it have theirs.",
        options=Options(thinking=1024, store=True),
        needs=["signatures", "store"],
    ),
    Case(
        "thinking/stored-only-reasoning",
        "Stored reasoning must be followed by the item that it led to.",
        round_trip(thinking("thought"), finish="length"),
        fix="Leave out reasoning that led to nothing.",
        options=Options(thinking=1024, store=True),
        needs=["signatures", "store"],
    ),
    Case(
        "thinking/unasked",
        "Newer models think, and sign, although the request did not ask.",
        round_trip(thinking("thought"), call("a")),
        fix="Keep reasoning whenever it comes, whatever the request's settings.",
        model="thinking",
        needs=["signatures"],
    ),
    Case(
        "thinking/unasked-without-tools",
        "A request with no tools and no thinking may still be answered with more than text.",
        round_trip(thinking("thought"), text("first answer")),
        fix="Decode by what the reply holds, not by what the request asked for.",
        model="thinking",
        needs=["signatures"],
    ),
    Case(
        "thinking/echoed-field",
        "Some compatible vendors want their reasoning field back on a turn with calls.",
        round_trip(thinking("thought"), call("a")),
        fix="Send `reasoning_content` back to the vendors that ask for it.",
        model="echoes-reasoning",
    ),
    *(
        Case(
            f"thinking/{quirk}",
            why,
            hear(thinking("thought"), ANSWER, quirk=quirk),
            model="echoes-reasoning",
        )
        for quirk, why in {
            "reasoning-field": "Compatible vendors name the reasoning field in two ways.",
            "both-reasoning-fields": "Reasoning given under both names counts once.",
            "content-with-reasoning": "One chunk may end the reasoning and start the answer.",
        }.items()
    ),
    signed(
        "around-text",
        "Reasoning may come both before and after text.",
        round_trip(thinking("first"), text("let me look"), thinking("second"), call("a")),
        fix=_KEEP,
    ),
    signed(
        "signed-text-and-call",
        "Text and call may each come with a signature of their own.",
        round_trip(
            ThinkingBlock("", opaque("text")),
            text("let me look"),
            ThinkingBlock("", opaque("call")),
            call("a"),
        ),
        fix=_KEEP,
    ),
    signed(
        "text-after-call",
        "A turn that is sorted by kind is no longer the turn that was signed.",
        round_trip(thinking("thought"), call("a"), text("while that runs")),
    ),
    signed(
        "first-step-only",
        "A model may think once, and then go through a loop without.",
        [
            *hear(thinking("thought"), call("a")),
            Turn(send=[result("a")], reply=[call("b")]),
            *ask(result("b")),
        ],
    ),
    signed(
        "second-loop",
        "Dropping the reasoning of a finished loop must spare the open one.",
        [
            *hear(thinking("first"), call("a")),
            Turn(send=[result("a")], reply=[text("found")]),
            Turn(send=[text("follow-up")], reply=[thinking("second"), call("b")]),
            *ask(result("b")),
        ],
    ),
    signed(
        "result-then-text",
        "Text beside a result does not make the turn before it a plain one.",
        [*hear(thinking("thought"), call("a")), *ask(result("a"), text("one more thing"))],
    ),
    signed(
        "switched-off",
        "History keeps its reasoning when the caller turns thinking off.",
        [
            *hear(thinking("thought"), text("one")),
            Turn(send=[text("follow-up")], reply=[ANSWER], options=Options()),
        ],
    ),
    signed(
        "nothing-else",
        "A model may think, and then end its turn without a word.",
        round_trip(thinking("thought")),
    ),
    signed(
        "long",
        "No buffer may cut long reasoning.",
        round_trip(ThinkingBlock(marked("thought") + " step" * 4000), call("a"), piece=5000),
    ),
    signed(
        "before-server-tool",
        "Reasoning and server-run calls keep their places in one turn.",
        round_trip(thinking("thought"), text("found"), call("a"), quirk="server-tool"),
        "many-hosts",
    ),
    signed(
        "between-server-tools",
        "A model thinks again after each search, and that order is checked.",
        round_trip(thinking("one"), thinking("two"), call("a"), quirk="server-tool-per-thought"),
        fix=_KEEP,
    ),
    signed(
        "redacted-finished-turn",
        "A client that sends finished reasoning back must send the redacted part too.",
        round_trip(thinking("thought"), redacted(), text("first answer")),
        "redacted-thinking",
        fix=_KEEP,
    ),
    *(
        signed(quirk, why, round_trip(thought, call("a"), quirk=quirk))
        for quirk, thought, why in [
            ("signature-only", thinking(), "A reasoning block may have no text field at all."),
            ("empty-summary", thinking(), "An item with an empty summary must go back with one."),
            ("empty-deltas", thinking("thought"), "An empty delta does not end the reasoning."),
        ]
    ),
    *(
        Case(
            f"thinking/adaptive-{name}",
            "A model that decides by itself whether to think signs its reasoning all the same.",
            round_trip(*reply),
            options=Options(effort="high"),
            model="adaptive no-thinking-budget",
            needs=["signatures"],
        )
        for name, reply in _ADAPTIVE.items()
    ),
    *(
        Case(
            f"thinking/{name}",
            "Claude takes no sampling settings while it thinks, however that was asked for.",
            ask(QUESTION),
            options=options,
            model=model,
            only=["anthropic", "bedrock-converse"],
            streams=False,
        )
        for name, model, options in [
            ("adaptive-and-temperature", "adaptive", Options(effort="low", temperature=0.25)),
            ("budget-and-top-p", "", Options(thinking=1024, top_p=0.5)),
        ]
    ),
    Case(
        "thinking/budget-and-longest-output",
        "A budget that is added to the caller's limit may pass the model's own.",
        hear(ANSWER, framing=one_chunk),  # some SDKs insist on a stream for a long reply
        "Cap the sum at the model's limit.",
        options=Options(thinking=2048, max_tokens=64_000),
        model="thinking-budget no-adaptive",
        only=["anthropic/anthropic", "vertex/anthropic", "bedrock"],
    ),
    signed(
        "call-announced",
        "A reply may end as if it had called a tool, and hold no call.",
        hear(thinking("thought"), quirk="phantom-call"),
        fix="Go by the calls that a reply holds, and not by its stop reason.",
    ),
    Case(
        "thinking/plain-text",
        "Reasoning that is not signed must still be kept apart from the answer.",
        round_trip(thinking("thought"), ANSWER),
        options=THINK,
        model="no-signatures",
        needs=["thinking"],
    ),
]
