"""Reads a request back into blocks, and says what Acme rejects."""

from typing import Literal, NotRequired, TypedDict

from acme_dialect.client import PlaceBlock
from blockproof.providers.shared.shapes import read_object
from blockproof.reference.blocks import TextBlock
from blockproof.reference.conversation import Options
from blockproof.reference.request import Part, WireMessage
from blockproof.reference.rules import Violation, must, rule


class Content(TypedDict):
    say: NotRequired[str]
    place: NotRequired[tuple[float, float]]


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: list[Content]


class Body(TypedDict):
    model: str
    stream: bool
    messages: list[Message]


def read_request(request):
    body = read_object(request, request.body, Body, "")
    request.model, request.options = body["model"], Options(stream=body["stream"])
    for i, message in enumerate(body["messages"]):
        path = f"messages[{i}]"
        parts = [
            Part(f"{path}.content[{j}]", read_block(raw), raw)
            for j, raw in enumerate(message["content"])
        ]
        request.messages.append(WireMessage(path, message["role"], parts, message))


def read_block(raw):
    return PlaceBlock(*raw["place"]) if "place" in raw else TextBlock(raw.get("say", ""))


@rule(must, evidence="Acme is made up for this example", provider_says="no such latitude")
def latitude_in_range(request):
    """Give the latitude first, between -90 and 90."""
    for part in request.parts(PlaceBlock):
        if abs(part.block.latitude) > 90:
            yield Violation(part.path)
