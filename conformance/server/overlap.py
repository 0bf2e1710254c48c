"""Makes the replies of concurrent calls really overlap, so that shared state in a client shows."""

from collections.abc import Iterator
from contextlib import suppress
from threading import Barrier, BrokenBarrierError

from msgspec.structs import replace

from blockproof.conformance.server.fake import Exchange, Session
from blockproof.conformance.server.http import Outgoing
from blockproof.reference.request import Request

_PATIENCE = 1.0


class Rendezvous(Barrier):
    def meet(self) -> None:
        """Wait for the others, but not for long: a client may well take its calls one by one."""
        with suppress(BrokenBarrierError):
            self.wait(_PATIENCE)


class OverlappingSession(Session):
    def __init__(self, seed: str, host: str, rendezvous: Rendezvous) -> None:
        super().__init__(seed, host)
        self._rendezvous = rendezvous

    def answer(self, exchange: Exchange, request: Request) -> Outgoing:
        outgoing = super().answer(exchange, request)
        self._rendezvous.meet()
        if isinstance(outgoing.body, list):
            return replace(outgoing, body=self._in_step(outgoing.body))
        return outgoing

    def _in_step(self, pieces: list[bytes]) -> Iterator[bytes]:
        half = len(pieces) // 2
        yield b"".join(pieces[:half])
        self._rendezvous.meet()
        yield b"".join(pieces[half:])
