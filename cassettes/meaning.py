"""What a request means, as flat facts that are equal however a correct client spelt them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import groupby
from operator import attrgetter
from typing import Any
from urllib.parse import unquote

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from blockproof.cassettes.fields import leaves, named, without
from blockproof.cassettes.scrub import scrub_request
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
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import Inspection, inspect, read_request
from blockproof.reference.registry import recognise
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding, must


class Meaning(Struct, frozen=True):
    http: HttpRequest
    """The request without its credentials."""
    body: Any
    """Its JSON as it was sent, less the fields that are ignored."""
    facts: dict[str, str]
    """From a place, such as `turns[1].blocks[0].text`, to its value as JSON."""
    paths: dict[str, str] = {}
    """Where in the body each role, block and tool stands, by the start of its places."""
    musts: list[Finding] = []
    """What the provider would reject."""


def meaning_of(http: HttpRequest, ignore: Sequence[str] = ()) -> Meaning:
    """A request of no dialect, or one that cannot be read, means its method, path and JSON."""
    with suppress(ValueError):
        http = scrub_request(http)
    http, dialect = replace(http, headers={}), recognise(http)
    inspection = inspect(dialect, http) if dialect else Inspection(None, [])
    musts = [finding for finding in inspection.findings if finding.level == must]
    facts, ignored = {"method": http.method.upper(), "path": unquote(http.path)}, named(ignore)
    try:
        sent = parse_json(http.body)
        body = without(sent, ignored, blank=False) if ignore else sent
        request = inspection.request
        if dialect and request and body != sent:
            request = _reread(dialect, http, body, without(sent, ignored, blank=True))
        if not (dialect and request):
            return Meaning(http, body, _flat(facts | {"body": body}), {}, musts)
        paths: dict[str, str] = {}
        model = "" if ignored("model") else request.model
        read = {"dialect": dialect.name, "model": model, **_conversation(request, paths)}
        return Meaning(http, body, _flat(read), paths, musts)
    except (ValueError, RecursionError):
        # Other bodies, such as uploads with a random boundary, are not compared.
        return Meaning(http, None, _flat(facts), {}, musts)


def _reread(dialect: Dialect, http: HttpRequest, *bodies: Any) -> Request | None:
    """The first that can be read: an ignored field may be one that is required."""
    for body in bodies:
        with suppress(ValueError):
            return read_request(dialect, replace(http, body=dump_json(body)))
    return None


def _conversation(request: Request, paths: dict[str, str]) -> dict[str, Any]:
    options, ids = request.options, dict[str, int]()
    choice = None if options.tool_choice == "auto" else options.tool_choice
    turns: list[dict[str, Any]] = []
    for role, group in groupby(request.messages, attrgetter("role")):
        messages, turn = list(group), f"turns[{len(turns)}]"
        if parts := [part for m in messages for part in m.parts if part.block != TextBlock("")]:
            paths[f"{turn}.role"] = f"{messages[0].path}.role"
            paths |= {f"{turn}.blocks[{i}]": part.path for i, part in enumerate(parts)}
            turns.append({"role": role, "blocks": _blocks([part.block for part in parts], ids)})
    paths |= {f"tools.{tool.block.name}": tool.path for tool in request.tools}
    read = [message.path for message in request.messages] + [tool.path for tool in request.tools]
    return {
        "turns": turns,
        "tools": {tool.block.name: to_builtins(tool.block) for tool in request.tools},
        "options": to_builtins(replace(options, tool_choice=choice, cache=False)),
        "other": dict(_unread(request.body, "", set(map(plain_name, read)))),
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
            source = block.url or block.file_id or sha256(block.data).hexdigest()
            plain.append({"media_type": block.media_type, "source": source})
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


def _flat(value: Any) -> dict[str, str]:
    return {
        path: dump_json(int(leaf) if type(leaf) is float and leaf.is_integer() else leaf).decode()
        for path, leaf in leaves(value)
    }
