"""Walks JSON Schemas, which may hold any value anywhere."""

from collections.abc import Callable, Iterator
from typing import Any

from blockproof.reference.rules import Violation

Finder = Callable[[Any, str], Iterator[Violation]]
"""Gives what is wrong in a schema, from the schema and the path where it stands."""
COMBINATORS = ("anyOf", "oneOf", "allOf")
_MAPS = ("properties", "$defs", "definitions", "patternProperties")
_LISTS = (*COMBINATORS, "prefixItems")
_SINGLES = ("items", "additionalProperties", "not")


def subschemas(schema: Any, path: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The schema and every schema inside it, each with its path. References are not followed."""
    stack = [(path, schema)]
    while stack:
        path, node = stack.pop()
        if type(node) is dict:
            yield path, node
            stack += reversed(list(_children(node, path)))


def _children(node: dict[str, Any], path: str) -> Iterator[tuple[str, Any]]:
    for key, value in node.items():
        if key in _MAPS and type(value) is dict:
            yield from ((f"{path}.{key}.{name}", child) for name, child in value.items())
        elif key in _LISTS and type(value) is list:
            yield from ((f"{path}.{key}[{i}]", child) for i, child in enumerate(value))
        elif key in _SINGLES:
            yield f"{path}.{key}", value


def object_schema(schema: dict[str, Any]) -> dict[str, Any]:
    """A tool's schema with the root type that providers want, which an empty one lacks."""
    return schema if "type" in schema else {"type": "object", "properties": {}, **schema}
