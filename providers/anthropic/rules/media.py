"""Rules on images and documents."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.anthropic import wire
from blockproof.providers.shared.claude import SDK_TYPES
from blockproof.providers.shared.media import IMAGE_TYPES, PDF
from blockproof.providers.shared.shapes import decode_base64
from blockproof.reference.blocks import FileBlock, ImageBlock, NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ImageBlock, FileBlock, NativeBlock)
_SOURCES = {
    "image": ("base64", "url", "file"),
    "document": ("base64", "text", "content", "url", "file"),
}
_NEEDS = {
    "base64": ("media_type", "data"),
    "text": ("media_type", "data"),
    "content": ("content",),
    "url": ("url",),
    "file": ("file_id",),
}
_DOCUMENT_TYPES = {"base64": PDF, "text": "text/plain"}


@rule(must, evidence=SDK_TYPES, provider_says="Field required")
def source_complete(request: Request) -> Iterator[Violation]:
    """Give a source a type that its block takes, and the fields of that type."""
    for path, kind, source in _sources(request):
        if source["type"] not in _SOURCES[kind]:
            known = source["type"] in _NEEDS
            problem = f"the {kind} source type must be one of {', '.join(_SOURCES[kind])}"
            yield Violation(f"{path}.type", problem, level=None if known else should)
        for field in _NEEDS.get(source["type"], ()):
            if field not in source:
                yield Violation(f"{path}.{field}")


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/issues/55432",
    provider_says="Input should be 'image/jpeg', 'image/png', 'image/gif' or 'image/webp'",
)
def image_type_supported(request: Request) -> Iterator[Violation]:
    """Convert the image to JPEG, PNG, GIF or WebP, and spell the first `image/jpeg`."""
    for path, kind, source in _sources(request):
        if kind == "image" and source.get("media_type", IMAGE_TYPES[0]) not in IMAGE_TYPES:
            yield Violation(f"{path}.media_type", level=None if "data" in source else should)


@rule(
    must,
    evidence="https://github.com/can1357/oh-my-pi/pull/10633",
    provider_says="image exceeds 10 MB maximum",
)
def image_size(request: Request) -> Iterator[Violation]:
    """Shrink an image to 10 MB of base64, or to 5 MB for hosts that keep the older limit."""
    for part in request.parts(ImageBlock):
        size = len(part.raw["source"].get("data", ""))
        if size > wire.MAX_IMAGE_BASE64 // 2:
            level = None if size > wire.MAX_IMAGE_BASE64 else should
            yield Violation(f"{part.path}.source.data", f"it has {size} bytes", level=level)


@rule(must, evidence=SDK_TYPES, provider_says="Input should be 'application/pdf'")
def document_type_supported(request: Request) -> Iterator[Violation]:
    """Send a PDF as a base64 source, and any text file as a text source of type `text/plain`."""
    for path, kind, source in _sources(request):
        wanted = _DOCUMENT_TYPES.get(source["type"])
        if kind == "document" and wanted and source.get("media_type", wanted) != wanted:
            yield Violation(f"{path}.media_type", f"a {source['type']} document must be {wanted}")


@rule(must, evidence=SDK_TYPES, provider_says="invalid base64 data")
def base64_valid(request: Request) -> Iterator[Violation]:
    """Send the bytes as bare standard base64, without a `data:` prefix."""
    for path, _, source in _sources(request):
        data = source.get("data")
        if source["type"] != "base64" or data is None:
            continue
        if data.startswith("data:"):
            yield Violation(f"{path}.data", "this is a data URL, not base64")
        elif not decode_base64(data):
            yield Violation(f"{path}.data")
        elif "-" in data or "_" in data:
            yield Violation(f"{path}.data", "this is URL-safe base64", level=should)


@rule(should, evidence=SDK_TYPES)
def source_url_fetchable(request: Request) -> Iterator[Violation]:
    """Send inline data as a base64 source. A URL source is for what the provider can download."""
    for path, _, source in _sources(request):
        if source["type"] == "url" and source.get("url", "").startswith(("data:", "file:", "/")):
            yield Violation(f"{path}.url")


def _sources(request: Request) -> Iterator[tuple[str, str, dict[str, Any]]]:
    """The path, block type and value of each image's and document's source."""
    for kind in (ImageBlock, FileBlock, NativeBlock):
        for part in request.parts(kind):
            if part.raw["type"] in _SOURCES:
                yield f"{part.path}.source", part.raw["type"], part.raw["source"]
