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
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import render_text
from blockproof.reference.errors import DecodeError, ProviderError, Unsupported
from blockproof.reference.events import Usage
from blockproof.reference.rules import Finding

__all__ = [
    "Block",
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
    "render_text",
]
