"""Rules on images, documents, video and audio."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared.media import sniff
from blockproof.providers.shared.shapes import decode_base64, member
from blockproof.providers.shared.turns import repeats, turns
from blockproof.reference.blocks import Block, FileBlock, ImageBlock, NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ImageBlock, FileBlock, NativeBlock)
_DOCUMENT_NAME = re.compile(rf"[\w\s()\[\]-]{{1,{wire.MAX_DOCUMENT_NAME}}}", re.ASCII)
_MAX_IMAGES = 20
_MAX_BYTES = {"image": 3.75 * 2**20, "document": 4.5 * 2**20}
_WRONG_FORMATS = ("jpg", "text", "plain", "markdown", "htm", "json", "svg", "bmp", "tiff", "heic")


class _Media(NamedTuple):
    path: str
    kind: str
    fields: dict[str, Any]
    block: Block
    role: str
    in_result: bool


@rule(must, evidence=wire.SERVICE_MODEL)
def media_format(request: Request) -> Iterator[Violation]:
    """Give a format that Bedrock lists, such as `jpeg` or `txt`, and not a media type."""
    for media in _media(request):
        name, formats = media.fields.get("format"), wire.FORMATS[media.kind]
        if name is not None and name not in formats:
            wrong = name in _WRONG_FORMATS or not (name.isalnum() and name.islower())
            certain = wrong and media.kind in ("image", "document")
            problem = f"the format {name!r} is not one of: {', '.join(formats)}"
            yield Violation(f"{media.path}.format", problem, level=None if certain else should)


@rule(must, evidence=wire.SERVICE_MODEL)
def source_has_payload(request: Request) -> Iterator[Violation]:
    """Set one source: `bytes` as bare base64 that is encoded once, or an S3 location."""
    for media in _media(request):
        source, path = media.fields["source"], f"{media.path}.source"
        given = [key for key in wire.Source.__annotations__ if source.get(key) is not None]
        if len(given) > 1 or not (given or source.keys() - {"type", "data", "media_type", "url"}):
            yield Violation(path, "it must set exactly one of: bytes, s3Location, text, content")
        elif given == ["bytes"] and (problem := _payload_problem(media)):
            yield Violation(f"{path}.bytes", problem)


@rule(must, evidence=wire.SERVICE_MODEL)
def s3_uri(request: Request) -> Iterator[Violation]:
    """Give an S3 location as `s3://bucket/key`. Download any other URL and send its bytes."""
    for media in _media(request):
        uri = member(media.fields, "source", "s3Location").get("uri", "s3://")
        if "://" in uri and not uri.startswith("s3://"):
            yield Violation(f"{media.path}.source.s3Location.uri", "this is not an S3 address")


@rule(
    must,
    evidence="recorded traffic",
    provider_says="This model doesn't support the s3Uri field. Remove s3Uri and try again.",
)
def s3_supported(request: Request) -> Iterator[Violation]:
    """Send the bytes themselves: this model does not read from S3."""
    if request.spec.has("inline-media"):
        for media in _media(request):
            accepted = media.in_result and media.kind == "document"
            if media.fields["source"].get("s3Location") and not accepted:
                yield Violation(f"{media.path}.source.s3Location")


@rule(
    must,
    evidence="recorded traffic",
    provider_says="content block that you provided. Update the content block and try again.",
)
def media_supported(request: Request) -> Iterator[Violation]:
    """Send only the kinds of media that the model reads."""
    for media in _media(request):
        if not wire.reads(request.spec, media.kind, media.fields):
            yield Violation(
                media.path, f"This model doesn't support the {media.kind} content block"
            )


@rule(
    must, evidence="recorded traffic", provider_says="extraneous key [toolResult] is not permitted"
)
def media_in_result(request: Request) -> Iterator[Violation]:
    """Move media that the model refuses inside a tool result to after the results."""
    for media in _media(request):
        reads = partial(wire.reads, request.spec, media.kind, media.fields)
        if media.in_result and reads() and not reads(in_result=True):
            # Nova was seen to refuse a PDF and S3, and the others an image.
            seen = media.fields["source"].get("s3Location") or media.fields.get("format") == "pdf"
            seen = seen or media.kind == "image"
            problem = f"this model takes no {media.kind} inside a tool result"
            yield Violation(media.path, problem, level=None if seen else should)


@rule(must, evidence=wire.SERVICE_MODEL)
def media_from_user(request: Request) -> Iterator[Violation]:
    """Put images and documents in user messages."""
    for media in _media(request):
        if media.role == "assistant" and media.kind in _MAX_BYTES and not media.in_result:
            # A model that makes images is sent them back.
            certain = wire.to_claude(request) or media.kind == "document"
            level = None if certain else should
            yield Violation(media.path, f"this {media.kind} is in an assistant turn", level=level)


@rule(should, evidence=wire.SERVICE_MODEL)
def media_within_limits(request: Request) -> Iterator[Violation]:
    """Keep to 20 images of 3.75 MB and to documents of 4.5 MB, unless the model takes more."""
    images: Counter[str] = Counter()
    for media in _media(request):
        size = len(media.block.data) if isinstance(media.block, ImageBlock | FileBlock) else 0
        if size > _MAX_BYTES.get(media.kind, size):
            yield Violation(media.path, f"this {media.kind} has {size} bytes")
        if media.kind == "image":
            images[message := media.path.partition(".")[0]] += 1
            if images[message] == _MAX_IMAGES + 1:
                yield Violation(media.path, f"the message has more than {_MAX_IMAGES} images")


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/20365",
    provider_says="The document file name can only contain alphanumeric characters, whitespace "
    "characters, hyphens, parentheses, and square brackets.",
)
def document_name_pattern(request: Request) -> Iterator[Violation]:
    """Clean a file's name: no full stop, accent or double space, and 1 to 200 characters."""
    for path, name in _document_names(request):
        if not _DOCUMENT_NAME.fullmatch(name) or re.search(r"\s\s", name):
            yield Violation(path, f"Bedrock does not take the document name {name[:80]!r}")


@rule(
    must,
    evidence="https://github.com/maximhq/bifrost/issues/7003",
    provider_says="Messages can't contain duplicate document names.",
)
def document_name_unique(request: Request) -> Iterator[Violation]:
    """Give each document its own name, across all turns and tool results."""
    return repeats(_document_names(request), "the document name")


@rule(
    must,
    evidence="https://github.com/aws-samples/generative-ai-use-cases/issues/1685",
    provider_says="You can't include more than 5 documents in a request",
)
def document_count(request: Request) -> Iterator[Violation]:
    """Send at most five documents, and the text of any others as text."""
    documents = [media for media in _media(request) if media.kind == "document"]
    for extra in documents[wire.MAX_DOCUMENTS :][:1]:
        # The report does not reach documents that are given as text, for citing.
        files = sum(bool(media.fields["source"].get("bytes")) for media in documents)
        yield Violation(extra.path, level=None if files > wire.MAX_DOCUMENTS else should)


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/pull/36499",
    provider_says="A text block must be included when using documents.",
)
def document_has_text(request: Request) -> Iterator[Violation]:
    """Add a text block to a turn that holds a document."""
    if _document_names(request):
        for turn in turns(request):
            if not any("text" in part.raw or "guardContent" in part.raw for part in turn.parts):
                yield from [
                    Violation(part.path) for part in turn.parts if part.raw.get("document")
                ][:1]


def _payload_problem(media: _Media) -> str:
    text = media.fields["source"]["bytes"]
    if text.startswith("data:"):
        return "this is a data URL, not base64"
    if not isinstance(media.block, ImageBlock | FileBlock):
        return "this is empty or not base64"
    head = media.block.data[:16].decode("latin-1")
    binary = media.kind == "image" or media.fields.get("format") == "pdf"
    return "this is base64 of base64" if binary and sniff(decode_base64(head)) else ""


def _document_names(request: Request) -> list[tuple[str, str]]:
    return [(f"{m.path}.name", m.fields["name"]) for m in _media(request) if m.kind == "document"]


def _media(request: Request) -> Iterator[_Media]:
    """The media whose shape the reader checked: those in a place that allows them."""
    for message in request.messages:
        if message.path != "system":
            for part in message.parts:
                for each in (part, *part.inner):
                    allowed = wire.BLOCKS if each is part else wire.RESULT_BLOCKS
                    for kind, fields in each.raw.items():
                        if kind in wire.FORMATS and kind in allowed and fields is not None:
                            path = f"{each.path}.{kind}"
                            yield _Media(
                                path, kind, fields, each.block, message.role, each is not part
                            )
