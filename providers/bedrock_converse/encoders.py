"""The kinds of block that Bedrock carries natively."""

import re
import unicodedata

from blockproof.providers.bedrock_converse.wire import FORMATS
from blockproof.providers.shared.media import file_text, image_type, to_base64
from blockproof.providers.shared.shapes import decode_base64
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    RedactedThinkingBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.client import Wire
from blockproof.reference.encoders import (
    BlockEncoder,
    EncoderMap,
    GatheredToolEncoder,
    JsonEncoder,
    PassthroughEncoder,
)
from blockproof.reference.errors import Unsupported

_FILE_FORMATS = {
    media_type: (kind, name)
    for kind, formats in FORMATS.items()
    for name, media_type in formats.items()
}
_NAME_SIZE = 190  # leaves room for the number that tells two equal names apart


class BedrockImageEncoder(BlockEncoder[Wire]):
    def encode(self, block: ImageBlock) -> Wire:
        name = image_type(block).removeprefix("image/")
        return {"image": {"format": name, "source": _source(block)}}


class BedrockFileEncoder(BlockEncoder[Wire]):
    def encode(self, block: FileBlock) -> Wire:
        kind, name = _FILE_FORMATS.get(block.media_type) or _as_plain_text(block)
        media: Wire = {"format": name, "source": _source(block)}
        if kind == "document":
            media["name"] = _document_name(block.name.removesuffix(f".{name}"))
        return {kind: media}


class BedrockToolUseEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolUseBlock) -> Wire:
        return {"toolUse": {"toolUseId": block.id, "name": block.name, "input": block.input}}


class BedrockToolResultEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolResultBlock) -> Wire:
        content = [wire for inner in block.content if (wire := self._content(inner))]
        result: Wire = {"toolUseId": block.call_id, "content": content or [{"text": "(no output)"}]}
        if block.is_error:
            result["status"] = "error"
        return {"toolResult": result}

    def _content(self, block: Block) -> Wire | None:
        if (
            type(block) is JsonBlock
            and type(block.value) is dict
            and type(self.encoder_for(block)) is JsonEncoder
        ):
            return {"json": block.value}
        if isinstance(wire := self.encode_inner(block), str):
            return {"text": wire} if wire.strip() else None
        return wire


class BedrockThinkingEncoder(BlockEncoder[Wire]):
    def encode(self, block: ThinkingBlock) -> Wire:
        signature = {"signature": block.signature} if block.signature else {}
        return {"reasoningContent": {"reasoningText": {"text": block.text, **signature}}}


class BedrockRedactedThinkingEncoder(BlockEncoder[Wire]):
    def encode(self, block: RedactedThinkingBlock) -> Wire:
        """The field is a blob, so data that is not yet base64 is wrapped."""
        data = block.data if decode_base64(block.data) else to_base64(block.data.encode())
        return {"reasoningContent": {"redactedContent": data}}


def _source(block: ImageBlock | FileBlock) -> Wire:
    if block.data:
        return {"bytes": to_base64(block.data)}
    if not block.url.startswith("s3://"):
        raise Unsupported(f"a {type(block).__name__} must have its bytes, or a URL in S3")
    return {"s3Location": {"uri": block.url}}


def _as_plain_text(block: FileBlock) -> tuple[str, str]:
    if not block.media_type.startswith("text/") and not block.media_type.endswith(("json", "xml")):
        raise Unsupported(f"a FileBlock of type {block.media_type} cannot be carried")
    file_text(block)
    return "document", "txt"


def _document_name(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    words = re.findall(r"[\w()\[\]-]+", unaccented)
    return " ".join(words)[:_NAME_SIZE].rstrip() or "document"


ENCODERS: EncoderMap = {
    ImageBlock: BedrockImageEncoder,
    FileBlock: BedrockFileEncoder,
    ToolDefinitionBlock: GatheredToolEncoder,
    ToolUseBlock: BedrockToolUseEncoder,
    ToolResultBlock: BedrockToolResultEncoder,
    ThinkingBlock: BedrockThinkingEncoder,
    RedactedThinkingBlock: BedrockRedactedThinkingEncoder,
    NativeBlock: PassthroughEncoder,
}
