"""Images and files, in messages and in tool results."""

from msgspec.structs import replace

from blockproof.conformance import samples
from blockproof.conformance.build import (
    assistant,
    call,
    clip,
    image,
    linked,
    marked,
    pdf,
    result,
    text,
    text_file,
    user,
)
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import QUESTION, TWO_CALLS, answered_with, ask, hear
from blockproof.reference.blocks import FileBlock, ImageBlock

_MOVE = "Where a result cannot hold media, send it in a user message after all the results."
_NAME = "Clean the name to what the provider takes, make it unique, and fall back if none is left."
_UPLOADS = "https://generativelanguage.googleapis.com/v1beta/files/"
_WORD = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def _signed(block: ImageBlock | FileBlock) -> ImageBlock | FileBlock:
    """A URL that ends in a query, whose escapes have to stay as they are."""
    return replace(block, url=f"{block.url}?Scope=2027%2Feu&Expires=3.6&Signature=aB%2Bc%3D")


def _oversized(name: str, turns: list[Turn]) -> Case:
    why = "A screenshot of a whole page is too large for Claude, and then fails every later turn."
    fix = "Scale the image down, or refuse it before it enters the history."
    return Case(
        f"media/{name}", why, turns, fix, streams=False, only=["anthropic", "bedrock-converse"]
    )


_BANNER = ImageBlock(samples.png("banner", 8001, 1), "image/png")
_SCREEN = ImageBlock(samples.png("screen", 2400, 1), "image/png")
_FURTHER = {
    "image-url": linked("photo"),
    "pdf-url": linked("report", "application/pdf"),
    "signed-image-url": _signed(linked("photo", "image/webp")),
    "signed-pdf-url": _signed(linked("report", "application/pdf")),
    "video-url": linked("film", "video/mp4"),
    "image-id": linked("photo", uploaded=True),
    "pdf-id": linked("report", "application/pdf", uploaded=True),
    "image-uri": ImageBlock(b"", "image/png", file_id=_UPLOADS + "ph0t0x7k2m9q"),
    "pdf-uri": FileBlock(b"", "application/pdf", "report", file_id=_UPLOADS + "r3p0rtw4n8zc"),
    "wav": clip("speech"),
    "mp3": clip("speech", "audio/mpeg"),
    "video": clip("film", "video/mp4"),
    "docx": FileBlock(samples.docx("letter"), _WORD, "letter"),
    "json-file": FileBlock(f'["{marked("rows")}"]'.encode(), "application/json", "rows"),
}

CASES = [
    Case(
        "media/image", "Without its image the model answers anyway.", ask(QUESTION, image("photo"))
    ),
    Case("media/image-alone", "A message needs no text to count.", ask(image("photo"))),
    Case(
        "media/images-between-text",
        "Captions only make sense next to their images.",
        ask(image("one"), text("first caption"), image("two"), text("second caption")),
    ),
    Case(
        "media/jpeg",
        "A fixed media type fits only one format.",
        ask(QUESTION, image("photo", "image/jpeg")),
    ),
    Case(
        "media/webp",
        "Type detection often knows only PNG and JPEG.",
        ask(QUESTION, image("photo", "image/webp")),
    ),
    Case(
        "media/large-image",
        "Base64 that is wrapped or encoded in pieces breaks only on larger files.",
        ask(QUESTION, ImageBlock(samples.png("large", 160), "image/png")),
    ),
    Case(
        "media/image-in-history",
        "An image must still be there when the user asks about it again.",
        [Turn(send=[QUESTION, image("photo")], reply=[text("seen")]), *ask(text("follow-up"))],
    ),
    Case(
        "media/image-in-merged-message",
        "Merging user messages as strings drops their media.",
        ask(user(text("first"), image("photo")), user(text("second"))),
    ),
    Case(
        "media/mislabelled-image",
        "File extensions lie, and providers check the bytes.",
        ask(QUESTION, ImageBlock(samples.jpeg("photo"), "image/png")),
        fix="Take the media type from the bytes.",
    ),
    Case(
        "media/jpg-alias",
        "`image/jpg` is common, and is not a media type.",
        ask(QUESTION, ImageBlock(samples.jpeg("photo"), "image/jpg")),
        fix="Take the media type from the bytes.",
    ),
    Case("media/pdf", "A document must arrive as a document.", ask(QUESTION, pdf("report"))),
    Case(
        "media/pdf-alone",
        "Some providers want text beside a document.",
        ask(pdf("report")),
        fix="Add a short text block where the provider needs one.",
    ),
    Case(
        "media/pdf-and-image",
        "Kinds of media mix in one message.",
        ask(QUESTION, pdf("report"), image("photo")),
    ),
    Case(
        "media/pdf-extension",
        "Real file names have a full stop, which some providers forbid.",
        ask(QUESTION, pdf("report", "a.pdf")),
        fix=_NAME,
    ),
    Case(
        "media/pdf-odd-name",
        "Real file names have accents, apostrophes and runs of spaces.",
        ask(QUESTION, pdf("report", "Zoë's  résumé")),
        fix=_NAME,
    ),
    Case(
        "media/pdfs-unnamed",
        "Providers that need a name also need it to be unique.",
        ask(QUESTION, pdf("one", ""), pdf("two", "")),
        fix=_NAME,
    ),
    Case(
        "media/pdfs-same-name",
        "A user attaches a new version of a file under its old name.",
        [
            Turn(send=[QUESTION, pdf("draft", "report")], reply=[text("seen")]),
            *ask(text("follow-up"), pdf("final", "report")),
        ],
        fix=_NAME,
    ),
    Case(
        "media/text-file",
        "A text file is not a PDF, and providers take it in another form.",
        ask(QUESTION, text_file("notes")),
        fix="Send it as a text document or as plain text.",
    ),
    Case(
        "media/result-image",
        "Screenshots come back from tools.",
        answered_with(text("caption"), image("shot")),
        fix=_MOVE,
    ),
    Case(
        "media/result-image-after-text",
        "A model often says what it is about to look at, beside its call.",
        [*hear(text("let me look"), call("a")), *ask(result("a", text("caption"), image("shot")))],
        fix=_MOVE,
    ),
    Case(
        "media/result-image-alone",
        "A result needs no text to count.",
        answered_with(image("shot")),
        fix=_MOVE,
    ),
    Case(
        "media/result-images",
        "A result may hold several images.",
        answered_with(image("one"), text("caption"), image("two")),
        fix=_MOVE,
    ),
    Case(
        "media/result-pdf",
        "Tools fetch documents too.",
        answered_with(text("caption"), pdf("fetched")),
        fix=_MOVE,
    ),
    Case(
        "media/parallel-result-images",
        "Media moved out of one result must not come between it and the next.",
        [
            *hear(*TWO_CALLS),
            *ask(
                result("a", text("first"), image("one")), result("b", text("second"), image("two"))
            ),
        ],
        fix=_MOVE,
    ),
    Case(
        "media/image-beside-result",
        "What the user attaches while a tool runs shares a turn with its result.",
        [*hear(call("a")), *ask(result("a"), text("also this"), image("photo"))],
    ),
    Case(
        "media/gif",
        "A table of formats is easily one short.",
        ask(QUESTION, image("photo", "image/gif")),
    ),
    Case(
        "media/same-image-twice",
        "An image that is sent again is part of the later question.",
        ask(QUESTION, image("photo"), assistant(text("seen")), text("follow-up"), image("photo")),
    ),
    Case(
        "media/many-images",
        "A client must not keep only the latest images unless it is told to.",
        ask(QUESTION, *(image(f"page {i}") for i in range(12))),
    ),
    *(
        Case(
            f"media/{name}",
            "Each text format has a media type, and providers know only some.",
            ask(QUESTION, text_file("notes", media_type)),
            fix="Send it in a format that the provider lists, or as plain text.",
        )
        for name, media_type in {"csv": "text/csv", "markdown": "text/markdown"}.items()
    ),
    _oversized("oversized-image", ask(QUESTION, _BANNER)),
    _oversized("result-oversized-image", answered_with(text("caption"), _BANNER)),
    replace(
        _oversized("oversized-among-many", ask(*(image(f"page {i}") for i in range(20)), _SCREEN)),
        only=["anthropic"],
    ),
    Case(
        "media/pdf-long-name",
        "Providers limit the length of a name.",
        ask(QUESTION, pdf("report", "quarterly report " * 14 + "final")),
        fix=_NAME,
    ),
    Case(
        "media/pdfs-names-alike",
        "Cleaning can leave nothing of a name, or make two names one.",
        ask(QUESTION, pdf("one", "報告"), pdf("two", "a.b"), pdf("three", "a'b")),
        fix=_NAME,
    ),
    Case(
        "media/pdf-alone-later",
        "Every message with a document needs its text, not only the first.",
        [*hear(text("send it")), *ask(pdf("report"))],
        fix="Add a short text block where the provider needs one.",
    ),
    Case(
        "media/many-documents",
        "Some providers take only five documents.",
        ask(QUESTION, *(pdf(f"part {i}") for i in range(6))),
        fix="Refuse before sending.",
    ),
    Case(
        "media/result-pdf-same-name",
        "A name must be unique across messages and results.",
        [
            Turn(send=[QUESTION, pdf("draft", "report")], reply=[call("a")]),
            *ask(result("a", text("caption"), pdf("final", "report"))),
        ],
        fix=_NAME,
    ),
    Case(
        "media/result-text-file",
        "A tool may return a text file, which goes in another form than a PDF.",
        answered_with(text("caption"), text_file("notes")),
        fix="Send it as a text document or as plain text.",
        streams=False,
    ),
    Case(
        "media/unread-pdf",
        "Ollama has one field for media, and fails on anything in it but a picture.",
        ask(QUESTION, pdf("report")),
        model="no-pdf",
        only=["ollama/ollama"],
        streams=False,
        for_guards=True,
    ),
    Case(
        "media/result-jpeg",
        "Results often have an encoder of their own, with a fixed media type.",
        answered_with(text("caption"), image("shot", "image/jpeg")),
        fix=_MOVE,
    ),
    Case(
        "media/result-image-in-history",
        "A screenshot must still be there on the next step.",
        [
            *hear(call("a")),
            Turn(send=[result("a", text("caption"), image("shot"))], reply=[call("b")]),
            *ask(result("b")),
        ],
        fix=_MOVE,
    ),
    Case(
        "media/result-image-newer-model",
        "Where media may stand in a result depends on the model.",
        [*hear(*TWO_CALLS), *ask(result("a", text("caption"), image("shot")), result("b"))],
        fix=_MOVE,
        model="thinking",
    ),
    *(
        Case(
            f"media/{name}",
            "Media need not be inline, and need not be a picture or a document.",
            turns,
            "Send it in the provider's form for this kind and source, or raise.",
            streams=False,
        )
        for kind, block in _FURTHER.items()
        for name, turns in {
            kind: ask(QUESTION, block),
            f"result-{kind}": answered_with(text("caption"), block),
        }.items()
    ),
]
