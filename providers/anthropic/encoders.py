"""The kinds of block that Anthropic carries natively."""

from blockproof.providers.anthropic.wire import MAX_IMAGE_BASE64
from blockproof.providers.shared.media import PDF, file_text, image_type, sniff, to_base64
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    Media,
    NativeBlock,
    RedactedThinkingBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.client import Wire, text_part
from blockproof.reference.encoders import (
    BlockEncoder,
    EncoderMap,
    GatheredToolEncoder,
    PassthroughEncoder,
)
from blockproof.reference.errors import Unsupported

_TEXT_TYPES = ("text/", "application/json", "application/xml", "application/yaml")


class AnthropicImageEncoder(BlockEncoder[Wire]):
    def encode(self, block: ImageBlock) -> Wire:
        if not block.data:
            return {"type": "image", "source": _link(block)}
        source = {"type": "base64", "media_type": image_type(block), "data": to_base64(block.data)}
        if len(source["data"]) > MAX_IMAGE_BASE64:
            raise Unsupported(f"an ImageBlock of {len(block.data)} bytes is over the size limit")
        return {"type": "image", "source": source}


class AnthropicFileEncoder(BlockEncoder[Wire]):
    def encode(self, block: FileBlock) -> Wire:
        is_text = block.media_type.startswith(_TEXT_TYPES)
        if not block.data and (block.media_type in ("", PDF) or (block.file_id and is_text)):
            source = _link(block)
        elif PDF in (block.media_type, sniff(block.data)):
            source = {"type": "base64", "media_type": PDF, "data": to_base64(block.data)}
        elif is_text and block.data:
            source = {"type": "text", "media_type": "text/plain", "data": file_text(block)}
        else:
            raise Unsupported(f"a FileBlock of type {block.media_type} cannot be carried")
        title = {"title": block.name} if block.name else {}
        return {"type": "document", "source": source, **title}


class AnthropicToolUseEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolUseBlock) -> Wire:
        return {"type": "tool_use", "id": block.id, "name": block.name, "input": block.input}


class AnthropicToolResultEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolResultBlock) -> Wire:
        result: Wire = {
            "type": "tool_result",
            "tool_use_id": block.call_id,
            "content": self.encode_parts(block.content, text_part) or [text_part(" ")],
        }
        if block.is_error:
            result["is_error"] = True
        return result


class AnthropicThinkingEncoder(BlockEncoder[Wire]):
    def encode(self, block: ThinkingBlock) -> Wire | None:
        if not block.signature:  # it would be refused as thinking
            return self.wrapper(block.text) if block.text else None
        return {"type": "thinking", "thinking": block.text, "signature": block.signature}


class AnthropicRedactedThinkingEncoder(BlockEncoder[Wire]):
    def encode(self, block: RedactedThinkingBlock) -> Wire:
        return {"type": "redacted_thinking", "data": block.data}


def _link(block: Media) -> Wire:
    return (
        {"type": "url", "url": block.url}
        if block.url
        else {"type": "file", "file_id": block.file_id}
    )


ENCODERS: EncoderMap = {
    ImageBlock: AnthropicImageEncoder,
    FileBlock: AnthropicFileEncoder,
    ToolDefinitionBlock: GatheredToolEncoder,
    ToolUseBlock: AnthropicToolUseEncoder,
    ToolResultBlock: AnthropicToolResultEncoder,
    ThinkingBlock: AnthropicThinkingEncoder,
    RedactedThinkingBlock: AnthropicRedactedThinkingEncoder,
    NativeBlock: PassthroughEncoder,
}
