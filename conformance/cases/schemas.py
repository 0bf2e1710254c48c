"""Tool definitions, with the schemas that real tools and generators have."""

from typing import Any

from blockproof.conformance.build import marked, text, tool
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, QUESTION, ask
from blockproof.reference.blocks import ToolDefinitionBlock

Schema = dict[str, Any]
_STRING = {"type": "string"}
_SUBSET = "Use the provider's full JSON Schema field, or keep to its subset, or refuse."
_CLOSE = "Close every object and require every property, at every depth."


def having(**properties: Schema) -> Schema:
    return {"type": "object", "properties": properties, "required": list(properties)}


def closed(**properties: Schema) -> Schema:
    return having(**properties) | {"additionalProperties": False}


def sends(name: str, why: str, schema: Schema, fix: str = "") -> Case:
    return Case(f"schemas/{name}", why, ask(QUESTION), fix, tools=[tool(schema=schema)])


def hard(name: str, why: str, schema: Schema, fix: str = _SUBSET) -> Case:
    """Not every provider takes it in every field."""
    return sends(name, why, schema, fix)


def strict(name: str, why: str, schema: Schema) -> Case:
    tools = [tool(schema=schema, strict=True)]
    return Case(f"schemas/{name}", why, ask(QUESTION), _CLOSE, tools=tools, needs=["strict-tools"])


CASES = [
    Case(
        "schemas/several-tools",
        "Every tool must be offered.",
        ask(QUESTION),
        tools=[tool("lookup"), tool("get-time"), tool("send_mail")],
    ),
    Case(
        "schemas/no-description",
        "Some providers take no description, but not an empty one.",
        ask(QUESTION),
        "Leave the field out when there is no text for it.",
        tools=[ToolDefinitionBlock("lookup", "", having(query=_STRING))],
    ),
    Case(
        "schemas/forbidden-name",
        "Tool servers use dots and slashes in names, and providers do not.",
        ask(QUESTION),
        "Map names in both directions, or refuse before sending.",
        tools=[tool("files/read.all")],
    ),
    sends("no-parameters", "A tool may take nothing.", {"type": "object", "properties": {}}),
    sends(
        "optional-parameter",
        "Where strict is the default, the model fills every optional argument.",
        having(query=_STRING, limit={"type": "integer"}) | {"required": ["query"]},
    ),
    sends(
        "nested",
        "A converter that does not recurse loses what is inside.",
        having(
            rows={"type": "array", "items": having(city=_STRING, at=having(x={"type": "number"}))}
        ),
    ),
    sends(
        "descriptions-and-enums",
        "These are all that the model knows about a parameter.",
        having(unit={"type": "string", "enum": ["°C", "°F"], "description": marked("The unit")}),
    ),
    sends(
        "keyword-names",
        "A parameter may be named like a keyword that the client strips.",
        having(
            **dict.fromkeys(
                (
                    "title",
                    "type",
                    "default",
                    "description",
                    "format",
                    "properties",
                    "additionalProperties",
                ),
                _STRING,
            )
        ),
        "Strip keywords from schemas, and never from the map of properties.",
    ),
    sends(
        "mixed-case-names",
        "Parameter names are the tool's own.",
        having(user_name=_STRING, maxItems=_STRING),
    ),
    sends(
        "nullable",
        "This is how generators write an optional value.",
        having(note={"anyOf": [_STRING, {"type": "null"}]}),
    ),
    sends(
        "limits",
        "Limits guide the model.",
        having(n={"type": "integer", "minimum": 0, "maximum": 9}),
    ),
    hard("type-list", "A type may be a list of types.", having(note={"type": ["string", "null"]})),
    hard(
        "union",
        "A value may have one of several shapes.",
        having(to={"anyOf": [having(email=_STRING), having(phone=_STRING)]}),
    ),
    hard(
        "references",
        "Generators put nested models under `$defs`.",
        having(home={"$ref": "#/$defs/Place"}, work={"$ref": "#/$defs/Place"})
        | {"$defs": {"Place": having(city=_STRING)}},
        "Keep the definitions with their references, or write them out in place.",
    ),
    hard(
        "recursive",
        "Writing out a recursive reference never ends.",
        having(tree={"$ref": "#/$defs/Node"})
        | {
            "$defs": {"Node": {"type": "object", "properties": {"child": {"$ref": "#/$defs/Node"}}}}
        },
    ),
    hard(
        "generated-keywords",
        "Generators add keywords that some providers reject.",
        closed(query=_STRING | {"title": "Query"})
        | {"$schema": "http://json-schema.org/draft-07/schema#"},
    ),
    hard(
        "rare-keywords",
        "Some providers take only a subset of JSON Schema.",
        having(
            n={"type": "number", "exclusiveMinimum": 0},
            tags={"type": "array", "items": _STRING, "uniqueItems": True},
            labels={"type": "object", "propertyNames": {"pattern": "^[a-z]+$"}},
        ),
    ),
    hard(
        "const", "A literal type becomes `const`.", having(kind={"type": "string", "const": "city"})
    ),
    hard(
        "integer-enum",
        "Some providers have enums only of strings.",
        having(level={"type": "integer", "enum": [1, 2]}),
    ),
    hard("untyped-array", "Some providers insist on `items`.", having(values={"type": "array"})),
    hard(
        "root-combinator",
        "Some providers reject `anyOf` at the root.",
        having(id=_STRING, name=_STRING)
        | {"required": [], "anyOf": [{"required": ["id"]}, {"required": ["name"]}]},
        "Flatten the root, or refuse before sending.",
    ),
    strict(
        "strict", "Without its flag a strict tool gets unchecked arguments.", closed(query=_STRING)
    ),
    strict(
        "strict-nested",
        "Strict mode holds for nested objects too.",
        having(place=having(city=_STRING)),
    ),
    strict(
        "strict-in-array",
        "Strict mode holds for objects in arrays too.",
        having(rows={"type": "array", "items": having(city=_STRING)}),
    ),
    Case(
        "schemas/empty",
        "A caller may give a tool that takes nothing no schema at all.",
        ask(QUESTION),
        "Send an object schema with no properties.",
        tools=[tool(schema={})],
    ),
    Case(
        "schemas/strict-empty",
        "A strict tool that takes nothing still needs a closed object.",
        ask(QUESTION),
        _CLOSE,
        tools=[tool(schema={}, strict=True)],
        needs=["strict-tools"],
        may_refuse=True,
        streams=False,
    ),
    sends("bare-object", "An object need not list properties.", {"type": "object"}),
    sends(
        "nested-arrays",
        "Items have items too.",
        having(grid={"type": "array", "items": {"type": "array", "items": {"type": "number"}}}),
    ),
    sends(
        "nested-optional",
        "Optional stays optional at any depth.",
        having(filter=having(city=_STRING, zip=_STRING) | {"required": ["city"]}),
    ),
    hard(
        "nested-keywords",
        "Keywords must be cleaned inside items and alternatives too.",
        having(
            rows={"type": "array", "items": closed(kind={"type": "string", "const": "row"})},
            to={"anyOf": [closed(email=_STRING), {"type": "null"}]},
        ),
    ),
    hard(
        "extensions",
        "Schemas from OpenAPI have formats, defaults, examples and `x-` keys.",
        having(link=_STRING | {"format": "uri", "default": "a", "examples": ["b"], "x-order": 1}),
    ),
    hard(
        "map",
        "A dictionary has a schema for its values.",
        having(labels={"type": "object", "additionalProperties": _STRING}),
    ),
    hard(
        "one-of",
        "Tagged unions are written with `oneOf`.",
        having(to={"oneOf": [having(email=_STRING), having(phone=_STRING)]}),
    ),
    hard(
        "described-reference",
        "Generators put a description beside a reference.",
        having(home={"$ref": "#/$defs/Place", "description": marked("Home"), "title": "Home"})
        | {"$defs": {"Place": having(city=_STRING)}},
    ),
    hard(
        "nullable-array",
        "Choosing one type from a list must keep what goes with it.",
        having(tags={"type": ["array", "null"], "items": _STRING}),
    ),
    hard(
        "root-all-of",
        "An intersection of types puts `allOf` at the root.",
        {"type": "object", "allOf": [having(id=_STRING), having(name=_STRING)]},
        "Flatten the root, or refuse before sending.",
    ),
    strict(
        "strict-optional",
        "Strict mode wants every property required.",
        having(query=_STRING, note=_STRING) | {"required": ["query"]},
    ),
    strict(
        "strict-references",
        "Strict mode holds for definitions and alternatives too.",
        having(
            home={"$ref": "#/$defs/Place"}, to={"anyOf": [having(email=_STRING), {"type": "null"}]}
        )
        | {"$defs": {"Place": having(city=_STRING)}},
    ),
    Case(
        "schemas/many-strict-tools",
        "Some providers take only twenty strict tools.",
        ask(QUESTION),
        "Refuse before sending.",
        tools=[tool(f"tool_{i}", closed(query=_STRING), strict=True) for i in range(21)],
        needs=["strict-tools"],
        streams=False,
    ),
    sends(
        "many-optional",
        "A client that makes tools strict by itself may pass the provider's limits for that.",
        closed(**{f"field_{i}": _STRING for i in range(25)}) | {"required": []},
    ),
    Case(
        "schemas/many-tools",
        "A silent limit on tools hides some from the model.",
        ask(QUESTION),
        tools=[tool(f"tool_{i}", closed(query=_STRING)) for i in range(40)],
    ),
    Case(
        "schemas/long-description",
        "A description may be a page of instructions.",
        ask(QUESTION),
        tools=[
            ToolDefinitionBlock(
                "lookup", "Use it well. " * 75 + marked("end"), having(query=_STRING)
            )
        ],
    ),
    Case(
        "schemas/long-name",
        "Prefixing a server's name takes a tool's name past the limit.",
        ask(QUESTION),
        "Map names in both directions, or refuse before sending.",
        tools=[tool("server_" * 19 + "read")],
    ),
    Case(
        "schemas/changed-tools",
        "Tools that are kept from the call before are no longer the caller's.",
        [
            Turn(send=[text("first")], reply=[ANSWER], tools=[tool("search"), tool()]),
            Turn(send=[QUESTION], reply=[ANSWER], forget=True),
        ],
        "Convert the tools of each call afresh, or cache them by their content.",
        tools=[tool(schema=having(city=_STRING))],
    ),
]
