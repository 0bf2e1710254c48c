"""The lines that pass between the suite and an adapter in another process.

Each call gets one reply, before which an agent may ask for any number of tool runs. Lines are
written as ASCII, since some line readers also split at U+2028, and with the standard `json`, which
carries the lone surrogates that a faulty client can produce.
"""

import json
import tomllib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import asdict

from blockproof.conformance.adapters.contract import Call, Reply, ToolError
from blockproof.conformance.adapters.declared import Declared
from blockproof.conformance.adapters.shown import Told
from blockproof.reference.blocks import (
    Block,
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


Hook = Literal["peek", "reload"]
OptionalHook = Literal[Hook, "classify"]


class MessageLine(Message, frozen=True):
    """One turn. If `native` is not null, hand that to the client in place of the blocks."""

    blocks: Sequence[AnyBlock]


class CallLine(Call, frozen=True, kw_only=True):
    """One line of the adapter's stdin: a request to make, and where to send it."""

    messages: Sequence[MessageLine]
    functions: Any = UNSET
    typed_functions: Any = UNSET
    hook: Hook | UnsetType = UNSET


class ToolRun(Struct, frozen=True):
    """An agent's request to have one of the call's tools run."""

    name: str
    input: dict[str, Any] = {}


class ResultLine(Struct, frozen=True):
    """The line of the adapter's stdin that answers a `run`."""

    result: Any
    media: bool = False
    is_error: bool = False


class Declarations(Declared, frozen=True, omit_defaults=True):
    """What an adapter says about its client. It is read from the first reply of a process."""

    unsupported: dict[str, str] | list[str] = []  # type: ignore[assignment]
    version: str = ""
    hooks: list[OptionalHook] = []


class ReplyLine(Reply, frozen=True, omit_defaults=True):
    """One line of the adapter's stdout: what the client decoded, or why there is no reply."""

    blocks: Sequence[AnyBlock] | None = None  # type: ignore[assignment]
    deltas: list[AnyBlock] | None = None
    served: list[AnyBlock] | None = None
    unsupported: str | None = None
    error: str | None = None
    kinds: dict[str, Told] = {}
    crash: str | None = None
    broken: str | None = None
    run: ToolRun | None = None
    adapter: Declarations | None = None


_FUNCTIONS = ("functions", "typed_functions")  # they cannot cross a pipe
ENDINGS = ("blocks", "unsupported", "error", "crash", "broken", "run")


class NotAReply(ValueError):
    """The line is other output, so the lines after it cannot be matched to their calls."""


def encode(message: Call | ReplyLine | ResultLine, hook: Hook | UnsetType = UNSET) -> bytes:
    if isinstance(message, Call):
        unsaid: dict[str, Any] = dict.fromkeys(_FUNCTIONS, UNSET)
        unsaid |= {"hook": hook, "defaults": message.defaults or UNSET}
        message = CallLine(**asdict(message) | unsaid)
    return json.dumps(msgspec.to_builtins(message), separators=(",", ":")).encode() + b"\n"


def decode_call(line: bytes) -> tuple[Call, Hook | UnsetType]:
    """Raises `ValueError`."""
    try:
        fields = asdict(msgspec.convert(json.loads(line), CallLine))
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    fields["messages"] = [Message(**asdict(m)) for m in fields["messages"]]
    hook = fields.pop("hook")
    return Call(**{name: fields[name] for name in fields.keys() - _FUNCTIONS}), hook


def decode_result(line: bytes) -> Any:
    """What the tool returned. Raises `ToolError` if it failed."""
    answer = msgspec.convert(json.loads(line), ResultLine)
    if answer.is_error:
        raise ToolError(answer.result)
    return msgspec.convert(answer.result, list[AnyBlock]) if answer.media else answer.result


def result_of(run: ToolRun, call: Call) -> ResultLine:
    if run.name not in call.functions:
        return ResultLine(f"There is no tool {run.name!r}.", is_error=True)
    try:
        value = call.functions[run.name](**run.input)
    except ToolError as error:
        return ResultLine(str(error), is_error=True)
    return ResultLine(value, type(value) is list and any(isinstance(v, Block) for v in value))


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
    lines, types = msgspec.json.schema_components([CallLine, ResultLine, ReplyLine])
    for name in _FUNCTIONS:
        del types[CallLine.__name__]["properties"][name]
    words = tomllib.loads((files(__package__) / "fields.toml").read_text("utf-8"))
    types[ReplyLine.__name__]["anyOf"] = [
        {"required": [key], "properties": {key: {"not": {"type": "null"}}}} for key in ENDINGS
    ]
    for name, each in types.items():
        each["description"] = " ".join(each["description"].split())  # not every Python dedents
        for field, place in each["properties"].items():
            place["description"] = (words["any"] | words[name])[field]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "blockproof adapter protocol",
        "anyOf": list(lines),
        "$defs": dict(sorted(types.items())),
    }
