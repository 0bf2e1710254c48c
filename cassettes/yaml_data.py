"""YAML as plain data, built straight from libyaml's events.

No tag ever builds an object, and the limits are checked before the work is done. Keys stay
text. So do scalars that JSON has no type for (dates, `no`, `12:30`), since bodies stored as YAML
were JSON on the wire.
"""

import binascii
import re
from collections.abc import Callable
from typing import Any

import yaml
from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    StreamEndEvent,
)

from blockproof.cassettes import limits

_CORE = "tag:yaml.org,2002:"
_BINARY_TAGS = {_CORE + "binary", _CORE + "python/bytes", "!binary"}
_TYPED_TAGS = {_CORE + name for name in ("null", "bool", "int", "float", "python/long")}
_WORDS: dict[str, object] = {
    **dict.fromkeys(("", "~", "null", "Null", "NULL")),
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
    ".inf": float("inf"),
    "-.inf": float("-inf"),
    ".nan": float("nan"),
}
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]*)(\.[0-9]+(?:[eE][-+][0-9]+)?)?")
# Counted for each node on top of its text, so that many empty nodes are not free.
_NODE_BYTES = 128


def load_yaml(data: bytes) -> Any:
    """The one document in `data`. Raises ValueError with the cause."""
    parser = yaml.CBaseLoader(data)
    try:
        documents = _Builder(parser.get_event).documents()
    except yaml.MarkedYAMLError as error:
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise ValueError(f"invalid YAML{line}: {error.problem}") from None
    except yaml.YAMLError as error:
        raise ValueError(f"invalid YAML: {str(error).splitlines()[0]}") from None
    if len(documents) > 1:
        raise ValueError("holds more than one YAML document")
    return documents[0] if documents else None


def _scalar(event: ScalarEvent) -> object:
    text = event.value
    if event.tag in _BINARY_TAGS:
        return binascii.a2b_base64(text)
    if not (event.tag in _TYPED_TAGS if event.tag else event.implicit[0]):
        return text
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[1] else int(text)
    return _WORDS.get(text, text)


def _header_name(arguments: object) -> object:
    """vcrpy dumps aiohttp's header names as calls of their class."""
    match arguments:
        case [str(name)] | {"args": [str(name)]}:
            return name
    return arguments


class _Builder:
    def __init__(self, next_event: Callable[[], Any]) -> None:
        self._next = next_event
        self._anchors: dict[str, object] = {}
        self._aliased_bytes = 0

    def documents(self) -> list[object]:
        found = []
        self._next()  # the start of the stream
        while type(self._next()) is not StreamEndEvent:
            document = self._node(self._next(), 0)
            self._next()  # the end of the document
            if document is not None:
                found.append(document)
        return found

    def _node(self, event: Any, depth: int) -> object:
        kind = type(event)
        if kind is ScalarEvent:
            value = _scalar(event)
        elif kind is AliasEvent:
            return self._alias(event, depth)
        elif depth >= limits.MAX_DEPTH:
            raise limits.too_deep()
        elif kind is MappingStartEvent:
            value = self._mapping(depth + 1)
        else:
            value = self._sequence(depth + 1)
        if kind is not ScalarEvent and event.tag and event.tag.endswith(".istr"):
            value = _header_name(value)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _sequence(self, depth: int) -> list[object]:
        items = []
        while type(event := self._next()) is not SequenceEndEvent:
            items.append(self._node(event, depth))
        return items

    def _mapping(self, depth: int) -> dict[str, object]:
        mapping: dict[str, object] = {}
        while type(event := self._next()) is not MappingEndEvent:
            plain = type(event) is ScalarEvent and not (event.tag or event.anchor)
            key = event.value if plain else self._key(event, depth)
            value = self._node(self._next(), depth)
            if key == "<<" and plain and event.implicit[0]:
                _merge(mapping, value)
            else:
                mapping[key] = value
        return mapping

    def _key(self, event: Any, depth: int) -> str:
        key = self._node(event, depth)
        if isinstance(key, dict | list):
            raise ValueError(f"the key at line {event.start_mark.line + 1} is not text")
        return key.decode() if isinstance(key, bytes) else str(key)

    def _alias(self, event: Any, depth: int) -> object:
        if event.anchor not in self._anchors:
            line = event.start_mark.line + 1
            raise ValueError(f"the YAML alias at line {line} is undefined or contains itself")
        value = self._anchors[event.anchor]
        self._charge(value, depth)
        return value

    def _charge(self, value: object, depth: int) -> None:
        """Count an aliased value as if it were written out in its place."""
        self._aliased_bytes += _NODE_BYTES + (len(value) if isinstance(value, str | bytes) else 0)
        if self._aliased_bytes > limits.MAX_ALIAS_BYTES:
            raise limits.too_large("YAML aliases expand to", limits.MAX_ALIAS_BYTES)
        if isinstance(value, dict | list):
            if depth >= limits.MAX_DEPTH:
                raise limits.too_deep()
            for child in [*value, *value.values()] if isinstance(value, dict) else value:
                self._charge(child, depth + 1)


def _merge(mapping: dict[str, object], sources: object) -> None:
    for source in sources if isinstance(sources, list) else [sources]:
        if not isinstance(source, dict):
            raise ValueError("a YAML merge key names something that is not a mapping")
        mapping.update(source | mapping)
