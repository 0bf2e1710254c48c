"""Cases in which the caller writes its request as SDKs and coding agents do."""

from typing import Any

from blockproof.conformance.build import call, result, system, text, tool
from blockproof.conformance.cases.case import Turn
from blockproof.conformance.cases.common import QUESTION, ask
from blockproof.conformance.suites.gateway import checks
from blockproof.conformance.suites.gateway.route import GatewayCase
from blockproof.conformance.suites.gateway.spellings import (
    Edit,
    Spelling,
    as_parts,
    as_string,
    bare_input,
    renamed,
    snake_case,
    upper_type,
)
from blockproof.reference.conversation import Options
from blockproof.reference.rules import should

_RULES = system(text("rules"))
_LOOP = [
    Turn(send=[_RULES, QUESTION], reply=[text("let me look"), call("a"), call("b")]),
    *ask(result("a"), result("b")),
]
_LIMIT = Options(max_tokens=321)
_FUNCTIONS = "tools.functionDeclarations"
_PARTS = "contents.parts"
_OWN_TOOL = {"name": "apply_patch", "description": "Edits a file."}
_MEMBER = _OWN_TOOL | {"type": "function", "parameters": tool().schema, "strict": False}

# By front dialect and name: what the caller does, and the edits that make it so.
_SPELLINGS: dict[str, dict[str, tuple[str, dict[str, Edit]]]] = {
    "anthropic": {
        "strings": ("The system prompt, a message and a result may each be a string.", {
            "": as_string("system"),
            "messages": as_string("content"),
            "messages.content": as_string("content"),
        }),
        "echoed-fields": ("A caller sends blocks back with every field that its SDK gave them.", {
            "messages.role=assistant.content.type=text": {"citations": None},
            "messages.content.type=tool_use": {"caller": {"type": "direct"}},
            "messages.content.type=tool_result": {"is_error": False},
        }),
        "tool-fields": ("A tool may state its type, and fields that only Claude knows.", {
            "tools": {"type": "custom", "eager_input_streaming": True, "defer_loading": False},
        }),
    },
    "openai-chat": {
        "parts": ("Content may be a list of parts in every role.", {
            "messages": as_parts("content", "text"),
        }),
        "developer": ("The system prompt may have the role `developer`.", {
            "messages.role=system": {"role": "developer"},
        }),
        "echoed-fields": ("A caller sends a message back with every field that its SDK gave it.", {
            "messages.role=assistant": dict.fromkeys(("refusal", "audio", "function_call")),
        }),
        "nulls": ("An option that is not set may be null.", {
            "": dict.fromkeys(("temperature", "top_p", "stop", "n", "seed", "reasoning_effort")),
        }),
    },
    "openai-responses": {
        "strings": ("A message's content may be a string.", {"input": as_string("content")}),
        "parts": ("A result may be a list of parts.", {"input": as_parts("output", "input_text")}),
        "developer": ("The system prompt may have the role `developer`.", {
            "input.role=system": {"role": "developer"},
        }),
        "echoed-fields": ("A caller sends items back with their type, status and annotations.", {
            **{f"input.role={role}": {"type": "message"} for role in ("system", "user")},
            "input.role=assistant": {"type": "message", "status": "completed"},
            "input.content.type=output_text": {"annotations": [], "logprobs": []},
            "input.type=function_call": {"status": "completed"},
        }),
    },
    "gemini": {
        "older-schema": ("A tool's schema may be in `parameters`, with its types in capitals.", {
            _FUNCTIONS: renamed("parametersJsonSchema", "parameters"),
            f"{_FUNCTIONS}.parameters": upper_type,
            f"{_FUNCTIONS}.parameters.properties.query": upper_type,
        }),
        "no-call-ids": ("Calls and results may have no ids, and pair by name and order.", {
            f"{_PARTS}.{kind}": renamed("id") for kind in ("functionCall", "functionResponse")
        }),
    },
}  # fmt: skip


def _case(front: str, name: str, why: str, spelling: Spelling, **fields: Any) -> GatewayCase:
    fix = "Read each form that the front dialect allows, and send on only what the provider takes."
    usual: dict[str, Any] = {"turns": _LOOP, "streams": False}
    id = f"callers/{front.removeprefix('openai-')}-{name}"
    return GatewayCase(id, why, fix=fix, fronts=[front], spelling=spelling, **usual | fields)


CASES = [
    *(
        _case(front, name, why, Spelling(edits))
        for front, named in _SPELLINGS.items()
        for name, (why, edits) in named.items()
    ),
    _case(
        "anthropic",
        "betas",
        "A coding agent names beta features in a header, and uses their fields.",
        Spelling(
            {"": {"context_management": {"edits": [{"type": "clear_tool_uses_20250919"}]}}},
            {"anthropic-beta": "context-management-2025-06-27,advanced-tool-use-2025-11-20"},
            "?beta=true",
        ),
        checks=[checks.beta_kept],
    ),
    _case(
        "openai-chat",
        "older-limit",
        "The output limit has two names.",
        Spelling({"": renamed("max_completion_tokens", "max_tokens")}),
        options=_LIMIT,
    ),
    _case(
        "gemini",
        "snake-case",
        "Every field has a second name, in snake case.",
        Spelling(dict.fromkeys((_PARTS, _FUNCTIONS, "tools", "generationConfig", ""), snake_case)),
        options=_LIMIT,
    ),
    _case(
        "openai-chat",
        "one-stop",
        "A single stop sequence may be a string.",
        Spelling({"": {"stop": "END"}}),
        options=Options(stop=("END",)),
    ),
    _case(
        "openai-chat",
        "no-parameters",
        "A function that takes nothing may leave `parameters` out.",
        Spelling({"tools.function": renamed("parameters")}),
        turns=ask(QUESTION),
        tools=[tool("now", {"type": "object", "properties": {}})],
    ),
    _case(
        "openai-responses",
        "bare-input",
        "The whole input may be a string, with the system prompt in `instructions`.",
        Spelling({"": bare_input}),
        turns=ask(_RULES, QUESTION),
    ),
    *(
        _case(
            "openai-responses",
            f"{own['type']}-tool",
            "A coding agent has tools that are not plain functions.",
            Spelling({"": {"tools": [own]}}),
            turns=ask(QUESTION),
            checks=[checks.tool_kept],
            may_refuse=True,
            level=should,
        )
        for own in (
            _OWN_TOOL | {"type": "custom"},
            {"type": "namespace", "name": "files", "description": "Files.", "tools": [_MEMBER]},
        )
    ),
]
