"""Rules on tool definitions, tool choice and schemas."""

import re
from collections.abc import Iterator
from typing import Any

from blockproof.providers.anthropic import schemas, wire
from blockproof.providers.anthropic.models import family_of
from blockproof.providers.anthropic.reader import output_format, setting
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.providers.shared.turns import repeats
from blockproof.reference.blocks import (
    NativeBlock,
)
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_CHOICES = ("auto", "any", "tool", "none")
_FIXED_NAMES = re.compile(
    r"(advisor|bash|code_execution|computer|memory|web_fetch|web_search"
    r"|tool_search_tool_bm25|tool_search_tool_regex)_\d{8}"
)


@rule(
    must,
    evidence="https://github.com/home-assistant/core/issues/147760",
    provider_says="String should match pattern '^[a-zA-Z0-9_-]{1,128}$'",
)
def tool_name_pattern(request: Request) -> Iterator[Violation]:
    """Name a tool with at most 128 letters, digits, underscores and hyphens."""
    for tool in request.tools:
        if not wire.TOOL_NAME.fullmatch(tool.block.name):
            yield Violation(f"{tool.path}.name")


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/10687",
    provider_says="tools: Tool names must be unique.",
)
def tool_name_unique(request: Request) -> Iterator[Violation]:
    """Define each tool once."""
    names = [(f"{path}.name", tool["name"]) for path, tool in _all_tools(request) if "name" in tool]
    return repeats(names, "the tool name")


@rule(must, evidence=wire.SDK_TYPES)
def server_tool_name(request: Request) -> Iterator[Violation]:
    """Give one of the provider's own tools the name that its type fixes."""
    for path, tool in _all_tools(request):
        fixed = _FIXED_NAMES.fullmatch(tool.get("type") or "")
        if fixed and tool.get("name") != fixed[1]:
            yield Violation(f"{path}.name", f"Input should be {fixed[1]!r}")


@rule(must, evidence=wire.SDK_TYPES, provider_says="input_schema.type: Input should be 'object'")
def schema_root_object(request: Request) -> Iterator[Violation]:
    """Give a tool's schema the type `object`, even when it takes no arguments."""
    for tool in request.tools:
        yield from schemas.root_not_object(tool.block.schema, f"{tool.path}.input_schema")


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/35516",
    provider_says="input_schema does not support oneOf, allOf, or anyOf at the top level",
)
def schema_root_no_combinator(request: Request) -> Iterator[Violation]:
    """Flatten the root of the schema, or move the combinator into a property."""
    for tool in request.tools:
        yield from schemas.root_combinators(tool.block.schema, f"{tool.path}.input_schema")


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/79418",
    provider_says="Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
)
def schema_property_keys(request: Request) -> Iterator[Violation]:
    """Name an argument with at most 64 letters, digits, underscores, dots and hyphens."""
    for tool in request.tools:
        yield from schemas.bad_property_keys(tool.block.schema, f"{tool.path}.input_schema")


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/86664",
    provider_says="JSON schema is invalid. It must match JSON Schema draft 2020-12",
)
def schema_valid(request: Request) -> Iterator[Violation]:
    """Write the schema in JSON Schema draft 2020-12, with its lower-case type names."""
    for tool in request.tools:
        yield from malformed(tool.block.schema, f"{tool.path}.input_schema")


@rule(
    must,
    evidence="https://github.com/ax-llm/ax/issues/458",
    provider_says="For 'object' type, 'additionalProperties' must be explicitly set to false",
)
def strict_objects_closed(request: Request) -> Iterator[Violation]:
    """Set `additionalProperties` to false on every object of an output or strict tool schema."""
    for path, schema in _strict_schemas(request):
        yield from schemas.open_objects(schema, path)


@rule(
    must,
    evidence="https://github.com/agentjido/req_llm/issues/302",
    provider_says="For 'integer' type, property 'minimum' is not supported",
)
def strict_constraints_supported(request: Request) -> Iterator[Violation]:
    """Move numeric and length bounds of an output or strict tool schema into descriptions."""
    for path, schema in _strict_schemas(request):
        yield from schemas.unsupported_constraints(schema, path)


@rule(should, evidence="the model profiles of pydantic-ai")
def strict_supported(request: Request) -> Iterator[Violation]:
    """Use output schemas and strict tools only with Claude Opus 4.1, Claude 4.5 and later."""
    for path, _ in () if family_of(request.model).structured_output else _strict_schemas(request):
        yield Violation(path, "this model does not hold its output to a schema")


@rule(must, evidence=wire.SDK_TYPES)
def output_format_complete(request: Request) -> Iterator[Violation]:
    """Send an output format as `{"type": "json_schema", "schema": ...}`."""
    path, found = output_format(request.body)
    if found and "schema" not in found:
        known = found["type"] in ("json_schema", "json_object", "text")
        yield Violation(f"{path}.schema", "Field required", level=None if known else should)


@rule(must, evidence=wire.SDK_TYPES)
def tool_choice_valid(request: Request) -> Iterator[Violation]:
    """Choose `auto`, `any`, `tool` or `none`. OpenAI's `required` is `any` here."""
    kind = setting(request.body, "tool_choice", "type")
    if kind is not None and kind not in _CHOICES:
        yield Violation(
            "tool_choice.type", level=None if kind in ("required", "function") else should
        )


@rule(must, evidence=wire.SDK_TYPES)
def forced_tool_declared(request: Request) -> Iterator[Violation]:
    """Force only a tool that the request defines, and name it."""
    kind, name = setting(request.body, "tool_choice", "type"), request.options.force_tool
    if kind == "tool" and name is None:
        yield Violation("tool_choice.name", "Field required")
    elif kind in ("tool", "any") and not _has_unlisted_tools(request):
        names = [tool["name"] for _, tool in _all_tools(request)]
        if not names:
            yield Violation("tool_choice", "a tool is forced, but there are no tools")
        elif name is not None and name not in names:
            yield Violation("tool_choice.name", f"there is no tool named {name!r}")


@rule(must, evidence="https://github.com/QuantumNous/new-api/issues/2763")
def choice_none_alone(request: Request) -> Iterator[Violation]:
    """Leave out `disable_parallel_tool_use` when the tool choice is `none`."""
    if request.options.tool_choice == "none" and request.options.parallel_tool_calls is not None:
        yield Violation("tool_choice.disable_parallel_tool_use")


def _all_tools(request: Request) -> list[tuple[str, dict[str, Any]]]:
    return [(f"tools[{i}]", tool) for i, tool in enumerate(request.body.get("tools") or ())]


def _has_unlisted_tools(request: Request) -> bool:
    """Tools also come from toolsets, MCP servers, a held thread and blocks that add them."""
    return bool(
        request.continues
        or request.body.get("mcp_servers")
        or any("name" not in tool for _, tool in _all_tools(request))
        or any(part.raw["type"] == "tool_addition" for part in request.parts(NativeBlock))
    )


def _strict_schemas(request: Request) -> Iterator[tuple[str, dict[str, Any]]]:
    for tool in request.tools:
        if tool.block.strict:
            yield f"{tool.path}.input_schema", tool.block.schema
    if request.options.output_schema is not None:
        yield f"{output_format(request.body)[0]}.schema", request.options.output_schema
