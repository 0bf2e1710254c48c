"""Rules on Gemini's own schema form. The fields that take JSON Schema are not held to them."""

from collections.abc import Iterator

from blockproof.providers.gemini.rules.walks import SDK, generation_config, on_vertex, unless
from blockproof.providers.gemini.schemas import FIELDS, TYPES, walk
from blockproof.providers.shared.proto_json import Node
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ToolDefinitionBlock, "output_schema")
_VERTEX_ONLY = {"additionalProperties", "additional_properties", "$ref", "$defs"}
_BESIDE_REFERENCE = {"ref", "$ref", "defs", "$defs", "description", "default"}


def _parameters(request: Request) -> Iterator[Node]:
    for tool in request.tools:
        if "parameters" in tool.raw:
            yield from walk(Node(tool.path, tool.raw).child("parameters"))


def _schemas(request: Request) -> Iterator[Node]:
    yield from _parameters(request)
    if request.options.output_schema:
        yield from walk(generation_config(request).child("responseSchema"))


@rule(
    must,
    evidence="https://github.com/zed-industries/zed/issues/44875",
    provider_says="Invalid JSON payload received. Unknown name: Cannot find field.",
)
def schema_keyword_supported(request: Request) -> Iterator[Violation]:
    """Send JSON Schema in `parametersJsonSchema` or `responseJsonSchema`, or drop the keyword."""
    for schema in _schemas(request):
        for key in schema.raw:
            if key not in FIELDS or (key in _VERTEX_ONLY and not on_vertex(request)):
                level = unless(schema.raw[key] is None)
                message = f'Unknown name "{key}": Cannot find field.'
                yield Violation(f"{schema.path}.{key}", message, level=level)


@rule(
    must,
    evidence="https://github.com/zed-industries/zed/issues/53919",
    provider_says="Proto field is not repeating, cannot start list.",
)
def schema_type_single(request: Request) -> Iterator[Violation]:
    """Give one type, with `nullable` or `anyOf` for the rest, and one schema for `items`."""
    for schema in _schemas(request):
        for key in ("type", "items"):
            if type(schema.get(key)) is list:
                yield Violation(schema.at(key))


@rule(must, evidence=SDK, provider_says="Invalid value")
def schema_is_object(request: Request) -> Iterator[Violation]:
    """Write each schema as an object, and `properties` as a map: not as `true`, a word or `[]`."""
    for schema in _schemas(request):
        members = schema.child("properties")
        inner = {f"{members.path}.{key}": value for key, value in members.raw.items()}
        inner[members.path] = schema.get("properties")
        if type(items := schema.get("items")) is not list:
            inner[schema.at("items")] = items
        for path, value in inner.items():
            if not isinstance(value, dict | None):
                yield Violation(path, f"{value!r:.40} is not an object")


@rule(
    must,
    evidence="https://github.com/QuantumNous/new-api/issues/3022",
    provider_says="schema didn't specify the schema type field",
)
def schema_has_type(request: Request) -> Iterator[Violation]:
    """On Vertex AI, give each parameter a type, or send the schema in `parametersJsonSchema`."""
    for schema in _parameters(request) if on_vertex(request) else ():
        if not any(map(schema.get, ("type", "anyOf", "oneOf", "allOf", "ref", "$ref"))):
            # The reports name properties, and never the items of a list.
            yield Violation(schema.path, level=unless(schema.path.endswith(".items")))


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/15795",
    provider_says="schema specified other fields alongside any_of",
)
def schema_union_alone(request: Request) -> Iterator[Violation]:
    """On Vertex AI, move what stands beside a parameter's `anyOf` into its branches."""
    for schema in _parameters(request) if on_vertex(request) else ():
        beside = {key for key, value in schema.raw.items() if value} - {"anyOf", "any_of"}
        if schema.get("anyOf") and beside:
            reported = beside & {"type", "items", "properties", "description"}
            problem = f"`anyOf` has {', '.join(sorted(beside))} beside it"
            yield Violation(schema.path, problem, level=unless(not reported))


@rule(must, evidence=SDK)
def schema_type_valid(request: Request) -> Iterator[Violation]:
    """Use the type STRING, NUMBER, INTEGER, BOOLEAN, ARRAY, OBJECT or NULL."""
    for schema in _schemas(request):
        if (kind := schema.word("type", TYPES)) and kind not in TYPES:
            yield Violation(schema.at("type"), f"{schema.get('type')!r} is not a type")


@rule(
    must,
    evidence="https://github.com/cline/cline/issues/7339",
    provider_says="items: missing field",
)
def array_has_items(request: Request) -> Iterator[Violation]:
    """Say what an array holds."""
    for schema in _schemas(request):
        if schema.word("type", TYPES) == "ARRAY" and schema.get("items") is None:
            other_form = schema.get("prefixItems") or schema.get("anyOf")
            yield Violation(schema.at("items"), level=should if other_form else None)


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/pull/38972; "
    "https://github.com/anomalyco/opencode/pull/49392",
    provider_says="items: field predicate failed: $type == Type.ARRAY",
)
def items_on_array(request: Request) -> Iterator[Violation]:
    """Use `items` only on the type ARRAY. In a union it belongs to the branch of that type."""
    for schema in _parameters(request):
        if schema.get("items") and (kind := schema.word("type", TYPES)) != "ARRAY":
            reported = (kind or schema.get("anyOf")) and not on_vertex(request)
            yield Violation(schema.at("items"), level=unless(not reported))


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/pull/64054",
    provider_says="property is not defined",
)
def required_is_defined(request: Request) -> Iterator[Violation]:
    """When a property is removed, remove it from `required` too."""
    for schema in _schemas(request):
        for name in schema.values("required"):
            if type(name) is str and name not in schema.child("properties").raw:
                yield Violation(schema.at("required"), f"the property {name!r} is not defined")


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/pull/11888",
    provider_says="only allowed for OBJECT type",
)
def properties_on_object(request: Request) -> Iterator[Violation]:
    """Use `properties` and `required` only on the type OBJECT."""
    for schema in _schemas(request):
        if (kind := schema.word("type", TYPES)) != "OBJECT":
            for key in filter(schema.get, ("properties", "required")):
                yield Violation(schema.at(key), level=None if kind else should)


@rule(
    must,
    evidence="https://github.com/lobehub/lobehub/pull/14740",
    provider_says="enum: only allowed for STRING type",
)
def enum_on_string(request: Request) -> Iterator[Violation]:
    """Use `enum` only on the type STRING, with strings as its values."""
    for schema in _schemas(request):
        values = schema.values("enum")
        if any(type(value) in (int, float, bool) for value in values):
            yield Violation(schema.at("enum"), "the values of an enum must be strings")
        elif values and schema.word("type", TYPES) != "STRING":
            # The SDK documents numbers as quoted values, and reports of them differ.
            kind = schema.word("type", TYPES)
            disputed = kind in ("", "INTEGER", "NUMBER")
            # https://github.com/vercel/ai/pull/18652
            disputed |= kind == "BOOLEAN" and schema.get("format") == "enum"
            yield Violation(schema.at("enum"), level=unless(disputed))


@rule(
    must,
    evidence="https://github.com/Kxiandaoyan/Memoh-v2/issues/22",
    provider_says="cannot be empty",
)
def enum_value_not_empty(request: Request) -> Iterator[Violation]:
    """Take the empty string out of an `enum`, or send the schema in `parametersJsonSchema`."""
    for schema in _schemas(request):
        if "" in schema.values("enum"):
            yield Violation(schema.at("enum"), "a value of this enum is the empty string")


@rule(should, evidence="https://github.com/su-kaka/gcli2api/pull/374")
def reference_alone(request: Request) -> Iterator[Violation]:
    """Put only a description and a default beside a reference."""
    for schema in _schemas(request):
        if (schema.get("ref") or schema.get("$ref")) and schema.raw.keys() - _BESIDE_REFERENCE:
            yield Violation(schema.path, "a reference has other keywords beside it")
