"""Reads an Anthropic request back into a conversation."""

from collections.abc import Mapping, Sequence
from typing import Any

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.settings import SETTINGS
from blockproof.providers.shared.claude.fields import is_off
from blockproof.providers.shared.media import PDF
from blockproof.providers.shared.shapes import (
    check_shape,
    decode_base64,
    member,
    objects,
    read_object,
    read_tagged,
)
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
from blockproof.reference.conversation import CacheTtl, Options
from blockproof.reference.request import Part, Request, ShapeError, WireMessage
from blockproof.reference.settings import read_settings, value_at

_OWN_FIELDS = {"system", "thinking", "stop_sequences", "output_config", "container", "mcp_servers"}
_OWN_FIELDS |= {"anthropic_version"}
_OWN_BLOCKS = tuple(name for name in wire.BLOCKS if name != "text")


def read_request(request: Request) -> None:
    body = read_object(request, request.body, wire.Body, "")
    for key, shape in wire.SECTIONS.items():
        if body.get(key):
            read_object(request, body[key], shape, key)
    if "model" not in body and "anthropic_version" not in body:  # a cloud has it in the URL
        raise ShapeError("model", "Field required")
    request.model = body.get("model", "")
    request.options = _options(body)
    request.continues = bool(
        value_at(body, "thread.previous_message_id") or value_at(body, "resumption.token")
    )
    if body.get("system"):
        parts = _parts(request, body["system"], "system")
        request.messages.append(WireMessage("system", "system", parts, body, _cache(parts)))
    request.messages += [_message(request, raw, i) for i, raw in enumerate(body["messages"])]
    for i, raw in enumerate(body.get("tools") or ()):
        if raw.get("type") in (None, "custom"):
            request.tools.append(_tool(request, raw, f"tools[{i}]"))
        else:
            check_shape(raw, wire.ServerTool, f"tools[{i}]")


def marker(part: Part[Block]) -> dict[str, Any]:
    return member(part.raw, "cache_control")


def _message(request: Request, raw: Any, index: int) -> WireMessage:
    path = f"messages[{index}]"
    role: Any = raw.get("role") if type(raw) is dict else None
    content = raw.get("content") if role else None
    if type(content) is str and len(raw) == 2 and role in ("user", "assistant"):
        return WireMessage(path, role, [Part(f"{path}.content", TextBlock(content), content)], raw)
    read_object(request, raw, wire.SystemMessage if role == "system" else wire.Message, path)
    parts = _parts(request, content or (), f"{path}.content")
    return WireMessage(path, role, parts, raw, _cache(parts))


def _cache(parts: Sequence[Part[Block]]) -> CacheTtl | None:
    """The first marker of a message has the longest lifetime."""
    for part in parts:
        if found := marker(part):
            return "1h" if found.get("ttl") == "1h" else "5m"
        if part.inner and (ttl := _cache(part.inner)):
            return ttl
    return None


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
    content: tuple[Any, ...] = tuple(part.block for part in inner)
    failed = bool(raw.get("is_error")) or raw.get("status") == "failed"
    return Part(path, ToolResultBlock(raw["tool_use_id"], content, failed), raw, inner)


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
            return _media(raw) or _native(raw)
    return _native(raw)


def _native(raw: dict[str, Any]) -> NativeBlock:
    # A marker belongs to the message; left here, a replay would send it twice.
    return NativeBlock(wire.NAME, {key: raw[key] for key in raw if key != "cache_control"})


def _media(raw: dict[str, Any]) -> Block | None:
    """`None` for a source that holds blocks, or whose payload is missing."""
    source = raw["source"]
    text, media_type = source.get("data", ""), source.get("media_type", "")
    data = text.encode() if source["type"] == "text" else decode_base64(text)
    url = source.get("url", "") if source["type"] == "url" else ""
    file_id = source.get("file_id", "") if source["type"] == "file" else ""
    if not (data or url or file_id):
        return None
    if raw["type"] == "image":
        return ImageBlock(data, media_type, url=url, file_id=file_id)
    name = raw.get("title") or ""
    return FileBlock(data, PDF if url else media_type, name, url=url, file_id=file_id)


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
    read = read_settings(SETTINGS, body)
    if is_off(body.get("thinking")):
        read["effort"] = "none"
    types = [str(tool.get("type")) for tool in body.get("tools") or ()]
    served = tuple(name for name in wire.SERVER_TOOLS if any(t.startswith(name) for t in types))
    return Options(**read, server_tools=served)


def resemblance(body: Mapping[str, Any]) -> int:
    """Tells a bare Anthropic body from those of the other dialects that have `messages`."""
    if "messages" not in body:
        return 0
    messages, tools = objects(body["messages"]), objects(body.get("tools"))
    blocks = [block for message in messages for block in objects(message.get("content"))]
    named = "model" in body or "anthropic_version" in body
    if not (named or any("type" in block for block in blocks)):
        return 0
    signs = (
        str(body.get("model")).startswith("claude"),
        "max_tokens" in body and str(body.get("model")).startswith("claude"),
        any(block.get("type") in _OWN_BLOCKS for block in blocks),
        any("input_schema" in tool for tool in tools),
    )
    return 1 + sum(signs) + len(_OWN_FIELDS & body.keys())
