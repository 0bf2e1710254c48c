"""Input that real programs come to have: damaged history, and values that look like syntax."""

from typing import Any

from blockproof.conformance.build import (
    HALF_A_LETTER,
    assistant,
    call,
    data,
    image,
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
    QUESTION,
    answered_with,
    ask,
    round_trip,
)
from blockproof.conformance.cases.handover import with_ids
from blockproof.reference.blocks import JsonBlock, TextBlock, ToolDefinitionBlock

_SCRIPTS = "東京の天気は晴れ、最高気温は二十度です。 Завтра будет дождь."
_CUT = TextBlock(marked("cut") + HALF_A_LETTER)
_STEP = [assistant(call("b", "search")), user(result("b"))]
_WAIT = [user(text("ready?")), assistant(text("still running")), user(text("meanwhile")), *_STEP]

_DAMAGED = {
    "result-twice": ask(QUESTION, assistant(call("a")), user(result("a")), user(result("a"))),
    "late-result": ask(QUESTION, assistant(call("a")), *_WAIT, result("a")),
    "superseded-result": ask(
        QUESTION, assistant(call("a")), result("a", text("pending")), *_WAIT[1:], result("a")
    ),
    "unanswered-earlier": ask(QUESTION, assistant(text("let me look"), call("a")), *_WAIT),
    "orphan-beside-result": ask(QUESTION, assistant(call("b")), result("b"), result("a")),
    "orphan-midway": ask(QUESTION, assistant(text("summary")), result("a"), text("follow-up")),
    "answer-before-result": ask(
        QUESTION, assistant(call("a")), assistant(text("still running")), result("a")
    ),
    "one-id-for-two": with_ids("call_0", "call_0"),
}
_VALUES: dict[str, TextBlock | JsonBlock] = {
    "null": JsonBlock(None),
    "empty-list": JsonBlock([]),
    "typed-rows": JsonBlock([{"type": "file", "name": marked("a")}, {"type": "text", "size": 0}]),
    "like-a-block": data("row", type="image", content=[], text="", cache_control=1),
    "indented": TextBlock(f"    {marked('code')}\n\treturn\n\n"),
    "null-text": TextBlock("null"),
    "not-quite-json": TextBlock(f'{{"label": "{marked("row")}", "mean": NaN}}'),
    "json-lines": TextBlock(f'{{"label": "{marked("a")}"}}\n{{"label": "{marked("b")}"}}'),
    "data-url-text": TextBlock(f"data:image/png;base64,... is how it starts {marked('a')}"),
    "scripts": TextBlock(f'{{"label": "{marked("row")}", "text": "{_SCRIPTS}"}}'),
}


def _case(id: str, why: str, turns: list[Turn], fix: str = "", **fields: Any) -> Case:
    return Case(id, why, turns, fix, streams=False, **fields)


def _quoting(label: str) -> list[TextBlock]:
    return [text(f"{label} {i}", ESCAPES) for i in range(2)]


CASES = [
    *(
        _case(
            f"tools/{name}",
            "Retries, slow tools and trimming leave calls and results that do not pair up.",
            turns,
            "Give each call one result, straight after it, and keep the rest; or refuse.",
            tools=[tool(), tool("search")],
            for_guards=name == "one-id-for-two",  # whatever a client finds by id is then in doubt
        )
        for name, turns in _DAMAGED.items()
    ),
    *(
        _case(
            f"tools/result-{name}",
            "A tool's output is data, however much it looks like the client's own structures.",
            answered_with(block),
            "Do not guess from a result's content what kind of thing it is.",
        )
        for name, block in _VALUES.items()
    ),
    _case(
        "tools/id-reused-for-another-tool",
        "Some providers number their calls from zero in each reply, whatever the tool is.",
        ask(
            QUESTION,
            assistant(call("a", id="call_0")),
            result("a", id="call_0"),
            assistant(call("b", "search", id="call_0")),
            result("b", id="call_0"),
        ),
        "Pair a result with the latest call of its id, and not by one map for the whole history.",
    ),
    _case(
        "tools/result-object-scripts",
        "Many JSON writers turn other scripts into escapes, which the model then has to read.",
        answered_with(data("row", text=_SCRIPTS)),
        for_guards=True,  # it may be the adapter that writes the JSON
    ),
    _case(
        "tools/arguments-like-syntax",
        "A pass that cleans the whole body must not reach into arguments.",
        round_trip(
            call("a", input={"id": "", "cache_control": {"title": "x"}, "role": " user ", "n": {}})
        ),
    ),
    _case(
        "content/blocks-with-escapes",
        "A list of blocks that is printed, and not joined, spoils quotes and line breaks.",
        [
            Turn(
                send=[
                    system(*_quoting("rule")),
                    QUESTION,
                    assistant(*_quoting("a")),
                    *_quoting("q"),
                ],
                reply=[call("a")],
            ),
            *ask(result("a", *_quoting("line"))),
        ],
    ),
    _case(
        "content/blank-messages",
        "Templates leave messages of white space alone, which some providers reject.",
        ask(system(TextBlock("\n")), TextBlock(" "), assistant(TextBlock("\n")), QUESTION),
        "Treat blank text as no text.",
        may_refuse=True,
    ),
    *(
        _case(
            id,
            "Text that was cut inside an emoji ends in half a surrogate pair, which is refused.",
            turns,
            "Replace an unpaired surrogate, or refuse before sending.",
            only=["anthropic/anthropic", "openai"],  # Gemini is reported to take it
            for_guards=True,
        )
        for id, turns in {
            "content/half-a-letter": ask(_CUT),
            "tools/result-half-a-letter": answered_with(_CUT),
        }.items()
    ),
    _case(
        "media/image-in-system",
        "Few providers take media among the instructions.",
        ask(system(text("rules"), image("logo")), QUESTION),
        "Move it to a user message, or refuse before sending.",
        for_guards=True,
    ),
    *(
        _case(f"schemas/{name}", why, ask(QUESTION), fix, tools=tools)
        for name, (why, fix, tools) in {
            "same-tool-twice": (
                "Two toolsets may bring the same tool.",
                "Define each name once, or refuse before sending.",
                [tool(), tool("search"), tool()],
            ),
            "names-alike": (
                "Replacing forbidden characters can make two names one.",
                "Map names in both directions, or refuse before sending.",
                [tool("files.read"), tool("files_read")],
            ),
            "digit-first-name": (
                "Some providers want a name to start with a letter.",
                "Map names in both directions, or refuse before sending.",
                [tool("2fa_code")],
            ),
            "description-escapes": (
                "A description has paragraphs, quotes and braces.",
                "",
                [
                    ToolDefinitionBlock(
                        "lookup", f"{marked('a')}\n\n{ESCAPES} {_SCRIPTS}", tool().schema
                    )
                ],
            ),
        }.items()
    ),
    _case(
        "tools/name-kept",
        "A name that the provider takes has to come back as the caller spelt it.",
        round_trip(call("a", "mcp__Files__read-V2")),
    ),
]
