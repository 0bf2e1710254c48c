"""The part of JSON Schema that the server reads into fixed types. It ignores other keywords."""

from collections.abc import Iterator
from typing import Any

_ROOT: dict[str, tuple[type, ...]] = {"type": (str,), "required": (list,), "properties": (dict,)}
_INNER = _ROOT | {"type": (str, list), "description": (str,), "enum": (list,), "anyOf": (list,)}


def unreadable(schema: Any, path: str, root: bool = True) -> Iterator[tuple[str, str]]:
    """The path of each value that the server cannot read, and what is wrong with it."""
    if type(schema) is not dict:
        if schema is not None:
            yield path, "a schema must be an object"
        return
    for key, kinds in (_ROOT if root else _INNER).items():
        value = schema.get(key)
        if value is not None and type(value) not in kinds:
            yield f"{path}.{key}", f"`{key}` cannot be {value!r:.40} here"
        elif key == "properties":
            for name, member in (value or {}).items():
                yield from unreadable(member, f"{path}.properties.{name}", False)
        elif key == "anyOf":
            for i, member in enumerate(value or ()):
                yield from unreadable(member, f"{path}.anyOf[{i}]", False)
