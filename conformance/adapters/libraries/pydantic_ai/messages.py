"""Blocks as Pydantic AI's message parts, and back."""

from base64 import b64decode
from collections.abc import Iterator, Mapping
from copy import deepcopy
from itertools import groupby
from typing import Any

from pydantic_ai import messages as parts

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.pydantic_ai.models import PROVIDERS
from blockproof.conformance.adapters.libraries.translating import plain_text
from blockproof.providers.shared.media import to_base64
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Message
from blockproof.reference.errors import Unsupported
from blockproof.reference.events import Usage

_UNFINISHED = {"incomplete": "error", "interrupted": "error", "suspended": "paused"}
_REDACTED_IDS = {each.redacted_id for each in PROVIDERS.values()} - {""}
_REDACTED_BYTES = "redacted_content"  # boto3 takes off the base64 that the wire has


def to_messages(call: Call) -> list[Any]:
    """The library's own shape: all that lies between two responses is one request."""
    messages: list[Any] = []
    names: dict[str, str] = {}
    for said, group in groupby(call.messages, lambda message: message.role == "assistant"):
        turns = list(group)
        if said:
            names |= {b.id: b.name for m in turns for b in m.blocks if type(b) is ToolUseBlock}
            messages += map(_response, turns)
        else:
            messages.append(parts.ModelRequest([p for m in turns for p in _request(m, names)]))
    return messages


def _request(message: Message, names: Mapping[str, str]) -> Iterator[Any]:
    if message.role == "system":
        _refuse_breakpoint(message)
        yield from (parts.SystemPromptPart(plain_text(block)) for block in message.blocks)
        return
    content: list[Any] = []
    for block in message.blocks:
        if type(block) is ToolResultBlock:
            yield from _prompt(content)
            yield _result(block, names.get(block.call_id, "unknown"))
            content = []
        else:
            content.append(_content(block))
    if message.cache:
        content.append(_breakpoint(message.cache))
    yield from _prompt(content)


def _prompt(content: list[Any]) -> Iterator[Any]:
    if content:
        plain = len(content) == 1 and type(content[0]) is str
        yield parts.UserPromptPart(content[0] if plain else content)


def _breakpoint(ttl: str) -> Any:
    if not hasattr(getattr(parts, "CachePoint", None), "ttl"):
        raise Unsupported("this release has no CachePoint with a ttl")
    return parts.CachePoint(ttl=ttl)


def _refuse_breakpoint(message: Message) -> None:
    if message.cache:
        raise Unsupported("a CachePoint can stand only in a user prompt")


def _content(block: Block) -> Any:
    if isinstance(block, ImageBlock | FileBlock):
        return parts.BinaryContent(block.data, media_type=block.media_type)
    return plain_text(block)


def _result(block: ToolResultBlock, name: str) -> Any:
    has_media = any(isinstance(each, ImageBlock | FileBlock) for each in block.content)
    if has_media and not hasattr(parts.ToolReturnPart, "files"):
        raise Unsupported("in this release only the agent loop takes media from a tool")
    if block.is_error and not hasattr(parts.ToolReturnPart, "outcome"):
        complaint = "\n".join(map(plain_text, block.content))
        return parts.RetryPromptPart(complaint, tool_name=name, tool_call_id=block.call_id)
    items = [deepcopy(b.value) if type(b) is JsonBlock else _content(b) for b in block.content]
    content = items[0] if len(items) == 1 else items
    flag = {"outcome": "failed"} if block.is_error else {}
    return parts.ToolReturnPart(name, content, block.call_id, **flag)


def _response(message: Message) -> Any:
    _refuse_breakpoint(message)
    if message.native is not None:
        return message.native
    signers = (getattr(block, "provider", "") for block in message.blocks)
    signer = _provider_name(next(filter(None, signers), ""))
    return parts.ModelResponse(list(map(_said, message.blocks)), provider_name=signer)


def _provider_name(dialect: str) -> str | None:
    return PROVIDERS[dialect].name if dialect in PROVIDERS else dialect or None


def _said(block: Block) -> Any:
    if type(block) is ToolUseBlock:
        arguments = deepcopy(block.input) if block.unparsed is None else block.unparsed
        return parts.ToolCallPart(block.name, arguments, block.id)
    if type(block) is ThinkingBlock:
        return _thinking(block.text, block.id, block.signature, block.provider)
    if type(block) is RedactedThinkingBlock:
        id = PROVIDERS[block.provider].redacted_id if block.provider in PROVIDERS else ""
        data = b64decode(block.data).decode() if id == _REDACTED_BYTES else block.data
        return _thinking("", id, data, block.provider)
    return parts.TextPart(plain_text(block))


def _thinking(text: str, id: str, signature: str, dialect: str) -> Any:
    return parts.ThinkingPart(
        text, id=id or None, signature=signature or None, provider_name=_provider_name(dialect)
    )


def to_reply(response: Any) -> Reply:
    blocks = [block for part in response.parts if (block := _block(part))]
    finish = response.finish_reason
    if finish in (None, "stop", "tool_call"):
        finish = _UNFINISHED.get(getattr(response, "state", ""), finish)
    return Reply(blocks, finish, _usage(response.usage), response)


def _block(part: Any) -> Block | None:
    if isinstance(part, parts.TextPart):
        return TextBlock(part.content)
    if isinstance(part, parts.ThinkingPart):
        if part.id in _REDACTED_IDS:
            data = part.signature or ""
            return RedactedThinkingBlock(
                to_base64(data.encode()) if part.id == _REDACTED_BYTES else data
            )
        return ThinkingBlock(part.content, part.signature or "")
    if isinstance(part, parts.ToolCallPart):
        if isinstance(part.args, dict):
            return ToolUseBlock(part.tool_call_id, part.tool_name, part.args)
        return ToolUseBlock.parse(part.tool_call_id, part.tool_name, part.args)
    return None


def _usage(counts: Any) -> Usage:
    details = counts.details
    return Usage(
        counts.input_tokens,
        counts.output_tokens,
        counts.cache_read_tokens,
        counts.cache_write_tokens,
        details.get("reasoning_tokens") or details.get("thoughts_tokens") or 0,
    )
