"""Rules on the schemas of functions and of structured output."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from blockproof.providers.openai_chat.wire import NAME_PATTERN, SDK
from blockproof.providers.shared import strict_schemas
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_OUTPUT = "response_format.json_schema"


def _find(
    request: Request, finder: Callable[[Any, str], Iterator[Violation]], loose_too: bool = False
) -> Iterator[Violation]:
    """Search the strict schemas and, if asked, those of the other functions."""
    for tool in request.tools:
        if tool.block.strict or loose_too:
            yield from finder(tool.block.schema, f"{tool.path}.parameters")
    schema = request.options.output_schema
    if schema and request.body["response_format"]["json_schema"].get("strict"):
        yield from finder(schema, f"{_OUTPUT}.schema")


@rule(
    must,
    evidence="https://github.com/nspady/google-calendar-mcp/issues/39",
    provider_says="schema must have type 'object' and not have "
    "'oneOf'/'anyOf'/'allOf'/'enum'/'not' at the top level",
)
def schema_root(request: Request) -> Iterator[Violation]:
    """Make the root of a schema a plain object, and put alternatives in a property."""
    return _find(request, strict_schemas.bad_root, loose_too=True)


@rule(
    must,
    evidence="https://github.com/sigoden/aichat/pull/1049",
    provider_says="array schema missing items",
)
def array_has_items(request: Request) -> Iterator[Violation]:
    """Give every array an `items` schema."""
    return _find(request, strict_schemas.arrays_without_items, loose_too=True)


@rule(must, evidence=SDK)
def schema_well_formed(request: Request) -> Iterator[Violation]:
    """Write valid JSON Schema: its own type names, and lists for `required` and `enum`."""
    return _find(request, strict_schemas.malformed, loose_too=True)


@rule(
    must,
    evidence="https://github.com/lastmile-ai/openai-agents-mcp/issues/2",
    provider_says="'additionalProperties' is required to be supplied and to be false",
)
def strict_closed(request: Request) -> Iterator[Violation]:
    """In strict mode, set additionalProperties to false on every object, nested ones too."""
    return _find(request, strict_schemas.open_objects)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/13737",
    provider_says="'required' is required to be supplied and to be an array including every key "
    "in properties",
)
def strict_required(request: Request) -> Iterator[Violation]:
    """In strict mode, require every property, and let an optional one be null."""
    return _find(request, strict_schemas.optional_properties)


@rule(must, evidence=strict_schemas.GUIDE)
def strict_typed(request: Request) -> Iterator[Violation]:
    """In strict mode, give every property a type."""
    return _find(request, strict_schemas.untyped_properties)


@rule(
    must,
    evidence="https://github.com/akitaonrails/ai-memory/issues/30",
    provider_says="'oneOf' is not permitted",
)
def strict_keywords(request: Request) -> Iterator[Violation]:
    """In strict mode, keep to the supported subset: use anyOf for alternatives."""
    return _find(request, strict_schemas.unsupported_keywords)


@rule(
    must,
    evidence="https://github.com/akitaonrails/ai-memory/issues/30",
    provider_says="$ref cannot have keywords {'description'}",
)
def strict_bare_ref(request: Request) -> Iterator[Violation]:
    """In strict mode, put nothing beside a $ref, or inline what it refers to."""
    return _find(request, strict_schemas.ref_siblings)


@rule(must, evidence=strict_schemas.GUIDE)
def strict_limits(request: Request) -> Iterator[Violation]:
    """Make the schema smaller, or turn strict mode off."""
    return _find(request, strict_schemas.over_limits)


@rule(must, evidence=SDK)
def format_complete(request: Request) -> Iterator[Violation]:
    """Use the type text or json_object, or json_schema with a name and a schema inside it."""
    output = request.body.get("response_format") or {"type": "text"}
    if output["type"] == "json_schema":
        if not re.fullmatch(NAME_PATTERN, (output.get("json_schema") or {}).get("name") or ""):
            yield Violation(f"{_OUTPUT}.name", f"the format needs a name like {NAME_PATTERN}")
    elif output["type"] not in ("text", "json_object"):
        level = None if output["type"] == "json" else should
        yield Violation("response_format.type", "this is not a known format", level=level)


@rule(
    must,
    evidence="https://github.com/mem0ai/mem0/issues/3559",
    provider_says="'messages' must contain the word 'json' in some form, to use 'response_format' "
    "of type 'json_object'",
)
def json_mode_asked_for(request: Request) -> Iterator[Violation]:
    """In JSON mode, ask for JSON in a message."""
    json_mode = (request.body.get("response_format") or {}).get("type") == "json_object"
    if json_mode and b"json" not in dump_json(request.body["messages"]).lower():
        yield Violation("messages")
