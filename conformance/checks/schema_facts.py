"""What a JSON Schema tells a model, as facts that survive any faithful rewriting of it."""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import unquote

from blockproof.providers.shared.schemas import COMBINATORS

_MAX_STEPS = 20_000
_NULL = {"type": "null"}
_LIMITS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems", "pattern")
_OTHERS = {
    *("default", "format", "examples", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"),
    *("enum", "uniqueItems", "prefixItems", "additionalProperties", "patternProperties", "not"),
}
_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array"}


class Fact(NamedTuple):
    place: str
    """As in `.address.lines[]`, or `.labels{}` for the values of a map."""
    keyword: str
    value: str = ""


def facts(schema: Any) -> set[Fact] | None:
    """`None` if it is too large: definitions that refer to each other multiply the places."""
    try:
        return set(_walk(schema, schema, "", frozenset(), count()))
    except RecursionError:
        return None


def _walk(
    node: Any, root: Any, place: str, following: frozenset[str], steps: Iterator[int]
) -> Iterator[Fact]:
    if type(node) is not dict:
        return
    if next(steps) > _MAX_STEPS:
        raise RecursionError
    yield from _own_facts(node, place)
    yield from _clashes(node, root, place)
    reference = node.get("$ref") or node.get("ref")
    if type(reference) is str and reference not in following:
        yield from _walk(_resolve(root, reference), root, place, following | {reference}, steps)
    for key in COMBINATORS:
        branches = _listed(node.get(key))
        for branch in branches:
            if branch == _NULL and {} in branches:  # `{}` takes null already
                continue
            found = _walk(branch, root, place, following, steps)
            # What only one alternative requires is not required.
            either = key != "allOf" and len([b for b in branches if b != _NULL]) > 1
            for fact in found:
                chosen = either and fact.keyword == "required"
                yield Fact(fact.place, "alternative") if chosen else fact
    properties = node.get("properties")
    for name, child in properties.items() if type(properties) is dict else ():
        yield Fact(f"{place}.{name}", "property")
        yield from _walk(child, root, f"{place}.{name}", following, steps)
    yield from _walk(node.get("items"), root, f"{place}[]", following, steps)
    yield from _walk(node.get("additionalProperties"), root, place + "{}", following, steps)


def _clashes(node: dict[str, Any], root: Any, place: str) -> Iterator[Fact]:
    """A `type` that rules out all that stands beside it, so that no value fits."""
    if not (types := _types(node)):
        return
    choices = [node["const"]] if "const" in node else _listed(node.get("enum"))
    kinds = [{_TYPES.get(type(choice), "object")} for choice in choices if choice is not None]
    beside = {
        "quoted choices"
        if types <= {"number", "boolean"} and {"string"} in kinds
        else "choices": kinds,
        "reference": [_types(_resolve(root, node["$ref"]))] if "$ref" in node else [],
        "alternatives": [_types(b) for b in _listed(node.get("anyOf")) if b != _NULL],
    }
    for name, members in beside.items():
        if members and all(member and types.isdisjoint(member) for member in members):
            yield Fact(place, "clash", name)


def _types(node: Any) -> set[str]:
    named = _listed(node.get("type")) if type(node) is dict else ()
    return {str(name).lower().replace("integer", "number") for name in named} - {"null"}


def _own_facts(node: dict[str, Any], place: str) -> Iterator[Fact]:
    choices = [node["const"]] if "const" in node else _listed(node.get("enum"))
    yield from (Fact(place, "enum", _plain(choice)) for choice in choices if choice is not None)
    yield from (Fact(place, "type", str(kind).lower()) for kind in _listed(node.get("type")))
    yield from (Fact(f"{place}.{name}", "required") for name in _listed(node.get("required")))
    yield from (
        Fact(place, "limit", f"{key} {_plain(node[key])}") for key in _LIMITS if key in node
    )
    yield from _lesser_facts(node, place)
    if type(node.get("additionalProperties")) is dict and node["additionalProperties"]:
        yield Fact(place, "values")
    if place and not (node.get("properties") or "$ref" in node) and "object" in _types(node):
        others = node.get("additionalProperties", "properties" not in node)
        if others is not False or node.get("patternProperties"):
            yield Fact(place, "free keys")
        elif "additionalProperties" in node:
            yield Fact(place, "no keys")
    if _NULL in _listed(node.get("anyOf")) and not _admits_null(node):
        yield Fact(place, "no null")  # keywords beside the alternatives hold for each of them
    if isinstance(node.get("default"), dict | list):
        value = json.loads(json.dumps(node["default"]), parse_int=float)  # as protobuf holds it
        yield Fact(place, "default", json.dumps(value, sort_keys=True))
    if node.get("nullable"):
        yield Fact(place, "type", "null")
    if place and type(node.get("description")) is str:
        yield Fact(place, "description", node["description"])


def _lesser_facts(node: dict[str, Any], place: str) -> Iterator[Fact]:
    """What many clients leave out or change, and only some promise to keep."""
    for key in node.keys() & _OTHERS:
        if "$ref" not in (value := json.dumps(node[key], sort_keys=True)):
            yield Fact(place, "keyword", f"{key} {value}")
    if type(properties := node.get("properties")) is dict and len(properties) > 1:
        yield Fact(place, "order", " ".join(properties))


def _admits_null(node: dict[str, Any]) -> bool:
    typed = "null" in _listed(node.get("type", "null"))
    return typed and node.get("const") is None and None in _listed(node.get("enum", [None]))


def _plain(value: Any) -> str:
    """Some SDKs write every number as a float, or as a string."""
    return str(int(value) if type(value) is float and value.is_integer() else value)


def _listed(value: Any) -> list[Any]:
    return value if type(value) is list else [value] if type(value) is str else []


def _resolve(root: Any, reference: object) -> Any:
    for step in str(reference).split("/")[1:]:
        members = {str(i): each for i, each in enumerate(root)} if type(root) is list else root
        root = members.get(step, members.get(unquote(step))) if type(members) is dict else None
    return root
