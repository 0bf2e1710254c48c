"""The views of a request that several rules take."""

from collections.abc import Iterator
from typing import Any

from blockproof.reference.blocks import NativeBlock
from blockproof.reference.completion import Completion
from blockproof.reference.request import Request, WireMessage


def items(request: Request) -> list[WireMessage]:
    """The entries of an `input` list. Each one's `raw` is an object."""
    given = request.body.get("input")
    return request.messages[-len(given) :] if given and type(given) is list else []


def previous_reply(request: Request) -> Completion | None:
    """The issued reply that the request continues from, if it names one."""
    id = request.body.get("previous_response_id")
    return next((reply for reply in request.issued if reply.id == id), None)


def native_parts(request: Request) -> Iterator[tuple[str, Any]]:
    """The path and value of each content part that the reader could make no block of."""
    return ((p.path, p.raw) for p in request.parts(NativeBlock) if "." in p.path)


def native_items(request: Request) -> Iterator[tuple[str, Any]]:
    """The same for items, among them references that name nothing issued."""
    return ((p.path, p.block.data) for p in request.parts(NativeBlock) if "." not in p.path)
