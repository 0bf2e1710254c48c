"""Undoing `Content-Encoding`, within a limit.

Recorders often leave the header on a body that they have already decoded, so the header only
says what to try and the bytes decide.
"""

import gzip
import importlib
import io
import sys
import zlib
from collections.abc import Callable

from blockproof.cassettes import limits

GZIP_MAGIC = b"\x1f\x8b"
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"


def with_length(headers: dict[str, str], body: bytes) -> dict[str, str]:
    """The headers with `content-length`, if they have one, set to that of `body`."""
    return headers | {"content-length": str(len(body))} if "content-length" in headers else headers


class Decompressor:
    """Everything that one instance decodes counts towards the same limit."""

    def __init__(self, limit: int = 0) -> None:
        self._room = self._limit = limit or limits.MAX_DECOMPRESSED_BYTES

    def decode(self, body: bytes, content_encoding: str) -> bytes:
        """The decoded body. Raises ValueError if it is damaged or too large."""
        for coding in reversed(content_encoding.lower().split(",")):
            for decoder in _DECODERS.get(coding.strip(), _ANY_DECODER):
                decoded = decoder(body, self._room + 1)
                if decoded is not None:
                    body = self._count(decoded)
                    break
        return body

    def decode_message(self, headers: dict[str, str], body: bytes) -> tuple[dict[str, str], bytes]:
        """The decoded body, with headers that describe it."""
        if "content-encoding" not in headers:
            return headers, body
        headers = dict(headers)
        body = self.decode(body, headers.pop("content-encoding"))
        return with_length(headers, body), body

    def _count(self, decoded: bytes) -> bytes:
        self._room -= len(decoded)
        if self._room < 0:
            raise limits.too_large("decompresses to", self._limit)
        return decoded


def _gzip(body: bytes, most: int) -> bytes | None:
    if not body.startswith(GZIP_MAGIC):
        return None
    try:
        return limits.read_at_most(gzip.GzipFile(fileobj=io.BytesIO(body)).read, most)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"damaged gzip data: {error}") from None


def _zstd(body: bytes, most: int) -> bytes | None:
    if not body.startswith(_ZSTD_MAGIC):
        return None
    module = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
    try:
        zstd = importlib.import_module(module)
    except ImportError:
        raise ValueError(f"a zstd body needs the module {module}") from None
    try:
        return limits.read_at_most(zstd.ZstdFile(io.BytesIO(body)).read, most)
    except (EOFError, zstd.ZstdError) as error:
        raise ValueError(f"damaged zstd data: {error}") from None


def _deflate(body: bytes, most: int) -> bytes | None:
    # Servers send deflate both with and without the zlib wrapper.
    for window in (zlib.MAX_WBITS, -zlib.MAX_WBITS):
        stream = zlib.decompressobj(window)
        try:
            decoded = stream.decompress(body, most)
        except zlib.error:
            continue
        if len(decoded) >= most or (stream.eof and not stream.unused_data):
            return decoded
    return None


def _brotli(body: bytes, most: int) -> bytes | None:
    import brotli  # type: ignore[import-untyped]

    stream = brotli.Decompressor()
    try:
        decoded: bytes = stream.process(body, output_buffer_limit=most)
    except brotli.error:
        return None
    # A lone digit is also a valid brotli stream, of nothing.
    finished = stream.is_finished() and not body.isdigit()
    return decoded if finished or len(decoded) >= most else None


_Decoders = tuple[Callable[[bytes, int], bytes | None], ...]
_DECODERS: dict[str, _Decoders] = {
    "identity": (),
    "gzip": (_gzip,),
    "zstd": (_zstd,),
    "deflate": (_deflate,),
    "br": (_brotli,),
}
# For a header whose value was redacted.
_ANY_DECODER: _Decoders = (_gzip, _zstd, _deflate, _brotli)
