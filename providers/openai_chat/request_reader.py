"""Reads an OpenAI Chat request back into a conversation."""

from collections.abc import Mapping
from operator import attrgetter
from typing import Any
from urllib.parse import unquote

from blockproof.providers.openai_chat import wire
from blockproof.providers.openai_chat.reasoning import call_signatures, read_detail
from blockproof.providers.openai_chat.settings import read_options
from blockproof.providers.shared.openai_hosts import chat_service
from blockproof.providers.shared.openai_media import from_url, read_audio
from blockproof.providers.shared.shapes import (
    as_text,
    decode_base64,
    objects,
    read_object,
    read_tagged,
)
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    NativeBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import CacheTtl, Role
from blockproof.reference.model_table import find_model
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Part, Request, ShapeError, WireMessage

_SPEAKERS: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
}
_BLOCK = attrgetter("block")
_USUAL_FIELDS = frozenset({"role", "content", "tool_calls", "tool_call_id"})
_COMMON = {"model", "messages", "max_tokens", "stream", "temperature", "top_p", "tools"}
_ALSO_ELSEWHERE = {"tool_choice", "metadata", "service_tier"}
_OWN_FIELDS = wire.Body.__annotations__.keys() - _COMMON - _ALSO_ELSEWHERE


def read_request(request: Request) -> None:
    body = read_object(request, request.body, wire.Body, "")
    request.model = _deployment(request.http.path) or body.get("model") or ""
    request.options = read_options(request)
    for i, raw in enumerate(body["messages"]):
        path, text, role = f"messages[{i}]", raw.get("content"), _SPEAKERS.get(raw["role"])
        if role and len(raw) == 2 and type(text) is str and text:  # most messages, so no call
            parts: list[Part[Block]] = [Part(f"{path}.content", TextBlock(text), text)]
            request.messages.append(WireMessage(path, role, parts, raw))
        else:
            request.messages.append(_message(request, raw, path))
    for i, raw in enumerate(body.get("tools") or ()):
        if raw.get("function"):
            _note_unknown(request, raw, wire.Tool, f"tools[{i}]")
            request.tools.append(_tool(request, raw["function"], f"tools[{i}].function"))
    for i, raw in enumerate(body.get("functions") or ()):
        request.tools.append(_tool(request, raw, f"functions[{i}]"))


def _deployment(path: str) -> str:
    return unquote(path.partition("/deployments/")[2].partition("/")[0])


def _note_unknown(request: Request, raw: Any, shape: Any, path: str) -> None:
    request.unknown += [f"{path}.{key}" for key in raw if key not in shape.__annotations__]


def _message(request: Request, raw: Any, path: str) -> WireMessage:
    role, content = raw["role"], raw.get("content")
    parts: list[Part[Block]] = []
    cache = None
    if type(content) is list:
        for i, part in enumerate(content):
            parts.append(_part(request, part, f"{path}.content[{i}]"))
            cache = _cache(part) or cache
    elif content or (content == "" and role != "assistant"):
        parts.append(Part(f"{path}.content", TextBlock(content), content))
    unusual = not _USUAL_FIELDS.issuperset(raw)
    if unusual:
        _note_unknown(request, raw, wire.Message, path)
        cache = _cache(raw) or cache
    if role == "assistant":
        if unusual:
            _add_reply_fields(parts, raw, path)
        for i, call in enumerate(raw.get("tool_calls") or ()):
            where = f"{path}.tool_calls[{i}]"
            if "extra_content" in call:
                parts += [Part(f"{where}.extra_content", b, call) for b in call_signatures(call)]
            parts.append(Part(where, _call(call, where), call))
    elif role in ("tool", "function"):
        call_id = (raw.get("tool_call_id") or "") if role == "tool" else _last_call_id(request)
        parts = _seen(request, parts) if type(content) is list else parts
        parts = [Part(path, ToolResultBlock(call_id, tuple(map(_BLOCK, parts))), raw, parts)]
    return WireMessage(path, _SPEAKERS.get(role, "user"), parts, raw, cache)


def _seen(request: Request, parts: list[Part[Block]]) -> list[Part[Block]]:
    """The parts of a result that reach the model. The provider drops the others in silence."""
    model = find_model(request.model)
    if "string-results" in model.traits and not model.guessed:
        return parts if any(type(part.block) is not TextBlock for part in parts) else []
    if "ignores-tool-media" in model.traits and chat_service(request.host).own_api:
        return [part for part in parts if type(part.block) is TextBlock]
    return parts


def _add_reply_fields(parts: list[Part[Block]], raw: Any, path: str) -> None:
    if details := raw.get("reasoning_details"):
        where = f"{path}.reasoning_details"
        parts[:0] = [Part(f"{where}[{i}]", read_detail(d), d) for i, d in enumerate(details)]
    elif fields := [f for f in ("reasoning_content", "reasoning") if as_text(raw.get(f))]:
        text = raw[fields[0]]
        parts.insert(0, Part(f"{path}.{fields[0]}", ThinkingBlock(text, "", wire.NAME), text))
    if text := raw.get("refusal"):
        parts.append(Part(f"{path}.refusal", TextBlock(text), text))
    if function := raw.get("function_call"):  # the older form, which has no ids
        call = {"id": f"call_{path[9:-1]}", "function": function}
        parts.append(Part(f"{path}.function_call", _call(call, path), function))


def _call(raw: Any, path: str) -> ToolUseBlock:
    if function := raw.get("function"):
        given = function["arguments"]
        arguments = given if type(given) is str else arguments_text(given)
        return ToolUseBlock.parse(raw["id"], function["name"], arguments)
    if custom := raw.get("custom"):  # its input is free text
        return ToolUseBlock(raw["id"], str(custom.get("name")), {"input": custom.get("input")})
    raise ShapeError(f"{path}.function", "Field required")


def arguments_text(arguments: Any) -> Any:
    """Some compatible hosts write arguments as an object, or as null."""
    if arguments is None:
        return ""
    return dump_json(arguments).decode() if type(arguments) in (dict, list) else arguments


def _last_call_id(request: Request) -> str:
    return f"call_{len(request.messages) - 1}"


def _cache(raw: dict[str, Any]) -> CacheTtl | None:
    marker = raw.get("cache_control") or raw.get("prompt_cache_breakpoint")
    if type(marker) is not dict:
        return None
    return "1h" if marker.get("ttl") in ("1h", "12h") else "5m"


def _part(request: Request, raw: Any, path: str) -> Part[Block]:
    kind = read_tagged(request, raw, wire.PARTS, path)
    if kind in ("text", "refusal"):
        return Part(path, TextBlock(raw[kind]), raw)
    if kind == "thinking" and type(raw.get(kind)) is list:  # Mistral's
        text = "".join(str(chunk.get("text", "")) for chunk in objects(raw[kind]))
        return Part(path, ThinkingBlock(text, "", wire.NAME), raw)
    return Part(path, _media(kind, raw.get(kind), raw) or NativeBlock(wire.NAME, raw), raw)


def _media(kind: str, source: Any, raw: Any) -> Block | None:
    """`None` for what has neither a payload nor a link."""
    if kind == "image_url":
        return from_url(ImageBlock, source if type(source) is str else source["url"])
    if kind == "video_url":
        return from_url(FileBlock, source["url"])
    if kind == "document_url":
        return from_url(FileBlock, source, name=raw.get("document_name") or "")
    if kind == "file":
        file = source or raw
        given = {"name": file.get("filename") or "", "file_id": file.get("file_id") or ""}
        return from_url(FileBlock, file.get("file_data") or "", **given)
    if kind == "input_audio" and type(source) is str:  # Mistral's
        data = decode_base64(source)
        return (
            FileBlock(data, "audio/wav" if data[:4] == b"RIFF" else "audio/mpeg")
            if data
            else from_url(FileBlock, source)
        )
    return read_audio(source) if kind == "input_audio" else None


def _tool(request: Request, raw: Any, path: str) -> Part[ToolDefinitionBlock]:
    _note_unknown(request, raw, wire.Function, path)
    schema, strict = raw.get("parameters") or {}, bool(raw.get("strict"))
    block = ToolDefinitionBlock(raw["name"], raw.get("description") or "", schema, strict)
    return Part(path, block, raw)


def resemblance(body: Mapping[str, Any]) -> int:
    """Tells a bare Chat body from those of the other dialects that have `messages`."""
    if "messages" not in body:
        return 0
    messages, model = objects(body["messages"]), body.get("model")
    parts = [part for message in messages for part in objects(message.get("content"))]
    signs = [
        type(model) is str and not model.startswith("claude"),
        type(model) is str and "max_tokens" not in body,  # Anthropic requires the limit
        type(body.get("tool_choice")) is str,
        any("function" in tool for tool in objects(body.get("tools"))),
        any(m.get("role") in ("developer", "tool") or "tool_calls" in m for m in messages),
        any(message.get("role") == "system" for message in messages[:1]),
        any(part.get("type") in ("image_url", "file", "input_audio") for part in parts),
    ]
    return 1 + sum(signs) + len(body.keys() & _OWN_FIELDS)
