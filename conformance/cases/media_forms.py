"""The other ways in which callers label media and say where it is."""

from msgspec.structs import replace

from blockproof.conformance import samples
from blockproof.conformance.build import clip, linked, text_file
from blockproof.conformance.cases.case import Case
from blockproof.conformance.cases.common import QUESTION, ask
from blockproof.providers.shared.media import PDF, to_data_url
from blockproof.reference.blocks import FileBlock, ImageBlock

_SVG = ImageBlock(
    b'<svg xmlns="http://www.w3.org/2000/svg"><path d="M0 9h9"/></svg>', "image/svg+xml"
)
_LABELLED = {
    "bare-image-url": replace(linked("photo"), url="https://media.invalid/v1.2/photos/7"),
    "bare-pdf-url": FileBlock(b"", "application/pdf", "report", url="https://media.invalid/2701.5"),
    "html": text_file("page", "text/html"),
    "source-code": text_file("script", "text/x-python"),
    "mp3-alias": replace(clip("speech", "audio/mpeg"), media_type="audio/mp3"),
    "wav-alias": replace(clip("speech"), media_type="audio/x-wav"),
    "ogg": FileBlock(b"OggS\0\2" + bytes(range(64)), "audio/ogg", "speech"),
    "webm": FileBlock(b"\x1aE\xdf\xa3\x87B\x82\x84webm" + bytes(range(64)), "video/webm", "film"),
    "quicktime": replace(clip("film", "video/mp4"), media_type="video/quicktime"),
}
_UNUSUAL = {
    "type-with-charset": text_file("notes", "text/plain; charset=utf-8"),
    "image-as-file": FileBlock(samples.png("scan"), "image/png", "scan"),
    "svg": _SVG,
    "image-of-unknown-type": ImageBlock(samples.jpeg("photo"), "application/octet-stream"),
    "pdf-of-unknown-type": FileBlock(samples.pdf("report"), "application/octet-stream", "report"),
}
_ADDRESSED: dict[str, ImageBlock | FileBlock] = {
    "image-data-url": ImageBlock(b"", "image/png", url=to_data_url("image/png", samples.png("a"))),
    "pdf-data-url": FileBlock(b"", PDF, "report", url=to_data_url(PDF, samples.pdf("a"))),
    # Both clouds reserve these names, so no bucket has them.
    **{
        f"{name}-in-{bucket[:2]}": replace(linked(name, kind), url=f"{bucket}/a/{name}.{kind[-3:]}")
        for bucket in ("s3://amzn-s3-demo-bucket", "gs://google-blockproof")
        for name, kind in {"image": "image/png", "pdf": PDF, "video": "video/mp4"}.items()
    },
}

CASES = [
    *(
        Case(
            f"media/{name}",
            "Not every URL is one that the provider downloads from the web.",
            ask(QUESTION, block),
            "Send a data URL's bytes inline, and an address in a bucket in the host's form for it.",
            streams=False,
        )
        for name, block in _ADDRESSED.items()
    ),
    *(
        Case(
            f"media/{name}",
            "Media types have aliases and parameters, and an address need not show the type.",
            ask(QUESTION, block),
            "Go by the media type that was given, map it to the provider's name for it, or raise.",
            streams=False,
            may_refuse=name not in ("bare-image-url", "bare-pdf-url"),
            for_guards=name in _UNUSUAL,
        )
        for name, block in (_LABELLED | _UNUSUAL).items()
    ),
]
