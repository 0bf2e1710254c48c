"""The step that turns objects into JSON, so that no client ever meets one."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import json
from msgspec.structs import replace

from blockproof.reference.blocks import Block, JsonBlock, PojoBlock, ToolResultBlock
from blockproof.reference.conversation import Conversation

C = TypeVar("C", bound=Conversation)


def lower_objects(conversation: C) -> C:
    """Replace each `PojoBlock`, in tool results too, with a `JsonBlock`."""
    messages = [
        replace(message, blocks=[lower_block(block) for block in message.blocks])
        for message in conversation.messages
    ]
    return replace(conversation, messages=messages)


def lower_block(block: Block) -> Block:
    if type(block) is PojoBlock:
        return JsonBlock(json.decode(json.encode(block.value, enc_hook=_plain)))
    if type(block) is ToolResultBlock:
        return replace(block, content=tuple(map(lower_block, block.content)))
    return block


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return dict(value)
    if hasattr(value, "model_dump"):  # pydantic, which need not be installed
        return value.model_dump(mode="json")
    raise TypeError(f"cannot turn an object of type {type(value).__name__} into JSON")
