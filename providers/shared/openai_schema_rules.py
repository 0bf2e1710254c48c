"""Rules on the schemas of functions and of structured output, in both of OpenAI's APIs."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared import strict_schemas as finders
from blockproof.providers.shared.openai_rules import SDK
from blockproof.providers.shared.schemas import Finder
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule
from blockproof.reference.settings import value_at

NEEDS = (ToolDefinitionBlock, "output_schema")
_CODE = "invalid_function_parameters"
_REFS = "https://github.com/akitaonrails/ai-memory/issues/30"
ROOT: dict[str, Any] = {
    "evidence": "https://github.com/nspady/google-calendar-mcp/issues/39",
    "provider_says": "schema must have type 'object' and not have "
    "'oneOf'/'anyOf'/'allOf'/'enum'/'const'/'not' at the top level",
    "code": _CODE,
}
"""The facts of the rule `schema-root`, whose reach differs between the two."""


def found(request: Request, find: Finder, strict: bool | None = True) -> Iterator[Violation]:
    """What `find` finds in the strict schemas, in the others, or with `None` in all of them."""
    for tool in request.tools:
        if strict in (None, tool.raw.get("strict") is True):
            yield from find(tool.block.schema, f"{tool.path}.parameters")
    if strict is not False and request.options.output_schema is not None:
        path = request.path_of("output_schema")
        if value_at(request.body, path.removesuffix("schema") + "strict"):
            yield from find(request.options.output_schema, path)


@rule(
    must,
    evidence="https://github.com/sigoden/aichat/pull/1049",
    provider_says="array schema missing items",
    code=_CODE,
)
def array_has_items(request: Request) -> Iterator[Violation]:
    """Give every array an `items` schema."""
    return found(request, finders.arrays_without_items, None)


@rule(must, evidence=SDK, code=_CODE)
def schema_well_formed(request: Request) -> Iterator[Violation]:
    """Write valid JSON Schema: its own type names, lists for `required` and `enum`, and one
    schema for `items`."""
    return found(request, finders.malformed, None)


@rule(
    must,
    evidence="https://github.com/lidge-jun/opencodex/pull/4072",
    provider_says="is not a 'regex'",
    code=_CODE,
)
def schema_pattern_supported(request: Request) -> Iterator[Violation]:
    """Leave out a pattern with a Unicode property escape, which only JavaScript's syntax has."""
    return found(request, finders.property_escapes, None)


@rule(
    must,
    evidence="https://github.com/inboxapi/cli/issues/106",
    provider_says="object schema missing properties",
    code=_CODE,
)
def schema_has_properties(request: Request) -> Iterator[Violation]:
    """Give a function that takes nothing `properties: {}`."""
    for tool in request.tools:
        if finders.is_bare_object(tool.block.schema):
            yield Violation(f"{tool.path}.parameters")


@rule(
    must,
    evidence="https://github.com/lastmile-ai/openai-agents-mcp/issues/2",
    provider_says="'additionalProperties' is required to be supplied and to be false",
    code=_CODE,
)
def strict_closed(request: Request) -> Iterator[Violation]:
    """In strict mode, set additionalProperties to false on every object, nested ones too."""
    yield from found(request, finders.open_objects)
    for tool in request.tools:
        if tool.raw.get("strict") is True and tool.raw.get("parameters") == {}:
            yield Violation(f"{tool.path}.parameters", "an empty schema is no closed object")


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/13737",
    provider_says="'required' is required to be supplied and to be an array including every key "
    "in properties",
    code=_CODE,
)
def strict_required(request: Request) -> Iterator[Violation]:
    """In strict mode, require every property and no other name, and let an optional one be null."""
    return found(request, finders.optional_properties)


@rule(must, evidence=finders.GUIDE, code=_CODE)
def strict_typed(request: Request) -> Iterator[Violation]:
    """In strict mode, give every property, item and member of a union a type. `true` and `false`
    are no schemas."""
    return found(request, finders.untyped_properties)


@rule(must, evidence=_REFS, provider_says="is not permitted", code=_CODE)
def strict_keywords(request: Request) -> Iterator[Violation]:
    """In strict mode, keep to the supported keywords, formats and patterns: use anyOf for
    alternatives, and refer only to definitions. Or turn strict mode off."""
    return found(request, finders.unsupported_keywords)


@rule(must, evidence=_REFS, provider_says="$ref cannot have keywords", code=_CODE)
def strict_bare_ref(request: Request) -> Iterator[Violation]:
    """In strict mode, put nothing beside a $ref, or inline what it refers to."""
    return found(request, finders.ref_siblings)


@rule(must, evidence=finders.GUIDE, code=_CODE)
def strict_limits(request: Request) -> Iterator[Violation]:
    """Make the schema smaller, or turn strict mode off."""
    return found(request, finders.over_limits)
