"""Tells a bare Converse body from those of the other dialects that have `messages`."""

from collections.abc import Mapping
from typing import Any

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared.claude.fields import member

_OWN_FIELDS = wire.Body.__annotations__.keys() - {"messages", "system"}


def resemblance(body: Mapping[str, Any]) -> int:
    signs = len(body.keys() & _OWN_FIELDS) + _has_union_blocks(body.get("messages"))
    return 2 + 2 * signs if signs and "messages" in body else 0


def _has_union_blocks(messages: Any) -> bool:
    """Whether the first message has a block that is named by its key, and not by a type."""
    first = member(messages[0]) if type(messages) is list and messages else {}
    content = first.get("content")
    blocks = map(member, content if type(content) is list else ())
    return any("type" not in block and block.keys() & wire.BLOCKS for block in blocks)
