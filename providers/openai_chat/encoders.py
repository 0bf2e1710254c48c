"""The kinds of block that OpenAI Chat carries natively."""

from blockproof.providers.shared.media import PDF, file_text, to_base64, to_data_url
from blockproof.providers.shared.openai_media import AUDIO_FORMATS, image_url
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    NativeBlock,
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
    render_text,
)
from blockproof.reference.errors import Unsupported


class ChatImageEncoder(BlockEncoder[Wire]):
    def encode(self, block: ImageBlock) -> Wire:
        if not (url := image_url(block)):
            raise Unsupported("an ImageBlock cannot be carried by its file id")
        return {"type": "image_url", "image_url": {"url": url}}


class ChatFileEncoder(BlockEncoder[Wire]):
    def encode(self, block: FileBlock) -> Wire:
        if block.file_id and not block.data:
            return {"type": "file", "file": {"file_id": block.file_id}}
        if block.media_type.startswith("video/"):
            url = to_data_url(block.media_type, block.data) if block.data else block.url
            return {"type": "video_url", "video_url": {"url": url}}
        if block.media_type == PDF or not block.data:
            data = to_data_url(PDF, block.data) if block.data else block.url
            file = {"filename": block.name or "document.pdf", "file_data": data}
            return {"type": "file", "file": file}
        if block.media_type in AUDIO_FORMATS:
            audio = {"data": to_base64(block.data), "format": AUDIO_FORMATS[block.media_type]}
            return {"type": "input_audio", "input_audio": audio}
        if block.media_type.startswith("text/"):  # a file part takes only PDF
            return {"type": "text", "text": f"{render_text(block)}\n{file_text(block)}"}
        raise Unsupported(f"a FileBlock of type {block.media_type} cannot be carried")


class ChatToolUseEncoder(BlockEncoder[Wire]):
    def encode(self, block: ToolUseBlock) -> Wire:
        function = {"name": block.name, "arguments": block.arguments}
        return {"id": block.id, "type": "function", "function": function}


class ChatToolResultEncoder(BlockEncoder[Wire]):
    """A tool message that still holds its media; the client moves those to a user message."""

    def encode(self, block: ToolResultBlock) -> Wire:
        content = self.encode_parts(block.content, text_part)
        if block.is_error:  # the API has no flag for it
            content.insert(0, text_part("Error:"))
        return {"role": "tool", "tool_call_id": block.call_id, "content": content}


ENCODERS: EncoderMap = {
    ImageBlock: ChatImageEncoder,
    FileBlock: ChatFileEncoder,
    ToolDefinitionBlock: GatheredToolEncoder,
    ToolUseBlock: ChatToolUseEncoder,
    ToolResultBlock: ChatToolResultEncoder,
    NativeBlock: PassthroughEncoder,
}
