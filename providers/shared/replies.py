"""Small pieces of reading and writing replies."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.events import FinishReason
from blockproof.reference.http import HttpResponse
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json


def finish_word(words: Mapping[str, FinishReason], reason: FinishReason, raw: str = "") -> str:
    """The dialect's word for a reason. One that it lacks must not read as a clean stop."""
    if words.get(raw) == reason:
        return raw
    first = {meaning: word for word, meaning in reversed(list(words.items()))}
    return first.get(reason) or first["filtered" if reason == "error" else "length"]


def without_broken_calls(reply: Completion) -> Completion:
    """For a body whose arguments must be an object: `{}` must not pass for what the model said."""
    blocks = [block for block in reply.blocks if getattr(block, "unparsed", None) is None]
    if len(blocks) == len(reply.blocks) or reply.finish not in ("stop", "tool_calls"):
        return reply
    return replace(reply, blocks=blocks, finish="error", raw_finish="")


def json_response(status: int, body: Any, headers: Mapping[str, str] = {}) -> HttpResponse:
    return HttpResponse(status, {"content-type": "application/json", **headers}, dump_json(body))


def error_fields(response: HttpResponse) -> dict[str, Any]:
    """The error object of a failed response, with at least a message, whatever the body is."""
    try:
        body = parse_json(response.body)
    except (ValueError, RecursionError):
        body = None
    body = body[0] if type(body) is list and body else body
    fields = body.get("error", body) if type(body) is dict else None
    fields = fields if type(fields) is dict else {}
    message = fields.get("message") or response.body[:500].decode(errors="replace")
    return fields | {"message": str(message)}


def edit_frames(edit: Callable[[list[Any]], Iterable[Any]]) -> Callable[[list[Frame]], list[Frame]]:
    """For quirks: lets a function on `(name, JSON)` pairs work on frames.

    A payload that is not a JSON object, such as an end marker, stays bytes.
    """

    def apply(frames: list[Frame]) -> list[Frame]:
        pairs = [(f.name, parse_json(f.data) if f.data[:1] == b"{" else f.data) for f in frames]
        return [
            Frame(n, data if type(data) is bytes else dump_json(data)) for n, data in edit(pairs)
        ]

    return apply


def escaping(characters: str) -> Callable[[bytes], bytes]:
    """For a server whose JSON writer spells these characters as `\\uXXXX`."""
    escapes = {each.encode(): b"\\u%04x" % ord(each) for each in characters}
    found = re.compile(b"|".join(escapes))
    return partial(found.sub, lambda match: escapes[match[0]])
