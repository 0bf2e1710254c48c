"""What every codec has: frames, an incremental decoder and an encoder."""

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from blockproof.reference.errors import DecodeError

MAX_FRAME = 64 * 2**20
WHOLE = "\nwhole"
"""The name of the one frame of a reply that is not streamed. No wire format can spell it."""


class Frame(Struct, frozen=True, gc=False):
    name: str
    data: bytes
    is_error: bool = False
    """Set where the framing itself, and not the payload, marks a failure."""


class Decoder(Protocol):
    """Gives the same frames however the bytes are split."""

    def feed(self, data: bytes) -> list[Frame]: ...

    def close(self) -> list[Frame]: ...


class Codec(Struct, frozen=True):
    content_type: str
    decoder: Callable[[], Decoder]
    encode: Callable[[Frame], bytes]


def check_size(size: int, frame_number: int) -> None:
    if size > MAX_FRAME:
        raise DecodeError(f"event {frame_number} is over the limit of {MAX_FRAME >> 20} MiB")
