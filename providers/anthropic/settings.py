"""Turns options and tools into request fields, or refuses what the model would reject."""

from collections.abc import Sequence

from blockproof.providers.anthropic.models import Family
from blockproof.providers.shared.claude import MIN_BUDGET, MIN_THINKING_TOP_P
from blockproof.providers.shared.claude.schemas import strict_schema, tool_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported

ANSWER_TOKENS = 4096


def settings(options: Options, model: Family) -> Wire:
    _check_sampling(options, model)
    _require(all(text.strip() for text in options.stop), "stop", "a sequence is only whitespace")
    _require(not options.store, "store", "replies are not kept")
    limit = _max_tokens(options, model)
    fields = {
        "max_tokens": limit,
        "stream": options.stream or None,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "stop_sequences": list(options.stop) or None,
        "thinking": _thinking(options, model, limit),
        "output_config": _output_config(options, model),
    }
    return {key: value for key, value in fields.items() if value is not None}


def tool_fields(tools: Sequence[ToolDefinitionBlock], options: Options, model: Family) -> Wire:
    names = [tool.name for tool in tools]
    _require(options.force_tool in (None, *names), "force_tool", "no tool has that name")
    if not tools:
        _require(options.tool_choice != "required", "tool_choice", "there is no tool to call")
        return {}
    return {"tools": [_tool(tool, model) for tool in tools], **_tool_choice(options)}


def _require(condition: object, option: str, problem: str) -> None:
    if not condition:
        raise Unsupported(f"the option {option} cannot be carried: {problem}")


def _check_sampling(options: Options, model: Family) -> None:
    temperature, top_p = options.temperature, options.top_p
    for option, value in (("temperature", temperature), ("top_p", top_p)):
        if value is not None:
            _require(0 <= value <= 1, option, "it must be from 0 to 1")
            _require(model.sampling or value == 1, option, "this model takes no sampling options")
    if temperature is not None and top_p is not None:
        _require(model.temperature_with_top_p, "top_p", "this model takes it or temperature")
    if options.thinking:
        _require(temperature in (None, 1), "temperature", "it must be 1 while thinking is on")
        _require(top_p is None or top_p >= MIN_THINKING_TOP_P, "top_p", "too low for thinking")


def _max_tokens(options: Options, model: Family) -> int:
    if options.max_tokens is None:
        wanted = ANSWER_TOKENS + (options.thinking or 0)
        return min(wanted, model.max_output or wanted)
    within = 0 <= options.max_tokens <= (model.max_output or options.max_tokens)
    _require(within, "max_tokens", "it is outside this model's range")
    return options.max_tokens


def _thinking(options: Options, model: Family, limit: int) -> Wire | None:
    if not options.thinking:
        return None
    forced = options.force_tool or options.tool_choice == "required"
    fits = MIN_BUDGET <= options.thinking < limit
    if model.budget_thinking and fits and not forced:
        return {"type": "enabled", "budget_tokens": options.thinking}
    if not model.adaptive_thinking:
        _require(model.budget_thinking, "thinking", "this model does not think")
        _require(fits, "thinking", f"a budget is at least {MIN_BUDGET} and below max_tokens")
        _require(not forced, "thinking", "a tool cannot be forced while it is on")
    return {"type": "adaptive"}


def _output_config(options: Options, model: Family) -> Wire | None:
    if options.output_schema is None:
        return None
    _require(model.structured_output, "output_schema", "this model has no structured output")
    schema = strict_schema(options.output_schema, "the option output_schema")
    return {"format": {"type": "json_schema", "schema": schema}}


def _tool(tool: ToolDefinitionBlock, model: Family) -> Wire:
    owner = f"the ToolDefinitionBlock {tool.name!r}"
    if tool.strict and not model.structured_output:
        raise Unsupported(f"{owner} is strict, and this model has no strict tools")
    schema = tool_schema(tool.schema, tool.strict, owner)
    flags = {"strict": tool.strict, "eager_input_streaming": tool.eager_input_streaming}
    wire = {"name": tool.name, "description": tool.description, "input_schema": schema}
    return wire | {flag: True for flag, wanted in flags.items() if wanted}


def _tool_choice(options: Options) -> Wire:
    choice: Wire = {"type": "any" if options.tool_choice == "required" else options.tool_choice}
    if options.force_tool:
        choice = {"type": "tool", "name": options.force_tool}
    if options.parallel_tool_calls is not None and choice["type"] != "none":
        choice["type"] = choice["type"] or "auto"
        choice["disable_parallel_tool_use"] = not options.parallel_tool_calls
    return {"tool_choice": choice} if choice["type"] else {}
