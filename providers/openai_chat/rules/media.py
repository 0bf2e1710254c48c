"""Rules on images, files and audio.

Recordings often have their payloads cut or replaced, so only a live request fails on its bytes.
"""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.openai_chat.wire import AUDIO_FORMATS, RECORDED, SDK, FileSource
from blockproof.providers.shared.media import IMAGE_TYPES, PDF, sniff
from blockproof.providers.shared.recordings import unless_recorded
from blockproof.providers.shared.shapes import decode_base64
from blockproof.reference.blocks import FileBlock, ImageBlock, NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_MEDIA = ("image_url", "file", "input_audio")
_FOREIGN_FILE_FIELDS = ("data", "mime_type", "media_type")


def _sources(request: Request, kind: str, block: type[Any]) -> list[tuple[str, Any]]:
    """The path and the value under `kind`, of each such part that was read as `block`."""
    parts = request.parts(block)
    return [(f"{p.path}.{kind}", p.raw[kind]) for p in parts if p.raw["type"] == kind]


@rule(
    must,
    evidence="https://github.com/OpenHands/OpenHands/issues/7700",
    provider_says="Image URLs are only allowed for messages with role 'user'",
)
def media_from_user(request: Request) -> Iterator[Violation]:
    """Send a tool's text in its tool message, and its media in a user message after all results."""
    for message in request.messages:
        content, role = message.raw.get("content"), message.raw["role"]
        if type(content) is list and role != "user":
            for i, part in enumerate(content):
                if part["type"] in _MEDIA:
                    problem = f"a message of role {role!r} cannot hold a {part['type']!r} part"
                    # Later models answer, but without having seen a tool's image:
                    # https://github.com/openai/openai-openapi/issues/523
                    level = unless_recorded(request) if role == "tool" else None
                    yield Violation(f"{message.path}.content[{i}]", problem, level=level)


@rule(must, evidence=SDK)
def image_url_object(request: Request) -> Iterator[Violation]:
    """Write image_url as an object with a url, and a detail of auto, low, high or original."""
    for block in (ImageBlock, NativeBlock):
        for path, source in _sources(request, "image_url", block):
            if type(source) is str:
                # The first vision model took a string.
                level = unless_recorded(request) if "vision" in request.model else None
                yield Violation(path, "expected an object, but got a string", level=level)
            elif source.get("detail") not in (None, "auto", "low", "high", "original"):
                yield Violation(f"{path}.detail", "this is not a known detail", level=should)


@rule(must, evidence=SDK)
def image_url_valid(request: Request) -> Iterator[Violation]:
    """Give an image as a web address, or as data:<type>;base64,<payload>."""
    for path, source in _sources(request, "image_url", NativeBlock):
        if type(source) is dict and not source["url"].lower().startswith(("http://", "https://")):
            scrubbed = not request.live and not decode_base64(source["url"])
            problem = "this is neither a web address nor a base64 data URL"
            yield Violation(f"{path}.url", problem, level=should if scrubbed else None)


@rule(
    must,
    evidence="https://github.com/STranslate/STranslate/issues/277",
    provider_says="You uploaded an unsupported image. Please make sure your image has of one the "
    "following formats: ['png', 'jpeg', 'gif', 'webp'].",
)
def image_format(request: Request) -> Iterator[Violation]:
    """Send an image as PNG, JPEG, GIF or WebP, encoded once; a PDF goes in a file part."""
    for part in request.parts(ImageBlock):
        if sniff(part.block.data) not in IMAGE_TYPES:
            scrubbed = not request.live and part.block.media_type in (*IMAGE_TYPES, "image/jpg")
            yield Violation(part.path, level=should if scrubbed else None)


@rule(should, evidence="RFC 2397; other providers refuse the mismatch")
def image_type_matches(request: Request) -> Iterator[Violation]:
    """Declare the media type that the bytes have."""
    for part in request.parts(ImageBlock):
        found, declared = sniff(part.block.data), part.block.media_type
        if found in IMAGE_TYPES and found != declared:
            yield Violation(
                part.path, "the declared type is not that of the bytes", found, declared
            )


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchainjs/issues/9512",
    provider_says="Missing required parameter: 'messages[N].content[M].file.file_id'",
)
def file_complete(request: Request) -> Iterator[Violation]:
    """Give a file part either file_id, or both file_data and filename."""
    for block in (FileBlock, NativeBlock):
        for path, file in _sources(request, "file", block):
            missing = [field for field in ("file_data", "filename") if not file.get(field)]
            if missing and not file.get("file_id"):
                yield Violation(path, f"there is no file_id, and no {' or '.join(missing)}")


@rule(
    must, evidence=RECORDED, provider_says="Unknown parameter: 'messages[N].content[M].file.data'"
)
def file_fields(request: Request) -> Iterator[Violation]:
    """Put only file_id, file_data and filename in a file; the media type goes in the data URL."""
    for block in (FileBlock, NativeBlock):
        for path, file in _sources(request, "file", block):
            for field in file:
                if field not in FileSource.__annotations__:
                    level = None if field in _FOREIGN_FILE_FIELDS else should
                    yield Violation(f"{path}.{field}", f"Unknown parameter: {field!r}", level=level)


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/7266",
    provider_says="Invalid file data. Expected a base64-encoded data URL with an application/pdf "
    "MIME type",
)
def file_data_url(request: Request) -> Iterator[Violation]:
    """Write file_data as data:application/pdf;base64,<payload>."""
    for path, file in _sources(request, "file", NativeBlock):
        if data := file.get("file_data"):
            scrubbed = not (request.live or data.startswith(("JVBER", "http")))
            yield Violation(f"{path}.file_data", level=should if scrubbed else None)


@rule(should, evidence="https://github.com/vercel/ai/issues/7266")
def file_is_pdf(request: Request) -> Iterator[Violation]:
    """Send only PDF in a file part, and the content of a text file as text."""
    for part in request.parts(FileBlock):
        if part.raw["type"] == "file" and part.block.media_type != PDF:
            yield Violation(part.path, f"the file's type is {part.block.media_type!r:.60}")


@rule(must, evidence=SDK)
def audio_valid(request: Request) -> Iterator[Violation]:
    """Send audio as bare base64, in the format wav or mp3."""
    for path, audio in _sources(request, "input_audio", NativeBlock):
        if audio["format"] not in AUDIO_FORMATS.values():
            yield Violation(f"{path}.format", f"{audio['format']!r:.60} is not wav or mp3")
        elif request.live:
            yield Violation(f"{path}.data", "this is not base64")
