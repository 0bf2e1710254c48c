"""A proxy that passes each reply on as it comes, and saves it before the client has its end."""

import re
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue

import urllib3

from blockproof.cassettes.model import CassetteError, Interaction
from blockproof.cassettes.scrub import request_line
from blockproof.cassettes.write import CassetteWriter
from blockproof.conformance.server.http import Outgoing, plain_error
from blockproof.conformance.server.recorded import end_to_end
from blockproof.conformance.server.upstream import pool_for
from blockproof.reference.http import HttpRequest, HttpResponse

_TIMEOUT = urllib3.Timeout(connect=30, read=900)
# Where a client may stop reading, in any dialect, without waiting for the upstream to close.
_ENDING = re.compile(
    rb'(?m)^data: ?\[DONE\]|"(?:finish_reason|finishReason|stop_reason|stopReason)"\s*:\s*["\d]'
    rb'|"done"\s*:\s*true|"type"\s*:\s*"(?:message_stop|error|response\.(?:completed|failed|incomplete))"'
    rb'|^(?:data: ?)?\{"error"|' + b64encode(b'{"type":"message_stop')
)
_KEEP_ALIVE = re.compile(rb"(?::[^\n]*\n\s*)+")
_HOLD_SECONDS = 0.25
"""How long the ending waits for the upstream to close, so that one save is enough."""


class _Relay:
    """One reply. A thread reads it, so that waiting for more can have a deadline."""

    def __init__(self, response: urllib3.BaseHTTPResponse) -> None:
        self._sized = response.length_remaining is not None
        self._json = response.headers.get("content-type", "").startswith("application/json")
        self.body = bytearray()
        self.ending = self.ended = self.broken = False
        self._queue: SimpleQueue[bytes | None] = SimpleQueue()
        threading.Thread(target=self._read, args=[response], daemon=True).start()

    def take(self) -> list[bytes]:
        """The next piece; from the ending on, with all that follows it at once."""
        start, pieces = len(self.body), self._next(None)
        whole = self._sized or (self._json and self.body[:64].lstrip()[:1] in b"{[")
        if not (whole or self.ending):  # a whole reply is of no use before its last byte
            self.ending = bool(_ENDING.search(self.body, max(0, start - 60)))
        deadline = time.monotonic() + _HOLD_SECONDS
        with suppress(Empty):
            while self.ending and not self.ended:
                pieces += self._next(max(0, deadline - time.monotonic()))
        return pieces

    def _next(self, timeout: float | None) -> list[bytes]:
        piece = self._queue.get(timeout=timeout)
        self.ended, self.broken = not piece, piece is None
        self.body += piece or b""
        return [piece] if piece else []

    def _read(self, response: urllib3.BaseHTTPResponse) -> None:
        end = None
        try:
            with suppress(urllib3.exceptions.HTTPError, OSError):
                while piece := response.read1(65536, decode_content=True):
                    self._queue.put(piece)
                end = b""
        finally:
            response.close()
            self._queue.put(end)


class Recorder:
    def __init__(self, upstream: str, writer: CassetteWriter, log: Callable[[str], None]) -> None:
        self.failed = False
        """Whether a save has failed."""
        self._upstream = upstream.rstrip("/")
        self._writer = writer
        self._log = log
        self._pool = pool_for(upstream, maxsize=32, retries=False, timeout=_TIMEOUT)
        self._under_way: dict[int, HttpRequest] = {}
        self._lost: list[str] = []
        self._changed = threading.Condition()

    def __call__(self, http: HttpRequest) -> Outgoing:
        # Only the path is taken from the request, so nothing can go to another host.
        url = self._upstream + http.path + (f"?{http.query}" if http.query else "")
        headers = end_to_end(http.headers) | {"accept-encoding": "identity"}
        request = HttpRequest(http.method, url, headers, http.body)
        with self._changed:
            self._under_way[id(request)] = request
        try:
            response = self._pool.urlopen(
                http.method,
                url,
                False,
                body=http.body or None,
                headers=headers,
                preload_content=False,
            )
        except (urllib3.exceptions.HTTPError, ValueError) as error:
            # The error's own text may quote the URL or a header, and so a key.
            why = f"cannot reach the upstream ({type(error).__name__})"
            self._settle(request, why)
            return plain_error(502, f"blockproof record {why}.")
        kept = end_to_end({name.lower(): value for name, value in response.headers.items()})
        kept.pop("content-encoding", None)  # urllib3 decompresses
        streamed = response.length_remaining is None
        pieces = self._pass_on(request, HttpResponse(response.status, kept), _Relay(response))
        try:
            return Outgoing(response.status, kept, pieces if streamed else b"".join(pieces))
        except ConnectionError as error:
            return plain_error(502, str(error))

    def stop(self, seconds: float) -> list[str]:
        """Give replies that are under way a moment to be saved. Returns what was not, and why."""
        with self._changed:
            self._changed.wait_for(lambda: not self._under_way, seconds)
            cut = [
                f"{request_line(each)}: its reply had not ended"
                for each in self._under_way.values()
            ]
        try:
            if self._writer.unsaved:
                self._writer.append()
        except CassetteError as error:
            cut.append(f"{self._writer.unsaved} interactions: {error}")
        return self._lost + cut

    def _pass_on(self, request: HttpRequest, head: HttpResponse, relay: _Relay) -> Iterator[bytes]:
        saved, listening = b"", True
        while not relay.ended:
            pieces = relay.take()
            complete = relay.ending or (relay.ended and not relay.broken)
            if complete and not (saved and _adds_nothing(pieces)):
                response = HttpResponse(head.status, head.headers, bytes(relay.body))
                saved = self._save(Interaction(request, response), saved)
            try:
                yield from pieces if listening else ()
            except GeneratorExit:  # an SDK hangs up at the last event, or sooner
                listening = False
        if relay.broken:
            self._settle(request, "" if saved else "the upstream broke off its reply")
            if listening:
                raise ConnectionError("The upstream broke off its reply.")

    def _save(self, interaction: Interaction, outdated: bytes) -> bytes:
        request, entry, why = interaction.request, b"", ""
        try:
            entry = self._writer.entry(interaction)
            self._writer.save([entry], outdated)
            if not outdated:
                self._log(f"{interaction.response.status} {request_line(request)}")
        except CassetteError as error:
            self.failed = True
            if entry:  # the writer keeps it for the next save
                self._log(f"not saved yet: {error}")
            else:
                why = error.cause
        self._settle(request, why)
        return entry

    def _settle(self, request: HttpRequest, why_lost: str) -> None:
        with self._changed:
            if self._under_way.pop(id(request), None) and why_lost:
                self._lost.append(f"{request_line(request)}: {why_lost}")
                self._log(f"not saved ({why_lost}): {request_line(request)}")
            self._changed.notify_all()


def _adds_nothing(pieces: list[bytes]) -> bool:
    return not pieces or bool(_KEEP_ALIVE.fullmatch(b"".join(pieces)))
