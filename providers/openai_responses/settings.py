"""Turns options and tools into request fields, or refuses what the model would reject."""

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.models import Family
from blockproof.providers.shared.efforts import effort_for
from blockproof.providers.shared.schemas import object_schema
from blockproof.providers.shared.strict_schemas import first_problem, sendable_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported


def settings(options: Options, model: Family) -> Wire:
    effort = effort_for(options.thinking) if options.thinking else None
    _check_options(options, model, effort)
    fields: Wire = {
        "stream": options.stream or None,
        "store": bool(options.store),
        "include": None if model.reasons is False else [wire.ENCRYPTED_REASONING],
        "max_output_tokens": options.max_tokens,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "reasoning": effort and {"effort": effort, "summary": "auto"},
    }
    if options.output_schema:
        fields["text"] = {"format": _output_format(options.output_schema)}
    return {key: value for key, value in fields.items() if value is not None}


def _check_options(options: Options, model: Family, effort: str | None) -> None:
    if options.stop:
        raise Unsupported("the option stop cannot be carried: the API has no stop sequences")
    if options.max_tokens is not None and options.max_tokens < wire.MIN_OUTPUT_TOKENS:
        raise Unsupported(f"the option max_tokens must be at least {wire.MIN_OUTPUT_TOKENS}")
    if effort and model.reasons is False:
        raise Unsupported("the option thinking needs a reasoning model")
    for name, value, most in (("temperature", options.temperature, 2), ("top_p", options.top_p, 1)):
        if value is not None and not 0 <= value <= most:
            raise Unsupported(f"the option {name} must be between 0 and {most}")
        if value not in (None, 1) and not model.takes_sampling(effort):
            raise Unsupported(f"the option {name} cannot be set while this model reasons")


def _output_format(schema: Wire) -> Wire:
    """Strict where the schema allows it as it stands: closing it would change the answer."""
    strict = not first_problem(object_schema(schema), strict=True)
    schema = sendable_schema(schema, strict, "the option output_schema")
    return {"type": "json_schema", "name": "output", "schema": schema, "strict": strict}


def tool_definition(tool: ToolDefinitionBlock) -> Wire:
    schema = sendable_schema(tool.schema, tool.strict, f"the ToolDefinitionBlock {tool.name!r}")
    named = {"type": "function", "name": tool.name, "description": tool.description}
    return {**named, "parameters": schema, "strict": tool.strict}


def check_choice(options: Options, tools: list[ToolDefinitionBlock]) -> None:
    if options.force_tool and all(tool.name != options.force_tool for tool in tools):
        raise Unsupported(f"the option force_tool names {options.force_tool!r}, which is no tool")
    if options.tool_choice == "required" and not tools:
        raise Unsupported("the option tool_choice requires a call, and there are no tools")


def tool_choice(options: Options) -> Wire:
    forced = options.force_tool and {"type": "function", "name": options.force_tool}
    fields = {
        "tool_choice": forced or options.tool_choice,
        "parallel_tool_calls": options.parallel_tool_calls,
    }
    return {key: value for key, value in fields.items() if value is not None}
