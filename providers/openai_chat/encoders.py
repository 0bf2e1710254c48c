"""The kinds of block that OpenAI Chat carries natively."""

from blockproof.providers.openai_chat.wire import AUDIO_FORMATS
from blockproof.providers.shared.media import PDF, file_text, image_type, to_base64, to_data_url
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    NativeBlock,
    TextBlock,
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
    render_text,
)
from blockproof.reference.errors import Unsupported


class ChatImageEncoder(BlockEncoder[Wire]):
    def encode(self, block: ImageBlock) -> Wire:
        url = to_data_url(image_type(block), block.data)
        return {"type": "image_url", "image_url": {"url": url}}


class ChatFileEncoder(BlockEncoder[Wire]):
    def encode(self, block: FileBlock) -> Wire:
        if block.media_type == PDF:
            data = to_data_url(PDF, block.data)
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
        content = [wire for inner in block.content if (wire := self._content(inner))]
        if block.is_error:  # the API has no flag for it
            content.insert(0, {"type": "text", "text": "Error:"})
        return {"role": "tool", "tool_call_id": block.call_id, "content": content}

    def _content(self, block: Block) -> Wire | None:
        if type(block) in ENCODERS:
            wire: Wire | None = ENCODERS[type(block)]().encode(block)
            return wire
        text = block.text if type(block) is TextBlock else render_text(block)
        return {"type": "text", "text": text} if text else None


ENCODERS: EncoderMap = {
    ImageBlock: ChatImageEncoder,
    FileBlock: ChatFileEncoder,
    ToolDefinitionBlock: GatheredToolEncoder,
    ToolUseBlock: ChatToolUseEncoder,
    ToolResultBlock: ChatToolResultEncoder,
    NativeBlock: PassthroughEncoder,
}
