"""For adapters of clients that take and return OpenAI-style dicts.

These translate and repair nothing: empty text, odd ids and media in results all pass as they are.
"""

from collections.abc import Iterator, Mapping
from mimetypes import guess_extension
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.providers.shared.media import to_data_url
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Message
from blockproof.reference.encoders import render_text
from blockproof.reference.events import Usage


def openai_messages(call: Call) -> list[Any]:
    """The conversation as Chat messages. The client's own messages are handed back untouched."""
    return [each for message in call.messages for each in openai_message(_named(message))]


def _named(message: Message) -> Message:
    """Chat cannot express a file without a name, so a caller would have given one."""
    blocks = [
        replace(block, name=f"file{guess_extension(block.media_type) or ''}")
        if type(block) is FileBlock and not block.name
        else block
        for block in message.blocks
    ]
    return replace(message, blocks=blocks)


def openai_message(message: Message) -> Iterator[Any]:
    if message.native is not None:
        yield message.native
        return
    results = [block for block in message.blocks if type(block) is ToolResultBlock]
    for result in results:
        yield {"role": "tool", "tool_call_id": result.call_id, "content": _content(result.content)}
    calls = [block for block in message.blocks if type(block) is ToolUseBlock]
    other = (ToolUseBlock, ToolResultBlock, ThinkingBlock, RedactedThinkingBlock)
    blocks = tuple(block for block in message.blocks if not isinstance(block, other))
    if calls:
        content = _content(blocks) if blocks else None
        yield {"role": message.role, "content": content, "tool_calls": list(map(_call, calls))}
    elif blocks or not results:
        yield {"role": message.role, "content": _content(blocks)}


def openai_tools(call: Call) -> list[Wire]:
    return [
        {
            "type": "function",
            "function": {"name": t.name, "description": t.description, "parameters": t.schema}
            | ({"strict": True} if t.strict else {}),
        }
        for t in call.tools
    ]


def openai_options(call: Call) -> Wire:
    """The call's tools and options under their Chat names, but for `thinking` and `cache`."""
    options = call.options
    forced = options.force_tool and {"type": "function", "function": {"name": options.force_tool}}
    schema = {"name": "output", "schema": options.output_schema}
    settings = {
        "tools": openai_tools(call) or None,
        "tool_choice": forced or options.tool_choice,
        "parallel_tool_calls": options.parallel_tool_calls,
        "max_tokens": options.max_tokens,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "stop": list(options.stop) or None,
        "store": options.store,
        "response_format": (
            {"type": "json_schema", "json_schema": schema} if options.output_schema else None
        ),
        "stream": options.stream or None,
        "stream_options": {"include_usage": True} if options.stream else None,
    }
    return {name: value for name, value in settings.items() if value is not None}


def openai_reply(completion: Mapping[str, Any], native: Any = None) -> Reply:
    """A `Reply` from a Chat completion dict. `native` defaults to its message."""
    choice = completion["choices"][0]
    message = choice["message"]
    blocks: list[Block] = []
    if thinking := message.get("reasoning_content"):
        blocks.append(ThinkingBlock(thinking))
    if text := message.get("content") or message.get("refusal"):
        blocks.append(TextBlock(text))
    for each in message.get("tool_calls") or ():
        function = each["function"]
        blocks.append(ToolUseBlock.parse(each["id"], function["name"], function["arguments"]))
    usage = _usage(completion["usage"]) if completion.get("usage") else None
    return Reply(blocks, choice.get("finish_reason"), usage, message if native is None else native)


def _usage(counts: Mapping[str, Any]) -> Usage:
    prompt = counts.get("prompt_tokens_details") or {}
    return Usage(
        input=counts["prompt_tokens"],
        output=counts["completion_tokens"],
        cache_read=prompt.get("cached_tokens") or 0,
        cache_write=prompt.get("cache_write_tokens") or prompt.get("cache_creation_tokens") or 0,
        reasoning=(counts.get("completion_tokens_details") or {}).get("reasoning_tokens") or 0,
    )


def _call(block: ToolUseBlock) -> Wire:
    function = {"name": block.name, "arguments": block.arguments}
    return {"id": block.id, "type": "function", "function": function}


def _content(blocks: tuple[Block, ...]) -> str | list[Wire]:
    parts = list(map(_part, blocks))
    if len(parts) == 1 and parts[0]["type"] == "text":
        return str(parts[0]["text"])
    return parts or ""


def _part(block: Block) -> Wire:
    if type(block) is ImageBlock:
        return {
            "type": "image_url",
            "image_url": {"url": to_data_url(block.media_type, block.data)},
        }
    if type(block) is FileBlock:
        file = {"file_data": to_data_url(block.media_type, block.data)}
        return {"type": "file", "file": file | ({"filename": block.name} if block.name else {})}
    return {"type": "text", "text": render_text(block)}
