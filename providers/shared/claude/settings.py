"""Turns options into Claude's own fields, or refuses what the model would reject."""

from blockproof.providers.shared.claude import MIN_BUDGET, MIN_THINKING_TOP_P
from blockproof.providers.shared.efforts import budget_for, effort_for
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model

ANSWER_TOKENS = 4096


def require(condition: object, option: str, problem: str) -> None:
    if not condition:
        raise Unsupported(f"the option {option} cannot be carried: {problem}")


def check_options(options: Options, model: Model, tools: list[str]) -> None:
    """What holds for any model on either API."""
    sampling = {"temperature": options.temperature, "top_p": options.top_p}
    for name, value in sampling.items():
        require(value is None or 0 <= value <= 1, name, "it must be from 0 to 1")
        require(model.sampling != "neither" or value in (None, 1), name, "this model has none")
    both = None not in sampling.values()
    require(model.sampling != "either" or not both, "top_p", "this model takes it or temperature")
    limit = options.max_tokens or 0
    require(0 <= limit <= (model.max_output or limit), "max_tokens", "it is outside the range")
    require(all(options.stop), "stop", "a sequence is empty")
    require(not options.store, "store", "replies are not kept")
    require(model.thinking or not options.thinking, "thinking", "this model does not think")
    require(model.thinking or not options.reasons, "effort", "this model does not think")
    require(model.output_schema or not options.output_schema, "output_schema", "the model has none")
    require(options.force_tool in (None, *tools), "force_tool", "no tool has that name")
    require(tools or options.tool_choice != "required", "tool_choice", "there is no tool to call")
    name = "force_tool" if options.force_tool else "tool_choice"
    require(
        model.forced_tools or not options.forces_call, name, "this model cannot be made to call"
    )


def claude_fields(options: Options, model: Model, unthinking_loop: bool) -> Wire:
    """`thinking` and the effort. A budget and an effort each stand in for the other."""
    require(all(map(str.strip, options.stop)), "stop", "a sequence is only whitespace")
    if not options.reasons:
        return _without_thinking(model) if options.effort == "none" else {}
    require(options.temperature in (None, 1), "temperature", "it must be 1 while thinking is on")
    top_p = options.top_p
    require(top_p is None or top_p >= MIN_THINKING_TOP_P, "top_p", "too low for thinking")
    effort = options.effort if options.effort != "none" else None
    if model.efforts == ():
        effort = None
    require(effort in (None, *(model.efforts or [effort])), "effort", "this model lacks that level")
    config = _thinking(options, model)
    if config["type"] == "adaptive":
        effort = effort or effort_for(options.thinking or 0)
    # With a budget, Claude does not start to think halfway through a tool loop.
    fields = {} if unthinking_loop and config["type"] == "enabled" else {"thinking": config}
    return fields | ({"output_config": {"effort": effort}} if effort else {})


def tool_choice(options: Options) -> Wire:
    choice: Wire = {"type": "any" if options.tool_choice == "required" else options.tool_choice}
    if options.force_tool:
        choice = {"type": "tool", "name": options.force_tool}
    if options.parallel_tool_calls is not None and choice["type"] != "none":
        choice["type"] = choice["type"] or "auto"
        choice["disable_parallel_tool_use"] = not options.parallel_tool_calls
    return choice if choice["type"] else {}


def _without_thinking(model: Model) -> Wire:
    if model.has("between-tools"):
        return {"thinking": {"type": "between_tools"}}
    require(not model.always_thinks, "effort", "this model always thinks")
    return {"thinking": {"type": "disabled"}} if model.thinking else {}


def _thinking(options: Options, model: Model) -> Wire:
    limit = options.max_tokens or model.max_output or float("inf")
    room = int(min(budget_for(options.effort) or 0, limit // 2 if options.max_tokens else limit))
    budget = options.thinking or max(room, MIN_BUDGET)
    fits = MIN_BUDGET <= budget < limit
    by_budget = "budget" in model.thinking and options.thinking and fits and not options.forces_call
    if "adaptive" in model.thinking and not by_budget:
        return {"type": "adaptive"}
    require(fits, "thinking", f"a budget is at least {MIN_BUDGET} and below max_tokens")
    require(not options.forces_call, "thinking", "a tool cannot be forced while it is on")
    return {"type": "enabled", "budget_tokens": budget}
