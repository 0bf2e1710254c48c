"""Blocks as Strands' content blocks, and back."""

import json
import mimetypes
from base64 import b64decode
from collections.abc import Iterator
from copy import deepcopy
from itertools import pairwise, takewhile
from typing import Any, get_args
from zlib import crc32

from strands.types import content, media, tools

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.translating import plain_text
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
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Message
from blockproof.reference.errors import Unsupported
from blockproof.reference.events import Usage

# How the library tags reasoning, to know who may be sent it.
_SIGNERS = {
    "anthropic": "anthropic",
    "bedrock-converse": "anthropic",
    "openai-responses": "openai_responses",
    "gemini": "google",
}
# Python's own table lacks these before 3.13.
_EXTENSIONS = {
    "image/webp": "webp",
    "image/jpeg": "jpeg",
    "text/markdown": "md",
    "audio/wav": "wav",
}


def system_content(call: Call) -> list[Wire]:
    return [
        block
        for message in _opening(call)
        for block in [*({"text": plain_text(b)} for b in message.blocks), *_breakpoint(message)]
    ]


def to_messages(call: Call) -> list[Wire]:
    rest = call.messages[len(_opening(call)) :]
    return [each for message in rest for each in _messages(message, call.model)]


def _opening(call: Call) -> list[Message]:
    return list(takewhile(lambda message: message.role == "system", call.messages))


def _messages(message: Message, model: str) -> list[Wire]:
    if message.role == "system":
        raise Unsupported("there is one system prompt, ahead of all messages")
    *earlier, last = message.native or [
        {"role": message.role, "content": _contents(message, model)}
    ]
    return [*earlier, last | {"content": [*last["content"], *_breakpoint(message)]}]


def _contents(message: Message, model: str) -> list[Wire]:
    """The library keeps the signature that Gemini put on a call in that call."""
    contents: list[Wire] = []
    for before, block in pairwise([None, *message.blocks]):
        assert block is not None
        wire = _content(block, model)
        signed = type(before) is ThinkingBlock and before.provider == "gemini" and not before.text
        if signed and type(block) is ToolUseBlock:
            signature = contents.pop()["reasoningContent"]["reasoningText"].get("signature")
            wire["toolUse"]["reasoningSignature"] = signature
        contents.append(wire)
    return contents


def _breakpoint(message: Message) -> list[Wire]:
    if message.cache != "1h":
        return [{"cachePoint": {"type": "default"}}] if message.cache else []
    if "ttl" not in content.CachePoint.__annotations__:
        raise Unsupported("in this release a cache point has no ttl")
    return [{"cachePoint": {"type": "default", "ttl": message.cache}}]


def _content(block: Block, model: str) -> Wire:
    if type(block) is ToolUseBlock:
        if block.unparsed is not None:
            raise Unsupported("a call's input is always parsed")
        use = {"toolUseId": block.id, "name": block.name, "input": deepcopy(block.input)}
        return {"toolUse": use}
    if type(block) is ToolResultBlock:
        items = list(map(result_item, block.content))
        status = "error" if block.is_error else "success"
        return {"toolResult": {"toolUseId": block.call_id, "status": status, "content": items}}
    if type(block) is ThinkingBlock:
        return {"reasoningContent": _reasoning(block, model)}
    if type(block) is RedactedThinkingBlock:
        redacted = {"redactedContent": b64decode(block.data)}
        return {"reasoningContent": redacted | _tag(block.provider, model, {})}
    return _item(block)


def _reasoning(block: ThinkingBlock, model: str) -> Wire:
    text = {"text": block.text}
    if not block.signature:
        return {"reasoningText": text}
    if not block.id:
        signed = text | {"signature": block.signature}
        return {"reasoningText": signed} | _tag(block.provider, model, {})
    summary = [{"type": "summary_text", "text": block.text}] if block.text else []
    item = {"id": block.id, "summary": summary, "encrypted_content": block.signature}
    return {"reasoningText": text} | _tag(block.provider, model, item)


def _tag(dialect: str, model: str, data: Wire) -> Wire:
    if not dialect or "providerData" not in content.ReasoningContentBlock.__annotations__:
        return {}
    signer = _SIGNERS.get(dialect, dialect)
    return {"providerData": {"provider": signer, "modelId": model, "data": data}}


def result_item(block: Block) -> Wire:
    item = {"json": block.value} if type(block) is JsonBlock else _item(block)
    if lacking := item.keys() - tools.ToolResultContent.__annotations__.keys():
        raise Unsupported(f"a tool's result has no form for {min(lacking)}")
    return item


def _item(block: Block) -> Wire:
    if not isinstance(block, ImageBlock | FileBlock):
        return {"text": plain_text(block)}
    if block.link and not block.url.startswith("s3://"):
        raise Unsupported("media is given as bytes, or by its place in S3")
    source = {"location": {"type": "s3", "uri": block.url}} if block.url else {"bytes": block.data}
    kind = block.media_type.partition("/")[0]
    kind = kind if kind in ("image", "audio", "video") else "document"
    format = _format(block.media_type, getattr(media, f"{kind.title()}Format", None))
    fields = {"format": format, "source": source}
    if isinstance(block, FileBlock) and kind == "document":  # its extension is a field apart
        fields["name"] = block.name.removesuffix(f".{format}") or f"document-{crc32(block.data)}"
    return {kind: fields}


def _format(media_type: str, formats: Any) -> str:
    found = _EXTENSIONS.get(media_type) or (mimetypes.guess_extension(media_type) or "")[1:]
    if found not in get_args(formats):
        raise Unsupported(f"the library has no format for {media_type}")
    return found


def to_reply(messages: list[Wire], finish: str, counts: Wire) -> Reply:
    """From the messages that a call added to the history."""
    usage = Usage(
        counts["inputTokens"],
        counts["outputTokens"],
        counts.get("cacheReadInputTokens", 0),
        counts.get("cacheWriteInputTokens", 0),
    )
    blocks = [block for each in messages[-1]["content"] for block in _blocks(each)]
    return Reply(blocks, finish, usage, messages)


def _blocks(block: Wire) -> Iterator[Block]:
    if "text" in block:
        yield TextBlock(block["text"])
    for cited in block.get("citationsContent", {}).get("content", ()):
        yield TextBlock(cited.get("text", ""))
    if thought := block.get("reasoningContent", {}).get("reasoningText"):
        yield ThinkingBlock(thought["text"], thought.get("signature") or "")
    if use := block.get("toolUse"):
        yield ToolUseBlock.parse(use["toolUseId"], use["name"] or "", json.dumps(use["input"]))
