"""What a request means, as flat facts that are equal however a correct client spelt them."""

from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import unquote

from msgspec import to_builtins
from msgspec.structs import replace

from blockproof.providers.shared.spellings import (
    IN_OPTIONS,
    RESULT_WRAPPERS,
    WITHOUT_EFFECT,
    plain_name,
)
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import read_request
from blockproof.reference.registry import recognise
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Request

Meaning = dict[str, str]
"""From a place, such as `turns[1].blocks[0].text`, to its value as JSON."""


def meaning_of(http: HttpRequest) -> Meaning:
    """A request of no dialect, or one that cannot be read, means its method, path and JSON."""
    if dialect := recognise(http):
        with suppress(ValueError, RecursionError):
            request = read_request(dialect, http)
            return dict(_flatten({"dialect": dialect.name, **_conversation(request)}, ""))
    facts = {"method": http.method.upper(), "path": unquote(http.path)}
    # Other bodies, such as uploads with a random boundary, are not compared.
    with suppress(ValueError, RecursionError):
        return dict(_flatten(facts | {"body": parse_json(http.body)}, ""))
    return dict(_flatten(facts, ""))


def _conversation(request: Request) -> dict[str, Any]:
    options, ids = request.options, dict[str, int]()
    choice = None if options.tool_choice == "auto" else options.tool_choice
    turns = [
        {"role": role, "blocks": _blocks([part.block for m in group for part in m.parts], ids)}
        for role, group in groupby(request.messages, attrgetter("role"))
    ]
    paths = [message.path for message in request.messages] + [tool.path for tool in request.tools]
    return {
        "model": request.model,
        "turns": [turn for turn in turns if turn["blocks"]],
        "tools": {tool.block.name: to_builtins(tool.block) for tool in request.tools},
        "options": to_builtins(replace(options, tool_choice=choice, cache=False)),
        "other": dict(_unread(request.body, "", set(map(plain_name, paths)))),
    }


def _blocks(blocks: list[Block], ids: dict[str, int]) -> list[Any]:
    """Call ids become their order of appearance, since clients may make them up."""
    plain: list[Any] = []
    for block in blocks:
        if type(block) is ToolUseBlock:
            number = ids.setdefault(block.id, len(ids))
            plain.append(
                {"call": number, "name": block.name, "input": block.unparsed or block.input}
            )
        elif type(block) is ToolResultBlock:
            number, content = ids.setdefault(block.call_id, len(ids)), _result(block, ids)
            plain.append({"result": number, "is_error": block.is_error, "content": content})
        elif isinstance(block, ImageBlock | FileBlock):
            plain.append({block.media_type: f"sha256 {sha256(block.data).hexdigest()[:16]}"})
        elif block != TextBlock(""):
            plain.append(to_builtins(block))
    return plain


def _result(result: ToolResultBlock, ids: dict[str, int]) -> list[Any]:
    content: list[Any] = []
    for block in result.content:
        if type(block) is JsonBlock:
            value = block.value
            wrapped = type(value) is dict and len(value) == 1 and value.keys() <= RESULT_WRAPPERS
            content.append(_parsed(next(iter(value.values())) if wrapped else value))
        elif type(block) is TextBlock:
            content += [_parsed(block.text)] if block.text.strip() else []
        else:
            content += _blocks([block], ids)
    return content


def _parsed(value: Any) -> Any:
    """Output that is JSON compares as JSON, whatever its white space."""
    with suppress(ValueError):
        return parse_json(value) if type(value) is str else value
    return value


def _unread(value: Any, path: str, read: set[str]) -> Iterator[tuple[str, Any]]:
    """The fields that no block or option stands for, such as a seed or a server-run tool."""
    if path in read:
        return
    if type(value) is dict:
        for key, item in value.items():
            name = plain_name(key)
            known = path.count(".") < 2 and (name in IN_OPTIONS or name in WITHOUT_EFFECT)
            if not (known or (name == "toolchoice" and "auto" in str(item))):
                yield from _unread(item, f"{path}.{name}".removeprefix("."), read)
        if (
            not value and "]." in path
        ):  # as in `tools[0].googleSearch`, which says it by being there
            yield path, {}
    elif type(value) is list:
        for i, item in enumerate(value):
            yield from _unread(item, f"{path}[{i}]", read)
    elif value is not None:
        yield path, value


def _flatten(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if type(value) is dict and value:
        for key, item in value.items():
            yield from _flatten(item, f"{path}.{key}" if path else key)
    elif isinstance(value, list | tuple) and value:
        for i, item in enumerate(value):
            yield from _flatten(item, f"{path}[{i}]")
    else:
        whole = type(value) is float and value.is_integer()
        yield path, dump_json(int(value) if whole else value).decode()
