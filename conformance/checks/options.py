"""Did the model and each option that the caller set reach the provider?"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.checks.schema_facts import facts
from blockproof.conformance.checks.tools import schema_changes
from blockproof.reference.blocks import TextBlock, ToolUseBlock
from blockproof.reference.conversation import Options
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding, Level, must, should

MODEL = Check("options.model", must, "Send the model name that the caller gave.")
RETIRED = Check("options.retired", must, "Make a current model the default.")
UNLISTED = Check(
    "options.unlisted", should, "Check that the vendor serves a model of this very name."
)
LOST = Check(
    "options.lost",
    must,
    "Send it under the provider's name, even when it is 0 or false; or list it in `unsupported`.",
)
LEAKED = Check("options.leaked", must, "Keep one call's options off the client and its defaults.")
IMPOSED = Check("options.imposed", must, "Leave the choice of tools to the model unless told.")

_COLLECTIONS = ("models/", "publishers/", "projects/")
_EXACT = ("temperature", "top_p")
_LEAKY = (
    *(*_EXACT, "max_tokens", "stop", "force_tool", "effort", "server_tools", "output_schema"),
    *("thinking", "tool_choice"),
)


def judge(seen: Observation, request: Request) -> Iterator[Finding]:
    asked, sent = seen.expected.options, request.options
    if "default_model" in (asked.extra or ()):
        yield from _default_model(seen, request)
    elif _bare(request.model) != _bare(seen.expected.model):
        yield MODEL.at("", "the model changed", seen.expected.model, request.model)
    if asked.stream and not sent.stream:
        # Some models of other vendors, on a host that serves many, cannot stream every request.
        usual = request.spec.vendor == seen.dialect.spec(seen.dialect.models["default"]).vendor
        in_json = asked.output_schema or "json_mode" in (asked.extra or ())
        usual &= not (in_json and "streamed-schema" in seen.dialect.service.lacks)
        yield LOST.at("stream", "the option stream did not arrive", level=must if usual else should)
    for name in _lost(seen, request):
        values = getattr(asked, name), getattr(sent, name)
        # Some clients take a forced call to mean one of the caller's own tools.
        level = should if name == "server_tools" and asked.forces_call else must
        finding = lost(name, *values, level)
        if name == "max_tokens" and _limit_unread(seen, request):
            finding = replace(finding, fix="Send `max_tokens`: this host ignores the newer name.")
        yield finding
    if "thinking-budget" in seen.features and sent.thinking and not sent.effort:
        yield from _budget(seen, request, sent.thinking)
    if asked.output_schema and sent.output_schema:
        # A model writes the properties in their order, so its reasons may have to come first.
        firm = ["order"] * seen.promised("whole-schemas")
        both = facts(asked.output_schema), facts(sent.output_schema)
        yield from schema_changes(*both, "", firm=firm)
    yield from _leaked(seen, request)
    left_open = not (asked.tool_choice or asked.force_tool or asked.output_schema)
    imposed = sent.force_tool or sent.tool_choice
    if seen.expected.tools and left_open and imposed not in (None, "auto"):
        yield IMPOSED.at("tool_choice", "the model is no longer free to choose", "auto", imposed)


def _budget(seen: Observation, request: Request, sent: int) -> Iterator[Finding]:
    """A client may speak in efforts, raise a budget that is too small, or fit one to the limit."""
    asked, (least, most) = seen.expected.options, request.spec.budget or (1024, float("inf"))
    limit = request.options.max_tokens or float("inf")
    if asked.thinking and sent != asked.thinking:
        fits = least <= asked.thinking <= most and asked.thinking < limit
        level = seen.level_of("exact-budget") if fits else should
        yield LOST.at("thinking", "the budget changed", asked.thinking, sent, level)
    elif (before := seen.previous) and before.request and sent * 2 < limit:
        raised = (before.expected.options.effort, asked.effort) == ("low", "high")
        if raised and sent == before.request.options.thinking:
            yield LOST.at("effort", f"the efforts low and high both became a budget of {sent}")


def _default_model(seen: Observation, request: Request) -> Iterator[Finding]:
    """By the day on which its row was checked, so that a verdict does not change overnight."""
    spec = request.spec
    if spec.retires and spec.checked and spec.retires <= spec.checked and not spec.guessed:
        # Another host may go on serving a model after its vendor has stopped.
        level = must if seen.dialect.host.name == spec.vendor else should
        message = f"the default model {request.model} was retired on {spec.retires}"
        yield RETIRED.at("model", message, level=level)
    # Ollama serves whatever its user has pulled.
    elif spec.guessed and seen.dialect.host.name == spec.vendor != "ollama":
        yield UNLISTED.at("model", f"the default model {request.model} is in no table")


def _limit_unread(seen: Observation, request: Request) -> bool:
    named = seen.dialect.name == "openai-chat" and "max_completion_tokens" in request.body
    return named and not request.options.max_tokens


def _bare(model: str) -> str:
    """Google names a model with or without its collection."""
    return model.rpartition("/")[2] if model.startswith(_COLLECTIONS) else model


def lost(name: str, asked: Any, sent: Any, level: Level = must) -> Finding:
    return LOST.at(name, f"the option {name} did not arrive", asked, sent, level)


def leaked(name: str) -> Finding:
    return LEAKED.at(name, f"the option {name} stayed from the call before")


def _leaked(seen: Observation, request: Request) -> Iterator[Finding]:
    if not seen.previous:
        return
    before, asked, sent = seen.previous.expected.options, seen.expected.options, request.options
    for name in _LEAKY:
        value = getattr(before, name)
        implied = asked.reasons if name == "thinking" else name == "tool_choice" and value == "auto"
        if value not in (None, ()) and getattr(asked, name) in (None, ()) and not implied:
            own = seen.plain and _has(seen.plain.options, name, value)
            yield from [leaked(name)] if _has(sent, name, value) and not own else ()


def _has(sent: Options, name: str, value: Any) -> bool:
    now = getattr(sent, name)
    return {*value} <= {*now} if type(value) is tuple else bool(now == value)


def _lost(seen: Observation, request: Request) -> Iterator[str]:
    """What the model permits must arrive. What it lacks may be left out."""
    asked, sent, spec = seen.expected.options, request.options, request.spec
    reasons = sent.reasons or (spec.thinks_by_default and sent.effort != "none")
    budget = asked.thinking or (asked.reasons and sent.thinking)
    spare = (sent.thinking or 0) if "thinking-budget" in seen.features else 0
    arrived = {name: getattr(sent, name) == getattr(asked, name) for name in _EXACT} | {
        "max_tokens": sent.max_tokens == asked.max_tokens
        # A limit may be raised to make room for a budget, or have that taken out of it.
        or bool(sent.max_tokens and budget and sent.max_tokens >= (asked.max_tokens or 0) - spare),
        "stop": set(sent.stop) >= set(asked.stop),
        # Only Responses keeps a reply unless it is told not to.
        "store": sent.store == asked.store or (sent.store is None and _stores(seen) == asked.store),
        "thinking": sent.reasons or _in_foreign_loop(seen) or (reasons and not _tunable(seen)),
        "effort": sent.effort == asked.effort or _as_budget(seen, request),
        "output_schema": bool(asked.output_schema and _mentions_schema(seen, request)),
        "server_tools": set(sent.server_tools) >= set(asked.server_tools)
        or asked.tool_choice == "none",
    }
    if seen.expected.tools and "tools" not in seen.declared.as_text:
        arrived |= _tool_options(asked, request)
    for name in asked.given():
        if not arrived.get(name, True) and seen.dialect.takes(name, seen.expected, request):
            yield name


def _stores(seen: Observation) -> bool:
    return "signatures" in seen.dialect.features


def _tunable(seen: Observation) -> bool:
    """Whether a request can say how much to reason, to a model that does so unasked."""
    spec = seen.dialect.spec(seen.expected.model)
    return bool(spec.efforts) or "thinking-budget" in seen.features


def _as_budget(seen: Observation, request: Request) -> bool:
    """An effort may be said as a budget where that means the same, and `none` by silence."""
    sent, spec = request.options, request.spec
    if seen.expected.options.effort == "none":
        return not sent.reasons and (not spec.thinks_by_default or sent.thinking == 0)
    budgets = "thinking-budget" in seen.dialect.features and not spec.has("adaptive")
    # With no number in the request the model chooses, and that is no way to ask for little.
    stated = str(sent.thinking).encode() in request.http.body
    enough = stated or seen.expected.options.effort not in ("minimal", "low")
    return sent.effort is None and bool(sent.thinking) and budgets and enough


def _in_foreign_loop(seen: Observation) -> bool:
    """A tool loop that began without this provider's reasoning may have to end without it."""
    turns = [message for message in seen.expected.messages if message.role == "assistant"]
    blocks = turns[-1].blocks if turns else ()
    own = any(getattr(block, "provider", "") == seen.dialect.name for block in blocks)
    return not own and any(type(block) is ToolUseBlock for block in blocks)


def _tool_options(asked: Options, request: Request) -> dict[str, bool]:
    sent, names = request.options, [tool.block.name for tool in request.tools]
    choice = "required" if sent.force_tool else (sent.tool_choice or "auto") if names else "none"
    only = names[0] if len(names) == 1 and choice == "required" else None
    serial = sent.parallel_tool_calls is False
    return {
        "tool_choice": choice == asked.tool_choice,
        "force_tool": asked.force_tool in (sent.force_tool, only),
        "parallel_tool_calls": serial == (asked.parallel_tool_calls is False) or choice == "none",
    }


def _mentions_schema(seen: Observation, request: Request) -> bool:
    """An output schema may travel in its own field, as a tool, or in the prompt.

    A host that takes fields of its own may take it anywhere.
    """
    if request.options.output_schema:
        return True
    texts = [part.block.text for part in request.parts(TextBlock)]
    texts += [tool.block.render_text() for tool in request.tools]
    said = " ".join(texts).encode() if seen.dialect.service.strict else request.http.body
    names = (seen.expected.options.output_schema or {}).get("properties", ())
    return all(name.encode() in said for name in names)
