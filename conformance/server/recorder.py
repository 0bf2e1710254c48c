"""A proxy that passes each reply on as it comes, and saves the exchange once it is complete."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import urllib3

from blockproof.cassettes.model import CassetteError, Interaction
from blockproof.cassettes.scrub import redact, scrub_request
from blockproof.cassettes.write import CassetteWriter
from blockproof.conformance.server.http import Outgoing, plain_error
from blockproof.conformance.server.recorded import end_to_end
from blockproof.reference.http import HttpRequest, HttpResponse

_TIMEOUT = urllib3.Timeout(connect=30, read=900)


class Recorder:
    def __init__(self, upstream: str, writer: CassetteWriter, log: Callable[[str], None]) -> None:
        self.failed = False
        """Whether a save has failed."""
        self._upstream = upstream.rstrip("/")
        self._writer = writer
        self._log = log
        self._pool = urllib3.PoolManager(maxsize=32, retries=False, timeout=_TIMEOUT)
        self._busy = 0
        self._changed = threading.Condition()

    def __call__(self, http: HttpRequest) -> Outgoing:
        # Only the path is taken from the request, so nothing can go to another host.
        url = self._upstream + http.path + (f"?{http.query}" if http.query else "")
        headers = end_to_end(http.headers) | {"accept-encoding": "identity"}
        request = HttpRequest(http.method, url, headers, http.body)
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
            return self._unreachable(error)
        kept = end_to_end({name.lower(): value for name, value in response.headers.items()})
        kept.pop("content-encoding", None)  # urllib3 decompresses
        pieces = self._pass_on(request, response, kept)
        if response.length_remaining is None:
            return Outgoing(response.status, kept, pieces)
        try:
            return Outgoing(response.status, kept, b"".join(pieces))
        except ConnectionError as error:
            return plain_error(502, str(error))

    def wait(self, seconds: float) -> None:
        """Give replies that are under way a moment to end and be saved."""
        with self._changed:
            self._changed.wait_for(lambda: not self._busy, seconds)

    def _pass_on(
        self, request: HttpRequest, response: urllib3.BaseHTTPResponse, headers: dict[str, str]
    ) -> Iterator[bytes]:
        body = bytearray()
        with self._under_way():
            try:
                # An SDK hangs up at the terminal event, before the response has ended.
                with suppress(GeneratorExit):
                    while piece := response.read1(65536, decode_content=True):
                        body += piece
                        yield piece
                body += response.read(decode_content=True)
            except urllib3.exceptions.HTTPError as error:
                self._log(f"not saved: the upstream broke off its reply to {_shown(request)}")
                raise ConnectionError("The upstream broke off its reply.") from error
            finally:
                response.close()
            self._save(Interaction(request, HttpResponse(response.status, headers, bytes(body))))

    def _save(self, interaction: Interaction) -> None:
        request = interaction.request
        try:
            self._writer.append(interaction)
        except CassetteError as error:
            self.failed = True
            self._log(f"not saved: {error}")
        else:
            self._log(f"{interaction.response.status} {request.method} {_shown(request)}")

    def _unreachable(self, error: Exception) -> Outgoing:
        # The error's own text may quote the URL or a header, and so a key.
        message = f"Cannot reach {redact(self._upstream)} ({type(error).__name__})."
        self._log(message)
        return plain_error(502, message)

    @contextmanager
    def _under_way(self) -> Iterator[None]:
        with self._changed:
            self._busy += 1
        try:
            yield
        finally:
            with self._changed:
                self._busy -= 1
                self._changed.notify_all()


def _shown(request: HttpRequest) -> str:
    """The path, which on some gateways holds the key."""
    return scrub_request(HttpRequest(request.method, request.url, request.headers)).path
