"""Reads a Gemini request back into a conversation."""

import re
from typing import Any, cast
from urllib.parse import unquote

from blockproof.providers.gemini import wire
from blockproof.providers.gemini.schemas import to_json_schema
from blockproof.providers.gemini.settings import OPTIONS
from blockproof.providers.gemini.signatures import read_signature
from blockproof.providers.shared.pairing import Calls
from blockproof.providers.shared.proto_json import Node, widened
from blockproof.providers.shared.shapes import decode_base64, read_object
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    ResultContent,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Options, Role, ToolChoice
from blockproof.reference.http import HttpRequest
from blockproof.reference.request import Part, Request, WireMessage
from blockproof.reference.settings import read_settings

_ROLES: dict[str, Role] = {"MODEL": "assistant", "ASSISTANT": "assistant", "SYSTEM": "system"}
_CHOICES: dict[str, ToolChoice] = {
    "AUTO": "auto",
    "VALIDATED": "auto",
    "ANY": "required",
    "NONE": "none",
}
MODES = ("MODE_UNSPECIFIED", "AUTO", "ANY", "NONE", "VALIDATED")
_UPLOAD = re.compile(r"https://generativelanguage\.googleapis\.com/\w+/files/|[^:]*$")
_NOMINAL_BUDGET = 1024  # stands for a level or a dynamic budget, which state no number


def model_and_method(http: HttpRequest) -> tuple[str, str]:
    model, _, method = unquote(http.path).rpartition("/")[2].rpartition(":")
    return model, method


def read_request(request: Request) -> None:
    body = Node("", read_object(request, request.body, widened(wire.Body), ""))
    model, method = model_and_method(request.http)
    request.model = model or body.get("model") or ""
    request.options = _options(request, body, method == "streamGenerateContent")
    request.continues = bool(body.get("cachedContent"))
    calls = Calls()
    if (system := body.child("systemInstruction")).raw:
        request.messages.append(_message(request, system, "system", calls))
    previous = None
    for content in body.children("contents"):
        role = _ROLES.get(content.word("role"), "user")
        if role == "assistant" != previous:
            calls.start_step()
        request.messages.append(_message(request, content, role, calls))
        previous = role
    for tool in body.children("tools"):
        declarations = tool.check(request, wire.Tool).children("functionDeclarations")
        request.tools += [_tool(request, declaration) for declaration in declarations]
    for setting in body.children("safetySettings"):
        setting.check(request, wire.SafetySetting)


def _message(request: Request, content: Node, role: Role, calls: Calls) -> WireMessage:
    parts: list[Part[Block]] = []
    for node in content.check(request, wire.Content).children("parts"):
        if len(node.raw) == 1 and type(text := node.raw.get("text")) is str:
            parts.append(Part(node.path, TextBlock(text), node.raw))
        else:
            parts += _parts(request, node.check(request, wire.Part), calls)
    return WireMessage(content.path, role, parts, content.raw)


def _parts(request: Request, node: Node, calls: Calls) -> list[Part[Block]]:
    """One wire part gives its block, led by a bare signature if it has one."""
    signature = read_signature(node.get("thoughtSignature"))
    part = _part(request, node, calls)
    if type(part.block) is TextBlock and node.flag("thought"):
        return [Part(node.path, ThinkingBlock(part.block.text, signature, wire.NAME), node.raw)]
    if not signature:
        return [part]
    bare: Part[Block] = Part(node.path, ThinkingBlock("", signature, wire.NAME), node.raw)
    return [bare] if part.block == TextBlock("") else [bare, part]


def _part(request: Request, node: Node, calls: Calls) -> Part[Block]:
    if node.get("functionCall") is not None:
        call = node.child("functionCall").check(request, wire.FunctionCall)
        name = call.get("name") or ""
        block = ToolUseBlock(calls.ask(call.get("id"), name), name, call.get("args") or {})
        return Part(node.path, block, node.raw)
    if node.get("functionResponse") is None:
        return Part(node.path, _content(request, node), node.raw)
    response = node.child("functionResponse").check(request, wire.FunctionResponse)
    body = response.get("response") or {}
    inner: list[Part[Block]] = [Part(response.at("response"), JsonBlock(body), body)]
    for media in response.children("parts"):
        inner.append(
            Part(media.path, _content(request, media.check(request, wire.Part)), media.raw)
        )
    content = tuple(cast(ResultContent, part.block) for part in inner)
    id = calls.answer(response.get("id"), response.get("name"))
    result = ToolResultBlock(id, content, body.get("error") is not None)
    return Part(node.path, result, node.raw, inner)


def _content(request: Request, node: Node) -> Block:
    if text := node.get("text"):
        return TextBlock(text)
    file = node.child("fileData").check(request, wire.FileData)
    blob = node.child("inlineData").check(request, wire.Blob)
    data, uri = decode_base64(blob.get("data") or ""), file.get("fileUri") or ""
    if (data or uri) and not node.get("videoMetadata"):
        held = blob if data else file
        media_type, uploaded = held.get("mimeType") or "", _UPLOAD.match(uri)
        link = {} if data else {"file_id": uri} if uploaded else {"url": uri}
        if media_type.startswith("image/"):
            return ImageBlock(data, media_type, **link)
        return FileBlock(data, media_type, held.get("displayName") or "", **link)
    return native_block(node.raw) or TextBlock("")


def native_block(part: dict[str, Any]) -> NativeBlock | None:
    """What a part of a request or a reply holds besides text and a signature, if anything."""
    modelled = ("text", "thought", "thoughtSignature", "thought_signature")
    data = {key: value for key, value in part.items() if key not in modelled and value is not None}
    return NativeBlock(wire.NAME, data) if data else None


def _tool(request: Request, node: Node) -> Part[ToolDefinitionBlock]:
    node.check(request, wire.FunctionDeclaration)
    schema = _schema(node, "parametersJsonSchema", "parameters") or {}
    block = ToolDefinitionBlock(node.get("name") or "", node.get("description") or "", schema)
    return Part(node.path, block, node.raw)


def _schema(node: Node, json_field: str, own_field: str) -> dict[str, Any] | None:
    return node.child(json_field).raw or to_json_schema(node.get(own_field)) or None


def _options(request: Request, body: Node, stream: bool) -> Options:
    config = body.child("generationConfig").check(request, wire.GenerationConfig)
    tool_config = body.child("toolConfig").check(request, wire.ToolConfig)
    calling = tool_config.child("functionCallingConfig").check(request, wire.FunctionCallingConfig)
    mode = calling.word("mode", MODES)
    choice, allowed = _CHOICES.get(mode), calling.values("allowedFunctionNames")
    forced = allowed[0] if choice == "required" and len(allowed) == 1 else None
    thinking = config.child("thinkingConfig").check(request, wire.ThinkingConfig)
    off = "none" if thinking.integer("thinkingBudget") == 0 else None
    offered = body.children("tools")
    formats = (each.child("text").child("schema").raw for each in config.children("responseFormat"))
    return Options(
        stream=stream,
        thinking=_budget(thinking),
        effort=thinking_level(thinking) or off,
        tool_choice=choice,
        force_tool=forced,
        output_schema=_schema(config, "responseJsonSchema", "responseSchema")
        or next(filter(None, formats), None),
        server_tools=tuple(
            name
            for name, field in wire.SERVER_TOOLS.items()
            if any(tool.get(field) is not None for tool in offered)
        ),
        **read_settings(OPTIONS, body.raw),
    )


def thinking_level(config: Node) -> str:
    level = config.word("thinkingLevel").lower()
    return "" if "unspecified" in level else level


def _budget(thinking: Node) -> int | None:
    budget = thinking.integer("thinkingBudget")
    if budget is not None and budget >= 0:
        return budget or None
    wanted = budget or thinking.get("thinkingLevel") or thinking.flag("includeThoughts")
    return _NOMINAL_BUDGET if wanted else None
