"""The client under test, the blocks that it is given, and ways to watch it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from typing import Any, Protocol

import pytest
from msgspec import Struct

from blockproof.conformance import build
from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.dialect import Dialect, opaque


class EncoderClient(Protocol):
    """All that the suite asks of a client. It need not inherit from anything."""

    def build_encoders(self) -> Mapping[Any, Any]:
        """Block class to encoder class; an encoder has `encode(block)`."""

    def text_wrapper(self) -> Callable[[str], Any]: ...

    def encode_block(self, block: Any) -> Any: ...


class Wrapped(Struct):
    """One call of the text wrapper."""

    result: Any
    original: Any
    """A copy of the result, from before the encoder could change it."""


class Subject(Struct, frozen=True):
    dialect: Dialect
    make_client: Callable[[], EncoderClient]
    convert: Callable[[Block], Any]
    """From our block to the client's own."""

    def samples(self, label: str = "sample") -> list[tuple[Block, Any]]:
        """A block of each kind but `PojoBlock`, as ours and as the client's."""
        thought = f" {build.marked(label)}\n"
        blocks = [
            build.text(label),
            build.data(label),
            build.image(label),
            build.pdf(label),
            build.tool(label),
            build.call(label, id=f"call_{label}"),
            build.result(label, build.text(label), build.image(label), id=f"call_{label}"),
            ThinkingBlock(thought, opaque(label), self.dialect.name),
            RedactedThinkingBlock(opaque(f"redacted {label}"), self.dialect.name),
            build.skill(label),
        ]
        return [(block, self.convert(block)) for block in blocks]

    @contextmanager
    def watching_wrapper(
        self, pause: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[EncoderClient, list[Wrapped]]]:
        """A new client, and the calls of its wrapper. `pause` lets other threads in."""
        calls: list[Wrapped] = []
        kind = type(self.make_client())
        real = self.make_client().text_wrapper()

        def wrapper(text: str) -> Any:
            pause()
            result = real(text)
            calls.append(Wrapped(result, deepcopy(result)))
            return result

        def text_wrapper(_: object) -> Callable[[str], Any]:
            pause()
            return wrapper

        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(kind, "text_wrapper", text_wrapper)
            yield self.make_client(), calls

    @contextmanager
    def watching_encoders(self) -> Iterator[list[object]]:
        """The encoder instance behind each `encode` call, by any client."""
        used: list[object] = []

        def recording(encode: Callable[[object, Any], Any]) -> Callable[[object, Any], Any]:
            def record(encoder: object, block: Any) -> Any:
                used.append(encoder)
                return encode(encoder, block)

            return record

        classes = set(self.make_client().build_encoders().values())
        with pytest.MonkeyPatch.context() as patch:
            for kind, encode in [(kind, kind.encode) for kind in classes]:
                patch.setattr(kind, "encode", recording(encode))
            yield used


def leaves(value: Any) -> Iterator[Any]:
    """The strings and other plain values in a wire block, which may be dicts or objects."""
    if isinstance(value, Mapping):
        value = list(value.values())
    elif hasattr(value, "__dict__"):
        value = list(vars(value).values())
    if isinstance(value, list | tuple):
        for inner in value:
            yield from leaves(inner)
    else:
        yield value
