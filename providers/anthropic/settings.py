"""Turns options and tools into request fields, or refuses what the model would reject."""

from collections.abc import Sequence

from blockproof.providers.anthropic.wire import SERVER_TOOLS
from blockproof.providers.shared.claude import CHOICES
from blockproof.providers.shared.claude import settings as claude
from blockproof.providers.shared.claude.fields import read_budget
from blockproof.providers.shared.claude.schemas import check_limits, strict_schema, tool_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.models import Model
from blockproof.reference.settings import Setting, write_settings

_PLAIN = (
    Setting("max_tokens", "max_tokens"),
    Setting("stream", "stream"),
    Setting("temperature", "temperature", (0, 1)),
    Setting("top_p", "top_p", (0, 1)),
    Setting("stop", "stop_sequences", write=list, read=tuple),
)
SETTINGS = (
    *_PLAIN,
    # What is written for these depends on the model and on the other options.
    Setting("thinking", "thinking", read=read_budget),
    Setting("effort", "output_config.effort"),
    Setting("tool_choice", "tool_choice", read=lambda choice: CHOICES.get(choice["type"])),
    Setting(
        "force_tool", "tool_choice", read=lambda c: c.get("name") if c["type"] == "tool" else None
    ),
    Setting("parallel_tool_calls", "tool_choice.disable_parallel_tool_use", read=lambda no: not no),
    Setting("output_schema", "output_config.format.schema"),
    Setting("output_schema", "output_format.schema"),
    Setting("cache", "cache_control", read=bool),
)


def settings(
    options: Options, model: Model, tools: Sequence[ToolDefinitionBlock], unthinking_loop: bool
) -> Wire:
    claude.check_options(options, model, [*(tool.name for tool in tools), *options.server_tools])
    body = claude.claude_fields(options, model, unthinking_loop)
    wanted = claude.ANSWER_TOKENS + (read_budget(body.get("thinking")) or 0)
    wanted = max(wanted, claude.ANSWER_TOKENS + (options.thinking or 0))
    body = {"max_tokens": min(wanted, model.max_output or wanted)} | body
    body |= write_settings(_PLAIN, options)
    check_limits(tools, options.output_schema, model)
    if options.output_schema is not None:
        schema = strict_schema(options.output_schema, "the option output_schema")
        body.setdefault("output_config", {})["format"] = {"type": "json_schema", "schema": schema}
    served = [dict(SERVER_TOOLS[name]) for name in options.server_tools]
    if offered := [*map(_tool, tools), *served]:
        choice = claude.tool_choice(options)
        body |= {"tools": offered} | ({"tool_choice": choice} if choice else {})
    return body


def _tool(tool: ToolDefinitionBlock) -> Wire:
    schema = tool_schema(tool.schema, tool.strict, f"the ToolDefinitionBlock {tool.name!r}")
    flags = {"strict": tool.strict, "eager_input_streaming": tool.eager_input_streaming}
    wire = {"name": tool.name, "description": tool.description, "input_schema": schema}
    return wire | {flag: True for flag, wanted in flags.items() if wanted}
