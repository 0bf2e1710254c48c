"""Short ways to write the blocks of a case.

Each takes a label and marks its content with it, so that a check can find every piece on the wire.
"""

import re
from typing import Any

from blockproof.conformance import samples
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    RedactedThinkingBlock,
    ResultContent,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import CacheTtl, Message
from blockproof.reference.dialect import opaque, token

MARKER = re.compile(r"(?<= #)[0-9a-f]{6}\b")
LABEL = "@"
"""Starts a call id that is only a label. The run puts a real id in its place."""
OTHER_PROVIDER = "@other"
"""Stands for a dialect other than the one that the case runs on."""
HALF_A_LETTER = "\ud83d"
"""What is left of an emoji that was cut. At the end of a text it may be dropped or replaced."""
QUERY = {"type": "object", "properties": {"query": {"type": "string"}}, "required": ["query"]}


def marked(label: str) -> str:
    return f"{label} #{token(label, 6)}"


def text(label: str, more: str = "") -> TextBlock:
    return TextBlock(f"{marked(label)} {more}" if more else marked(label))


def data(label: str, **fields: Any) -> JsonBlock:
    return JsonBlock({"label": marked(label), **fields})


def image(label: str, media_type: str = "image/png") -> ImageBlock:
    return ImageBlock(samples.IMAGES[media_type](label), media_type)


def pdf(label: str, name: str | None = None) -> FileBlock:
    return FileBlock(samples.pdf(label), "application/pdf", label if name is None else name)


def text_file(label: str, media_type: str = "text/plain") -> FileBlock:
    return FileBlock(f"{marked(label)}\nnaïve,42\n".encode(), media_type, label)


def clip(label: str, media_type: str = "audio/wav") -> FileBlock:
    """Audio or video."""
    return FileBlock(samples.CLIPS[media_type](label), media_type, label)


def linked(
    label: str, media_type: str = "image/png", uploaded: bool = False
) -> ImageBlock | FileBlock:
    """Media that is given by its URL, or by the id of an upload. Nothing is at that URL."""
    url = f"https://media.invalid/{token(label, 8)}.{media_type.partition('/')[2]}"
    source = {"file_id": f"file-{token(label)}"} if uploaded else {"url": url}
    if media_type.startswith("image/"):
        return ImageBlock(b"", media_type, **source)
    return FileBlock(b"", media_type, label, **source)


def skill(label: str) -> SkillBlock:
    return SkillBlock(label, marked(f"How to {label}"))


def tool(
    name: str = "lookup", schema: dict[str, Any] = QUERY, strict: bool = False
) -> ToolDefinitionBlock:
    return ToolDefinitionBlock(name, marked(f"The {name} tool"), schema, strict)


def call(
    label: str, name: str = "lookup", input: dict[str, Any] | None = None, id: str | None = None
) -> ToolUseBlock:
    arguments = {"query": marked(f"query {label}")} if input is None else input
    return ToolUseBlock(LABEL + label if id is None else id, name, arguments)


def result(
    label: str, *content: ResultContent, is_error: bool = False, id: str | None = None
) -> ToolResultBlock:
    """The result of `call(label)`; with no content given, one marked text."""
    content = content or (text(f"result {label}"),)
    return ToolResultBlock(LABEL + label if id is None else id, content, is_error)


def thinking(label: str = "") -> ThinkingBlock:
    """In a reply the provider signs it. Without a label it has a signature and no text."""
    return ThinkingBlock(marked(label) if label else "")


def redacted() -> RedactedThinkingBlock:
    return RedactedThinkingBlock("")


def foreign_thinking(label: str) -> ThinkingBlock:
    return ThinkingBlock(marked(label), opaque(label), OTHER_PROVIDER, f"rs_{token(label)}")


def system(*blocks: Block, cache: CacheTtl | None = None) -> Message:
    return Message("system", blocks, cache)


def user(*blocks: Block, cache: CacheTtl | None = None) -> Message:
    return Message("user", blocks, cache)


def assistant(*blocks: Block, cache: CacheTtl | None = None) -> Message:
    return Message("assistant", blocks, cache)
