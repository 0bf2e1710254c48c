"""A stream that waits for its reader, to see whether it reads as it goes and whether it leaves."""

import time
from collections.abc import Iterator
from threading import Event

from msgspec.structs import replace

from blockproof.conformance.server.fake import Exchange, Session
from blockproof.conformance.server.http import Outgoing
from blockproof.reference.request import Request

_PAUSES = (0.002, 0.002, 0.005, 0.01, *[0.03] * 30)


class HeldSession(Session):
    """Sends half of the reply. It sends the rest slowly, once the reader has had its first text."""

    def __init__(self, seed: str, host: str, patience: float) -> None:
        super().__init__(seed, host)
        self._patience = patience
        self._left, self._over = Event(), Event()
        self.waited_in_vain = self.sent_all = False

    def reader_left(self) -> None:
        """Returns when the connection has closed, or the reply has run to its end."""
        self._left.set()
        if any(exchange.completion for exchange in self.exchanges):
            self._over.wait(self._patience + sum(_PAUSES))

    def answer(self, exchange: Exchange, request: Request) -> Outgoing:
        outgoing = super().answer(exchange, request)
        if isinstance(outgoing.body, list):
            return replace(outgoing, body=self._held(outgoing.body))
        self._over.set()
        return outgoing

    def _held(self, pieces: list[bytes]) -> Iterator[bytes]:
        """The server drops this generator when a write fails."""
        half = len(pieces) // 2
        try:
            yield b"".join(pieces[:half])
            self.waited_in_vain = not self._left.wait(self._patience)
            for pause, piece in zip(_PAUSES, pieces[half:], strict=False):
                time.sleep(0 if self.waited_in_vain else pause)
                yield piece
            self.sent_all = True
            yield b"".join(pieces[half + len(_PAUSES) :])
        finally:
            self._over.set()
