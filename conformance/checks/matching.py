"""Whether a piece of content is in a block on the wire, in any form that keeps its meaning."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from blockproof.conformance.build import HALF_A_LETTER
from blockproof.providers.shared.claude.images import MAX_SIDE_AMONG_MANY
from blockproof.providers.shared.media import longest_side
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    SkillBlock,
    TextBlock,
    ToolUseBlock,
)

_OPENING = re.compile(r"[\[{]")
_decode_at = json.JSONDecoder().raw_decode


def same_json(a: Any, b: Any) -> bool:
    """Equality as JSON has it: 1 is 1.0, and is not true."""
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same_json(a[key], b[key]) for key in a)
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(same_json, a, b))
    return bool(a == b) and isinstance(a, bool) == isinstance(b, bool)


def values_in(value: Any) -> Iterator[Any]:
    """The value and everything inside it."""
    yield value
    for inner in value.values() if type(value) is dict else value if type(value) is list else ():
        yield from values_in(inner)


def text_of(block: Block) -> str:
    """What the model reads in a block, where that is text."""
    if type(block) is TextBlock:
        return block.text
    if type(block) is SkillBlock:
        return block.instructions
    if type(block) is JsonBlock:
        return "\n".join(value for value in values_in(block.value) if type(value) is str)
    if type(block) is FileBlock and block.media_type.startswith(("text/", "application/json")):
        return block.data.decode(errors="replace")
    return ""


def source(block: ImageBlock | FileBlock) -> bytes | str:
    return block.data or block.link


def is_oversized(block: Block) -> bool:
    """Such an image may be scaled down, so any image can stand for it."""
    return longest_side(block) > MAX_SIDE_AMONG_MANY


def is_added_kind(block: Block) -> bool:
    """A kind from another package. Its dialect's reader has to give it back equal."""
    return type(block).__module__ != Block.__module__


def find_in(wire: Block, wanted: Block, start: int = 0, in_result: bool = False) -> int:
    """The offset in the wire block's text, from `start`, at which `wanted` is; else -1."""
    if type(wanted) is ToolUseBlock:
        broken = wanted.unparsed is not None  # such arguments may be mended in any way
        same = type(wire) is ToolUseBlock and (broken or same_json(wire.input, wanted.input))
        return 0 if same and not start else -1
    if isinstance(wanted, ImageBlock | FileBlock):
        same = isinstance(wire, ImageBlock | FileBlock) and source(wire) == source(wanted)
        if same or (type(wire) is ImageBlock and is_oversized(wanted)):
            return -1 if start else 0
        if not text_of(wanted):
            return -1
    if is_added_kind(wanted):
        return 0 if wire == wanted and not start else -1
    if type(wanted) is JsonBlock:
        return _find_json(wire, wanted.value, start)
    at = _find_text(wire, text_of(wanted), start)
    if at < 0 and in_result and _holds_as_json(wire, text_of(wanted)):
        return _find_escaped(wire, text_of(wanted).strip())
    return at


def _find_escaped(wire: Block, text: str) -> int:
    """Where the text is as part of a JSON string; 0 if it is there in some other form."""
    forms = (json.dumps(text, ensure_ascii=escape)[1:-1] for escape in (True, False))
    return max(0, *map(text_of(wire).find, forms))


def _find_text(wire: Block, text: str, start: int) -> int:
    text = text.removesuffix(HALF_A_LETTER).strip()
    return text_of(wire).find(text, start) if text else -1


def _find_json(wire: Block, value: Any, start: int) -> int:
    found = _json_values(wire, start)
    at = next((at for at, each in found if any(same_json(v, value) for v in values_in(each))), -1)
    if at < 0 and not isinstance(value, dict | list):
        return _find_text(wire, value if type(value) is str else json.dumps(value), start)
    return at


def _json_values(wire: Block, start: int = 0) -> Iterator[tuple[int, Any]]:
    """The JSON in a block, with offsets: its own value, and any that is written in its text."""
    if type(wire) is JsonBlock and not start:
        yield 0, wire.value
    text = text_of(wire)
    while opening := _OPENING.search(text, start):
        start = opening.end()
        with suppress(ValueError, RecursionError):
            value, start = _decode_at(text, opening.start())
            yield opening.start(), value
            inner = _json_values(TextBlock(text_of(JsonBlock(value))))  # wrapped once more
            yield from ((opening.start(), each) for _, each in inner)


def _holds_as_json(wire: Block, text: str) -> bool:
    """A result's text may be wrapped in JSON, or be parsed if it is JSON itself."""
    if any(text.strip() in text_of(JsonBlock(value)) for _, value in _json_values(wire)):
        return True
    if text_of(wire) in (json.dumps(text), json.dumps(text, ensure_ascii=False)):
        return True
    try:
        return _find_json(wire, json.loads(text), 0) >= 0
    except (ValueError, RecursionError):
        return False


def escaping(given: Block, wire: Block) -> str:
    """How escapes spoil text or JSON that can still be decoded from the wire block, if they do."""
    if not isinstance(given, TextBlock | JsonBlock) or "\\" not in (read := text_of(wire).strip()):
        return ""
    text = given.text
    letters = [letter for letter in text if letter.isalpha()]
    coded = {c for c in set(letters) if c not in read and json.dumps(c)[1:-1] in read.lower()}
    if sum(letter in coded and not letter.isascii() for letter in letters) * 2 > len(letters):
        return "the model has to read this script as `\\u` escapes"
    twice = (json.dumps(text, ensure_ascii=escape) for escape in (True, False))
    if text.startswith(('{"', '["')) and read in twice:
        return "this JSON was encoded a second time, as a string"
    return ""


def describe(block: Block) -> str:
    """A few words that let a person find the block in the case."""
    if isinstance(block, ImageBlock | FileBlock) and block.link:
        return f"the {block.media_type} at {block.link}"
    if type(block) is ImageBlock:
        return f"the {block.media_type} image ({len(block.data)} bytes)"
    if type(block) is FileBlock:
        return f"the {block.media_type} file {block.name!r}"
    if type(block) is ToolUseBlock:
        return f"the call {block.name}({block.arguments:.60})"
    if type(block) is JsonBlock:
        return f"the JSON {block.text:.60}"
    return f"{block!r:.80}" if is_added_kind(block) else f"the text {text_of(block)[:60]!r}"
