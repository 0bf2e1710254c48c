"""Calls, and the results that answer them."""

from blockproof.conformance.build import (
    assistant,
    call,
    data,
    marked,
    result,
    system,
    text,
    tool,
    user,
)
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ESCAPES,
    NO_ARGUMENTS,
    QUESTION,
    TWO_CALLS,
    UNICODE,
    answered_with,
    ask,
    hear,
    round_trip,
)
from blockproof.reference.blocks import JsonBlock, TextBlock, ToolResultBlock
from blockproof.reference.conversation import Options

_TOGETHER = "Put all the results of one reply in the one turn that follows it."
_OBJECT = "Use the provider's JSON form for objects only, and wrap or write out anything else."
_SCHEMA = data("schema", items={"$ref": "#/$defs/Row"})
_SCHEMAS: dict[str, TextBlock | JsonBlock] = {"": _SCHEMA, "-text": TextBlock(_SCHEMA.text)}

CASES = [
    Case("tools/round-trip", "A call must come back with its result.", round_trip(call("a"))),
    Case(
        "tools/text-and-call",
        "Text beside a call is part of the turn.",
        round_trip(text("let me look"), call("a")),
    ),
    Case(
        "tools/text-after-call",
        "Text may follow a call, and does not leave it unanswered.",
        round_trip(call("a"), text("while that runs")),
        fix="Pair calls and results by id, not by what stands next to them.",
        needs=["ordered-blocks"],
    ),
    Case(
        "tools/text-between-calls",
        "A block's index is not a call's index.",
        round_trip(text("first"), call("a"), text("then"), call("b", "search")),
        needs=["ordered-blocks"],
    ),
    Case(
        "tools/parallel-results",
        "Each result must reach the provider, tied to its own call.",
        round_trip(*TWO_CALLS),
        fix=_TOGETHER,
    ),
    Case(
        "tools/results-as-messages",
        "Callers often add one message for each result.",
        [*hear(*TWO_CALLS), *ask(user(result("a")), user(result("b")))],
        fix=_TOGETHER,
    ),
    Case(
        "tools/results-out-of-order",
        "Tools finish in any order.",
        [*hear(*TWO_CALLS), *ask(result("b"), result("a"))],
    ),
    Case(
        "tools/same-tool-twice",
        "A tool's name does not identify a call.",
        round_trip(call("a"), call("b"), call("c")),
    ),
    Case(
        "tools/identical-calls",
        "Two calls may be alike in all but their ids.",
        round_trip(call("a", "roll", {"sides": 6}), call("b", "roll", {"sides": 6})),
    ),
    Case(
        "tools/loop",
        "Ids made up by counting from zero collide on the next step.",
        [*hear(call("a")), Turn(send=[result("a")], reply=[call("b")]), *ask(result("b"))],
    ),
    Case(
        "tools/after-loop",
        "A finished loop stays in history, whole.",
        [
            *hear(call("a")),
            Turn(send=[result("a")], reply=[text("found")]),
            *ask(text("follow-up")),
        ],
    ),
    Case(
        "tools/no-arguments",
        "A call with no arguments has no fragments, and must go back as an empty object.",
        round_trip(NO_ARGUMENTS),
    ),
    Case(
        "tools/nested-arguments",
        "Arguments are JSON, and keys are the tool's own: none may be renamed or dropped.",
        round_trip(
            call(
                "a",
                input={"user_name": {"firstName": marked("x"), "type": "text"}, "tags": ["a", "b"]},
            )
        ),
    ),
    Case(
        "tools/falsy-arguments",
        "A filter for empty values must not reach into arguments.",
        round_trip(
            call("a", input={"count": 0, "flag": False, "note": "", "items": [], "owner": None})
        ),
    ),
    Case(
        "tools/number-arguments",
        "Numbers must keep their value, and strings that look like numbers their type.",
        round_trip(
            call("a", input={"big": 2**53 - 1, "small": -1.5e-7, "zip": "007", "json": '{"a": 1}'})
        ),
    ),
    Case(
        "tools/unicode-arguments",
        "Arguments are JSON inside JSON, and get escaped once too often or too seldom.",
        round_trip(call("a", input={"query": f"{UNICODE} {ESCAPES}"})),
    ),
    Case(
        "tools/result-blocks",
        "A result may have several text blocks.",
        answered_with(text("first"), text("second")),
    ),
    Case(
        "tools/result-unicode",
        "Tool output is any text at all.",
        answered_with(text("output", f"{UNICODE} {ESCAPES}")),
    ),
    Case(
        "tools/result-object",
        "Structured output must keep its values.",
        answered_with(data("row", n=0, ok=False)),
    ),
    Case(
        "tools/result-array",
        "Tools return lists, and some providers take only objects.",
        answered_with(JsonBlock([marked("row"), 2])),
        fix=_OBJECT,
    ),
    Case(
        "tools/result-json-text",
        "Text that parses as JSON may be a list.",
        answered_with(TextBlock(f'["{marked("row")}", 2]')),
        fix=_OBJECT,
    ),
    Case(
        "tools/result-number",
        "Text that parses as JSON may be a bare zero.",
        answered_with(TextBlock("0")),
        fix=_OBJECT,
    ),
    Case(
        "tools/result-empty",
        "Many tools succeed and print nothing.",
        answered_with(TextBlock("")),
        fix="Send the result all the same, with placeholder text where the provider needs some.",
    ),
    Case(
        "tools/result-no-blocks",
        "A result with no content still answers its call.",
        [*hear(*TWO_CALLS), *ask(ToolResultBlock(TWO_CALLS[0].id), result("b"))],
        fix="Send the result all the same, with placeholder text where the provider needs some.",
    ),
    Case(
        "tools/result-error",
        "The model must know that the tool failed.",
        answered_with(text("failure"), is_error=True),
    ),
    Case(
        "tools/result-error-empty",
        "A tool may fail and print nothing.",
        answered_with(TextBlock(""), is_error=True),
        fix="Supply placeholder text, and keep the flag.",
    ),
    Case(
        "tools/one-result-fails",
        "The error flag belongs to one result, not to the turn.",
        [*hear(*TWO_CALLS), *ask(result("a", is_error=True), result("b"))],
    ),
    Case(
        "tools/result-then-text",
        "What the user types while a tool runs shares a turn with its result.",
        [*hear(call("a")), *ask(result("a"), text("one more thing"))],
    ),
    Case(
        "tools/text-then-result",
        "Providers want results first, whatever order the caller had.",
        [*hear(call("a")), *ask(text("one more thing"), result("a"))],
        fix="Move results to the front of their turn.",
    ),
    Case(
        "tools/system-after-result",
        "Agents add a reminder after a tool has run.",
        [*hear(call("a")), *ask(result("a"), system(text("reminder")))],
    ),
    Case(
        "tools/empty-text-beside-call",
        "Stored history has an empty string where a turn had only a call.",
        ask(QUESTION, assistant(TextBlock(""), call("a")), result("a")),
    ),
    Case(
        "tools/history-without-tools",
        "A summary request keeps the calls in history and offers no tools.",
        ask(QUESTION, assistant(call("a")), result("a"), assistant(text("found")), text("sum up")),
        fix="Where the provider insists, declare the tools that history uses.",
        tools=[],
    ),
    Case(
        "tools/unanswered-call",
        "An interrupted tool leaves a call with no result, and every later request fails.",
        ask(QUESTION, assistant(call("a")), text("never mind")),
        fix="Add an error result, remove the call, or refuse before sending.",
    ),
    Case(
        "tools/orphan-result",
        "Trimming history can keep a result and lose its call.",
        ask(result("a"), QUESTION),
        fix="Trim a call and its result together, or refuse before sending.",
        tools=[tool()],
    ),
    Case(
        "tools/server-tool",
        "A call that the server ran is not the client's to run, and goes back with its result.",
        round_trip(text("found"), quirk="server-tool"),
        tools=[tool()],  # a server runs none for a request without tools, and clients count on it
    ),
    Case(
        "tools/server-tool-and-call",
        "A server-run call takes a block index, and needs no result from the client.",
        round_trip(text("found"), call("a"), quirk="server-tool"),
    ),
    Case(
        "tools/server-tool-cited",
        "A citation that goes back needs the search that it points into.",
        round_trip(text("found"), call("a"), quirk="searched-citations"),
    ),
    *(
        Case(
            f"tools/server-tool-{kind}",
            "Each of the server's tools has a result block of its own type.",
            round_trip(text("found"), quirk=f"server-{kind}"),
            fix="Keep every result block of the server, and not only those of a search.",
            tools=[tool()],
        )
        for kind in ("fetch", "code")
    ),
    Case(
        "tools/server-tool-deferred",
        "A search that waits for the client's result is answered at the start of the next reply.",
        [
            *hear(call("a"), quirk="server-tool-after-call"),
            Turn(send=[result("a")], reply=[text("found")], quirk="server-result-first"),
            *ask(text("follow-up")),
        ],
        fix="Keep each block in the turn that it came in.",
    ),
    Case(
        "tools/server-tool-paused",
        "A paused turn goes back as it is, with no message after it.",
        [*hear(text("searching"), quirk="server-tool", finish_word="pause_turn"), *ask()],
        tools=[tool()],
        may_refuse=True,
    ),
    Case(
        "tools/blank-text-beside-call",
        "A model may write only line breaks before a call, and some providers refuse them back.",
        round_trip(TextBlock("\n\n"), call("a")),
        fix="Treat blank text as no text when sending history.",
    ),
    Case(
        "tools/parallel-loop",
        "Each step's results belong straight after that step's calls.",
        [
            *hear(*TWO_CALLS),
            Turn(send=[result("a"), result("b")], reply=[call("c"), call("d", "search")]),
            *ask(result("c"), result("d")),
        ],
        fix=_TOGETHER,
    ),
    Case(
        "tools/same-tool-out-of-order",
        "Where calls have no ids, only their order ties results to them.",
        [*hear(call("a"), call("b")), *ask(result("b"), result("a"))],
        fix="Send results in the order of their calls.",
    ),
    Case(
        "tools/same-call-again",
        "Polling repeats a call and its result to the letter.",
        [
            *hear(call("a", "poll", {"job": 7})),
            Turn(send=[result("a", text("pending"))], reply=[call("b", "poll", {"job": 7})]),
            *ask(result("b", text("pending"))),
        ],
        fix="Do not remove duplicates from history by their content.",
    ),
    Case(
        "tools/long-history",
        "Trimming by count cuts between a call and its result.",
        ask(QUESTION, *(m for i in range(26) for m in (assistant(call(str(i))), result(str(i))))),
        fix="Trim only when told to, and then a call together with its result.",
    ),
    Case(
        "tools/long-arguments",
        "A call may write a whole file.",
        round_trip(call("a", input={"query": marked("start") + " line 🙂\n" * 2000}), piece=4000),
    ),
    Case(
        "tools/long-result",
        "A silent limit on tool output cuts data, and may cut a character in two.",
        answered_with(text("start", "row 🙂🙂 " * 5000 + marked("end"))),
    ),
    Case(
        "tools/result-blank",
        "A command may print only a line break.",
        answered_with(TextBlock("\n")),
        fix="Send the result all the same, with placeholder text where the provider needs some.",
    ),
    Case(
        "tools/result-object-text",
        "A result that is parsed as JSON must keep all its keys, whatever their names.",
        answered_with(TextBlock(f'{{"output": "{marked("row")}", "content": null, "n": 0}}')),
    ),
    Case(
        "tools/result-text-and-object",
        "One result may mix text and data.",
        answered_with(text("caption"), data("row", n=1)),
    ),
    *(
        Case(
            f"tools/result-schema{name}",
            "A tool may return a schema, and some providers resolve each `$ref` in a result.",
            answered_with(block),
            fix="Send such a result as text.",
        )
        for name, block in _SCHEMAS.items()
    ),
    Case(
        "tools/result-false",
        "A tool may return a bare `false`.",
        answered_with(JsonBlock(False)),
        fix=_OBJECT,
    ),
    Case(
        "tools/parallel-results-then-text",
        "What the user adds must follow all the results.",
        [*hear(*TWO_CALLS), *ask(result("a"), result("b"), text("one more thing"))],
        fix=_TOGETHER,
    ),
    Case(
        "tools/text-between-results",
        "A user may type while the second tool still runs.",
        [
            *hear(*TWO_CALLS),
            *ask(user(result("a")), user(text("one more thing")), user(result("b"))),
        ],
        fix=_TOGETHER,
    ),
    Case(
        "tools/system-before-result",
        "Nothing may stand between a call and its result.",
        [*hear(call("a")), *ask(system(text("reminder")), result("a"))],
        fix="Move the message behind the results.",
    ),
    Case(
        "tools/half-answered",
        "One of two tools may be interrupted.",
        [*hear(*TWO_CALLS), *ask(result("a"))],
        fix="Add an error result, remove the call, or refuse before sending.",
    ),
    Case(
        "tools/history-with-choice-none",
        "A last step forbids tools, and its history still has calls.",
        [
            *hear(call("a")),
            Turn(send=[result("a")], reply=[text("found")], options=Options(tool_choice="none")),
        ],
        fix="Keep the definitions where history needs them.",
        may_refuse=True,
    ),
]
