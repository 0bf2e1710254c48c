"""Reads a Converse request back into a conversation."""

from collections.abc import Mapping
from typing import Any, cast
from urllib.parse import unquote

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.settings import SETTINGS
from blockproof.providers.shared.claude.fields import is_off
from blockproof.providers.shared.shapes import (
    check_shape,
    decode_base64,
    member,
    objects,
    read_object,
)
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    RedactedThinkingBlock,
    ResultContent,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Options, Role
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Part, Request, ShapeError, WireMessage
from blockproof.reference.settings import read_settings

_SECTIONS = {
    "inferenceConfig": wire.InferenceConfig,
    "toolConfig": wire.ToolConfig,
    "outputConfig": wire.OutputConfig,
}
_OWN_FIELDS = wire.Body.__annotations__.keys() - {"messages", "system"}


def read_request(request: Request) -> None:
    body = read_object(request, request.body, wire.Body, "")
    for name, shape in _SECTIONS.items():
        if body.get(name):
            read_object(request, body[name], shape, name)
    target = wire.PATH.search(request.http.path)
    request.model = unquote(target[1]) if target else ""
    request.options = _options(body, stream=bool(target and target[2]))
    if body.get("system"):
        request.messages.append(_message(request, "system", "system", body["system"], body))
    for i, raw in enumerate(body.get("messages") or ()):
        path = f"messages[{i}]"
        if not _is_plain_message(raw):
            read_object(request, raw, wire.Message, path)
        request.messages.append(_message(request, path, raw["role"], raw["content"], raw))
    for i, raw in enumerate(member(body, "toolConfig").get("tools", ())):
        path = f"toolConfig.tools[{i}]"
        if _read_union(request, raw, wire.TOOLS, path) == "toolSpec":
            request.tools.append(Part(f"{path}.toolSpec", _tool(raw["toolSpec"]), raw["toolSpec"]))


def _is_plain_message(raw: Any) -> bool:
    """The usual form, which is quicker to confirm than to check against its shape."""
    return (
        type(raw) is dict
        and len(raw) == 2
        and raw.get("role") in ("user", "assistant")
        and type(raw.get("content")) is list
    )


def _message(request: Request, path: str, role: Role, content: Any, raw: Any) -> WireMessage:
    message = WireMessage(path, role, [], raw)
    members = wire.SYSTEM_BLOCKS if path == "system" else wire.BLOCKS
    prefix = path if path == "system" else f"{path}.content"
    for i, block in enumerate(content):
        path = f"{prefix}[{i}]"
        kind = _read_union(request, block, members, path)
        if kind == "text":
            message.parts.append(Part(path, TextBlock(block["text"]), block))
        elif kind == "cachePoint":
            message.cache = "1h" if block[kind].get("ttl") == "1h" else message.cache or "5m"
        elif kind == "toolResult" and not (role == "assistant" and block[kind].get("type")):
            message.parts.append(_result(request, block, path))
        else:
            message.parts.append(Part(path, read_block(kind, block), block))
    return message


def _read_union(request: Request, raw: Any, members: Mapping[str, Any], path: str) -> str:
    """Check a union and return the name of its member; empty if it has no known one."""
    if type(raw) is not dict:
        raise ShapeError(path, "Expected `object`")
    if len(raw) == 1 and type(raw.get("text")) is str and "text" in members:
        return "text"
    request.unknown += [f"{path}.{key}" for key in raw if key not in members]
    present: list[str] = [key for key in raw if key in members and raw[key] is not None]
    if len(present) > 1:
        raise ShapeError(path, f"Only one of these keys can be set: {', '.join(present)}")
    for kind in present:
        if members[kind] is str:
            check_shape(raw[kind], str, f"{path}.{kind}")
        elif members[kind]:
            read_object(request, raw[kind], members[kind], f"{path}.{kind}")
        return kind
    return ""


def _result(request: Request, raw: Any, path: str) -> Part[Block]:
    result, inner = raw["toolResult"], []
    for i, each in enumerate(result["content"]):
        where = f"{path}.toolResult.content[{i}]"
        kind = _read_union(request, each, wire.RESULT_BLOCKS, where)
        inner.append(Part(where, read_block(kind, each), each))
    content = tuple(cast(ResultContent, part.block) for part in inner)
    block = ToolResultBlock(result["toolUseId"], content, result.get("status") == "error")
    return Part(path, block, raw, inner)


def read_block(kind: str, raw: dict[str, Any]) -> Block:
    """A content block, of a request or of a reply, given the name of its member."""
    block: Block | None = None
    match kind:
        case "text":
            block = TextBlock(raw[kind])
        case "json":
            block = JsonBlock(raw[kind])
        case "toolUse" if raw[kind].get("type") != wire.SERVER_CALL:
            block = _call(raw[kind])
        case "reasoningContent":
            block = _reasoning(raw[kind])
        case "citationsContent":
            text = "".join(piece.get("text") or "" for piece in raw[kind].get("content") or ())
            block = TextBlock(text) if text else None
        case "image" | "document" | "video" | "audio":
            block = _media(kind, raw[kind])
    # Some serialisers spell out the members that are not set.
    return block or NativeBlock(wire.NAME, {k: v for k, v in raw.items() if v is not None})


def _call(call: dict[str, Any]) -> Block:
    arguments = call.get("input", {})
    if type(arguments) is dict:
        return ToolUseBlock(call["toolUseId"], call["name"], arguments)
    unparsed = arguments if type(arguments) is str else dump_json(arguments).decode()
    return ToolUseBlock(call["toolUseId"], call["name"], {}, unparsed)


def _reasoning(reasoning: dict[str, Any]) -> Block | None:
    if (thought := reasoning.get("reasoningText")) is not None:
        return ThinkingBlock(thought.get("text", ""), thought.get("signature") or "", wire.NAME)
    data = reasoning.get("redactedContent")
    return RedactedThinkingBlock(data, wire.NAME) if data else None


def _media(kind: str, media: dict[str, Any]) -> Block | None:
    """`None` for a source that holds blocks, or whose payload is missing."""
    source, name = media["source"], media.get("format") or "txt"
    data = decode_base64(source.get("bytes") or "") or (source.get("text") or "").encode()
    url = member(source, "s3Location").get("uri", "")
    if not (data or url):
        return None
    media_type = wire.FORMATS[kind].get(name, name)
    if kind == "image":
        return ImageBlock(data, media_type, url=url)
    return FileBlock(data, media_type, media["name"] if kind == "document" else "", url=url)


def _tool(spec: dict[str, Any]) -> ToolDefinitionBlock:
    schema, description = member(spec, "inputSchema", "json"), spec.get("description") or ""
    return ToolDefinitionBlock(spec["name"], description, schema, bool(spec.get("strict")))


def _options(body: dict[str, Any], stream: bool) -> Options:
    read = read_settings(SETTINGS, body)
    extra, tools = member(body, wire.EXTRA), member(body, "toolConfig").get("tools", ())
    nova = member(extra, "reasoningConfig")
    if any(map(is_off, (extra.get("thinking"), extra.get("reasoning_config"), nova))):
        read["effort"] = "none"
    elif nova.get("type") == "enabled":
        read.setdefault("effort", "low")
    elif (
        type(extra.get("reasoning_config")) is str
    ):  # Qwen's effort, under the name of Claude's settings
        read["effort"] = extra["reasoning_config"]
    names = [member(tool, "systemTool").get("name") for tool in tools]
    served = tuple(tool for tool, name in wire.SERVER_TOOLS.items() if name in names)
    return Options(**read, stream=stream, server_tools=served)


def resemblance(body: Mapping[str, Any]) -> int:
    """Tells a bare Converse body from those of the other dialects that have `messages`."""
    signs = len(body.keys() & _OWN_FIELDS) + _has_union_blocks(body.get("messages"))
    return 2 + 2 * signs if signs and "messages" in body else 0


def _has_union_blocks(messages: Any) -> bool:
    """Whether the first message has a block that is named by its key, and not by a type."""
    first = member(messages[0]) if type(messages) is list and messages else {}
    return any("type" not in b and b.keys() & wire.BLOCKS for b in objects(first.get("content")))
