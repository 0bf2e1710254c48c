"""The places in a request that several rules look at."""

from blockproof.providers.shared.proto_json import Node
from blockproof.reference.request import Request, once_per_request
from blockproof.reference.rules import Level, should

SDK = "the google-genai SDK's types"


def body(request: Request) -> Node:
    return Node("", request.body)


def generation_config(request: Request) -> Node:
    return body(request).child("generationConfig")


def calling_config(request: Request) -> Node:
    return body(request).child("toolConfig").child("functionCallingConfig")


@once_per_request
def rich_parts(request: Request) -> list[Node]:
    """Each wire part that is more than plain text, those inside function responses included."""
    found, previous = [], None
    for message in request.messages:
        for part in message.parts:
            if part.raw is not previous and (len(part.raw) != 1 or part.raw.get("text") is None):
                found += [Node(each.path, each.raw) for each in (part, *part.inner[1:])]
            previous = part.raw  # a signed part gives two blocks
    return found


def on_vertex(request: Request) -> bool:
    return request.host == "vertex"


def unless(doubtful: object) -> Level | None:
    return should if doubtful else None
