"""Cache breakpoints, and requests that keep their prefix."""

from collections.abc import Sequence
from typing import Any

from blockproof.conformance.build import (
    assistant,
    call,
    image,
    pdf,
    redacted,
    result,
    system,
    text,
    text_file,
    thinking,
    tool,
    user,
)
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, QUESTION, THINK, TWO_CALLS, ask, hear
from blockproof.reference.blocks import Block, TextBlock
from blockproof.reference.conversation import CacheTtl, Message, Options

_AUTO = Options(cache=True)
_PLAIN = Options()
_RULES = text("rules")
_UNSERVED: dict[str, CacheTtl | None] = {"automatic": None, "callers": "5m"}
_FIELDS = {name: {"type": "string"} for name in ("zone", "amount", "note", "city", "kind")}
_TOOLS = [
    tool(name, {"type": "object", "properties": _FIELDS})
    for name in ("pay", "find", "send", "book", "ask")
]
_SHOTS = [result(f"s{i}", text(f"caption {i}"), image(f"shot {i}")) for i in range(5)]
_STEPS = [Turn(send=[shot], reply=[call(f"s{i + 1}")]) for i, shot in enumerate(_SHOTS[:-1])]
_LOOP = [*hear(call("s0")), *_STEPS, *ask(_SHOTS[-1])]
_PILES_UP = "A breakpoint that stays on each result with an image soon passes the limit of four."


def marked(
    name: str, why: str, turns: list[Turn], options: Options = _PLAIN, fix: str = ""
) -> Case:
    return Case(f"caching/{name}", why, turns, fix, options=options, needs=["cache-markers"])


def sent(name: str, why: str, turns: list[Turn], **fields: Any) -> Case:
    return Case(f"caching/{name}", why, turns, needs=["cache-markers"], streams=False, **fields)


def twice(*send: Block | Message) -> Sequence[Turn]:
    return [Turn(send=send, reply=[ANSWER], forget=True)] * 2


CASES = [
    marked(
        "automatic",
        "Caching that is on and marks nothing costs ten times as much.",
        ask(system(_RULES), QUESTION),
        _AUTO,
    ),
    marked(
        "automatic-many-turns",
        "A breakpoint that is added each turn and never removed soon passes the limit of four.",
        [
            Turn(send=[system(_RULES), QUESTION], reply=[call("a")]),
            Turn(send=[result("a")], reply=[text("found")]),
            *(Turn(send=[text(f"question {i}")], reply=[text(f"answer {i}")]) for i in range(3)),
        ],
        _AUTO,
        "Place breakpoints on a copy of the messages, afresh for each request.",
    ),
    marked(
        "automatic-many-blocks",
        "One breakpoint for each block or message passes the limit of four.",
        ask(*(system(text(f"rule {i}")) for i in range(5)), *(text(f"part {i}") for i in range(5))),
        _AUTO,
    ),
    marked(
        "automatic-and-callers",
        "The limit of four counts the caller's breakpoints and the client's together.",
        ask(
            system(_RULES),
            user(text("one"), cache="5m"),
            assistant(text("two"), cache="5m"),
            user(text("three"), cache="5m"),
            assistant(text("four")),
            QUESTION,
        ),
        _AUTO,
        "Count every marker in the request, and give up your own first.",
    ),
    marked(
        "automatic-before-one-hour",
        "A five-minute breakpoint may not come before a one-hour one.",
        ask(system(_RULES), user(QUESTION, cache="1h")),
        _AUTO,
        "Give the breakpoints that you add the longest lifetime that follows them.",
    ),
    marked(
        "on-system",
        "The system prompt is the usual thing to cache.",
        ask(system(_RULES, cache="5m"), QUESTION),
    ),
    marked(
        "on-user",
        "A string has no room for a marker, so it must become a block.",
        ask(user(QUESTION, cache="5m")),
    ),
    marked(
        "on-image",
        "Media is the costliest thing to send again.",
        ask(user(QUESTION, image("photo"), cache="5m")),
    ),
    marked(
        "on-document",
        "Documents are long and are asked about often.",
        ask(user(QUESTION, pdf("report"), cache="5m")),
    ),
    marked(
        "on-call",
        "A call that is rebuilt from another list loses its marker.",
        ask(QUESTION, assistant(call("a"), cache="5m"), result("a")),
    ),
    marked(
        "on-result",
        "A marker belongs beside or on the result, not inside it.",
        [*hear(call("a")), *ask(user(result("a"), cache="5m"))],
    ),
    marked(
        "on-merged-result",
        "Merging results into one turn loses the marker of one of them.",
        [*hear(*TWO_CALLS), *ask(user(result("a")), user(result("b"), cache="5m"))],
    ),
    marked(
        "one-hour",
        "A marker that loses its lifetime puts later one-hour markers out of order.",
        ask(
            system(_RULES, cache="1h"),
            QUESTION,
            assistant(call("a")),
            user(result("a"), cache="1h"),
            assistant(text("found"), cache="1h"),
            user(text("follow-up"), cache="5m"),
        ),
    ),
    marked(
        "after-reasoning",
        "Reasoning cannot carry a breakpoint.",
        [
            *hear(thinking("first"), text("one"), thinking("second"), cache_reply="5m"),
            *ask(text("go on")),
        ],
        THINK,
        "Mark the last block that is not reasoning, or skip the breakpoint.",
    ),
    Case(
        "caching/on-empty-text",
        "Empty text cannot carry a breakpoint.",
        ask(user(QUESTION, TextBlock(""), cache="5m")),
        "Drop empty blocks first, and then mark the last one.",
        needs=["cache-markers"],
    ),
    Case(
        "caching/same-tools",
        "Tools lead the prefix, so any change in their order misses the whole cache.",
        twice(system(_RULES), QUESTION),
        tools=_TOOLS,
        stable_prefix=True,
    ),
    Case(
        "caching/same-document",
        "A random name for a document misses the cache from there on.",
        twice(QUESTION, pdf("report", "")),
        stable_prefix=True,
    ),
    Case(
        "caching/growing-prefix",
        "A new turn must leave the earlier ones as they were sent.",
        [
            Turn(send=[system(_RULES), QUESTION], reply=[text("let me look"), call("a")]),
            Turn(send=[result("a")], reply=[text("found")]),
            *ask(text("follow-up")),
        ],
        stable_prefix=True,
    ),
    marked(
        "automatic-with-tools",
        "A breakpoint for each tool passes the limit of four.",
        [Turn(send=[system(_RULES), QUESTION], reply=[ANSWER], tools=_TOOLS)],
        _AUTO,
    ),
    marked(
        "automatic-and-four-callers",
        "With four breakpoints of the caller's, there is room for no other.",
        ask(
            system(_RULES, cache="5m"),
            user(text("one"), cache="5m"),
            assistant(text("two"), cache="5m"),
            user(text("three"), cache="5m"),
            assistant(text("four")),
            QUESTION,
        ),
        _AUTO,
        "Count every marker in the request, and give up your own first.",
    ),
    marked(
        "automatic-with-reasoning",
        "A breakpoint that is placed by position may land on reasoning.",
        [
            *hear(thinking("first"), text("one"), thinking("second")),
            Turn(send=[text("go on")], reply=[thinking("third"), call("a")]),
            *ask(result("a")),
        ],
        Options(cache=True, thinking=1024),
        "Mark the last block that is not reasoning, or skip the breakpoint.",
    ),
    marked(
        "automatic-on-empty-result",
        "The last block of a turn may have nothing in it.",
        [*hear(call("a")), *ask(result("a", TextBlock("")))],
        _AUTO,
    ),
    marked(
        "automatic-on-parallel-results",
        "A breakpoint may not come between the results of one turn.",
        [*hear(*TWO_CALLS), *ask(user(result("a")), user(result("b")))],
        _AUTO,
    ),
    marked(
        "automatic-after-text-file",
        "Some providers take no breakpoint straight after a document that is not a PDF.",
        ask(QUESTION, text_file("notes")),
        _AUTO,
        "Put the breakpoint before the document, or text after it.",
    ),
    marked(
        "after-redacted",
        "Redacted reasoning cannot carry a breakpoint either.",
        [*hear(thinking("first"), text("one"), redacted(), cache_reply="5m"), *ask(text("go on"))],
        THINK,
        "Mark the last block that is not reasoning, or skip the breakpoint.",
    ),
    marked(
        "on-assistant",
        "Assistant text is often flattened to a string.",
        ask(QUESTION, assistant(text("first answer"), cache="5m"), text("follow-up")),
    ),
    marked(
        "on-first-system",
        "Joining system messages loses the breakpoint between the fixed and the changing part.",
        ask(system(_RULES, cache="1h"), system(text("today")), QUESTION),
    ),
    sent(
        "on-many-blocks",
        "A message's breakpoint belongs on its last block, and on no other.",
        ask(
            user(text("one"), text("two"), text("three"), cache="5m"),
            assistant(text("let me look"), *TWO_CALLS, cache="5m"),
            user(result("a"), result("b"), text("one more thing"), cache="5m"),
        ),
        only=["anthropic", "bedrock-converse"],
    ),
    sent(
        "automatic-on-image",
        "The last message may have no text to put a breakpoint on.",
        [*ask(system(_RULES), QUESTION), *ask(image("photo"))],
        options=_AUTO,
    ),
    sent("automatic-long-loop", _PILES_UP, _LOOP, options=_AUTO),
    Case("caching/unasked-long-loop", _PILES_UP, _LOOP, streams=False),
    sent(
        "automatic-on-blanks",
        "A breakpoint that is placed by position may land on text that is empty, or was dropped.",
        [
            *ask(system(TextBlock("")), QUESTION, assistant(TextBlock(" ")), text("follow-up")),
            *ask(text("go on"), assistant(TextBlock(""), call("a")), result("a")),
        ],
        options=_AUTO,
    ),
    Case(
        "caching/one-hour-unserved",
        "Some models cache for five minutes only.",
        ask(system(_RULES), user(QUESTION, cache="1h")),
        model="few-cache-points",
        only=["bedrock"],
        may_refuse=True,
        streams=False,
        for_guards=True,
    ),
    *(
        Case(
            f"caching/{name}-unserved",
            "A host that has no breakpoints may refuse a request with one.",
            ask(system(_RULES, cache=ttl), user(QUESTION, cache=ttl)),
            options=_PLAIN if ttl else _AUTO,
            model="no-cache-markers",
            only=["groq", "cerebras", "mistral", "bedrock"],
            streams=False,
            for_guards=True,
        )
        for name, ttl in _UNSERVED.items()
    ),
    Case(
        "caching/too-many",
        "A caller may set more breakpoints than the provider takes.",
        ask(*(user(text(f"part {i}"), cache="5m") for i in range(5))),
        "Keep four of them, or refuse before sending.",
        needs=["cache-markers"],
    ),
    Case(
        "caching/same-arguments",
        "Arguments that are written in another key order miss the cache from there on.",
        twice(QUESTION, assistant(call("a", input=dict.fromkeys(_FIELDS, "x"))), result("a")),
        stable_prefix=True,
    ),
]
