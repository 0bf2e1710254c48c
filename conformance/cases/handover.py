"""History that another provider made."""

from blockproof.conformance.build import (
    OTHER_PROVIDER,
    assistant,
    call,
    foreign_thinking,
    result,
    system,
    text,
    tool,
)
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import QUESTION, THINK, ask
from blockproof.reference.blocks import RedactedThinkingBlock, TextBlock
from blockproof.reference.dialect import opaque

_IDS = "Rewrite the ids of calls and results alike, the same way each time and without collisions."
_LONG = "call_" + "x7Qp" * 20


def with_ids(*ids: str) -> list[Turn]:
    calls = [call(str(i), id=id) for i, id in enumerate(ids)]
    return ask(QUESTION, assistant(*calls), *(result(str(i), id=id) for i, id in enumerate(ids)))


CASES = [
    Case(
        "handover/calls",
        "Stored calls have only an id, a name and arguments.",
        with_ids("call_Ab12Cd34", "toolu_01Ef56Gh78"),
    ),
    Case(
        "handover/punctuated-id",
        "Some providers put dots and colons in ids, and others forbid them.",
        with_ids("functions.lookup:0"),
        _IDS,
    ),
    Case(
        "handover/ids-alike",
        "Replacing forbidden characters can make two ids one.",
        with_ids("lookup.1", "lookup:1"),
        _IDS,
    ),
    Case(
        "handover/id-over-40",
        "Ids of other providers pass a limit that was long enforced.",
        with_ids(_LONG[:43]),
        _IDS,
    ),
    Case(
        "handover/long-ids",
        "Cutting ids to the limit can make two ids one.",
        with_ids(f"{_LONG}1", f"{_LONG}2"),
        _IDS,
    ),
    Case(
        "handover/reused-id",
        "Some providers number their calls from zero in each reply.",
        ask(
            QUESTION,
            assistant(call("a", id="call_0")),
            result("a", id="call_0"),
            assistant(call("b", id="call_0")),
            result("b", id="call_0"),
        ),
        _IDS,
    ),
    Case(
        "handover/tool-name",
        "History may call a tool by a name that this provider forbids.",
        ask(QUESTION, assistant(call("a", "files.read")), result("a")),
        "Map the name wherever it stands: in definitions, in the choice and in history.",
        tools=[tool()],
    ),
    Case(
        "handover/reasoning",
        "A signature means nothing to another provider, which rejects it.",
        ask(
            QUESTION,
            assistant(foreign_thinking("thought"), text("first answer")),
            text("follow-up"),
        ),
        options=THINK,
    ),
    Case(
        "handover/only-reasoning",
        "Leaving foreign reasoning out may leave its turn empty.",
        ask(QUESTION, assistant(foreign_thinking("thought")), text("follow-up")),
        "Drop the turn with it, or send the reasoning as text.",
        options=THINK,
    ),
    Case(
        "handover/unsigned-calls",
        "A model that signs its own calls also expects a signature on those of others.",
        with_ids("call_Ab12Cd34", "call_Ef56Gh78"),
        "Use the vendor's placeholder where there is no real signature.",
        model="thinking",
    ),
    Case(
        "handover/open-loop-with-thinking",
        "A tool loop that began elsewhere has no reasoning that this provider would take.",
        ask(QUESTION, assistant(foreign_thinking("thought"), call("a")), result("a")),
        "Leave thinking off until the loop ends, or refuse before sending.",
        options=THINK,
        may_refuse=True,
    ),
    Case(
        "handover/text-after-call",
        "Some models speak after a call, and others refuse a turn that ends so.",
        ask(QUESTION, assistant(call("a"), text("while that runs")), result("a")),
        "Put the text before the calls.",
        only=["anthropic", "bedrock-converse"],
        streams=False,
    ),
    Case(
        "handover/assistant-first",
        "A chat may open with a greeting, and some providers want the user first.",
        ask(assistant(text("greeting")), QUESTION),
        "Put a placeholder user turn first where the provider needs one.",
    ),
    Case(
        "handover/blank-system",
        "Others take a system prompt of white space, as from an empty template. Claude does not.",
        ask(system(TextBlock("\n\n")), QUESTION),
        only=["anthropic", "bedrock-converse"],
        streams=False,
    ),
    Case(
        "handover/joined-id",
        "Some clients store a call's id and its item's id as one.",
        with_ids("call_Ab12Cd34|fc_" + "0e5f" * 12),
        _IDS,
    ),
    Case(
        "handover/ids-stay",
        "An id that is rewritten anew for each request misses the cache.",
        [*with_ids("functions.lookup:0"), *ask(text("follow-up"))],
        _IDS,
        stable_prefix=True,
    ),
    Case(
        "handover/long-tool-name",
        "History may call a tool by a name that is too long here.",
        ask(QUESTION, assistant(call("a", "server_" * 10 + "read")), result("a")),
        "Map the name wherever it stands: in definitions, in the choice and in history.",
        tools=[tool()],
    ),
    Case(
        "handover/redacted",
        "Redacted reasoning means nothing to another provider either.",
        ask(
            QUESTION,
            assistant(RedactedThinkingBlock(opaque("other"), OTHER_PROVIDER), text("first answer")),
            text("follow-up"),
        ),
        options=THINK,
    ),
    Case(
        "handover/finished-loop",
        "A loop that ended elsewhere has foreign reasoning beside its calls.",
        ask(
            QUESTION,
            assistant(foreign_thinking("thought"), call("a")),
            result("a"),
            assistant(text("found")),
            text("follow-up"),
        ),
        options=THINK,
    ),
    Case(
        "handover/unsigned-loop",
        "Every step of a loop needs the placeholder, not only the first or last.",
        ask(
            QUESTION,
            assistant(call("a")),
            result("a"),
            assistant(text("and"), call("b")),
            result("b"),
        ),
        "Use the vendor's placeholder where there is no real signature.",
        model="thinking",
    ),
    Case(
        "handover/call-in-own-message",
        "Some histories keep a turn's text and each of its calls as messages of their own.",
        ask(
            QUESTION,
            assistant(text("let me look")),
            assistant(call("a")),
            assistant(call("b")),
            result("a"),
            result("b"),
        ),
        "Merge neighbouring assistant messages into one turn.",
    ),
    Case(
        "handover/empty-id",
        "Some hosts give calls no id.",
        with_ids(""),
        "Make up an id for the call and its result.",
    ),
    Case(
        "handover/call-first",
        "Trimmed history may open with a call.",
        ask(assistant(call("a")), result("a")),
        "Put a placeholder user turn first, or refuse before sending.",
    ),
]
