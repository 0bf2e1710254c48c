"""OpenAI's demands on a JSON Schema, most of them in strict mode.

Each finder takes a schema, which may be any JSON value, and the path where it stands.
"""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from blockproof.providers.shared.schemas import COMBINATORS, object_schema, subschemas
from blockproof.providers.shared.shapes import member
from blockproof.reference.rules import Level, Violation

GUIDE = "https://developers.openai.com/api/docs/guides/structured-outputs"
MAX_PROPERTIES = 5000
MAX_ENUM_VALUES = 1000
MAX_CHARACTERS = 120_000
MAX_DEPTH = 10

_TYPES = ("string", "number", "integer", "boolean", "object", "array", "null")
_REFUSED = (
    *("oneOf", "allOf", "not", "if", "then", "else", "dependentRequired", "dependentSchemas"),
    *("uniqueItems", "contains", "propertyNames"),
)
_DOUBTFUL = ("minProperties", "maxProperties", "patternProperties")
_KINDS: dict[str, tuple[str, tuple[type, ...]]] = {
    **dict.fromkeys(("required", "enum", *COMBINATORS), ("an array", (list,))),
    **dict.fromkeys(("exclusiveMinimum", "exclusiveMaximum"), ("a number", (int, float))),
    **dict.fromkeys(("items", "additionalProperties"), ("one schema", (dict, bool))),
    "properties": ("an object", (dict,)),
}
_LOOKAROUND = re.compile(r"(?<!\\)\(\?<?[=!]")
_PROPERTY_ESCAPE = re.compile(r"(?<!\\)\\[pP]\{")
_DEFINITION = re.compile(r"#(/(\$defs|definitions)/[^/]+)?")
_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid")
_REMOTE = re.compile(r"\.(\$defs|definitions|additionalProperties|patternProperties|not)\b")
_TYPING = {"type", "$ref", "enum", "const", *COMBINATORS}


def open_objects(schema: Any, path: str) -> Iterator[Violation]:
    """Objects that lack `additionalProperties: false`."""
    for where, node in subschemas(schema, path):
        if _has_type(node, "object") and node.get("additionalProperties") is not False:
            # A map of typed values is not documented, yet it is not always refused.
            is_map = type(node.get("additionalProperties")) is dict
            yield Violation(where, level="should" if is_map else None)


def optional_properties(schema: Any, path: str) -> Iterator[Violation]:
    """Objects whose `required` is not the list of their properties."""
    for where, node in subschemas(schema, path):
        required = {name for name in _listed(node, "required") if type(name) is str}
        for name, child in member(node, "properties").items():
            if name not in required and type(child) is dict:
                lenient = _has_type(child, "object") and not child.get("properties")
                message = f"'required' does not list {name!r}"
                yield Violation(where, message, level="should" if lenient else None)
                break
        if extra := required - member(node, "properties").keys():
            yield Violation(where, f"Extra required key {min(extra)!r} supplied")


def bad_root(schema: Any, path: str) -> Iterator[Violation]:
    """A root that is not a plain object. This holds for a function outside strict mode too."""
    if type(schema) is not dict:
        return
    if schema.get("type", "object") != "object":
        yield Violation(f"{path}.type", "the root of the schema must have the type 'object'")
    if "$ref" in schema and "type" not in schema:  # https://github.com/msgspec/msgspec/issues/640
        yield Violation(f"{path}.$ref", "the root is a reference, and lacks the type 'object'")
    for key in (*COMBINATORS, "enum", "const", "not"):
        if key in schema:
            yield Violation(f"{path}.{key}", f"the root of the schema cannot have {key!r}")


def is_bare_object(schema: dict[str, Any]) -> bool:
    """Whether it says that it is an object, and nothing about the keys."""
    keys = ("properties", "additionalProperties", "patternProperties", "$ref", *COMBINATORS)
    return schema.get("type") == "object" and schema.keys().isdisjoint(keys)


def arrays_without_items(schema: Any, path: str) -> Iterator[Violation]:
    """This holds for a function outside strict mode too."""
    for where, node in subschemas(schema, path):
        if _has_type(node, "array") and "items" not in node:
            # Outside strict mode, the reports are only of arrays that properties lead to.
            remote = "prefixItems" in node or _REMOTE.search(where, len(path))
            yield Violation(where, "array schema missing items", level="should" if remote else None)


def malformed(schema: Any, path: str) -> Iterator[Violation]:
    """What is not JSON Schema 2020-12, such as the type `str` or a tuple in `items`."""
    for where, node in subschemas(schema, path):
        named = node.get("type") or []
        for name in named if type(named) is list else [named]:
            if name not in _TYPES:
                yield Violation(f"{where}.type", f"{name!r:.60} is not a JSON Schema type")
        for key, value in node.items():
            if key in _KINDS and type(value) not in _KINDS[key][1]:
                level: Level | None = "should" if value is None and key != "required" else None
                yield Violation(f"{where}.{key}", f"{key!r} must be {_KINDS[key][0]}", level=level)
        if " " in str(node.get("$id")):  # only a host that checks formats minds
            yield Violation(f"{where}.$id", "'$id' must be a URI reference", level="should")
        for name, child in member(node, "properties").items():
            if type(child) not in (dict, bool):
                yield Violation(f"{where}.properties.{name}", f"{child!r:.60} is not a schema")


def property_escapes(schema: Any, path: str) -> Iterator[Violation]:
    """Patterns with a class such as `\\p{L}`. This holds in any mode."""
    for where, node in subschemas(schema, path):
        if _PROPERTY_ESCAPE.search(str(node.get("pattern"))):
            yield Violation(f"{where}.pattern", "a Unicode property escape is not supported")


def untyped_properties(schema: Any, path: str) -> Iterator[Violation]:
    """Also `true` or `false` in the place of a schema."""
    for where, node in subschemas(schema, path):
        children = {f"properties.{name}": v for name, v in member(node, "properties").items()}
        if "type" not in node:  # or else its members may only narrow it
            children |= {f"anyOf[{i}]": v for i, v in enumerate(_listed(node, "anyOf"))}
        if "prefixItems" not in node:  # https://github.com/can1357/oh-my-pi/issues/211
            children["items"] = node.get("items")
        for place, child in children.items():
            if type(child) is bool or (type(child) is dict and _TYPING.isdisjoint(child)):
                yield Violation(f"{where}.{place}", "schema must have a 'type' key")


def unsupported_keywords(schema: Any, path: str) -> Iterator[Violation]:
    """Keywords outside the strict subset. It keeps growing, so some are only advice."""
    for where, node in subschemas(schema, path):
        for key, value in node.items():
            if key in _REFUSED:
                yield Violation(f"{where}.{key}", f"{key!r} is not permitted")
            elif key == "format" and value not in _FORMATS:
                level: Level | None = None if _has_type(node, "string") else "should"
                yield Violation(
                    f"{where}.{key}", f"{value!r:.60} is not a valid format", level=level
                )
            elif key == "pattern" and _LOOKAROUND.search(str(value)):
                yield Violation(f"{where}.{key}", "regex lookaround is not supported")
            elif key == "$ref" and not _DEFINITION.fullmatch(str(value)):
                yield Violation(f"{where}.{key}", "a reference can only point to a definition")
            elif key in _DOUBTFUL:
                message = f"this {key!r} is outside the documented subset"
                yield Violation(f"{where}.{key}", message, level="should")


def ref_siblings(schema: Any, path: str) -> Iterator[Violation]:
    """A property's reference with a description or default beside it."""
    for where, node in subschemas(schema, path):
        if "$ref" in node and where != path and (extra := node.keys() & {"description", "default"}):
            yield Violation(where, f"$ref cannot have keywords {sorted(extra)}")


def over_limits(schema: Any, path: str) -> Iterator[Violation]:
    properties = values = characters = 0
    for where, node in subschemas(schema, path):
        names, options = member(node, "properties"), _listed(node, "enum")
        properties += len(names)
        values += len(options)
        characters += sum(len(text) for text in (*names, *options) if type(text) is str)
        if names and where.count(".properties.", len(path)) == MAX_DEPTH + 1:
            yield Violation(where, f"objects nest more than {MAX_DEPTH} levels deep")
    for count, limit, what in (
        (properties, MAX_PROPERTIES, "properties"),
        (values, MAX_ENUM_VALUES, "enum values"),
        (characters, MAX_CHARACTERS, "characters of names and enum values"),
    ):
        if count > limit:
            yield Violation(path, f"the schema has {count} {what}; the limit is {limit}")


def make_strict(schema: dict[str, Any]) -> dict[str, Any]:
    """A copy with every object closed and every property required; optional ones take null."""
    strict = deepcopy(object_schema(schema))
    for _, node in list(subschemas(strict, "")):
        if _has_type(node, "object") or "properties" in node:
            node.setdefault("additionalProperties", False)
            properties, required = member(node, "properties"), _listed(node, "required")
            if optional := [name for name in properties if name not in required]:
                properties.update({name: _nullable(properties[name]) for name in optional})
                node["required"] = [*required, *optional]
    return strict


def fits_strict_mode(schema: dict[str, Any]) -> bool:
    finders = (
        *(bad_root, arrays_without_items, malformed, open_objects, optional_properties),
        *(untyped_properties, unsupported_keywords, ref_siblings, over_limits, property_escapes),
    )
    typed = schema.get("type") == "object"
    return typed and all(found.level for find in finders for found in find(schema, "schema"))


def _nullable(node: Any) -> Any:
    if type(node) is not dict or _has_type(node, "null"):
        return node
    if type(node.get("type")) is str and node.keys().isdisjoint(("enum", "const", "properties")):
        node["type"] = [node["type"], "null"]
    elif {"type": "null"} not in _listed(node, "anyOf"):
        return {"anyOf": [node, {"type": "null"}]}
    return node


def _has_type(node: dict[str, Any], name: str) -> bool:
    named = node.get("type")
    return named == name or (type(named) is list and name in named)


def _listed(node: dict[str, Any], key: str) -> list[Any]:
    return node[key] if type(node.get(key)) is list else []
