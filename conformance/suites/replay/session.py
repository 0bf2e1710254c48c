"""The provider's side of one replayed call: it notes the request, and gives the recorded reply."""

from msgspec.structs import replace

from blockproof.conformance.server.fake import Exchange, Session, not_found
from blockproof.conformance.server.framing import Framing
from blockproof.conformance.server.http import Outgoing
from blockproof.conformance.server.recorded import recorded_reply
from blockproof.conformance.server.script import error_reply, render
from blockproof.conformance.suites.replay.scene import Scene
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import recognise
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding


class ReplaySession(Session):
    def __init__(self, scene: Scene, framing: Framing, rewritten: bool = False) -> None:
        """With `rewritten`, the reply says the same in the vendor's plain form."""
        super().__init__()
        self._scene = scene
        self._framing = framing
        self._rewritten = rewritten

    def handle(self, http: HttpRequest) -> Outgoing:
        scene = self._scene
        dialect = recognise(http, scene.dialect.host.name)
        if dialect is None:
            self.strays.append(http)
            return not_found(http)
        # As if sent to the recorded host, which decides whose rules hold.
        there = replace(http, url=f"https://{scene.interaction.request.domain}{http.url}")
        inspection = inspect(dialect, there)
        exchange = Exchange(dialect, http, inspection.request, self._own(inspection.findings))
        self.exchanges.append(exchange)
        if dialect is not scene.dialect or not inspection.request:
            return error_reply(dialect, Error(400, "This is not the recorded request."))
        exchange.completion = scene.completion
        return self._reply(inspection.request)

    def _own(self, findings: list[Finding]) -> list[Finding]:
        """What the recorded request breaks too came with the conversation, not from the client."""
        if not findings:
            return findings
        recorded = inspect(self._scene.dialect, self._scene.interaction.request).findings
        inherited = {finding.rule for finding in recorded}
        return [finding for finding in findings if finding.rule not in inherited]

    def _reply(self, request: Request) -> Outgoing:
        scene = self._scene
        dialect, response, turn = scene.dialect, scene.interaction.response, scene.turn
        target = dialect.target(request)
        same_form = dialect.content_type(target) == dialect.content_type_of(response)
        is_list = response.body.lstrip().startswith(b"[")  # a stream, saved as one JSON array
        as_recorded = same_form and (target.stream or not is_list) and not self._rewritten
        if as_recorded or response.status >= 300:
            return recorded_reply(response, dialect, self._framing)
        return render(replace(turn, framing=self._framing), scene.completion, dialect, target)
