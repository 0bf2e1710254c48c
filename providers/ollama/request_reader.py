"""Reads an Ollama request back into a conversation."""

from collections.abc import Iterator
from typing import Any, cast

from blockproof.providers.ollama import wire
from blockproof.providers.shared.efforts import budget_for
from blockproof.providers.shared.media import sniff
from blockproof.providers.shared.pairing import Calls
from blockproof.providers.shared.shapes import decode_base64, read_object
from blockproof.reference.blocks import (
    Block,
    ImageBlock,
    ResultContent,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Options, Role
from blockproof.reference.request import Part, Request, WireMessage
from blockproof.reference.settings import read_settings

_ROLES: dict[str, Role] = {"system": "system", "assistant": "assistant"}


def role_of(message: wire.Object) -> str:
    return str(message.get("role") or "").lower()


def read_request(request: Request) -> None:
    body = read_object(request, request.body, wire.Body, "")
    request.model = body.get("model") or ""
    think = body.get("think")
    effort = "none" if think is False else think if type(think) is str else None
    request.options = Options(
        stream=body.get("stream") is not False,
        thinking=budget_for("medium" if think is True else effort),
        effort=effort,
        **read_settings(wire.SETTINGS, body),
    )
    calls, previous, id = Calls(), "", ""
    result: list[Part[Block]] = []
    for i, raw in enumerate(body.get("messages") or ()):
        path = f"messages[{i}]"
        role = role_of(read_object(request, raw, wire.Message, path))
        if role == "assistant" != previous:
            calls.start_step()
        parts = [*_content(raw, path), *_calls(request, raw, path, calls)]
        unnamed = not (raw.get("tool_call_id") or raw.get("tool_name"))
        if role == "tool" == previous and unnamed and calls.all_answered:
            # The server takes any number of these, and the model reads this as more of the last.
            last = result[0]
            result[0], parts = _result(last.raw, last.path, [*last.inner, *parts], id), []
        elif role == "tool":
            id = calls.answer(raw.get("tool_call_id"), raw.get("tool_name"))
            parts = result = [_result(raw, path, parts, id)]
        request.messages.append(WireMessage(path, _ROLES.get(role, "user"), parts, raw))
        previous = role
    for i, raw in enumerate(body.get("tools") or ()):
        if function := read_object(request, raw, wire.Tool, f"tools[{i}]").get("function"):
            request.tools.append(_tool(request, function, f"tools[{i}].function"))


def _content(raw: wire.Object, path: str) -> Iterator[Part[Block]]:
    if thinking := raw.get("thinking"):
        yield Part(f"{path}.thinking", ThinkingBlock(thinking, provider=wire.NAME), thinking)
    if (text := raw.get("content")) and type(text) is str:
        yield Part(f"{path}.content", TextBlock(text), text)
    for i, image in enumerate(raw.get("images") or ()):
        if type(image) is str and (data := decode_base64(image)):
            yield Part(f"{path}.images[{i}]", ImageBlock(data, sniff(data) or ""), image)


def _calls(request: Request, raw: wire.Object, path: str, calls: Calls) -> Iterator[Part[Block]]:
    for i, call in enumerate(raw.get("tool_calls") or ()):
        at = f"{path}.tool_calls[{i}]"
        called = read_object(request, call, wire.ToolCall, at).get("function") or {}
        read_object(request, called, wire.Called, f"{at}.function")
        name, arguments = called.get("name") or "", called.get("arguments")
        id = calls.ask(call.get("id"), name)
        yield Part(at, ToolUseBlock(id, name, arguments if type(arguments) is dict else {}), call)


def _result(raw: wire.Object, path: str, parts: list[Part[Block]], id: str) -> Part[Block]:
    inner = [part for part in parts if isinstance(part.block, TextBlock | ImageBlock)]
    content = tuple(cast(ResultContent, part.block) for part in inner)
    return Part(path, ToolResultBlock(id, content), raw, inner)


def _tool(request: Request, raw: Any, path: str) -> Part[ToolDefinitionBlock]:
    read_object(request, raw, wire.Function, path)
    name, description = raw.get("name") or "", raw.get("description") or ""
    return Part(path, ToolDefinitionBlock(name, description, raw.get("parameters") or {}), raw)
