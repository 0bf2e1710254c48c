"""Reads an Anthropic request back into a conversation."""

from typing import Any, cast

from blockproof.providers.anthropic import wire
from blockproof.providers.shared.shapes import decode_base64, read_object, read_tagged
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    NativeBlock,
    RedactedThinkingBlock,
    ResultContent,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Options, Role, ToolChoice
from blockproof.reference.request import Part, Request, ShapeError, WireMessage

_CHOICES: dict[str, ToolChoice] = {"auto": "auto", "any": "required", "none": "none"}
_NOMINAL_BUDGET = 1024  # stands for adaptive thinking, which states none


def read_request(request: Request) -> None:
    body = read_object(request, request.body, wire.Body, "")
    request.model = body["model"]
    request.options = _options(body)
    if body.get("system"):
        request.messages.append(_message(request, "system", "system", body["system"], body))
    for i, raw in enumerate(body["messages"]):
        path = f"messages[{i}]"
        read_object(request, raw, wire.Message, path)
        request.messages.append(_message(request, path, raw["role"], raw["content"], raw))
    for i, raw in enumerate(body.get("tools") or ()):
        if raw.get("type") in (None, "custom"):
            request.tools.append(_tool(request, raw, f"tools[{i}]"))


def _message(request: Request, path: str, role: Role, content: Any, raw: Any) -> WireMessage:
    parts = _parts(request, content, path if path == "system" else f"{path}.content")
    message = WireMessage(path, role, parts, raw)
    for part in parts:
        for each in (*part.inner, part):
            marker = each.raw.get("cache_control") if type(each.raw) is dict else None
            if type(marker) is dict:
                message.cache = "1h" if marker.get("ttl") == "1h" else "5m"
    return message


def _parts(request: Request, content: Any, path: str) -> list[Part[Block]]:
    if type(content) is str:
        return [Part(path, TextBlock(content), content)]
    return [_part(request, raw, f"{path}[{i}]") for i, raw in enumerate(content)]


def _part(request: Request, raw: Any, path: str) -> Part[Block]:
    if read_tagged(request, raw, wire.BLOCKS, path) != "tool_result":
        return Part(path, read_block(raw), raw)
    inner = _parts(request, raw.get("content") or [], f"{path}.content")
    for part in inner:
        if not isinstance(part.block, ResultContent):
            raise ShapeError(part.path, "A tool result cannot hold a block of this type")
    content = tuple(cast(ResultContent, part.block) for part in inner)
    block = ToolResultBlock(raw["tool_use_id"], content, bool(raw.get("is_error")))
    return Part(path, block, raw, inner)


def read_block(raw: dict[str, Any]) -> Block:
    """A content block, of a request or of a reply."""
    match raw["type"]:
        case "text":
            return TextBlock(raw["text"])
        case "tool_use":
            return ToolUseBlock(raw["id"], raw["name"], raw.get("input") or {})
        case "thinking":
            return ThinkingBlock(raw.get("thinking", ""), raw.get("signature") or "", wire.NAME)
        case "redacted_thinking":
            return RedactedThinkingBlock(raw["data"], wire.NAME)
        case "image" | "document":
            return _media(raw) or NativeBlock(wire.NAME, raw)
    return NativeBlock(wire.NAME, raw)


def _media(raw: dict[str, Any]) -> Block | None:
    """`None` for a source that is not inline, or whose payload is missing."""
    source = raw["source"]
    text, media_type = source.get("data", ""), source.get("media_type", "")
    data = text.encode() if source["type"] == "text" else decode_base64(text)
    if not data:
        return None
    if raw["type"] == "image":
        return ImageBlock(data, media_type)
    return FileBlock(data, media_type, raw.get("title") or "")


def _tool(request: Request, raw: Any, path: str) -> Part[ToolDefinitionBlock]:
    read_object(request, raw, wire.Tool, path)
    block = ToolDefinitionBlock(
        raw["name"],
        raw.get("description") or "",
        raw["input_schema"],
        bool(raw.get("strict")),
        bool(raw.get("eager_input_streaming")),
    )
    return Part(path, block, raw)


def _options(body: dict[str, Any]) -> Options:
    thinking = body.get("thinking") or {"type": "disabled"}
    budget = thinking.get("budget_tokens", _NOMINAL_BUDGET)
    choice = body.get("tool_choice") or {"type": ""}
    output = (body.get("output_config") or {}).get("format") or body.get("output_format") or {}
    return Options(
        stream=bool(body.get("stream")),
        max_tokens=body["max_tokens"],
        temperature=body.get("temperature"),
        top_p=body.get("top_p"),
        stop=tuple(body.get("stop_sequences") or ()),
        thinking=None if thinking["type"] == "disabled" else budget,
        tool_choice=_CHOICES.get(choice["type"]),
        force_tool=choice.get("name"),
        parallel_tool_calls=False if choice.get("disable_parallel_tool_use") else None,
        output_schema=output.get("schema"),
        cache=bool(body.get("cache_control")),
    )
