"""Reads an OpenAI Chat request back into a conversation."""

from operator import attrgetter
from typing import Any

from blockproof.providers.openai_chat import wire
from blockproof.providers.shared.efforts import budget_for
from blockproof.providers.shared.media import from_data_url
from blockproof.providers.shared.shapes import decode_base64, read_object, read_tagged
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
from blockproof.reference.conversation import CacheTtl, Options, Role, ToolChoice
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Part, Request, ShapeError, WireMessage

_SPEAKERS: dict[str, Role] = {
    "system": "system",
    "developer": "system",
    "user": "user",
    "assistant": "assistant",
}
_CHOICES: dict[str, ToolChoice] = {
    "auto": "auto",
    "none": "none",
    "required": "required",
    "any": "required",  # Mistral's word
}
_AUDIO_TYPES = {name: media_type for media_type, name in wire.AUDIO_FORMATS.items()}
_BLOCK = attrgetter("block")
_USUAL_FIELDS = frozenset({"role", "content", "tool_calls", "tool_call_id"})


def read_request(request: Request) -> None:
    body = read_object(request, request.body, wire.Body, "")
    request.model = body.get("model") or _deployment(request.http.path)
    request.options = _options(body)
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
    return path.partition("/deployments/")[2].partition("/")[0]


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
            parts.append(Part(where, _call(call, where), call))
    elif role in ("tool", "function"):
        call_id = (raw.get("tool_call_id") or "") if role == "tool" else _last_call_id(request)
        parts = [Part(path, ToolResultBlock(call_id, tuple(map(_BLOCK, parts))), raw, parts)]
    return WireMessage(path, _SPEAKERS.get(role, "user"), parts, raw, cache)


def _add_reply_fields(parts: list[Part[Block]], raw: Any, path: str) -> None:
    for field in ("reasoning_content", "reasoning"):
        if (text := raw.get(field)) and type(text) is str:
            parts.insert(0, Part(f"{path}.{field}", ThinkingBlock(text, "", wire.NAME), text))
            break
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
    return dump_json(arguments).decode() if type(arguments) is dict else arguments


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
    return Part(path, _media(kind, raw.get(kind)) or NativeBlock(wire.NAME, raw), raw)


def _media(kind: str, source: Any) -> Block | None:
    """`None` for what is not inline, or whose payload is missing."""
    if kind == "image_url":
        media_type, data = from_data_url(source if type(source) is str else source["url"])
        return ImageBlock(data, media_type) if data else None
    if kind == "file":
        media_type, data = from_data_url(source.get("file_data") or "")
        return FileBlock(data, media_type, source.get("filename") or "") if data else None
    if kind == "input_audio" and source["format"] in _AUDIO_TYPES:
        data = decode_base64(source["data"])
        return FileBlock(data, _AUDIO_TYPES[source["format"]]) if data else None
    return None


def _tool(request: Request, raw: Any, path: str) -> Part[ToolDefinitionBlock]:
    _note_unknown(request, raw, wire.Function, path)
    schema, strict = raw.get("parameters") or {}, bool(raw.get("strict"))
    block = ToolDefinitionBlock(raw["name"], raw.get("description") or "", schema, strict)
    return Part(path, block, raw)


def _options(body: dict[str, Any]) -> Options:
    choice = body.get("tool_choice") or body.get("function_call") or ""
    named = type(choice) is dict
    stop = body.get("stop") or ()
    output = (body.get("response_format") or {}).get("json_schema") or {}
    return Options(
        stream=bool(body.get("stream")),
        max_tokens=body.get("max_completion_tokens") or body.get("max_tokens"),
        temperature=body.get("temperature"),
        top_p=body.get("top_p"),
        stop=(stop,) if type(stop) is str else tuple(stop),
        thinking=budget_for(body.get("reasoning_effort")),
        tool_choice=None if named else _CHOICES.get(choice),
        force_tool=_forced(choice) if named else None,
        parallel_tool_calls=body.get("parallel_tool_calls"),
        output_schema=output.get("schema"),
        store=body.get("store"),
    )


def _forced(choice: Any) -> str | None:
    function = choice.get("function")
    name = (function if type(function) is dict else choice).get("name")
    return name if type(name) is str else None
