"""Tells a bare Anthropic body from those of the other dialects that have `messages`."""

from collections.abc import Mapping
from typing import Any

from blockproof.providers.anthropic import wire
from blockproof.providers.shared.resemblance import objects

_OWN_FIELDS = frozenset(
    {
        "system",
        "thinking",
        "stop_sequences",
        "output_config",
        "container",
        "mcp_servers",
        "anthropic_version",
    }
)
_OWN_BLOCKS = tuple(name for name in wire.BLOCKS if name != "text")


def resemblance(body: Mapping[str, Any]) -> int:
    if "messages" not in body:
        return 0
    messages, tools = objects(body["messages"]), objects(body.get("tools"))
    blocks = [block for message in messages for block in objects(message.get("content"))]
    if body.keys().isdisjoint(("model", "anthropic_version")) and not any(
        "type" in block for block in blocks
    ):
        return 0
    signs = (
        str(body.get("model")).startswith("claude"),
        "max_tokens" in body and str(body.get("model")).startswith("claude"),
        any(block.get("type") in _OWN_BLOCKS for block in blocks),
        any("input_schema" in tool for tool in tools),
    )
    return 1 + sum(signs) + len(_OWN_FIELDS & body.keys())
