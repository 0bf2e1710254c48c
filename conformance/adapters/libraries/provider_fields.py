"""Options in a provider's own terms, for where a library leaves those to its caller."""

from copy import deepcopy
from typing import Any

from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries.routes import dialect_of
from blockproof.conformance.adapters.libraries.translating import Settings, given
from blockproof.reference.builtins import add_builtins
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model

_SERVER_TOOLS: dict[str, dict[str, Settings]] = {
    "gemini": {
        "web_search": {"google_search": {}},
        "web_fetch": {"url_context": {}},
        "code_execution": {"code_execution": {}},
    },
    "bedrock-converse": {
        "web_search": {"systemTool": {"name": "nova_grounding"}},
        "code_execution": {"systemTool": {"name": "nova_code_interpreter"}},
    },
}


def spec(call: Call) -> Model:
    return dialect_of(call).spec(call.model)


def server_tools(call: Call) -> list[Settings]:
    dialect = dialect_of(call)
    offers = {name: row.offer for name, row in (dialect.plain or dialect).builtins.items()}
    forms = _SERVER_TOOLS.get(call.dialect, offers)
    if lacking := set(call.options.server_tools) - forms.keys():
        raise Unsupported(f"{call.dialect} has no tool for {min(lacking)}")
    return [deepcopy(forms[name]) for name in call.options.server_tools]


def builtin_fields(call: Call, functions: list[Settings]) -> Settings:
    """The request's fields for the provider's own tools. The functions get their settings."""
    fields: Settings = {"tools": functions}
    add_builtins(fields, dialect_of(call).builtins, call.options)  # betas are the library's to add
    return fields


def budget(call: Call) -> int | None:
    """The thinking budget, where both the model and the dialect take one."""
    takes = "thinking-budget" in dialect_of(call).features_of(call.model)
    on_bedrock = call.dialect == "bedrock-converse" and spec(call).vendor != "anthropic"
    return call.options.thinking if takes and not on_bedrock else None


def effort(call: Call) -> str | None:
    """The effort that was asked for, or else the one that stands in for a budget."""
    if call.options.effort or not call.options.thinking or budget(call):
        return call.options.effort
    efforts = spec(call).efforts
    return "high" if efforts and "medium" not in efforts else "medium"


def claude_thinking(call: Call) -> Settings | None:
    if tokens := budget(call):
        return {"type": "enabled", "budget_tokens": tokens}
    if call.options.effort == "none":
        return {"type": "disabled"}
    adaptive = call.options.reasons and "adaptive" in spec(call).thinking
    return {"type": "adaptive"} if adaptive else None


def claude_effort(call: Call) -> str | None:
    """Claude is told not to think by `thinking`, and not by an effort."""
    return None if call.options.effort == "none" else call.options.effort


def claude_fields(call: Call) -> Settings:
    level = claude_effort(call)
    return given(thinking=claude_thinking(call), output_config=level and {"effort": level})


def bedrock_fields(call: Call) -> Settings | None:
    """Converse's `additionalModelRequestFields`, which are each model's own."""
    vendor, level = spec(call).vendor, effort(call)
    if vendor == "anthropic":
        return claude_fields(call) or None
    if level and vendor in ("openai", "xai"):
        return {"reasoning": {"effort": level}}
    if level is None or vendor != "amazon":
        return given(reasoning_effort=level) or None
    enabled = {"type": "enabled", "maxReasoningEffort": level}
    return {"reasoningConfig": {"type": "disabled"} if level == "none" else enabled}


def gemini_thinking(call: Call) -> dict[str, Any] | None:
    if call.options.effort == "none":
        return {"thinking_budget": 0}
    asked = given(thinking_budget=budget(call), thinking_level=effort(call))
    return asked | {"include_thoughts": True} if asked else None


def responses_reasoning(call: Call) -> Settings | None:
    summary = "auto" if call.options.reasons else None
    return given(effort=effort(call), summary=summary) or None


def ollama_think(call: Call) -> bool | str | None:
    level = call.options.effort
    return False if level == "none" else level or bool(call.options.thinking) or None
