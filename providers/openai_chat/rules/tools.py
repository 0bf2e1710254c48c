"""Rules on tool definitions and the choice among them."""

import re
from collections.abc import Iterator

from blockproof.providers.openai_chat.wire import CALL_TYPES, MAX_TOOLS, NAME_PATTERN, SDK
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = ("tools", "functions", "tool_choice", "parallel_tool_calls")
_NAME = re.compile(NAME_PATTERN)
_MAX_DESCRIPTION = 1024


@rule(must, evidence=SDK)
def tool_wrapped(request: Request) -> Iterator[Violation]:
    """Write a tool as {"type": "function", "function": {...}}."""
    for i, tool in enumerate(request.body.get("tools") or ()):
        kind = tool.get("type")
        if not kind:
            yield Violation(f"tools[{i}].type", "Field required")
        elif not tool.get(kind):
            level = None if kind in CALL_TYPES else should
            yield Violation(f"tools[{i}]", f"the tool has no {kind!r:.60} object", level=level)


@rule(must, evidence=SDK)
def tool_name_pattern(request: Request) -> Iterator[Violation]:
    """Name a function with 1 to 64 letters, digits, underscores and hyphens."""
    for tool in request.tools:
        if not _NAME.fullmatch(tool.block.name):
            yield Violation(f"{tool.path}.name", f"the name does not match {NAME_PATTERN}")


@rule(
    should,
    evidence="https://github.com/microsoft/genaiscript/issues/1381",
    provider_says="string too long. Expected a string with maximum length 1024",
)
def description_length(request: Request) -> Iterator[Violation]:
    """Keep a description within 1024 characters if older deployments must take it."""
    for tool in request.tools:
        if len(tool.block.description) > _MAX_DESCRIPTION:
            yield Violation(f"{tool.path}.description")


@rule(
    must,
    evidence="https://github.com/zed-industries/zed/issues/32946",
    provider_says="Invalid 'tools': array too long. Expected an array with maximum length 128",
)
def tool_count(request: Request) -> Iterator[Violation]:
    """Send at most 128 tools."""
    if len(request.tools) > MAX_TOOLS:
        yield Violation("tools")


@rule(
    should,
    evidence="https://github.com/continuedev/continue/issues/3403",
    provider_says="Invalid 'tools': empty array",
)
def tools_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out tools when there are none."""
    if request.body.get("tools") == []:
        yield Violation("tools", "the list of tools is empty")


def _needs_tools(request: Request, field: str) -> Iterator[Violation]:
    if request.body.get(field) is not None and not request.body.get("tools"):
        # The reports are of requests with no tools key.
        yield Violation(field, level=should if request.body.get("tools") == [] else None)


@rule(
    must,
    evidence="https://github.com/openai/swarm/issues/30",
    provider_says="'parallel_tool_calls' is only allowed when 'tools' are specified",
)
def parallel_needs_tools(request: Request) -> Iterator[Violation]:
    """Leave out parallel_tool_calls when there are no tools."""
    return _needs_tools(request, "parallel_tool_calls")


@rule(
    must,
    evidence="https://github.com/writer/writer-framework/pull/1013",
    provider_says="'tool_choice' is only allowed when 'tools' are specified",
)
def choice_needs_tools(request: Request) -> Iterator[Violation]:
    """Leave out tool_choice when there are no tools."""
    return _needs_tools(request, "tool_choice")


@rule(must, evidence=SDK)
def tool_choice_valid(request: Request) -> Iterator[Violation]:
    """Use auto, none, required or {"type": "function", "function": {"name": ...}}."""
    choice = request.body.get("tool_choice")
    if type(choice) is str and choice not in ("auto", "none", "required"):
        yield Violation("tool_choice", f"{choice!r:.60} is not a choice")
    elif type(choice) is dict and not choice.get(choice.get("type")):
        yield Violation("tool_choice", "the object needs a type, and a field of that name")
