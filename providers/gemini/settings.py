"""Turns options and tools into request fields, or refuses what the model would reject."""

from collections.abc import Sequence

from blockproof.providers.gemini import wire
from blockproof.providers.shared.schemas import object_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model

_MODES = {"auto": "AUTO", "required": "ANY", "none": "NONE"}


def settings(options: Options, model: Model) -> Wire:
    fields: Wire = {
        "maxOutputTokens": options.max_tokens,
        "temperature": options.temperature,
        "topP": options.top_p,
    }
    fields = {key: value for key, value in fields.items() if value is not None}
    for key, value in fields.items():
        low, high = wire.RANGES[key]
        if not low <= value <= high:
            raise Unsupported(f"the option for {key} must be from {low} to {high}, not {value}")
    if len(options.stop) > wire.MAX_STOP_SEQUENCES:
        raise Unsupported(f"the option stop takes at most {wire.MAX_STOP_SEQUENCES} sequences")
    if options.stop:
        fields["stopSequences"] = list(options.stop)
    if options.thinking:
        if not (model.thinking and takes_budget(model, options.thinking)):
            raise Unsupported(f"this model does not take the option thinking={options.thinking}")
        fields["thinkingConfig"] = {"includeThoughts": True, "thinkingBudget": options.thinking}
    if options.output_schema:
        fields["responseMimeType"] = "application/json"
        fields["responseJsonSchema"] = options.output_schema
    return fields


def takes_budget(model: Model, budget: int) -> bool:
    """0 switches thinking off, and -1 leaves the amount to the model."""
    low, high = model.budget or (1, 2**31 - 1)
    if model.has("levels-only"):
        return False
    return not model.always_thinks if budget == 0 else budget == -1 or low <= budget <= high


def tool_definition(tool: ToolDefinitionBlock) -> Wire:
    """The schema goes in the field that takes JSON Schema, so no keyword has to be dropped."""
    declaration: Wire = {"name": tool.name, "description": tool.description}
    if tool.schema:
        schema = declaration["parametersJsonSchema"] = object_schema(tool.schema)
        if schema["type"] != "object":
            raise Unsupported(f"the ToolDefinitionBlock {tool.name!r} must take an object")
    return declaration


def tool_config(options: Options, tools: Sequence[ToolDefinitionBlock]) -> Wire | None:
    if options.force_tool and all(tool.name != options.force_tool for tool in tools):
        raise Unsupported(f"the option force_tool names no tool: {options.force_tool!r}")
    if not tools:
        return None
    if options.parallel_tool_calls is False:
        raise Unsupported("the option parallel_tool_calls cannot be switched off")
    config: Wire = {"mode": _MODES.get(options.tool_choice or "")}
    if options.force_tool:
        config = {"mode": "ANY", "allowedFunctionNames": [options.force_tool]}
    elif config["mode"] in (None, "AUTO") and any(tool.strict for tool in tools):
        config = {"mode": "VALIDATED"}
    return {"functionCallingConfig": config} if config["mode"] else None
