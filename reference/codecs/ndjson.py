"""Newline-delimited JSON: each line is one frame. Blank lines carry nothing."""

from codecs import BOM_UTF8

from blockproof.reference.codecs.base import Codec, Frame, check_size


class LineDecoder:
    def __init__(self) -> None:
        self._partial = bytearray()
        self._count = 0

    def feed(self, data: bytes) -> list[Frame]:
        *lines, rest = data.split(b"\n")
        if lines:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        self._partial += rest
        frames = [frame for line in lines if (frame := self._frame(line))]
        check_size(len(self._partial), self._count + 1)
        return frames

    def close(self) -> list[Frame]:
        return self.feed(b"\n")

    def _frame(self, line: bytes) -> Frame | None:
        check_size(len(line), self._count + 1)
        data = (line if self._count else line.removeprefix(BOM_UTF8)).strip()
        self._count += bool(data)
        return Frame("", data) if data else None


def encode(frame: Frame) -> bytes:
    # In JSON, a line end can only be space between values.
    return frame.data.replace(b"\n", b" ") + b"\n"


NDJSON = Codec("application/x-ndjson", LineDecoder, encode)
