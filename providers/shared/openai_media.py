"""Images, files and audio as both of OpenAI's APIs carry them."""

from typing import Any

from blockproof.providers.shared.media import from_data_url, image_type, to_data_url
from blockproof.providers.shared.shapes import decode_base64
from blockproof.reference.blocks import Block, FileBlock, ImageBlock

AUDIO_FORMATS = {"audio/wav": "wav", "audio/mpeg": "mp3", "audio/mp3": "mp3", "audio/x-wav": "wav"}
_AUDIO_TYPES = {"wav": "audio/wav", "mp3": "audio/mpeg"}


def from_url(kind: type[ImageBlock | FileBlock], url: str, **fields: str) -> Block | None:
    """From a data URL, a web address or a `file_id` among the fields. `None` if it is none."""
    if url[:8].lower().startswith(("http://", "https://")):
        return kind(b"", "", url=url, **fields)
    media_type, data = from_data_url(url)
    return kind(data, media_type, **fields) if data or (fields.get("file_id") and not url) else None


def image_url(block: ImageBlock) -> str:
    return to_data_url(image_type(block), block.data) if block.data else block.url


def read_audio(audio: Any) -> FileBlock | None:
    data = decode_base64(audio["data"])
    media_type = _AUDIO_TYPES.get(audio["format"], f"audio/{audio['format']}")
    return FileBlock(data, media_type) if data else None
