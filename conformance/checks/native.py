"""Did the provider's own blocks, such as a search that it ran, come back as they were given?"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from blockproof.conformance.checks.alignment import Alignment
from blockproof.conformance.checks.base import Check
from blockproof.providers.shared.media import sniff
from blockproof.providers.shared.shapes import decode_base64
from blockproof.providers.shared.spellings import plain_name
from blockproof.reference.blocks import ImageBlock, NativeBlock
from blockproof.reference.request import Part
from blockproof.reference.rules import Finding, Level, must, should

DROPPED = Check("native.dropped", must, "Keep blocks of unknown type, and send them back in place.")
ALTERED = Check(
    "native.altered", must, "Send the block back whole, with the fields you do not use."
)
REPEATED = Check("native.repeated", must, "Send each block once, where it came.")

_OPAQUE = 100  # a word this long is sealed data, which the provider needs to restore the block
_SUBSTANCE = re.compile(r"\.(input|code|output|stdout|query|url|text|data)\b|^\.content$")
# What a tool found. The provider has it under the item's id, or does without it.
_FOUND = {
    "web_search_call": (".action.sources",),
    "code_interpreter_call": (".outputs",),
    "file_search_call": (".results",),
    "mcp_list_tools": (".tools",),
}
_STORED = _FOUND | {"mcp_call": (".output", ".error", ".status"), "image_generation_call": (".",)}


def judge(alignment: Alignment) -> Iterator[Finding]:
    sent: dict[str, list[Part[NativeBlock]]] = {}
    for part in alignment.request.parts(NativeBlock):
        sent.setdefault(_kind(part.block), []).append(part)
    given: dict[str, list[NativeBlock]] = {}
    pictures: list[bytes] = []
    for _, turn in groupby(alignment.pieces, lambda piece: piece.turn):
        blocks = [piece.block for piece in turn if piece.role == "assistant"]
        own = [
            b
            for b in blocks
            if type(b) is NativeBlock and b.provider == alignment.seen.dialect.name
        ]
        pictures += filter(None, map(_picture, own))
        own = [block for block in own if not _picture(block)]
        # A server-run call and its result may both be left out, but not just one of them.
        if lost := [block for block in own if _kind(block) not in sent]:
            needed = any(_name(block) != "mcp_list_tools" for block in lost)  # it lists them anew
            level = must if needed and len(lost) < len(own) else should
            yield DROPPED.at("", f"the {_name(lost[0])} block is not in the request", level=level)
        for block in own:
            given.setdefault(_kind(block), []).append(block)
    for kind in sorted(given.keys() & sent.keys()):
        spare = _FOUND if alignment.request.options.store is False else _STORED
        yield from _compare(given[kind], sent[kind], spare.get(_name(given[kind][0]), ()))
    yield from _pictures(pictures, {p.block.data for p in alignment.request.parts(ImageBlock)})


def _picture(block: NativeBlock) -> bytes:
    """The bytes of an image that the model made. In a request it reads as any other image."""
    found = (decode_base64(v) for path, v in _values(block.data, "") if path == ".inlinedata.data")
    return next(filter(sniff, found), b"")


def _pictures(made: Sequence[bytes], sent: set[bytes]) -> Iterator[Finding]:
    """A client need not keep such images, but one that keeps an old one has to keep the newest."""
    if made and made[-1] not in sent:
        level = should if sent.isdisjoint(made) else must
        yield DROPPED.at("", "the image that the model made is not in the request", level=level)


def _compare(
    given: Sequence[NativeBlock], sent: Sequence[Part[NativeBlock]], spare: tuple[str, ...]
) -> Iterator[Finding]:
    if len(sent) > len(given):
        yield REPEATED.at(sent[-1].path, f"the {_name(given[0])} block was sent more than once")
    elif len(sent) == len(given):
        for block, part in zip(given, sent, strict=True):
            if change := _change(block.data, part.block.data, spare if "id" in part.raw else ()):
                yield ALTERED.at(part.path, *change[1:], level=change[0])


def _change(given: Any, sent: Any, spare: tuple[str, ...]) -> tuple[Level, str, Any, Any] | None:
    """A value that differs is a fault, and so is sealed data or a whole entry that is gone.

    A plain field that is only left out is advice, since providers add some that they do not read.
    """
    before, after = dict(_values(given, "")), dict(_values(sent, ""))
    kept = {_plain(value) for value in after.values()}
    lost = {path: value for path, value in before.items() if _plain(value) not in kept}
    for path, value in lost.items():
        if path in after:
            return must, f"the block's {path[1:]} changed", value, after[path]
    lost = {path: value for path, value in lost.items() if not path.startswith(spare)}
    for path, value in sorted(lost.items(), key=lambda item: -len(str(item[1]))):
        sealed = len(str(value)) >= _OPAQUE and " " not in str(value)
        entry = path.rpartition(".")[0]
        emptied = not any(other.startswith(entry) for other in after)
        level = must if sealed or emptied or _SUBSTANCE.search(path) else should
        return level, f"the block lost its {path[1:]}", value, ""
    return None


def _values(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    """By a path that is the same in snake case and in camel case."""
    if type(value) is dict:
        for key, item in value.items():
            yield from _values(item, f"{path}.{plain_name(key)}")
    elif type(value) is list:
        for index, item in enumerate(value):
            yield from _values(item, f"{path}[{index}]")
    elif value not in (None, ""):
        yield path, value


def _plain(value: Any) -> str:
    """Some SDKs write an enum in the other case."""
    return str(value).lower() if str(value).isidentifier() else str(value)


def _name(block: NativeBlock) -> str:
    return str(block.data.get("type") or next(iter(block.data), ""))


def _kind(block: NativeBlock) -> str:
    """The same in snake case and in camel case."""
    return plain_name(_name(block))
