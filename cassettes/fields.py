"""Fields of a JSON body, by their path, such as `messages[0].content`."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

MISSING: Any = object()
_STEP = re.compile(r"\[(\d+)\]|([^.\[]+)")
_INDEX = re.compile(r"\[\d+\]")


def value_at(value: Any, path: str) -> Any:
    try:
        for index, key in _STEP.findall(path):
            if type(value) is str:
                return MISSING
            value = value[key or int(index)]
    except (LookupError, TypeError, ValueError):
        return MISSING
    return value


def children(value: Any, path: str) -> dict[str, Any]:
    if type(value) is dict:
        return {f"{path}.{key}" if path else key: item for key, item in value.items()}
    is_list = isinstance(value, list | tuple)
    return {f"{path}[{i}]": item for i, item in enumerate(value)} if is_list else {}


def leaves(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if inner := children(value, path):
        for at, item in inner.items():
            yield from leaves(item, at)
    else:
        yield path, value


def named(names: Sequence[str]) -> Callable[[str], bool]:
    """Tests a path. In a name, `*` stands for anything, and indexes may be left out."""
    pattern = re.compile("|".join(re.escape(name).replace(r"\*", ".*") for name in names) or "(?!)")
    return lambda path: bool(pattern.fullmatch(path) or pattern.fullmatch(_INDEX.sub("", path)))


def without(value: Any, unwanted: Callable[[str], bool], blank: bool, path: str = "") -> Any:
    """A copy without these fields. With `blank`, those that hold text all get the same text."""
    inner = children(value, path)
    keys = value if type(value) is dict else range(len(inner))
    kept = {}
    for key, (at, item) in zip(keys, inner.items(), strict=True):
        if not unwanted(at):
            copy = without(item, unwanted, blank, at)
            if copy != {} or not item:  # an object that held nothing else goes too
                kept[key] = copy
        elif blank and type(item) is str:
            kept[key] = "ignored"
    return kept if type(value) is dict else list(kept.values()) if inner else value
