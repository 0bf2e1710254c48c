"""The lines that pass between the suite and an adapter in another process.

Each line in is a call, and gets exactly one line back. Lines are written as ASCII, since some
line readers also split at U+2028, and with the standard `json`, which carries the lone surrogates
that a faulty client can produce.
"""

import json
from collections.abc import Sequence
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import asdict, replace

from blockproof.conformance.adapters.contract import Call
from blockproof.reference.blocks import (
    RedactedThinkingBlock,
    ResultContent,
    SkillBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Message
from blockproof.reference.events import Usage

AnyBlock = (
    ResultContent
    | ToolDefinitionBlock
    | ToolUseBlock
    | ToolResultBlock
    | ThinkingBlock
    | RedactedThinkingBlock
    | SkillBlock
)


class MessageLine(Message, frozen=True):
    """One turn. If `native` is not null, hand that to the client in place of the blocks."""

    blocks: Sequence[AnyBlock]


class CallLine(Call, frozen=True, kw_only=True):
    """One line of the adapter's stdin: a request to make, and where to send it."""

    messages: Sequence[MessageLine]
    functions: Any = UNSET


class Declarations(Struct, frozen=True, omit_defaults=True):
    """What an adapter says about its client. It is read from the first reply of a process."""

    name: str = ""
    version: str = ""
    dialects: list[str] | None = None
    unsupported: dict[str, str] | list[str] = []
    as_text: list[str] = []
    models: dict[str, str] = {}
    hosts: list[str] | None = None
    guards: bool = False


class ReplyLine(Struct, frozen=True, omit_defaults=True):
    """One line of the adapter's stdout: what the client decoded, or why there is no reply."""

    blocks: Sequence[AnyBlock] | None = None
    finish: str | UnsetType | None = UNSET
    usage: Usage | UnsetType | None = UNSET
    native: Annotated[Any, Meta(description="Comes back in this turn's message.")] = None
    unsupported: Annotated[str | None, Meta(description="Why the client cannot do this.")] = None
    error: Annotated[str | None, Meta(description="What the client raised on purpose.")] = None
    crash: Annotated[str | None, Meta(description="A programming error in the client.")] = None
    broken: Annotated[str | None, Meta(description="What is wrong with the adapter.")] = None
    adapter: Declarations | None = None


ENDINGS = ("blocks", "unsupported", "error", "crash", "broken")


class NotAReply(ValueError):
    """The line is other output, so the lines after it cannot be matched to their calls."""


def encode(message: Call | ReplyLine) -> bytes:
    if isinstance(message, Call):
        message = replace(CallLine(**asdict(message)), functions=UNSET)
    return json.dumps(msgspec.to_builtins(message), separators=(",", ":")).encode() + b"\n"


def decode_call(line: bytes) -> Call:
    """Raises `ValueError`."""
    try:
        call = msgspec.convert(json.loads(line), CallLine)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    messages = [Message(**asdict(message)) for message in call.messages]
    return replace(Call(**asdict(call)), messages=messages, functions={})


def decode_reply(line: bytes) -> ReplyLine:
    """Raises `NotAReply`, or `msgspec.ValidationError` for a reply with a wrong field."""
    try:
        data = json.loads(line)
    except (ValueError, RecursionError):
        raise NotAReply("is not JSON") from None
    if not isinstance(data, dict) or all(data.get(key) is None for key in ENDINGS):
        raise NotAReply(f"is not an object with one of: {', '.join(ENDINGS)}")
    try:
        reply = msgspec.convert(data, ReplyLine)
    except UnicodeEncodeError:
        raise msgspec.ValidationError("a key or a type holds an unpaired surrogate") from None
    # A provider's own usage object would read as all zeros, and the client would be blamed.
    if reply.usage == Usage() and data["usage"].keys() - set(Usage.__struct_fields__):
        raise msgspec.ValidationError(f"`usage` takes {', '.join(Usage.__struct_fields__)}")
    return reply


def schema() -> dict[str, Any]:
    """A JSON Schema that matches a line in either direction."""
    lines, types = msgspec.json.schema_components([CallLine, ReplyLine])
    types[ReplyLine.__name__]["anyOf"] = [
        {"required": [key], "properties": {key: {"not": {"type": "null"}}}} for key in ENDINGS
    ]
    for each in types.values():  # only some Python versions dedent a docstring
        if "description" in each:
            each["description"] = " ".join(each["description"].split())
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "blockproof adapter protocol",
        "anyOf": list(lines),
        "$defs": dict(sorted(types.items())),
    }
