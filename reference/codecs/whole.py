"""A whole JSON reply, as a stream of one frame."""

from codecs import BOM_UTF8

from blockproof.reference.codecs.base import WHOLE, Codec, Frame, check_size


class JsonDecoder:
    def __init__(self) -> None:
        self._body = bytearray()

    def feed(self, data: bytes) -> list[Frame]:
        check_size(len(self._body) + len(data), 1)
        self._body += data
        return []

    def close(self) -> list[Frame]:
        return [Frame(WHOLE, bytes(self._body).removeprefix(BOM_UTF8))]


JSON = Codec("application/json", JsonDecoder, lambda frame: frame.data)
