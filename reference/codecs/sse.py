"""Server-sent events, as the WHATWG HTML standard defines them.

Lines end in LF, CRLF or CR. Comments, `id` and `retry` carry nothing for us. Two departures: a last
event without its blank line still counts, since editors strip that line from saved streams; and
invalid UTF-8 is an error, as in the OpenAI and Anthropic SDKs, and is not replaced.
"""

from codecs import BOM_UTF8

from blockproof.reference.codecs.base import MAX_FRAME, Codec, Frame, check_size
from blockproof.reference.errors import DecodeError


class SseDecoder:
    def __init__(self) -> None:
        self._partial = bytearray()
        self._after_cr = False
        self._at_start = True
        self._name = b""
        self._data: list[bytes] = []
        self._size = 0
        self._count = 0

    def feed(self, data: bytes) -> list[Frame]:
        frames = self._read_lines(self._complete_lines(data)) if data else []
        check_size(self._size + len(self._partial), self._count + 1)
        return frames

    def close(self) -> list[Frame]:
        self._after_cr = False
        return self.feed(b"\n\n")

    def _complete_lines(self, data: bytes) -> list[bytes]:
        if self._after_cr and data[0] == 10:
            data = data[1:]  # the rest of a CRLF that was split between reads
        self._after_cr = data.endswith(b"\r")
        lines = data.splitlines()
        rest = lines.pop() if lines and data[-1] not in b"\r\n" else b""
        if lines and self._partial:
            lines[0] = bytes(self._partial) + lines[0]
            self._partial.clear()
        if lines and self._at_start:
            lines[0], self._at_start = lines[0].removeprefix(BOM_UTF8), False
        self._partial += rest
        return lines

    def _read_lines(self, lines: list[bytes]) -> list[Frame]:
        frames: list[Frame] = []
        name, data, size = self._name, self._data, self._size
        for line in lines:
            if not line:
                if data:
                    frames.append(self._frame(name, data, size))
                name, data, size = b"", [], 0
                continue
            field, _, value = line.partition(b":")
            if field == b"data":
                data.append(value.removeprefix(b" "))
                size += len(line)
            elif field == b"event":
                name = value.removeprefix(b" ")
        self._name, self._data, self._size = name, data, size
        return frames

    def _frame(self, name: bytes, data: list[bytes], size: int) -> Frame:
        self._count += 1
        if size > MAX_FRAME:
            check_size(size, self._count)
        try:
            return Frame(name.decode(), b"\n".join(data))
        except UnicodeDecodeError:
            raise DecodeError(f"event {self._count}: its name is not UTF-8") from None


def encode(frame: Frame) -> bytes:
    data = frame.data
    if b"\r" in data:  # it would end the line, and the rest would be read as a field
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    data = b"data: %b\n\n" % data.replace(b"\n", b"\ndata: ")
    return b"event: %b\n%b" % (frame.name.encode(), data) if frame.name else data


SSE = Codec("text/event-stream", SseDecoder, encode)
