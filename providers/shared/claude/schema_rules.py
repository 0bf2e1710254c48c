"""Rules on the schemas of tools and of output that are sent to Claude."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared.claude import schemas
from blockproof.providers.shared.claude.carrier import Carrier, claude_rule
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must

Schemas = Iterator[tuple[str, dict[str, Any]]]


@claude_rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/35516",
    provider_says="input_schema does not support oneOf, allOf, or anyOf at the top level",
)
def schema_root_no_combinator(api: Carrier, request: Request) -> Iterator[Violation]:
    """Flatten the root of the schema, or move the combinator into a property."""
    for path, schema in _tool_schemas(api, request):
        yield from schemas.root_combinators(schema, path)


@claude_rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/79418",
    provider_says="Property keys should match pattern '^[a-zA-Z0-9_.-]{1,64}$'",
)
def schema_property_keys(api: Carrier, request: Request) -> Iterator[Violation]:
    """Name an argument with at most 64 letters, digits, underscores, dots and hyphens."""
    for path, schema in _tool_schemas(api, request):
        yield from schemas.bad_property_keys(schema, path)


@claude_rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/63673",
    provider_says="JSON schema is invalid. It must match JSON Schema draft 2020-12",
)
def schema_valid(api: Carrier, request: Request) -> Iterator[Violation]:
    """Write the schema in JSON Schema draft 2020-12, with its lower-case type names."""
    for path, schema in _tool_schemas(api, request):
        yield from malformed(schema, path)


@claude_rule(
    must,
    evidence="https://github.com/ax-llm/ax/issues/458",
    provider_says="For 'object' type, 'additionalProperties' must be explicitly set to false",
)
def strict_objects_closed(api: Carrier, request: Request) -> Iterator[Violation]:
    """Set `additionalProperties` to false on every object of an output or strict tool schema."""
    for path, schema in _strict_schemas(api, request):
        yield from schemas.open_objects(schema, path)


@claude_rule(
    must,
    evidence="https://github.com/agentjido/req_llm/issues/302",
    provider_says="For 'integer' type, property 'minimum' is not supported",
)
def strict_constraints_supported(api: Carrier, request: Request) -> Iterator[Violation]:
    """Move numeric and length bounds of an output or strict tool schema into descriptions."""
    for path, schema in _strict_schemas(api, request):
        yield from schemas.unsupported_constraints(schema, path)


def _tool_schemas(api: Carrier, request: Request, only_strict: bool = False) -> Schemas:
    for tool in request.tools if api.is_claude(request) else ():
        if tool.block.strict or not only_strict:
            yield tool.path + api.tool_schema, tool.block.schema


def _strict_schemas(api: Carrier, request: Request) -> Schemas:
    yield from _tool_schemas(api, request, only_strict=True)
    schema = request.options.output_schema
    if schema and api.is_claude(request) and (path := api.output_schema(request)):
        yield path, schema
