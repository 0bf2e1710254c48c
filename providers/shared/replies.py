"""Small pieces of reading and writing replies."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from msgspec.structs import replace

from blockproof.reference.completion import Completion
from blockproof.reference.events import Error, FinishReason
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


def error_name(names: Mapping[int, str], status: int) -> str:
    """A provider's name for a status, or else its name for 400 or for 500."""
    return names.get(status) or names[400 if status // 100 == 4 else 500]


def read_error(response: HttpResponse, name_field: str) -> Error:
    fields = error_fields(response)
    return Error(response.status, fields["message"], str(fields.get(name_field, "")))


def read_flat_error(response: HttpResponse) -> Error:
    """For a provider whose `error` is the message itself."""
    try:
        body = parse_json(response.body)
        return Error(response.status, str(body["error"]), str(body.get("code") or ""))
    except (ValueError, LookupError, TypeError, RecursionError):
        return Error(response.status, response.body[:500].decode(errors="replace"))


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


def escaping(characters: str) -> Callable[[bytes], bytes]:
    """For a server whose JSON writer spells these characters as `\\uXXXX`."""
    escapes = {each.encode(): b"\\u%04x" % ord(each) for each in characters}
    found = re.compile(b"|".join(escapes))
    return partial(found.sub, lambda match: escapes[match[0]])
