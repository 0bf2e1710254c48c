"""Writes a generated case as Python, in the words that the catalogue's cases use."""

import re
from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from blockproof.conformance import build
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.server.framing import Chunks
from blockproof.reference import blocks
from blockproof.reference.conversation import Message, Options
from blockproof.reference.events import Usage

_LABEL = re.compile(r"(\w+) #[0-9a-f]{6}(?: (.*))?", re.DOTALL)
_MOST_LABELS = 500
_WIDTH = 92
_UNSAID: Any = object()
_DEFAULTS: dict[type, Struct] = {
    type(s): s for s in (Case(_UNSAID, _UNSAID, _UNSAID), Turn(), Options(), Usage())
}

Spelling = tuple[Callable[..., Any], tuple[Any, ...], dict[str, Any]]
"""A function, its arguments and its keywords."""


def source(case: Case) -> str:
    """Code that imports what it needs, and sets `case`."""
    used: set[Any] = set()
    code = _code(case, used, "")
    modules: dict[str, list[str]] = {}
    for each in used:
        own = each is Chunks or each.__module__ == build.__name__
        modules.setdefault(each.__module__ if own else "blockproof", []).append(each.__name__)
    imports = [f"from {m} import {', '.join(sorted(modules[m]))}" for m in sorted(modules)]
    return "\n".join([*imports, "", f"case = {code}"])


def _code(value: Any, used: set[Any], indent: str) -> str:
    inner = indent + "    "
    if type(value) is list:
        return _enclose("[", [_code(item, used, inner) for item in value], "]", indent)
    if not isinstance(value, Struct):
        return repr(value)
    make, args, keywords = _spell(value)
    used.add(make)
    items = [_code(arg, used, inner) for arg in args]
    items += [f"{name}={_code(arg, used, inner)}" for name, arg in keywords.items()]
    return _enclose(f"{make.__name__}(", items, ")", indent)


def _enclose(opening: str, items: list[str], closing: str, indent: str) -> str:
    line = opening + ", ".join(items) + closing
    if "\n" not in line and len(indent + line) <= _WIDTH:
        return line
    return "\n".join([opening, *(f"{indent}    {item}," for item in items), indent + closing])


def _spell(value: Struct) -> Spelling:
    """The first short form that gives this very value, or else its constructor."""
    for make, args, keywords in _short_forms(value):
        if make(*args, **keywords) == value:
            return make, args, keywords
    defaults = _DEFAULTS.get(type(value))
    given = asdict(value).items()
    return type(value), (), {k: v for k, v in given if not defaults or v != getattr(defaults, k)}


def _short_forms(value: Struct) -> Iterator[Spelling]:
    match value:
        case Message():
            yield getattr(build, value.role), tuple(value.blocks), {}
        case blocks.TextBlock() if found := _LABEL.fullmatch(value.text):
            yield build.text, tuple(filter(None, found.groups())), {}
        case blocks.ThinkingBlock():
            label = value.text.split()[:1]
            yield build.thinking, tuple(label), {}
            yield build.foreign_thinking, ("".join(label),), {}
        case blocks.RedactedThinkingBlock():
            yield build.redacted, (), {}
        case blocks.ImageBlock():
            yield from (
                (build.image, (f"image{n}", value.media_type), {}) for n in range(_MOST_LABELS)
            )
        case blocks.FileBlock():
            yield build.pdf, (value.name,), {}
        case blocks.ToolUseBlock():
            parts = (value.id.removeprefix(build.LABEL), value.name, value.input)
            yield from ((build.call, parts[:n], {}) for n in (1, 2, 3))
        case blocks.ToolResultBlock():
            flag = {"is_error": True} if value.is_error else {}
            yield build.result, (value.call_id.removeprefix(build.LABEL), *value.content), flag
