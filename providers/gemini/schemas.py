"""Gemini's own `Schema` message: a subset of OpenAPI, used in `parameters` and `responseSchema`."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared.proto_json import Node, snake_case

_COUNTS = ("minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties")
_RENAMED = {
    **{snake_case(n): n for n in (*_COUNTS, "anyOf", "additionalProperties", "propertyOrdering")},
    "defs": "$defs",
    "ref": "$ref",
}
FIELDS = {
    *(*_RENAMED, *_RENAMED.values(), "type", "format", "title", "description", "nullable", "enum"),
    *("default", "example", "properties", "required", "items", "minimum", "maximum", "pattern"),
    # The SDK lacks these, but no report shows the service refusing them.
    *("oneOf", "one_of", "allOf", "all_of", "not", "prefixItems", "prefix_items"),
}
TYPES = ("TYPE_UNSPECIFIED", "STRING", "NUMBER", "INTEGER", "BOOLEAN", "ARRAY", "OBJECT", "NULL")


def walk(root: Node) -> Iterator[Node]:
    """The schema and every schema inside it. Unlike JSON Schema, it has two spellings."""
    stack = [root] if root.raw else []
    while stack:
        node = stack.pop()
        yield node
        for name in ("properties", "defs"):
            members = node.child(name)
            for key, value in members.raw.items():
                stack += [Node(f"{members.path}.{key}", value)] if type(value) is dict else []
        for name in ("items", "anyOf", "oneOf", "allOf"):
            stack += node.children(name)


def to_json_schema(schema: Any) -> Any:
    if type(schema) is not dict:
        return schema
    named = {_RENAMED.get(key) or key: value for key, value in schema.items()}
    result = {k: _convert(k, v) for k, v in named.items() if v is not None or k == "default"}
    if result.get("type") == "type_unspecified":
        del result["type"]
    if result.pop("nullable", None) is True:
        if type(result.get("type")) is str:
            result["type"] = [result["type"], "null"]
        elif type(result.get("anyOf")) is list:
            result["anyOf"].append({"type": "null"})
        else:  # as beside a reference
            result["nullable"] = True
    return result


def _convert(key: str, value: Any) -> Any:
    match key, value:
        case "type", str():
            return value.lower()
        case "type", int() if 0 <= value < len(TYPES):
            return TYPES[value].lower()
        case "properties" | "$defs", dict():
            return {name: to_json_schema(member) for name, member in value.items()}
        case "anyOf", list():
            return [to_json_schema(member) for member in value]
        case "items" | "additionalProperties", _:
            return to_json_schema(value)
        case "$ref", str():
            return value.replace("#/defs/", "#/$defs/")
        case _, str() if key in _COUNTS and value.isdecimal() and len(value) < 20:
            return int(value)
    return value
