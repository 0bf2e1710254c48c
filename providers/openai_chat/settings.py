"""Turns options and tools into request fields, or refuses what the model would reject."""

from collections.abc import Sequence

from blockproof.providers.openai_chat import wire
from blockproof.providers.openai_chat.models import Family, refused_parameters
from blockproof.providers.shared.efforts import effort_for
from blockproof.providers.shared.strict_schemas import first_problem, sendable_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported


def settings(options: Options, family: Family) -> Wire:
    # The hosts that want their reasoning back know only the older name of the limit.
    limit = "max_tokens" if family.echoes_reasoning else "max_completion_tokens"
    fields: Wire = {
        limit: options.max_tokens,
        "stream": options.stream or None,
        "stream_options": {"include_usage": True} if options.stream else None,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "stop": list(options.stop) or None,
        "reasoning_effort": effort_for(options.thinking) if options.thinking else None,
        "store": options.store,
    }
    if options.output_schema:
        schema = sendable_schema(options.output_schema, False, "the output_schema option")
        output = {"name": "output", "schema": schema, "strict": not first_problem(schema, True)}
        fields["response_format"] = {"type": "json_schema", "json_schema": output}
    return {key: value for key, value in fields.items() if value is not None}


def check_settings(body: Wire, family: Family) -> None:
    model = body["model"]
    if not (model and family.chats):
        raise Unsupported(f"the model {model!r} is not served by Chat Completions")
    for name in refused_parameters(model, body):
        raise Unsupported(f"{model} does not take the option {name} here")
    if "response_format" in body and "json_schema" in family.lacks:
        raise Unsupported(f"{model} does not take the option output_schema")
    if body.get("max_completion_tokens", 0) > (family.max_output or float("inf")):
        raise Unsupported(f"the option max_tokens is over {model}'s limit of {family.max_output}")
    for name, (low, high) in wire.RANGES.items():
        if not low <= body.get(name, low) <= high:
            raise Unsupported(f"the option {name} must be from {low} to {high}")
    for name, limit in (("stop", wire.MAX_STOPS), ("tools", wire.MAX_TOOLS)):
        if len(body.get(name, ())) > limit:
            raise Unsupported(f"{name} can hold at most {limit} entries")


def tool_definition(tool: ToolDefinitionBlock) -> Wire:
    schema = sendable_schema(tool.schema, tool.strict, f"the ToolDefinitionBlock {tool.name!r}")
    function = {"name": tool.name, "description": tool.description, "parameters": schema}
    return {"type": "function", "function": function | ({"strict": True} if tool.strict else {})}


def tool_choice(options: Options, tools: Sequence[ToolDefinitionBlock]) -> Wire:
    choice: Wire = {
        "tool_choice": options.tool_choice,
        "parallel_tool_calls": options.parallel_tool_calls,
    }
    if name := options.force_tool:
        if all(tool.name != name for tool in tools):
            raise Unsupported(f"the option force_tool names {name!r}, which is not defined")
        choice["tool_choice"] = {"type": "function", "function": {"name": name}}
    return {key: value for key, value in choice.items() if value is not None}
