"""The public names of the reference. Each is also `blockproof.<name>`."""

from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    PojoBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import render_text
from blockproof.reference.errors import ConnectionFailed, DecodeError, ProviderError, Unsupported
from blockproof.reference.events import Usage
from blockproof.reference.registry import get_dialect
from blockproof.reference.rules import Finding
from blockproof.reference.transport import Connection

__all__ = [
    "Block",
    "Completion",
    "Connection",
    "ConnectionFailed",
    "Conversation",
    "DecodeError",
    "FileBlock",
    "Finding",
    "ImageBlock",
    "JsonBlock",
    "Message",
    "NativeBlock",
    "Options",
    "PojoBlock",
    "ProviderError",
    "RedactedThinkingBlock",
    "SkillBlock",
    "TextBlock",
    "ThinkingBlock",
    "ToolDefinitionBlock",
    "ToolResultBlock",
    "ToolUseBlock",
    "Unsupported",
    "Usage",
    "get_dialect",
    "render_text",
]
