"""Each option and kind of input where the host or the model lacks it, though others have it.

A client may leave it out or refuse it. One that passes it on, and is rejected, lacks a guard.
"""

from typing import Any

from blockproof.conformance import build
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import CITY, IN_JSON, QUESTION, answered_with, ask, hear
from blockproof.reference.conversation import Options

_WHY = "What one host or model takes, another that speaks the same dialect may reject."
_FIX = "Look up what this host and model take, and leave the rest out or refuse it."
_CHAT = ["openai-chat"]
_OPENAI = [*_CHAT, "openai-responses"]
_CLAUDE = ["anthropic", "bedrock-converse"]
_BUDGETED = [*_CLAUDE, "gemini"]
_OLLAMA = ["ollama", "ollama/openai-chat"]
_TOOLS = [build.tool()]
# Where an image for a model that reads only text is known to be rejected.
_NO_IMAGES = ["bedrock-converse", "deepseek/openai-chat", "groq", "openrouter/openai-chat", "zai"]
_SHOT = answered_with(build.text("caption"), build.image("shot"))


def _case(name: str, traits: str, turns: list[Turn], **fields: Any) -> Case:
    return Case(f"lacking/{name}", _WHY, turns, _FIX, model=traits, streams=False, **fields)


def _option(name: str, traits: str, options: Options, **fields: Any) -> Case:
    return _case(name, traits, ask(QUESTION), options=options, **fields)


def _content(name: str, trait: str, turns: list[Turn], **fields: Any) -> Case:
    """Libraries leave these to their caller, so only a client that claims guards is asked."""
    fields = {"for_guards": True, "only": ["bedrock-converse"]} | fields
    return _case(name, f"{trait} no-audio", turns, **fields)


def _beyond(name: str, options: Options, model: str = "", **fields: Any) -> Case:
    """A value that is in range for one provider, and out of range for another."""
    return _option(f"room-for-{name}", model, options, for_guards=True, **fields)


CASES = [
    _option("store", "no-store", Options(store=False), only=[*_OPENAI, "gemini"]),
    _option("stop", "no-stop-sequences", Options(stop=("END",)), only=_CHAT),
    _option(
        "serial-calls",
        "no-parallel-flag",
        Options(parallel_tool_calls=False),
        tools=_TOOLS,
        only=[*_OPENAI, "bedrock-converse"],
    ),
    _case(
        "serial-and-forced",
        "no-parallel-flag",
        hear(build.call("a")),
        options=Options(parallel_tool_calls=False, force_tool="lookup"),
        only=["bedrock-converse"],
    ),
    _option("budget", "no-thinking", Options(thinking=2048)),
    _option("effort", "no-thinking", Options(effort="low")),
    _option("effort-levels", "thinking-budget no-effort", Options(effort="low")),
    _case(
        "required-tool",
        "no-forced-tools",
        hear(build.call("a")),
        options=Options(tool_choice="required"),
        tools=_TOOLS,
    ),
    _case(
        "schema-with-required-tool",
        "",
        hear(build.call("a")),
        options=Options(tool_choice="required", output_schema=CITY),
        only=_CHAT,
        for_guards=True,
    ),
    _option(
        "web-search", "no-web_search", Options(server_tools=("web_search",)), only=["anthropic"]
    ),
    *(
        _content(
            name, "no-output-schema", IN_JSON, options=options, only=[*_CHAT, "bedrock-converse"]
        )
        for name, options in {
            "output-schema": Options(output_schema=CITY),
            "output-schema-with-effort": Options(output_schema=CITY, effort="high"),
        }.items()
    ),
    _content("image", "no-image", ask(QUESTION, build.image("photo")), only=_NO_IMAGES),
    _content("result-image", "no-image", _SHOT, only=_NO_IMAGES),
    _option("tools", "no-tools", Options(), tools=_TOOLS, only=_OLLAMA, for_guards=True),
    _case("image-url", "no-media-url", ask(QUESTION, build.linked("photo")), for_guards=True),
    _case(
        "schema-beside-tools",
        "functions-alone",
        IN_JSON,
        options=Options(output_schema=CITY),
        tools=_TOOLS,
        only=["gemini"],
    ),
    # Each model that has a budget has a known limit.
    _beyond("long-output", Options(max_tokens=1_000_000), model="thinking-budget", only=_BUDGETED),
    Case(
        "lacking/stream-for-long-output",
        "Anthropic's SDKs refuse a large limit without a stream, unless they are given a timeout.",
        ask(QUESTION),
        "Give the SDK a timeout, or stream the reply and put it together.",
        options=Options(max_tokens=32_000),
        only=["anthropic"],
        streams=False,
        for_guards=True,
    ),
    _beyond("one-token", Options(max_tokens=1), only=["openai-responses"]),
    _beyond("temperature", Options(temperature=1.5), only=[*_CLAUDE, "zai"]),
    _beyond("six-stops", Options(stop=tuple("ABCDEF")), needs=["stop-sequences"], only=_CHAT),
    _beyond("blank-stop", Options(stop=("END", "\n")), only=_CLAUDE),
]
