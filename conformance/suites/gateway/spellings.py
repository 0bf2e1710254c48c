"""Other ways in which real callers write the same request. The reference client has only one."""

import re
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

from msgspec import Struct

from blockproof.reference.client import Wire
from blockproof.reference.settings import objects_at


class Spelling(Struct, frozen=True):
    edits: Sequence[list[Any]] = ()
    """Each is the path of the objects to change, and the words that `_edit` takes."""
    headers: Mapping[str, str] = {}
    query: str = ""
    optional: bool = False
    """What the edits add need not reach another provider, and is judged only by `relayed`."""
    foreign: bool = False
    """It holds what another provider issued, which the front dialect's vendor would reject."""
    relayed: Sequence[str] = ()
    """Words of the request that have to reach the front dialect's own vendor."""
    kept: Sequence[str] = ()
    """Words that have to reach any provider, unless the gateway refuses the request."""
    comes_back: Mapping[str, str] = {}
    """Fields that the call has in the reply, whatever its tool is called upstream."""

    def apply(self, body: Wire) -> Wire:
        for path, *edit in self.edits:
            for found in objects_at(body, path):
                _edit(found, edit)
        return body


def _edit(holder: Wire, edit: list[Any]) -> None:  # noqa: C901 (one flat case for each name)
    match edit:
        case ["set", fields]:
            holder.update(deepcopy(fields))
        case ["null", *names]:
            holder.update(dict.fromkeys(names))
        case ["omit", name]:
            holder.pop(name, None)
        case ["rename", old, new] if old in holder:
            holder[new] = holder.pop(old)
        case ["string", name] if type(parts := holder.get(name)) is list and len(parts) == 1:
            holder[name] = parts[0].get("text", parts)
        case ["parts", name, kind] if type(holder.get(name)) is str:
            holder[name] = [{"type": kind, "text": holder[name]}]
        case ["snake_case"]:
            for name in list(holder):
                holder[re.sub("[A-Z]", r"_\g<0>", name).lower()] = holder.pop(name)
        case ["insert", name, place, entry] if len(holder.get(name, ())) > -place:
            holder[name].insert(place, entry)
        case ["bare_input"]:
            holder["instructions"], holder["input"] = (
                m["content"][0]["text"] for m in holder["input"]
            )
