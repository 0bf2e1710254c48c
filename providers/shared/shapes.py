"""Checks wire values against `TypedDict` shapes, and looks safely into those that have none."""

import re
from binascii import a2b_base64
from collections.abc import Mapping
from typing import Any

import msgspec

from blockproof.reference.request import Request, ShapeError

_MISSING = re.compile(r"Object missing required field `(.*)`")
_URL_SAFE = str.maketrans("-_", "+/", " \r\n")


def check_shape(value: Any, shape: Any, path: str) -> Any:
    """Return the value itself, or raise `ShapeError`."""
    try:
        msgspec.convert(value, shape)
    except msgspec.ValidationError as error:
        problem, _, inner = str(error).partition(" - at `$")
        path += inner.removesuffix("`")
        if missing := _MISSING.fullmatch(problem):
            path, problem = f"{path}.{missing[1]}", "Field required"
        raise ShapeError(path.removeprefix("."), problem) from None
    return value


def read_object(request: Request, value: Any, shape: Any, path: str) -> Any:
    """`check_shape`, which also notes the object's fields that the shape does not list."""
    check_shape(value, shape, path)
    known = shape.__annotations__
    if not value.keys() <= known.keys():
        request.unknown += [f"{path}.{key}".removeprefix(".") for key in value if key not in known]
    return value


def read_tagged(
    request: Request, value: Any, shapes: Mapping[str, Any], path: str, tag: str = "type"
) -> str:
    """Check an object against the shape that its tag names, and return the tag.

    A tag that is mapped to `None` is known but not modelled. An unknown one is noted.
    """
    if type(value) is not dict:
        raise ShapeError(path, "Expected `object`")
    name = value.get(tag)
    if type(name) is not str:
        raise ShapeError(f"{path}.{tag}", "Field required" if name is None else "Expected `str`")
    if name not in shapes:
        request.unknown.append(f"{path}.{tag}")
    elif shapes[name]:
        read_object(request, value, shapes[name], path)
    return name


def decode_base64(text: str) -> bytes:
    """The bytes of standard or URL-safe base64; empty if the text is not base64."""
    try:
        text = text.translate(_URL_SAFE).rstrip("=")
        return a2b_base64(text + "=" * (-len(text) % 4), strict_mode=True)
    except ValueError:
        return b""


def member(value: Any, *keys: str) -> dict[str, Any]:
    """The object that the keys lead to; empty if anything on the way is not an object."""
    for key in keys:
        value = value.get(key) if type(value) is dict else None
    return value if type(value) is dict else {}


def objects(value: Any) -> list[dict[str, Any]]:
    """The objects in a list; none if it is no list."""
    return [item for item in value if type(item) is dict] if type(value) is list else []


def as_text(value: Any) -> str | None:
    """For a field whose type the provider does not check."""
    return value if type(value) is str else None
