"""The places in a request that several rules look at, and which service it went to."""

from collections.abc import Iterator

from blockproof.providers.gemini.fields import Node
from blockproof.reference.request import Request
from blockproof.reference.rules import Level, should

SDK = "the google-genai SDK's types"


def body(request: Request) -> Node:
    return Node("", request.body)


def generation_config(request: Request) -> Node:
    return body(request).child("generationConfig")


def calling_config(request: Request) -> Node:
    return body(request).child("toolConfig").child("functionCallingConfig")


def rich_parts(request: Request) -> Iterator[Node]:
    """Each wire part that is more than plain text, those inside function responses included."""
    previous = None
    for message in request.messages:
        for part in message.parts:
            if part.raw is not previous and (len(part.raw) != 1 or part.raw.get("text") is None):
                yield Node(part.path, part.raw)
                yield from (Node(media.path, media.raw) for media in part.inner[1:])
            previous = part.raw  # a signed part gives two blocks


def on_vertex(request: Request) -> bool:
    return "aiplatform" in request.http.host or "/publishers/" in request.http.path


def unless(doubtful: object) -> Level | None:
    return should if doubtful else None
