"""Claude's demands on a JSON Schema. The rules report them and the client refuses by them."""

import re
from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from blockproof.providers.shared.schemas import COMBINATORS, object_schema, subschemas
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.reference.errors import Unsupported
from blockproof.reference.rules import Violation, should

_PROPERTY_KEY = re.compile(r"[a-zA-Z0-9_.-]{1,64}")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_DOUBTFUL = ("maxItems", "uniqueItems", "oneOf", "not")


def root_not_object(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    if schema.get("type") != "object":
        yield Violation(f"{path}.type", "the root must have the type 'object'")


def root_combinators(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for key in COMBINATORS:
        if key in schema:
            yield Violation(f"{path}.{key}", f"the root cannot have {key}")


def bad_property_keys(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    """Only the root's keys are held to the pattern."""
    properties = schema.get("properties")
    for key in properties if type(properties) is dict else ():
        if not _PROPERTY_KEY.fullmatch(key):
            yield Violation(f"{path}.properties", f"the key {key!r:.80} is not allowed")


def open_objects(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for where, node in subschemas(schema, path):
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            yield Violation(where, "the object does not set additionalProperties to false")


def unsupported_constraints(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for where, node in subschemas(schema, path):
        numeric = node.get("type") in ("integer", "number")
        for key, value in node.items():
            if (numeric and key in _BOUNDS) or (key == "minItems" and value not in (0, 1)):
                yield Violation(f"{where}.{key}", f"{key} is not supported here")
            elif key in _DOUBTFUL:
                yield Violation(f"{where}.{key}", f"{key} may not be supported", level=should)


def tool_schema(schema: dict[str, Any], strict: bool, owner: str) -> dict[str, Any]:
    """The schema to send, or `Unsupported` naming `owner`."""
    schema = object_schema(schema)
    for find in (root_not_object, root_combinators, bad_property_keys, malformed):
        _refuse(find(schema, "schema"), owner)
    return strict_schema(schema, owner) if strict else schema


def strict_schema(schema: dict[str, Any], owner: str) -> dict[str, Any]:
    """A copy with its objects closed. A constraint is refused, since dropping it would hide it."""
    closed = deepcopy(schema)
    for _, node in subschemas(closed, ""):
        if node.get("type") == "object":
            node.setdefault("additionalProperties", False)
    for find in (open_objects, unsupported_constraints, malformed):
        _refuse(find(closed, "schema"), owner)
    return closed


def _refuse(violations: Iterator[Violation], owner: str) -> None:
    for found in violations:
        if found.level is None:
            raise Unsupported(f"{owner} cannot be carried: at {found.path}, {found.message}")
