"""Each keyword of JSON Schema with its edge values, and what pydantic and zod really emit."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import marked, tool
from blockproof.conformance.cases import schemas
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import QUESTION, ask, hear
from blockproof.conformance.cases.schemas import Schema, closed, having
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.reference.blocks import TextBlock
from blockproof.reference.conversation import Options

_TEXT: Schema = {"type": "string"}
_NULL: Schema = {"type": "null"}
_WHOLE: Schema = {"type": "integer"}
_PLACE = having(city=_TEXT)
_SAFE = 2**53 - 1
_DRAFT = "https://json-schema.org/draft/2020-12/schema"

_KINDS: dict[str, Schema] = {
    "count": _WHOLE,
    "flag": {"type": "boolean"},
    "rows": {"type": "array", "items": _TEXT},
    "place": _PLACE,
}

_VALUES: dict[str, Any] = {
    "enum-empty-string": _TEXT | {"enum": ["", "on"]},
    "enum-with-null": {"type": ["string", "null"], "enum": ["on", None]},
    "enum-untyped": {"enum": ["on", "off"]},
    "enum-mixed": {"enum": ["auto", 1]},
    "enum-number": {"type": "number", "enum": [0, 0.5]},
    "enum-boolean": {"type": "boolean", "enum": [True]},
    "enum-in-array": {"type": "array", "items": _TEXT | {"enum": ["on", "off"]}},
    "const-untyped": {"const": "on"},
    "const-zero": _WHOLE | {"const": 0},
    "const-union": {"anyOf": [_TEXT | {"const": "on"}, _TEXT | {"const": "off"}]},
    "default-null": {"anyOf": [_TEXT, _NULL], "default": None},
    "default-false": {"type": "boolean", "default": False},
    "default-object": _PLACE | {"default": {"type": "home", "title": "x"}},
    "default-list": {"type": "array", "items": _TEXT, "default": ["read", "object"]},
    "any-value": {},
    "any-described": {"description": marked("Anything")},
    "any-or-null": {"anyOf": [{}, _NULL]},
    "true-value": True,
    "any-items": {"type": "array", "items": {}},
    "true-items": {"type": "array", "items": True},
    "open-object": {"type": "object", "additionalProperties": True},
    "open-to-any": _PLACE | {"additionalProperties": {}},
    "empty-object": {"type": "object", "properties": {}},
    "untyped-object": {"properties": {"city": _TEXT}},
    "no-required": {"type": "object", "properties": {"city": _TEXT}, "required": []},
    "map-of-objects": {"type": "object", "additionalProperties": _PLACE},
    "pattern-keys": {"type": "object", "patternProperties": {"^x-": _TEXT}},
    "null-type": _NULL,
    "two-types": {"type": ["string", "number"]},
    "text-or-list": {"type": ["string", "array"], "items": _TEXT},
    "one-type-listed": {"type": ["string"]},
    "null-first": {"anyOf": [_NULL, _WHOLE]},
    "nullable-object": _PLACE | {"type": ["object", "null"]},
    "nullable-described": {"anyOf": [_TEXT, _NULL], "description": marked("A note")},
    "nullable-union": {"anyOf": [_TEXT, _WHOLE, _NULL]},
    "nullable-list": {"anyOf": [{"type": "array", "items": _PLACE}, _NULL]},
    "union-in-items": {"type": "array", "items": {"anyOf": [_TEXT, _PLACE]}},
    "all-of-one": {"allOf": [_PLACE], "description": marked("A place")},
    "all-of-two": {"allOf": [_PLACE, having(zip=_WHOLE)]},
    "described-kinds": having(
        **{name: kind | {"description": marked(name)} for name, kind in _KINDS.items()},
        long=_TEXT | {"description": "Say it well.\n" * 45 + marked("end")},
    ),
    "tuple": {"type": "array", "prefixItems": [_TEXT, _WHOLE], "minItems": 2, "maxItems": 2},
    "item-counts": {"type": "array", "items": _TEXT, "minItems": 0, "maxItems": 3},
    "lengths": _TEXT | {"minLength": 0, "maxLength": 9},
    "pattern": _TEXT | {"pattern": r"^\d{3}-\w+$"},
    "lookahead": _TEXT | {"format": "email", "pattern": r"^(?!\.)[\w.]+@[\w.]+$"},
    "letter-class": _TEXT | {"pattern": r"^[\p{L} ]+$"},
    "link": _TEXT | {"format": "uri", "minLength": 1},
    "set": {"type": "array", "items": _TEXT, "uniqueItems": True},
    "date-time": _TEXT | {"format": "date-time"},
    "other-format": _TEXT | {"format": "uuid"},
    "safe-range": _WHOLE | {"minimum": -_SAFE, "maximum": _SAFE},
    "fractions": {"type": "number", "minimum": 0.5, "exclusiveMaximum": 1, "multipleOf": 0.25},
    "not": _TEXT | {"not": {"const": "none"}},
    "annotations": _TEXT | {"deprecated": True, "readOnly": False, "$comment": "old"},
    "deep": having(a=having(b=having(c=having(d=having(e=having(f=_TEXT)))))),
}
_COLOUR = _TEXT | {"enum": ["red", "green"], "title": "Colour"}
_CAT, _DOG = (having(kind=_TEXT | {"const": kind}) | {"title": kind} for kind in ("cat", "dog"))
_PART: Schema = {"$ref": "#/$defs/Part"}
_ROOTS: dict[str, Schema] = {
    "odd-names": having(**dict.fromkeys(("first-name", "2fa", "_id", "a.b"), _TEXT)),
    "reserved-names": having(**dict.fromkeys(("self", "class", "name", "args", "config"), _TEXT)),
    "structure-names": having(**dict.fromkeys(("items", "required", "enum", "const"), _TEXT)),
    "required-unlisted": having(query=_TEXT) | {"required": ["query", "gone"]},
    "open-root": having(query=_TEXT) | {"additionalProperties": _TEXT},
    "old-definitions": having(home={"$ref": "#/definitions/Place"})
    | {"definitions": {"Place": _PLACE}},
    "chained-references": having(a={"$ref": "#/$defs/A"})
    | {"$defs": {"A": having(b={"type": "array", "items": {"$ref": "#/$defs/B"}}), "B": _PLACE}},
    "map-of-references": having(
        places={"type": "object", "additionalProperties": {"$ref": "#/$defs/Place"}}
    )
    | {"$defs": {"Place": _PLACE}},
    "reused-branch": closed(
        home={"anyOf": [closed(city=_TEXT), _NULL]}, work={"$ref": "#/properties/home/anyOf/0"}
    ),
    "optional-kinds": closed(
        query=_TEXT,
        note=_TEXT,
        colour=_COLOUR,
        kind=_TEXT | {"const": "city"},
        tags={"type": "array", "items": _TEXT},
        place=closed(city=_TEXT, zip=_TEXT) | {"required": ["city"]},
        size={"anyOf": [_TEXT, _WHOLE]},
        home={"$ref": "#/$defs/Place"},
    )
    | {"required": ["query"], "$defs": {"Place": closed(city=_TEXT)}},
    "pydantic-enum": having(colour={"$ref": "#/$defs/Colour", "default": "red"})
    | {"$defs": {"Colour": _COLOUR}, "title": "Args"},
    "pydantic-optional-model": having(
        home={"anyOf": [{"$ref": "#/$defs/Place"}, _NULL], "default": None}
    )
    | {"$defs": {"Place": _PLACE | {"title": "Place"}}, "required": [], "title": "Args"},
    "pydantic-tagged-union": having(
        pet={
            "discriminator": {
                "propertyName": "kind",
                "mapping": {"cat": "#/$defs/Cat", "dog": "#/$defs/Dog"},
            },
            "oneOf": [{"$ref": "#/$defs/Cat"}, {"$ref": "#/$defs/Dog"}],
        }
    )
    | {"$defs": {"Cat": _CAT, "Dog": _DOG}},
    "pydantic-recursive": {
        "$ref": "#/$defs/Part",
        "$defs": {"Part": having(name=_TEXT, parts={"type": "array", "items": _PART})},
    },
    # A client may name an output, or the tool that carries it, after its title.
    "pydantic-generic": having(first=_PLACE) | {"title": "Page[dict[str, Place]]"},
    "zod-record": closed(
        tags={"type": "object", "propertyNames": _TEXT, "additionalProperties": _WHOLE}
    )
    | {"$schema": _DRAFT},
    "zod-reused": closed(home=closed(city=_TEXT), work={"$ref": "#/properties/home"}),
    "zod-tuple": closed(at={"type": "array", "items": [_WHOLE, _WHOLE]})
    | {"$schema": "http://json-schema.org/draft-07/schema#"},
    "zod-recursive": closed(name=_TEXT, parts={"type": "array", "items": {"$ref": "#"}}),
}
_NUMBER: Schema = {"type": "number"}
# What generators in other languages emit, and hand-written tool servers. Some is not valid.
_FOREIGN: dict[str, Schema] = {
    "root-reference": {"$ref": "#/$defs/Args", "$defs": {"Args": _PLACE}},
    "recursive-list": having(rows={"$ref": "#/$defs/Rows"})
    | {"$defs": {"Rows": {"type": "array", "items": {"$ref": "#/$defs/Rows"}}}},
    "untyped-root": {"properties": {"city": _TEXT}, "required": ["city"]},
    "nothing-required": having(),
    "null-required": having(city=_TEXT) | {"required": None},
    "capital-types": having(tags={"type": "ARRAY", "items": {"type": "STRING"}})
    | {"type": "OBJECT"},
    "required-flag": {"type": "object", "properties": {"city": _TEXT | {"required": True}}},
    "openapi": having(
        note=_TEXT | {"nullable": True, "example": "a"},
        n=_NUMBER | {"minimum": 0, "exclusiveMinimum": True},
    )
    | {"required": ["n"]},
    "schemars": having(
        n={"type": ["integer", "null"], "format": "uint32", "minimum": 0.0},
        mode={"oneOf": [_TEXT | {"const": c, "description": marked(c)} for c in ("on", "off")]},
    )
    | {"$id": "urn:example:args", "title": "Args"},
    "conditional": having(kind=_TEXT, zip=_TEXT)
    | {"required": ["kind"], "if": {"required": ["zip"]}, "then": {"minProperties": 2}}
    | {"dependentRequired": {"zip": ["kind"]}},
    "embedded": having(
        home=_PLACE | {"$schema": _DRAFT},
        stops={"type": "array", "items": _PLACE | {"$schema": _DRAFT}},
    ),
    "query-names": having(**dict.fromkeys(("$filter", "ids[]", "città"), _TEXT)),
    "inner-keyword-names": having(
        value=having(**dict.fromkeys(("$schema", "examples", "pattern", "nullable"), _TEXT))
    ),
}
# A converter that rebuilds a wrapper often keeps only the type of what is inside.
_INNER: dict[str, Schema] = {
    "enum": _TEXT | {"enum": ["on", "off"]},
    "description": _TEXT | {"description": marked("A value")},
    "range": _WHOLE | {"minimum": 1, "maximum": 9},
    "object": having(city=_TEXT) | {"properties": {"city": _TEXT, "zip": _WHOLE}},
    "enums": {"type": "array", "items": _TEXT | {"enum": ["on", "off"]}},
}
_WRAPPERS: dict[str, Callable[[Schema], Schema]] = {
    "nullable": lambda inner: having(value={"anyOf": [inner, _NULL]}),
    "union": lambda inner: having(value={"anyOf": [{"type": "boolean"}, inner]}),
    "items": lambda inner: having(value={"type": "array", "items": inner}),
    "object": lambda inner: having(value=having(inner=inner)),
    "reference": lambda inner: having(value={"$ref": "#/$defs/A"}) | {"$defs": {"A": inner}},
}
_IN_OUTPUT = {"enum-in-array", "default-null", "nullable-list", "item-counts", "safe-range", "deep"}
_IN_STRICT = _IN_OUTPUT | {"const-union", "nullable-object", "date-time", "union-in-items"}
_USUAL_ROOTS = {"pydantic-enum", "pydantic-optional-model"}
# What generators emit for common types, and strict modes refuse or clients rewrite.
_REWRITTEN = {"optional-kinds", "lookahead", "link", "set", "all-of-one", "zod-reused"}
# The other shapes of a tool's schema, as output schemas. Those in a group share a run, and are
# alike in what a strict mode makes of them, so that a refusal of one hides few others.
_OUTPUT_GROUPS = {
    "names": "keyword-names mixed-case-names structure-names reserved-names",
    "inner-names": "inner-keyword-names odd-names",
    "nesting": "nested nested-arrays descriptions-and-enums references chained-references",
    "optionals": "optional-parameter nested-optional no-required",
    "nulls": "nullable type-list nullable-array null-first nullable-described enum-with-null",
    "unions": "union two-types text-or-list nullable-union one-type-listed",
    "choices": "const const-zero integer-enum enum-number enum-boolean enum-empty-string",
    "untyped": "enum-untyped enum-mixed const-untyped untyped-object",
    "bounds": "limits lengths pattern fractions other-format",
    "annotated": "default-false default-object default-list annotations described-reference",
    "described": "described-kinds",
    "maps": "map map-of-objects map-of-references open-object pattern-keys",
    "anything": "any-value any-described any-items untyped-array",
    "cleaned": "generated-keywords nested-keywords extensions embedded",
    "alternatives": "one-of schemars",
    "rarities": "rare-keywords not tuple letter-class",
    "loops": "recursive recursive-list",
    **{f"{n}-within": " ".join(f"{n}-within-{place}" for place in _WRAPPERS) for n in _INNER},
    **{name: name for name in ("old-definitions", "root-reference", "root-all-of")},
}
# As strict tools too, where making a schema strict takes the most rewriting.
_STRICT_GROUPS = {"names", "nesting", "nulls", "unions", "untyped", "annotated", "maps"}
_STRICT_GROUPS |= {"alternatives", "object-within", "old-definitions"}
_WHY = "Providers differ in the keywords that they take, and clients in those that they keep."
_FIX = "Rewrite only what this provider refuses, and keep what the schema says."

_ANY_OBJECT = hear(TextBlock("{}"), filler=True)


def _cases(name: str, schema: Schema, generated: bool) -> Iterator[Case]:
    def case(place: str, deep: bool, **fields: object) -> Case:
        # Strict modes take a small subset, and a client may know more of it than our rules do.
        fields["may_refuse"] = place != "tool" and name not in _IN_STRICT | _USUAL_ROOTS
        turns = _ANY_OBJECT if place == "output" else ask(QUESTION)
        return replace(
            Case(f"schemas/{place}-{name}", _WHY, turns, _FIX, streams=False, deep=deep), **fields
        )

    yield case("tool", False, tools=[tool(schema=schema)])
    usual = (generated and name != "zod-tuple") or name in _REWRITTEN
    strict = [tool(schema=schema, strict=True)]
    yield case("strict", not (usual or name in _IN_STRICT), tools=strict, needs=["strict-tools"])
    yield case("output", not (usual or name in _IN_OUTPUT), options=Options(output_schema=schema))


def _nested(name: str, schema: Schema) -> Case:
    tools = [tool(schema=schema)]
    case = Case(f"schemas/{name}", _WHY, ask(QUESTION), _FIX, tools=tools, streams=False)
    invalid = any(malformed(schema, ""))
    return replace(case, for_guards=invalid, may_refuse=invalid)


def _together(shapes: list[Schema]) -> Schema:
    """One object with the properties of all. Where two have the same name, the later is renamed."""
    properties: Schema = {}
    definitions: Schema = {}
    roots: Schema = {}
    required: list[str] = []
    for number, shape in enumerate(shapes):
        for key, value in shape.get("properties", {}).items():
            name = f"{key}_{number}" if key in properties else key
            properties[name] = value
            required += [name] * (key in shape.get("required", ()))
        roots |= shape
        definitions |= shape.get("$defs", {})
    own = {"properties": properties, "required": required, "$defs": definitions}
    return roots | {key: value for key, value in own.items() if value}


def _grouped(tool_cases: list[Case]) -> Iterator[Case]:
    ids = ((c.id.removeprefix("schemas/").removeprefix("tool-"), c.tools) for c in tool_cases)
    shapes = {name: tools[0].schema for name, tools in ids if tools}
    for group, names in _OUTPUT_GROUPS.items():
        schema = _together([shapes[name] for name in names.split()])
        case = Case(
            f"schemas/outputs-{group}", _WHY, _ANY_OBJECT, _FIX, may_refuse=True, streams=False
        )
        yield replace(case, options=Options(output_schema=schema))
        if group in _STRICT_GROUPS:
            yield replace(
                case,
                id=f"schemas/strict-tools-{group}",
                turns=ask(QUESTION),
                tools=[tool(schema=schema, strict=True)],
                needs=["strict-tools"],
                only=["openai-chat", "openai-responses"],
            )


CASES = [
    *(_nested(f"tool-{name}", schema) for name, schema in _FOREIGN.items()),
    *(
        _nested(f"{name}-within-{place}", wrap(inner))
        for name, inner in _INNER.items()
        for place, wrap in _WRAPPERS.items()
    ),
    *(case for name, value in _VALUES.items() for case in _cases(name, closed(value=value), False)),
    *(
        case
        for name, root in _ROOTS.items()
        for case in _cases(name, root, name[:3] in ("pyd", "zod"))
    ),
]
CASES += _grouped([*schemas.CASES, *CASES])
