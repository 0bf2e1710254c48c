"""Claude's demands on a JSON Schema. The rules report them and the client refuses by them."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import deepcopy
from graphlib import CycleError, TopologicalSorter
from typing import Any

from blockproof.providers.shared.schemas import COMBINATORS, object_schema, subschemas
from blockproof.providers.shared.shapes import member
from blockproof.providers.shared.strict_schemas import malformed
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model
from blockproof.reference.rules import Violation, should

_PROPERTY_KEY = re.compile(r"[a-zA-Z0-9_.-]{1,64}")
_BOUNDS = ("minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf")
_REFUSED = ("maxItems", "oneOf", "not")
_LIMITS = {"strict tools": 20, "optional parameters": 24, "parameters with union types": 16}
_RECURSIVE = "recursive schemas are not supported"
_DEFINITION = re.compile(r"\.(\$defs|definitions)\.([^.\[]+)")


def root_not_object(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    if schema.get("type") != "object":
        yield Violation(f"{path}.type", "the root must have the type 'object'")


def root_combinators(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for key in COMBINATORS:
        if key in schema:
            yield Violation(f"{path}.{key}", f"the root cannot have {key}")


def bad_property_keys(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    """Only the root's keys are held to the pattern."""
    for key in member(schema, "properties"):
        if not _PROPERTY_KEY.fullmatch(key):
            yield Violation(f"{path}.properties", f"the key {key!r:.80} is not allowed")


def dangling_references(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for where, node in subschemas(schema, path):
        found = re.fullmatch(r"#/(\$defs|definitions)/([\w.-]+)", str(node.get("$ref")))
        if found and found[2] not in member(schema, found[1]):
            yield Violation(f"{where}.$ref", f"{found[0]!r:.80} does not exist")


def open_objects(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for where, node in subschemas(schema, path):
        if node.get("type") == "object" and node.get("additionalProperties") is not False:
            yield Violation(where, "the object does not set additionalProperties to false")


def unsupported_constraints(schema: dict[str, Any], path: str) -> Iterator[Violation]:
    for where, node in subschemas(schema, path):
        numeric = node.get("type") in ("integer", "number")
        for key, value in node.items():
            bounded = (numeric and key in _BOUNDS) or (key == "minItems" and value not in (0, 1))
            if bounded or key in _REFUSED:
                yield Violation(f"{where}.{key}", f"{key} is not supported here")
            elif key == "uniqueItems":
                yield Violation(f"{where}.{key}", f"{key} may not be supported", level=should)
        inner = {f"properties.{name}": each for name, each in member(node, "properties").items()}
        for name, each in (inner | {"items": node.get("items")}).items():
            if each == {} or type(each) is bool:
                problem = "Empty schema ({}) that accepts any JSON value is not supported"
                # The refusal is reported for `{}` alone.
                yield Violation(f"{where}.{name}", problem, level=None if each == {} else should)


def over_limits(strict: Sequence[tuple[str, Any]], tools: int, model: Model) -> Iterator[Violation]:
    """What stands behind a reference is not counted."""
    optional = unions = 0
    for path, schema in strict:
        references: dict[str, set[str]] = defaultdict(set)
        for where, node in subschemas(schema, ""):
            if node.get("$ref") == "#":  # it is served, but the model cannot nest a value there
                yield Violation(path + where, _RECURSIVE, level=should)
            if definition := _DEFINITION.match(where):
                target = node.get("$ref")
                references[definition[2]] |= (
                    {target.rpartition("/")[2]} if type(target) is str else set()
                )
                continue
            required = node["required"] if type(node.get("required")) is list else []
            named = {name for name in required if type(name) is str}
            for name, each in member(node, "properties").items():
                optional += name not in named
                unions += "anyOf" in member(each) or type(member(each).get("type")) is list
        try:
            TopologicalSorter(references).prepare()
        except CycleError:
            yield Violation(path, _RECURSIVE)
    for (what, limit), count in zip(_LIMITS.items(), (tools, optional, unions), strict=True):
        if count > limit and model.has("few-strict-tools"):
            yield Violation(strict[-1][0], f"Too many {what} ({count}). The most is {limit}")


def check_limits(tools: Sequence[ToolDefinitionBlock], output: Any, model: Model) -> None:
    strict = [(tool.name, tool.schema) for tool in tools if tool.strict]
    if strict and not model.output_schema:
        raise Unsupported(
            f"the ToolDefinitionBlock {strict[0][0]!r} cannot be strict on this model"
        )
    schemas = [*strict, ("output_schema", output)] if output else strict
    for found in over_limits(schemas, len(strict), model):
        raise Unsupported(
            f"a strict ToolDefinitionBlock or output_schema is refused: {found.message}"
        )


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
