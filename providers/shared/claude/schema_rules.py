"""Rules on the schemas of tools and of output that are sent to Claude."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared.claude import schemas
from blockproof.providers.shared.claude.fields import path_in
from blockproof.providers.shared.schemas import Finder
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.providers.shared.turns import repeats
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ToolDefinitionBlock, "tools", "output_schema")
Schemas = Iterator[tuple[str, dict[str, Any]]]


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/35516",
    provider_says="input_schema does not support oneOf, allOf, or anyOf at the top level",
)
def schema_root_no_combinator(request: Request) -> Iterator[Violation]:
    """Flatten the root of the schema, or move the combinator into a property."""
    return _found(schemas.root_combinators, _tool_schemas(request))


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/79418",
    provider_says="Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
)
def schema_property_keys(request: Request) -> Iterator[Violation]:
    """Name an argument with at most 64 letters, digits, underscores, dots and hyphens."""
    return _found(schemas.bad_property_keys, _tool_schemas(request))


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/63673",
    provider_says="JSON schema is invalid. It must match JSON Schema draft 2020-12",
)
def schema_valid(request: Request) -> Iterator[Violation]:
    """Write the schema in JSON Schema draft 2020-12, with its lower-case type names."""
    return _found(malformed, _tool_schemas(request))


@rule(
    should,  # it was refused in January 2026, and a report of that June has it served
    evidence="https://github.com/microsoft/vscode/issues/286415; "
    "https://github.com/langchain4j/langchain4j/issues/5498",
    provider_says="Invalid $ref in schema",
)
def schema_reference_defined(request: Request) -> Iterator[Violation]:
    """Send the definitions that a schema refers to, or put them in the references' place."""
    return _found(schemas.dangling_references, _tool_schemas(request))


@rule(
    must,
    evidence="https://github.com/ax-llm/ax/issues/458",
    provider_says="For 'object' type, 'additionalProperties' must be explicitly set to false",
)
def strict_objects_closed(request: Request) -> Iterator[Violation]:
    """Set `additionalProperties` to false on every object of an output or strict tool schema."""
    return _found(schemas.open_objects, _strict_schemas(request))


@rule(
    must,
    evidence="https://github.com/agentjido/req_llm/issues/302",
    provider_says="is not supported",
)
def strict_constraints_supported(request: Request) -> Iterator[Violation]:
    """In an output or strict tool schema, give each value a type, and state bounds in words."""
    return _found(schemas.unsupported_constraints, _strict_schemas(request))


@rule(
    must,
    evidence="https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules",
)
def strict_within_limits(request: Request) -> Iterator[Violation]:
    """Make at most 20 tools strict, with 24 optional and 16 union parameters and no recursion."""
    count = sum(tool.block.strict for tool in request.tools)
    return schemas.over_limits(list(_strict_schemas(request)), count, request.spec)


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/10687",
    provider_says="tools: Tool names must be unique.",
)
def tool_name_unique(request: Request) -> Iterator[Violation]:
    """Define each tool once."""
    listed = [(f"tools[{i}]", raw) for i, raw in enumerate(request.body.get("tools") or ())]
    tools = listed if "max_tokens" in request.body else [(t.path, t.raw) for t in request.tools]
    return repeats(
        [(f"{p}.name", raw["name"]) for p, raw in tools if "name" in raw], "the tool name"
    )


def _found(find: Finder, among: Schemas) -> Iterator[Violation]:
    return (found for path, schema in among for found in find(schema, path))


def _tool_schemas(request: Request, only_strict: bool = False) -> Schemas:
    for tool in request.tools:
        if tool.block.strict or not only_strict:
            yield path_in(tool, "inputSchema.json", "input_schema"), tool.block.schema


def _strict_schemas(request: Request) -> Schemas:
    yield from _tool_schemas(request, only_strict=True)
    if schema := request.options.output_schema:
        yield request.path_of("output_schema"), schema
