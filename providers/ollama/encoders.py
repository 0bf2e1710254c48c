"""The kinds of block that Ollama carries natively. Each becomes some fields of a message."""

from blockproof.providers.shared.media import file_text, image_type, to_base64
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.client import Wire
from blockproof.reference.encoders import BlockEncoder, EncoderMap, FileEncoder, GatheredToolEncoder
from blockproof.reference.errors import Unsupported


def joined(fields: list[Wire]) -> Wire:
    """A message has one text and one thinking, so several blocks become paragraphs."""
    found: dict[str, list[object]] = {"content": []}
    for each in fields:
        for key, value in each.items():
            found.setdefault(key, []).extend(value if type(value) is list else [value])
    texts = ("content", "thinking")
    return {key: "\n\n".join(map(str, v)) if key in texts else v for key, v in found.items()}


class OllamaImageEncoder(BlockEncoder[Wire]):
    def encode(self, block: ImageBlock) -> Wire:
        if not block.data:
            raise Unsupported("an ImageBlock must hold its bytes: the server fetches nothing")
        image_type(block)
        return {"images": [to_base64(block.data)]}


def is_text(file: FileBlock) -> bool:
    return bool(file.data) and file.media_type.startswith("text/")


class OllamaFileEncoder(FileEncoder[Wire]):
    """The API has no files, so text goes inline. The client refuses any other."""

    def render(self, block: FileBlock) -> str:
        return super().render(block) + (f"\n{file_text(block)}" if is_text(block) else "")


class OllamaToolUseEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolUseBlock) -> Wire:
        function = {"name": block.name, "arguments": block.input}
        return {"tool_calls": [{"id": block.id, "function": function}]}


class OllamaToolResultEncoder(BlockEncoder[Wire]):
    """A whole message. The function's name is in the call, so the client adds it."""

    def encode(self, block: ToolResultBlock) -> Wire:
        fields = [{"content": "Error:"}] if block.is_error else []  # the API has no flag for it
        fields += self.encode_parts(block.content, lambda text: {"content": text})
        return {"role": "tool", "tool_call_id": block.call_id, **joined(fields)}


class OllamaThinkingEncoder(BlockEncoder[Wire]):
    def encode(self, block: ThinkingBlock) -> Wire | None:
        return {"thinking": block.text} if block.text else None


ENCODERS: EncoderMap = {
    ImageBlock: OllamaImageEncoder,
    FileBlock: OllamaFileEncoder,
    ToolDefinitionBlock: GatheredToolEncoder,
    ToolUseBlock: OllamaToolUseEncoder,
    ToolResultBlock: OllamaToolResultEncoder,
    ThinkingBlock: OllamaThinkingEncoder,
}
