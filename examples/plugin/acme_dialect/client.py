"""A new kind of block, its encoders, and the assembly of a request."""

from blockproof.reference.blocks import Block
from blockproof.reference.client import AbstractLLMClient
from blockproof.reference.encoders import AsTextEncoder, BlockEncoder, with_encoders


class PlaceBlock(Block, frozen=True):
    latitude: float
    longitude: float


class PlaceEncoder(AsTextEncoder):
    """The base encoder, which any other client can map the kind to."""

    def render(self, block):
        return f"[place: {block.latitude}, {block.longitude}]"


class AcmePlaceEncoder(BlockEncoder):
    def encode(self, block):
        return {"place": [block.latitude, block.longitude]}


class AcmeClient(AbstractLLMClient):
    """Acme takes text and places. The base encoders write everything else as text."""

    def build_encoders(self):
        return with_encoders(super().build_encoders(), {PlaceBlock: AcmePlaceEncoder})

    def text_wrapper(self):
        return lambda text: {"say": text}

    def build_body(self, conversation):
        return super().build_body(conversation) | {"stream": conversation.options.stream}
