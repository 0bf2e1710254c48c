"""Settings, alone and in the pairs that providers refuse."""

from msgspec.structs import replace

from blockproof.conformance.build import call, marked, result, text, thinking, tool
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ANSWER,
    CITY,
    IN_JSON,
    QUESTION,
    THINK,
    TWO_CALLS,
    ask,
    hear,
)
from blockproof.conformance.cases.schemas import having
from blockproof.reference.blocks import Block, TextBlock
from blockproof.reference.conversation import SERVER_TOOLS, Options

_TOOLS = [tool("lookup"), tool("search")]
_CALL = hear(TWO_CALLS[1])
_NO_TOOLS = "Send tool settings only together with tools."
_JSON = Options(output_schema=CITY)
_TEXT = {"type": "string"}


def _answer(city: str) -> TextBlock:
    return TextBlock(f'{{"city_name": "{marked(city)}"}}')


def _then(*send: Block) -> Turn:
    return Turn(send=send, reply=[_answer("Nice")])


CASES = [
    Case(
        "options/max-tokens",
        "A lost limit costs money.",
        ask(QUESTION),
        options=Options(max_tokens=321),
    ),
    Case(
        "options/temperature",
        "Sampling settings must arrive.",
        ask(QUESTION),
        options=Options(temperature=0.25),
    ),
    Case(
        "options/temperature-zero",
        "Zero is a setting, not the lack of one.",
        ask(QUESTION),
        options=Options(temperature=0),
    ),
    Case(
        "options/top-p",
        "A default temperature beside `top_p` is refused by some models.",
        ask(QUESTION),
        options=Options(top_p=0.5),
    ),
    Case(
        "options/stop",
        "Each dialect has its own name for these.",
        ask(QUESTION),
        options=Options(stop=("END", "Observation:")),
        needs=["stop-sequences"],
    ),
    Case(
        "options/store-off",
        "Unless it is told, the provider keeps the conversation.",
        ask(QUESTION),
        options=Options(store=False),
        needs=["store"],
    ),
    Case(
        "options/tool-auto",
        "The default may be spelt out.",
        ask(QUESTION),
        tools=_TOOLS,
        options=Options(tool_choice="auto"),
    ),
    Case(
        "options/tool-required",
        "Each dialect has its own word for this.",
        _CALL,
        tools=_TOOLS,
        options=Options(tool_choice="required"),
    ),
    Case(
        "options/tool-forced",
        "Extraction rests on one tool being called.",
        _CALL,
        tools=_TOOLS,
        options=Options(force_tool="search"),
    ),
    Case(
        "options/tool-none",
        "A forbidden tool must not be called.",
        ask(QUESTION),
        tools=_TOOLS,
        options=Options(tool_choice="none"),
        needs=["tool-choice-none"],
    ),
    Case(
        "options/serial-calls",
        "Some tools must not run at once.",
        _CALL,
        tools=_TOOLS,
        options=Options(parallel_tool_calls=False),
        needs=["parallel-flag"],
    ),
    Case(
        "options/serial-and-none",
        "The parallel flag has no place on a choice of none.",
        ask(QUESTION),
        tools=_TOOLS,
        options=Options(tool_choice="none", parallel_tool_calls=False),
        needs=["parallel-flag"],
    ),
    Case(
        "options/tool-settings-without-tools",
        "An agent's defaults still apply when it has no tools.",
        ask(QUESTION),
        _NO_TOOLS,
        options=Options(tool_choice="auto", parallel_tool_calls=False),
        needs=["parallel-flag"],
    ),
    Case(
        "options/tool-choice-without-tools",
        "An agent's defaults still apply when it has no tools.",
        ask(QUESTION),
        _NO_TOOLS,
        options=Options(tool_choice="auto"),
        streams=False,
    ),
    Case(
        "options/thinking",
        "The client's own defaults must fit with thinking.",
        ask(QUESTION),
        options=THINK,
    ),
    Case(
        "options/large-budget",
        "The client's default limit must leave room for the budget.",
        ask(QUESTION),
        "Raise the default `max_tokens` above the budget.",
        options=Options(thinking=10000),
        needs=["thinking-budget"],
        may_refuse=True,
    ),
    Case(
        "options/reasoning-model-limit",
        "Reasoning models take the limit under another name.",
        ask(QUESTION),
        options=Options(max_tokens=3210),
        model="thinking",
    ),
    Case(
        "options/thinking-and-temperature",
        "Reasoning models refuse sampling settings.",
        ask(QUESTION),
        "Leave the setting out, or refuse before sending.",
        options=Options(thinking=1024, temperature=0.25),
    ),
    Case(
        "options/thinking-and-forced-tool",
        "Some providers cannot force a tool while thinking.",
        _CALL,
        "Refuse before sending.",
        tools=_TOOLS,
        options=Options(thinking=1024, force_tool="search"),
    ),
    Case(
        "options/output-schema",
        "Without its schema the answer is free text. Its strings may hold any bracket.",
        hear(_answer('Lyon :-} ] \\"{')),
        options=Options(output_schema=CITY),
    ),
    Case(
        "options/output-schema-and-thinking",
        "Structured output by a forced tool does not work while thinking.",
        IN_JSON,
        "Use native structured output or automatic choice.",
        options=Options(output_schema=CITY, thinking=1024),
    ),
    Case(
        "options/output-schema-and-tools",
        "Some models cannot have tools and a JSON response type together.",
        IN_JSON,
        "Ask for the output through a tool, or refuse before sending.",
        tools=_TOOLS,
        options=Options(output_schema=CITY),
        may_refuse=True,
    ),
    Case(
        "options/output-in-history",
        "An answer that was parsed has to go back as the text that it was.",
        [*hear(_answer("```json Lyon ```")), _then(text("follow-up"))],
        options=_JSON,
    ),
    Case(
        "options/output-after-reasoning",
        "The answer is not always the first block of its reply.",
        [*hear(thinking("thought"), _answer("Lyon")), _then(text("follow-up"))],
        options=replace(_JSON, thinking=1024),
        needs=["thinking"],
    ),
    Case(
        "options/output-beside-call",
        "Text beside a call may fit the schema or be absent, and is not yet the answer.",
        [
            *hear(_answer("Lyon"), call("a")),
            Turn(send=[result("a")], reply=[call("b")]),
            _then(result("b")),
        ],
        options=_JSON,
        may_refuse=True,
    ),
    Case(
        "options/output-after-commentary",
        "A model may say what it is about to do before it gives the answer.",
        hear(text("let me look"), _answer("Lyon"), quirk="phases"),
        "Parse only the message whose phase is `final_answer`.",
        options=_JSON,
    ),
    Case(
        "options/output-and-optional",
        "A strict output schema does not make the tools strict.",
        IN_JSON,
        tools=[tool(schema=having(query=_TEXT, note=_TEXT) | {"required": ["query"]})],
        options=_JSON,
        may_refuse=True,
        streams=False,
    ),
    Case(
        "options/one-call-only",
        "Options merged into the client's defaults stay for every later call.",
        [
            Turn(
                send=[text("first")],
                reply=[ANSWER],
                options=Options(temperature=0.125, max_tokens=77),
            ),
            Turn(send=[QUESTION], reply=[ANSWER], forget=True),
        ],
    ),
    Case(
        "options/temperature-and-top-p",
        "Some models take only one of the two.",
        ask(QUESTION),
        "Leave one out, or refuse before sending.",
        options=Options(temperature=0.25, top_p=0.5),
    ),
    Case(
        "options/small-budget",
        "Some providers have a least budget.",
        ask(QUESTION),
        "Raise the budget, or refuse before sending.",
        options=Options(thinking=512),
        needs=["thinking-budget"],
    ),
    Case(
        "options/budget-over-limit",
        "The budget must be below the limit on output.",
        ask(QUESTION),
        "Raise the limit, or refuse before sending.",
        options=Options(thinking=2048, max_tokens=2000),
        needs=["thinking-budget"],
    ),
    Case(
        "options/adaptive-thinking",
        "Newer models take no budget.",
        ask(QUESTION),
        "Ask for adaptive thinking on the models that need it.",
        options=THINK,
        model="no-thinking-budget",
    ),
    Case(
        "options/thinking-and-required-tool",
        "Some providers cannot require a call while thinking.",
        _CALL,
        "Refuse before sending.",
        tools=_TOOLS,
        options=Options(thinking=1024, tool_choice="required"),
    ),
    Case(
        "options/serial-and-forced",
        "Two settings that share one field must not overwrite each other.",
        _CALL,
        tools=_TOOLS,
        options=Options(force_tool="search", parallel_tool_calls=False),
        needs=["parallel-flag"],
    ),
    Case(
        "options/limit-and-schema",
        "Settings that share one object must not overwrite each other.",
        IN_JSON,
        options=Options(output_schema=CITY, max_tokens=321, temperature=0.25),
    ),
    Case(
        "options/effort",
        "Each dialect has its own place for this.",
        ask(QUESTION),
        options=Options(effort="low"),
        model="effort",
    ),
    Case(
        "options/many-stops",
        "OpenAI's limit of four stop sequences does not hold for other providers.",
        ask(QUESTION),
        options=Options(stop=tuple(f"END{n}" for n in range(6))),
        only=["anthropic", "ollama"],
        streams=False,
    ),
    Case(
        "options/effort-and-schema",
        "Settings that share one object must not overwrite each other.",
        IN_JSON,
        options=Options(effort="high", output_schema=CITY),
        model="effort",
    ),
    Case(
        "options/effort-and-tools",
        "Some models reason only without tools.",
        _CALL,
        tools=_TOOLS,
        options=Options(effort="high"),
        model="effort",
    ),
    *(
        Case(
            f"options/{name.replace('_', '-')}{suffix}",
            "A tool that the provider runs is switched on beside the client's own.",
            ask(QUESTION),
            tools=tools,
            options=Options(server_tools=(name,)),
            sampled=True,
        )
        for name in SERVER_TOOLS
        for suffix, tools in (("", []), ("-and-tools", _TOOLS))
    ),
    *(
        Case(
            f"options/{name.replace('_', '-')}-and-schema",
            "Some hosts take an output schema beside a tool of theirs only in one of its forms.",
            IN_JSON,
            options=Options(server_tools=(name,), output_schema=CITY),
            sampled=True,
        )
        for name in ("web_search", "web_fetch", "code_execution")
    ),
]
