"""Other ways in which real callers write the same request. The reference client has only one."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from msgspec import Struct

from blockproof.reference.client import Wire

Edit = Wire | Callable[[Wire], object]
"""Fields to set on an object, or a function that changes it in place."""


class Spelling(Struct, frozen=True):
    edits: Mapping[str, Edit] = {}
    """By the path of the objects that they change."""
    headers: Mapping[str, str] = {}
    query: str = ""

    def apply(self, body: Wire) -> Wire:
        for path, edit in self.edits.items():
            for found in list(objects_at(body, path)):
                found.update(edit) if isinstance(edit, dict) else edit(found)
        return body


def objects_at(value: Any, path: str) -> Iterator[Wire]:
    """A path is names with dots between, and goes through lists. `role=user` keeps only those."""
    step, _, rest = path.partition(".")
    name, _, wanted = step.partition("=")
    for each in value if type(value) is list else [value]:
        if type(each) is dict and not step:
            yield each
        elif type(each) is dict and (not wanted or each.get(name) == wanted):
            yield from objects_at(each if wanted else each.get(name), rest)


def as_string(name: str) -> Edit:
    def edit(holder: Wire) -> None:
        if type(parts := holder.get(name)) is list and len(parts) == 1 and "text" in parts[0]:
            holder[name] = parts[0]["text"]

    return edit


def as_parts(name: str, kind: str) -> Edit:
    def edit(holder: Wire) -> None:
        if type(holder.get(name)) is str:
            holder[name] = [{"type": kind, "text": holder[name]}]

    return edit


def renamed(old: str, new: str = "") -> Edit:
    """With no new name, the field is left out."""

    def edit(holder: Wire) -> None:
        if (value := holder.pop(old, None)) is not None and new:
            holder[new] = value

    return edit


def snake_case(holder: Wire) -> None:
    for name in list(holder):
        holder[re.sub("[A-Z]", r"_\g<0>", name).lower()] = holder.pop(name)


def upper_type(schema: Wire) -> None:
    schema["type"] = schema["type"].upper()


def bare_input(body: Wire) -> None:
    system, user = body["input"]
    body.update(instructions=system["content"][0]["text"], input=user["content"][0]["text"])
