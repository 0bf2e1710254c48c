"""Tells a bare Chat body from those of the other dialects that have `messages`."""

from collections.abc import Mapping
from typing import Any

from blockproof.providers.openai_chat import wire
from blockproof.providers.shared.resemblance import objects

_COMMON = {"model", "messages", "max_tokens", "stream", "temperature", "top_p", "tools"}
_ALSO_ELSEWHERE = {"tool_choice", "metadata", "service_tier"}
_OWN_FIELDS = wire.Body.__annotations__.keys() - _COMMON - _ALSO_ELSEWHERE


def resemblance(body: Mapping[str, Any]) -> int:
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
