"""Quirks as data: for each dialect, a table of edits to a reply's JSON.

A path opens with one of the table's `places`, goes on as for `objects_at`, and ends in a field.
"""

import json
import re
import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial, reduce
from importlib.resources import files
from operator import getitem
from typing import Any, Literal

from msgspec import Struct, convert, to_builtins
from msgspec.structs import replace

from blockproof.reference.client import Wire
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.events import FinishReason
from blockproof.reference.quirks import Holds, Quirk
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.rules import Level, must
from blockproof.reference.settings import objects_at

Places = Mapping[str, list[str]]
_OBJECT = re.compile(rb"([\[,\s]*)(\{.*\})(\]?)", re.DOTALL)
"""An event, or an element of a stream that is one JSON array."""
_LAYOUTS: dict[str, Callable[[Any], bytes]] = {
    "indented": lambda body: json.dumps(body, indent=2, ensure_ascii=False).encode() + b"\n",
    "escaped": lambda body: json.dumps(body, indent=2).encode(),
    "after-blanks": lambda body: b"\n         \n" * 3 + dump_json(body),
    "only-blanks": lambda body: b"\n         \n" * 3,
}


class Row(Struct, forbid_unknown_fields=True, kw_only=True):
    """A field with no note here is the `Quirk`'s of that name."""

    why: str
    source: str
    hosts: tuple[str, ...] = ()
    usual: bool = False
    compatible: bool = True
    holds: tuple[Holds, ...] = ()
    level: Level = must
    tool: str = ""
    model: str = ""
    alone: bool = False
    vague: bool = False
    fails: bool = False
    headers: dict[str, str] = {}
    labels: dict[str, str] = {}
    error: str | None = None
    layout: Literal["", "indented", "escaped", "after-blanks", "only-blanks"] = ""
    mode: Literal["both", "stream", "whole"] = "both"
    ends: tuple[FinishReason, str] | None = None
    """The reply's finish reason, and the word for it that goes to the place `finish`."""
    silent: bool = False
    """Whether the edits leave nothing of the reply, not even a reason for that."""
    drop: list[str] = []
    prune: list[str] = []
    """Left out if it is null, empty or zero, or holds nothing else."""
    null: list[str] = []
    set: dict[str, Any] = {}
    """In a value, `$name` stands for the field of that name beside the one that is set, and
    `$#` for the number of its object among those that the path finds."""
    fill: dict[str, Any] = {}
    """Set only where it is absent."""
    blank: list[str] = []
    """Null only where it is absent."""


class _Table(Struct, forbid_unknown_fields=True):
    places: dict[str, list[str]]
    quirks: dict[str, Row]


def tabled(dialect: str) -> dict[str, Quirk]:
    text = (files(__package__) / f"{dialect}.toml").read_text(encoding="utf-8")
    table = convert(tomllib.loads(text), _Table)
    return {name: _quirk(row, table.places) for name, row in table.quirks.items()}


def _quirk(row: Row, places: Places) -> Quirk:
    facts = {name: getattr(row, name) for name in Quirk.__struct_fields__ if hasattr(row, name)}
    quirk = replace(Quirk(**facts), layout=_LAYOUTS.get(row.layout), late=True)
    if row.error is not None:
        return quirk
    if row.ends:
        row.set |= dict.fromkeys(places["finish"], row.ends[1])
        quirk = replace(quirk, fails=row.ends[0] == "error")
        quirk = quirk if quirk.fails else replace(quirk, completion=partial(_ended, *row.ends))
    if row.silent:
        quirk = replace(quirk, completion=lambda reply: replace(reply, blocks=[], finish="other"))
    edit = _editor(row, places)
    return replace(
        quirk,
        stream=None if row.mode == "whole" else lambda each: [_edit_frame(edit, f) for f in each],
        whole=None if row.mode == "stream" else lambda body: edit(to_builtins(body)),
    )


def _ended(finish: FinishReason, word: str, reply: Completion) -> Completion:
    return replace(reply, finish=finish, raw_finish=word)


def _edit_frame(edit: Callable[[Any], Any], frame: Frame) -> Frame:
    """A frame that the edit does not touch keeps its bytes."""
    found = _OBJECT.fullmatch(frame.data)
    if frame.is_error or not found:
        return frame
    before, data, after = found.groups()
    if (edited := edit(parse_json(data))) == parse_json(data):
        return frame
    return replace(frame, data=before + dump_json(edited) + after)


def _editor(row: Row, places: Places) -> Callable[[Any], Any]:
    """The paths are spelt out once, since the edit runs on every event of a stream."""

    def spelt(paths: Iterable[str]) -> Iterator[tuple[str, str, str]]:
        for path in paths:
            place, *steps, field = path.split(".")
            yield from ((".".join([start, *steps]), field, path) for start in places[place])

    values = dict.fromkeys([*row.null, *row.blank]) | row.set | row.fill
    removed, written = list(spelt([*row.drop, *row.prune])), list(spelt(values))

    def edit(data: Any) -> Any:
        for where, field, path in removed:
            for holder in objects_at(data, where):
                if path in row.drop or _is_void(holder.get(field)):
                    holder.pop(field, None)
        for where, field, path in written:
            for number, holder in enumerate(objects_at(data, where)):
                if field not in holder or path in row.set or path in row.null:
                    holder[field] = _resolved(values[path], holder | {"#": number})
        return data

    return edit


def _is_void(value: Any) -> bool:
    return not any(value.values()) if type(value) is dict else not value


def _resolved(value: Any, beside: Wire) -> Any:
    if type(value) is dict:
        return {key: _resolved(each, beside) for key, each in value.items()}
    if type(value) is list:
        return [_resolved(each, beside) for each in value]
    refers = type(value) is str and value[:1] == "$"
    return reduce(getitem, value[1:].split("."), beside) if refers else value
