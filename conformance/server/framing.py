"""Legal ways to lay a stream's frames out as bytes and HTTP chunks. None changes the meaning."""

import re
from collections.abc import Callable
from itertools import accumulate, cycle, pairwise, takewhile

from msgspec import Struct

Framing = Callable[[list[bytes]], list[bytes]]
"""From the encoded frames to the chunks that are sent."""

_LINE_END = re.compile(rb"\r?\n")
_AWKWARD = re.compile(rb"[\x80-\xbf]|(?<=[\r\n])\n|(?<=da)ta:|(?<=\\)[u\"]")


def by_event(frames: list[bytes]) -> list[bytes]:
    return frames


def one_chunk(frames: list[bytes]) -> list[bytes]:
    return [b"".join(frames)]


def awkward(frames: list[bytes]) -> list[bytes]:
    """Split inside every character, escape, field name and line end, and never between frames."""
    data, middles, at = b"".join(frames), [], 0
    for frame in frames:
        middles += [at + 5, at + len(frame) // 2]
        at += len(frame)
    return split_at(data, [*middles, *(match.start() for match in _AWKWARD.finditer(data))])


def split_at(data: bytes, offsets: list[int]) -> list[bytes]:
    cuts = sorted({0, len(data), *(offset for offset in offsets if offset < len(data))})
    return [data[start:end] for start, end in pairwise(cuts)]


class Chunks(Struct, frozen=True):
    """Chunks of these sizes in bytes, over and over."""

    sizes: tuple[int, ...]

    def __post_init__(self) -> None:
        if min(self.sizes, default=0) < 1:
            raise ValueError(f"Chunks needs sizes of at least one byte, not {self.sizes}")

    def __call__(self, frames: list[bytes]) -> list[bytes]:
        data = b"".join(frames)
        return split_at(data, list(takewhile(len(data).__gt__, accumulate(cycle(self.sizes)))))


def crlf(frames: list[bytes]) -> list[bytes]:
    return [_LINE_END.sub(b"\r\n", frame) for frame in frames]


def split_crlf(frames: list[bytes]) -> list[bytes]:
    return awkward(crlf(frames))


def bare_cr(frames: list[bytes]) -> list[bytes]:
    # A parser may wait to see whether LF follows the last CR, so the stream ends in one.
    return [*(_LINE_END.sub(b"\r", frame) for frame in frames), b"\n"]


def no_space(frames: list[bytes]) -> list[bytes]:
    return [re.sub(rb"(?m)^(data|event): ", rb"\1:", frame) for frame in frames]


def comments(frames: list[bytes]) -> list[bytes]:
    return [piece for frame in frames for piece in (b": keep-alive\n\n", frame)]


def inner_comments(frames: list[bytes]) -> list[bytes]:
    return [frame.replace(b"data: ", b":\ndata: ", 1) for frame in frames]


def ids(frames: list[bytes]) -> list[bytes]:
    return [b"id: %d\nretry: 3000\n%b" % pair for pair in enumerate(frames)]


def ids_and_comments(frames: list[bytes]) -> list[bytes]:
    return comments(ids(frames))


def multiline(frames: list[bytes]) -> list[bytes]:
    return [frame.replace(b"data: {", b"data: {\ndata: ", 1) for frame in frames]


def blank_lines(frames: list[bytes]) -> list[bytes]:
    return [b"\n" + frame for frame in frames]


FOR_ANY_CODEC = (by_event, one_chunk, awkward)
"""The rest, but for `Chunks`, are for server-sent events only."""
