"""One base encoder per kind of block. None of them knows a provider.

A text encoder returns exactly what the wrapper returned. A native encoder never calls the
wrapper. No encoder keeps state or changes its block.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from types import MappingProxyType
from typing import Any, Generic, NoReturn, TypeVar

from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    PojoBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.errors import Unsupported

B = TypeVar("B")
TextWrapper = Callable[[str], B]


class BlockEncoder(ABC, Generic[B]):
    """Turns one kind of block into the provider's block `B`, or into `None` to emit nothing."""

    wrapper: TextWrapper[B]

    @abstractmethod
    def encode(self, block: Any) -> B | None: ...

    def encoder_for(self, block: Block) -> "BlockEncoder[B]":
        """The encoder of a block inside this one. A client puts its own lookup here."""
        return find_encoder(BASE_ENCODERS, block)()

    def encode_bare(self, block: Any) -> B | str | None:
        """As `encode`, but text is not wrapped."""
        return self.encode(block)

    def encode_inner(self, block: Block) -> B | str | None:
        """A block inside this one, as the client encodes it. Text comes bare."""
        return self.encoder_for(block).encode_bare(block)

    def encode_parts(self, blocks: Iterable[Block], text: Callable[[str], B]) -> list[B]:
        """The blocks inside this one, without empty ones. `text` makes a part of bare text."""
        parts = []
        for block in blocks:
            if part := self.encoder_for(block).encode_bare(block):
                parts.append(text(part) if isinstance(part, str) else part)
        return parts

    def render_inner(self, block: Block) -> str:
        """The same, for where only text can stand."""
        encoder = self.encoder_for(block)
        return encoder.render(block) if isinstance(encoder, AsTextEncoder) else render_text(block)


EncoderMap = Mapping[type[Block], type[BlockEncoder[Any]]]


class AsTextEncoder(BlockEncoder[B]):
    """Base of the encoders that write a block as text."""

    @abstractmethod
    def render(self, block: Any) -> str: ...

    def encode(self, block: Any) -> B | None:
        text = self.render(block)
        return self.wrapper(text) if text else None

    def encode_bare(self, block: Any) -> str:
        return self.render(block)


class SilentEncoder(BlockEncoder[B]):
    """Base of the encoders that emit nothing."""

    def encode(self, block: Block) -> None:
        return None


class TextEncoder(AsTextEncoder[B]):
    def render(self, block: TextBlock) -> str:
        return block.text


class JsonEncoder(AsTextEncoder[B]):
    def render(self, block: JsonBlock) -> str:
        return block.text


class PojoEncoder(AsTextEncoder[B]):
    def render(self, block: PojoBlock) -> NoReturn:
        kind = type(block.value).__name__
        raise TypeError(f"a PojoBlock holding a {kind} reached an encoder: call lower_objects")


class ImageEncoder(AsTextEncoder[B]):
    def render(self, block: ImageBlock) -> str:
        return f"[image: {block.media_type}]"


class FileEncoder(AsTextEncoder[B]):
    def render(self, block: FileBlock) -> str:
        return f"[file: {block.name or block.media_type}]"


class ToolDefinitionEncoder(AsTextEncoder[B]):
    def render(self, block: ToolDefinitionBlock) -> str:
        return block.render_text()


class ToolUseEncoder(AsTextEncoder[B]):
    def render(self, block: ToolUseBlock) -> str:
        return f"Call {block.id}: {block.name}({block.arguments})"


class ToolResultEncoder(AsTextEncoder[B]):
    def render(self, block: ToolResultBlock) -> str:
        heading = f"{'Error' if block.is_error else 'Result'} of call {block.call_id}:"
        return "\n".join([heading, *map(self.render_inner, block.content)])


class ThinkingEncoder(SilentEncoder[B]):
    pass


class RedactedThinkingEncoder(SilentEncoder[B]):
    pass


class SkillEncoder(AsTextEncoder[B]):
    def render(self, block: SkillBlock) -> str:
        return f"Skill {block.name}:\n{block.instructions}"


class NativeEncoder(AsTextEncoder[B]):
    def render(self, block: NativeBlock) -> NoReturn:
        raise Unsupported(f"this client cannot carry a NativeBlock of {block.provider}")


class GatheredToolEncoder(SilentEncoder[B]):
    """For definitions, in a client that gathers them into a tools parameter."""


class PassthroughEncoder(BlockEncoder[dict[str, Any]]):
    """For native blocks, in a client that has already left out those of other dialects."""

    def encode(self, block: NativeBlock) -> dict[str, Any]:
        return dict(block.data)


BASE_ENCODERS: EncoderMap = MappingProxyType(
    {
        TextBlock: TextEncoder,
        JsonBlock: JsonEncoder,
        PojoBlock: PojoEncoder,
        ImageBlock: ImageEncoder,
        FileBlock: FileEncoder,
        ToolDefinitionBlock: ToolDefinitionEncoder,
        ToolUseBlock: ToolUseEncoder,
        ToolResultBlock: ToolResultEncoder,
        ThinkingBlock: ThinkingEncoder,
        RedactedThinkingBlock: RedactedThinkingEncoder,
        SkillBlock: SkillEncoder,
        NativeBlock: NativeEncoder,
    }
)


def render_text(block: Block) -> str:
    """A block's base text form, for where a provider takes only text, as in some tool results."""
    if type(block) is TextBlock:
        return block.text
    encoder = find_encoder(BASE_ENCODERS, block)()
    return encoder.render(block) if isinstance(encoder, AsTextEncoder) else ""


def find_encoder(encoders: EncoderMap, block: Block) -> type[BlockEncoder[Any]]:
    if type(block) not in encoders:
        raise Unsupported(f"no encoder for {type(block).__name__}: add one in build_encoders")
    return encoders[type(block)]


def with_encoders(encoders: EncoderMap, replacements: EncoderMap) -> EncoderMap:
    return MappingProxyType({**encoders, **replacements})
