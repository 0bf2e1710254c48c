"""The provider's side of one replayed call: it notes the request, and gives the recorded reply."""

from urllib.parse import unquote

from msgspec.structs import replace

from blockproof.conformance.server.fake import Exchange, Session
from blockproof.conformance.server.framing import Framing
from blockproof.conformance.server.http import Outgoing
from blockproof.conformance.server.recorded import recorded_reply
from blockproof.conformance.server.script import error_reply, render
from blockproof.conformance.suites.replay.scene import Scene
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import Inspection, inspect
from blockproof.reference.registry import get_dialect, recognise
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding


class ReplaySession(Session):
    def __init__(self, scene: Scene, framing: Framing, rewritten: bool = False) -> None:
        """With `rewritten`, the reply says the same in the vendor's plain form."""
        super().__init__(host=scene.dialect.host.name)
        self._scene = scene
        self._framing = framing
        self._rewritten = rewritten
        self._findings: list[Finding] = []

    def handle(self, http: HttpRequest) -> Outgoing:
        if not self._scene.claimed and not recognise(http, self.host):
            self.host = ""  # a client that does not know the host goes by the vendor's path
        return super().handle(http)

    def inspect(self, dialect: Dialect, http: HttpRequest) -> Inspection:
        """A request that can be read gets its reply whatever it breaks, so that both are judged."""
        inspection = inspect(dialect, http)
        self._findings = inspection.findings
        return Inspection(inspection.request, []) if inspection.request else inspection

    def answer(self, exchange: Exchange, request: Request) -> Outgoing:
        exchange.findings = self._findings
        if exchange.dialect.name != self._scene.dialect.name:
            return error_reply(exchange.dialect, Error(400, "This is not the recorded request."))
        exchange.completion = self._scene.completion
        return self._reply(exchange.dialect, request)

    def _reply(self, dialect: Dialect, request: Request) -> Outgoing:
        scene = self._scene
        response, turn = scene.interaction.response, scene.turn
        target = dialect.target(request)
        same_form = dialect.content_type(target) == scene.dialect.content_type_of(response)
        same_form &= _numbers_enums(scene.interaction.request) <= _numbers_enums(request.http)
        is_list = response.body.lstrip().startswith(b"[")  # a stream, saved as one JSON array
        as_recorded = same_form and (target.stream or not is_list) and not self._rewritten
        if as_recorded or response.status >= 300:
            return recorded_reply(response, dialect, self._framing)
        if self._rewritten and not dialect.service.wrap_frame:
            dialect = get_dialect(dialect.name)  # without the habits that the host always has
        return render(replace(turn, framing=self._framing), scene.completion, dialect, target)


def _numbers_enums(http: HttpRequest) -> bool:
    """Google writes enums as numbers only to a client that asks for that."""
    return "enum-encoding=int" in unquote(http.query)
