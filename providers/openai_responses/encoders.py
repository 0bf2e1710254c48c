"""The kinds of block that the Responses API carries natively, as items or as parts of a message."""

from mimetypes import guess_extension

from blockproof.providers.openai_responses.items import call_item, reasoning_item
from blockproof.providers.openai_responses.wire import ID_PREFIXES, MAX_TEXT
from blockproof.providers.shared.media import sniff, to_data_url
from blockproof.providers.shared.openai_media import image_url
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    NativeBlock,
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
    PassthroughEncoder,
)
from blockproof.reference.errors import Unsupported

REFUSED_FILES = ("audio/", "video/", "application/zip", "application/octet-stream")
"""How the media types begin that `input_file` does not take."""


def input_text(text: str) -> Wire:
    if len(text) > MAX_TEXT:
        raise Unsupported(f"a block's text has {len(text)} characters; the limit is {MAX_TEXT}")
    return {"type": "input_text", "text": text}


class ResponsesImageEncoder(BlockEncoder[Wire]):
    def encode(self, block: ImageBlock) -> Wire:
        source = {"image_url": url} if (url := image_url(block)) else {"file_id": block.file_id}
        return {"type": "input_image", **source, "detail": "auto"}


class ResponsesFileEncoder(BlockEncoder[Wire]):
    def encode(self, block: FileBlock) -> Wire:
        if block.media_type.startswith("audio/"):
            if not (block.data or block.file_id):
                raise Unsupported("an audio FileBlock cannot be carried by its URL")
            url = to_data_url(block.media_type, block.data)
            return {"type": "input_audio"} | (
                {"audio_url": url} if block.data else {"file_id": block.file_id}
            )
        if not block.data:
            return {"type": "input_file", "file_url" if block.url else "file_id": block.link}
        media_type = sniff(block.data) or block.media_type
        if "/" not in media_type or media_type.startswith((*REFUSED_FILES, "image/")):
            raise Unsupported(f"a FileBlock of type {media_type} cannot be carried")
        name = block.name or f"file{guess_extension(media_type) or ''}"
        url = to_data_url(media_type, block.data)
        return {"type": "input_file", "filename": name, "file_data": url}


class ResponsesToolUseEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolUseBlock) -> Wire:
        return call_item(block)


class ResponsesToolResultEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolResultBlock) -> Wire:
        parts = self.encode_parts(block.content, input_text)
        if block.is_error:  # the API has no flag for it
            parts.insert(0, input_text("Error:"))
        output: str | list[Wire] = parts or ""
        if len(parts) == 1 and parts[0]["type"] == "input_text":
            output = parts[0]["text"]
        return {"type": "function_call_output", "call_id": block.call_id, "output": output}


class ResponsesThinkingEncoder(BlockEncoder[Wire]):
    def encode(self, block: ThinkingBlock) -> Wire:
        # Compatible hosts issue ids of other forms, which OpenAI refuses.
        named = block.id.startswith(ID_PREFIXES["reasoning"])
        return ({"id": block.id} if named else {}) | reasoning_item(block)


ENCODERS: EncoderMap = {
    ImageBlock: ResponsesImageEncoder,
    FileBlock: ResponsesFileEncoder,
    ToolDefinitionBlock: GatheredToolEncoder,
    ToolUseBlock: ResponsesToolUseEncoder,
    ToolResultBlock: ResponsesToolResultEncoder,
    ThinkingBlock: ResponsesThinkingEncoder,
    NativeBlock: PassthroughEncoder,
}
