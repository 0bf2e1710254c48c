"""The fields of a request that options and tools decide. A clash is refused before sending."""

from collections.abc import Sequence

from blockproof.providers.bedrock_converse.models import Family
from blockproof.providers.bedrock_converse.wire import SERVER_CALL
from blockproof.providers.shared.claude import MIN_BUDGET, MIN_THINKING_TOP_P
from blockproof.providers.shared.claude.schemas import strict_schema, tool_schema
from blockproof.providers.shared.efforts import effort_for
from blockproof.providers.shared.schemas import object_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported
from blockproof.reference.reply_writer import dump_json


def settings(
    options: Options, model: Family, tools: Sequence[ToolDefinitionBlock], turns: list[Wire]
) -> Wire:
    _check_ranges(options, model)
    if options.store:
        raise Unsupported("the option store cannot be carried: replies are not kept")
    extra = _thinking(options, model, turns) if options.thinking else {}
    inference = {
        "maxTokens": options.max_tokens,
        "temperature": options.temperature,
        "topP": options.top_p,
        "stopSequences": list(options.stop) or None,
    }
    body = {
        "inferenceConfig": {key: value for key, value in inference.items() if value is not None},
        "toolConfig": _tool_config(options, model, tools, turns, extra),
        "outputConfig": options.output_schema and _output_config(options.output_schema, model),
        "additionalModelRequestFields": extra,
    }
    return {key: value for key, value in body.items() if value}


def _check_ranges(options: Options, model: Family) -> None:
    given = {"temperature": options.temperature, "top_p": options.top_p}
    chosen = {name: value for name, value in given.items() if value is not None}
    for name, value in chosen.items():
        if not 0 <= value <= 1 or (model.sampling == "neither" and value != 1):
            raise Unsupported(f"the option {name} cannot be {value} for this model")
    if len(chosen) == 2 and model.sampling != "both":
        raise Unsupported("this model takes the option temperature or top_p, but not both")
    if (limit := options.max_tokens) is not None and not 1 <= limit <= (model.max_output or limit):
        raise Unsupported("the option max_tokens is outside this model's range")
    if any(not text or (text.isspace() and model.claude) for text in options.stop):
        raise Unsupported("the option stop holds a blank sequence")


def _thinking(options: Options, model: Family, turns: list[Wire]) -> Wire:
    effort = effort_for(options.thinking or 0)
    match model.thinking:
        case "never":
            raise Unsupported("this model does not take the option thinking")
        case "always":
            return {}
        case "nova":
            return {"reasoningConfig": {"type": "enabled", "maxReasoningEffort": effort}}
        case "reasoning_effort" | "reasoning_config":
            return {model.thinking: effort}
    if options.temperature not in (None, 1):
        raise Unsupported("the option temperature cannot be set while thinking is on")
    if options.top_p is not None and options.top_p < MIN_THINKING_TOP_P:
        raise Unsupported(f"the option top_p must be {MIN_THINKING_TOP_P} or more while thinking")
    return (
        {"thinking": {"type": "adaptive"}}
        if model.thinking == "adaptive"
        else _budget(options, turns)
    )


def _budget(options: Options, turns: list[Wire]) -> Wire:
    budget = options.thinking or 0
    if budget < MIN_BUDGET or budget >= (options.max_tokens or budget + 1):
        raise Unsupported(f"the option thinking must be from {MIN_BUDGET} to below max_tokens")
    if options.force_tool or options.tool_choice == "required":
        raise Unsupported("a tool cannot be forced while thinking is on")
    if turns[-1]["role"] == "assistant":
        raise Unsupported("a final assistant message cannot be continued while thinking is on")
    if not _loop_has_thinking(turns):
        return {}  # Claude cannot start thinking inside a tool loop that began without it
    return {"thinking": {"type": "enabled", "budget_tokens": budget}}


def _loop_has_thinking(turns: list[Wire]) -> bool:
    """Whether the open tool loop starts with reasoning. True if there is no such loop."""
    start = None
    for turn in reversed(turns):
        if turn["role"] == "assistant":
            start = turn
        elif not all("toolResult" in block for block in turn["content"]):
            break
    return start is None or "reasoningContent" in start["content"][0]


def _tool_config(
    options: Options,
    model: Family,
    tools: Sequence[ToolDefinitionBlock],
    turns: list[Wire],
    extra: Wire,
) -> Wire:
    """Adds to `extra` a choice that only Claude's own field can express."""
    if options.force_tool and all(tool.name != options.force_tool for tool in tools):
        raise Unsupported(f"the option force_tool names {options.force_tool!r}, which is no tool")
    if not tools:
        if options.tool_choice == "required":
            raise Unsupported("the option tool_choice requires a tool, and there is none")
        past = _past_tools(turns)
        return {"tools": past} if past else {}
    config: Wire = {"tools": [_tool(tool, model) for tool in tools]}
    kind = "tool" if options.force_tool else options.tool_choice
    name = {"name": options.force_tool} if options.force_tool else {}
    choice = "any" if kind == "required" else kind
    if choice != "none" and options.parallel_tool_calls is not False:
        return config | ({"toolChoice": {choice: name}} if choice else {})
    if model.claude:
        serial = {} if choice == "none" else {"disable_parallel_tool_use": True}
        extra["tool_choice"] = {"type": choice or "auto", **name, **serial}
        return config
    if choice == "none" and not _past_tools(turns):
        return {}
    option = "tool_choice none" if choice == "none" else "parallel_tool_calls"
    raise Unsupported(f"this model cannot be sent the option {option} here")


def _past_tools(turns: list[Wire]) -> list[Wire]:
    """Bare definitions of the tools called so far: Bedrock takes no calls without any."""
    calls = (block["toolUse"] for turn in turns for block in turn["content"] if "toolUse" in block)
    kinds = {call["name"]: call.get("type") for call in calls}
    return [
        {"systemTool": {"name": name}}
        if kind == SERVER_CALL
        else _tool(ToolDefinitionBlock(name), Family())
        for name, kind in kinds.items()
    ]


def _tool(tool: ToolDefinitionBlock, model: Family) -> Wire:
    owner = f"the ToolDefinitionBlock {tool.name!r}"
    schema = object_schema(tool.schema)
    if model.claude:
        schema = tool_schema(tool.schema, tool.strict, owner)
    elif schema["type"] != "object":
        raise Unsupported(f"{owner} needs an object at the root of its schema")
    spec = {
        "name": tool.name,
        "description": tool.description,
        "inputSchema": {"json": schema},
        "strict": tool.strict,
    }
    return {"toolSpec": {key: value for key, value in spec.items() if value}}


def _output_config(schema: Wire, model: Family) -> Wire:
    if model.claude:
        schema = strict_schema(schema, "the option output_schema")
    definition = {"name": "output", "schema": dump_json(schema).decode()}
    return {"textFormat": {"type": "json_schema", "structure": {"jsonSchema": definition}}}
