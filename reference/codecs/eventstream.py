"""Amazon's binary event stream.

A frame is: total length, header length, CRC of those two, headers, payload, CRC of all before.
An exception is a frame whose `:message-type` header says so.
"""

import struct
from functools import lru_cache
from zlib import crc32

from msgspec import json

from blockproof.reference.codecs.base import Codec, Frame, check_size
from blockproof.reference.errors import DecodeError

_PRELUDE = struct.Struct(">III")
_OVERHEAD = _PRELUDE.size + 4
_BYTES, _STRING = 6, 7
_FIXED_SIZES = {0: 0, 1: 0, 2: 1, 3: 2, 4: 4, 5: 8, 8: 8, 9: 16}


class EventStreamDecoder:
    def __init__(self) -> None:
        self._buffer = bytearray()
        self._number = 1

    def feed(self, data: bytes) -> list[Frame]:
        buffer, frames = self._buffer, []
        buffer += data
        while len(buffer) >= _PRELUDE.size:
            total, header_size, checksum = _PRELUDE.unpack_from(buffer)
            if crc32(buffer[:8]) != checksum:
                raise self._error("bad prelude checksum")
            check_size(total, self._number)
            if total < header_size + _OVERHEAD:
                raise self._error("its headers are longer than the frame")
            if len(buffer) < total:
                break
            frames.append(self._frame(bytes(buffer[:total]), _PRELUDE.size + header_size))
            del buffer[:total]
            self._number += 1
        return frames

    def close(self) -> list[Frame]:
        if self._buffer:
            raise self._error("the stream ended inside the frame")
        return []

    def _frame(self, raw: bytes, payload_at: int) -> Frame:
        if crc32(raw[:-4]) != int.from_bytes(raw[-4:]):
            raise self._error("bad message checksum")
        try:
            headers = _read_headers(raw[_PRELUDE.size : payload_at])
        except (LookupError, UnicodeDecodeError):
            raise self._error("malformed headers") from None
        payload = raw[payload_at:-4]
        match headers.get(":message-type"):
            case "exception":
                return Frame(headers.get(":exception-type", ""), payload, is_error=True)
            case "error":
                payload = json.encode({"message": headers.get(":error-message", "")})
                return Frame(headers.get(":error-code", ""), payload, is_error=True)
        return Frame(headers.get(":event-type", ""), payload)

    def _error(self, problem: str) -> DecodeError:
        return DecodeError(f"event {self._number}: {problem}")


def _read_headers(raw: bytes) -> dict[str, str]:
    """The string headers; those of other types are stepped over."""
    headers, at = {}, 0
    while at < len(raw):
        type_at = at + 1 + raw[at]
        name, kind, at = raw[at + 1 : type_at].decode(), raw[type_at], type_at + 1
        if kind in (_BYTES, _STRING):
            start = at + 2
            at = start + int.from_bytes(raw[at:start])
            if kind == _STRING:
                headers[name] = raw[start:at].decode()
        else:
            at += _FIXED_SIZES[kind]
    if at > len(raw):
        raise IndexError
    return headers


def _header(name: bytes, value: bytes) -> bytes:
    return bytes([len(name), *name, _STRING]) + len(value).to_bytes(2) + value


@lru_cache(maxsize=64)
def _write_headers(name: str, is_error: bool) -> bytes:
    kind = b"exception" if is_error else b"event"
    return (
        _header(b":%b-type" % kind, name.encode())
        + _header(b":content-type", b"application/json")
        + _header(b":message-type", kind)
    )


def encode(frame: Frame) -> bytes:
    headers = _write_headers(frame.name, frame.is_error)
    lengths = struct.pack(">II", _OVERHEAD + len(headers) + len(frame.data), len(headers))
    message = lengths + crc32(lengths).to_bytes(4) + headers + frame.data
    return message + crc32(message).to_bytes(4)


EVENT_STREAM = Codec("application/vnd.amazon.eventstream", EventStreamDecoder, encode)
