"""Strands through its model classes and its own stream processing, with no tool being run."""

from copy import deepcopy
from importlib import import_module
from importlib.metadata import version
from inspect import signature
from typing import Any

from strands.event_loop.streaming import stream_messages
from strands.tools.registry import ToolRegistry
from strands.tools.tools import PythonAgentTool

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.sdk_clients import (
    importable,
    invalid_requests_as_crashes,
)
from blockproof.conformance.adapters.libraries.strands.messages import (
    system_content,
    to_messages,
    to_reply,
)
from blockproof.conformance.adapters.libraries.strands.models import MODELS
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported

_NO_STRICT = "a tool spec has no strict flag"
_RESULTS_APART = (
    "tools/results-as-messages",
    "caching/on-merged-result",
    "caching/automatic-on-parallel-results",
)


class StrandsAdapter:
    name = "strands"
    unsupported = {
        "output-schema": "structured output takes a Pydantic class, not a schema",
        "anthropic:strict": _NO_STRICT,
        "openai-chat:strict": _NO_STRICT,
        "openai-responses:strict": _NO_STRICT,
        "anthropic:parallel-tool-calls": "a tool choice has no flag for parallel calls",
        "gemini:media/gif": "Gemini reads no GIF, so the library sends a note in its place",
        "bedrock-converse:caching/after-re*": "a cache point is a block that the caller places",
        **{
            f"{dialect}:{case}": "in its history, one message holds all the results of a turn"
            for dialect in ("bedrock-converse", "gemini")
            for case in _RESULTS_APART
        },
    }

    def __init__(self) -> None:
        self.version = version("strands-agents")
        self.dialects = [name for name, (module, _) in MODELS.items() if importable(module)]

    async def send(self, call: Call) -> Reply:
        module, build = MODELS[call.dialect]
        system = system_content(call)
        events = stream_messages(
            build(import_module(module), call),
            # An agent passes its system prompt in both forms, joined this way.
            "\n".join(block["text"] for block in system if "text" in block) or None,
            to_messages(call),
            _tool_specs(call),
            tool_choice=_tool_choice(call.options),
            **_system_blocks(system),
        )
        with invalid_requests_as_crashes():
            finish, message, usage, _ = [event async for event in events][-1]["stop"]
        return to_reply(message, finish, usage)


def _system_blocks(system: list[dict[str, Any]]) -> dict[str, Any]:
    if "system_prompt_content" in signature(stream_messages).parameters:
        return {"system_prompt_content": system or None}
    if any("cachePoint" in block for block in system):
        raise Unsupported("in this release the system prompt is one string")
    return {}


def _tool_choice(options: Options) -> dict[str, Any] | None:
    if options.force_tool:
        return {"tool": {"name": options.force_tool}}
    if options.tool_choice == "none":
        raise Unsupported("a tool choice is one of auto, any and tool")
    return {None: None, "auto": {"auto": {}}, "required": {"any": {}}}[options.tool_choice]


def _tool_specs(call: Call) -> Any:
    """An agent's tools pass through its registry, which rewrites their schemas."""
    registry = ToolRegistry()
    for tool in call.tools:
        schema = {"json": deepcopy(tool.schema)}
        spec = {"name": tool.name, "description": tool.description, "inputSchema": schema}
        registry.register_tool(PythonAgentTool(tool.name, spec, None))
    return registry.get_all_tool_specs()
