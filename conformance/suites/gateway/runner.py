"""Runs cases through a gateway, whose one upstream URL all conversations have to share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager

from msgspec.structs import replace

from blockproof.conformance.adapters.attempt import Attempt, Crash
from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.build import MARKER
from blockproof.conformance.cases.case import Run
from blockproof.conformance.checks.base import Judge, Observation
from blockproof.conformance.engine.result import Result
from blockproof.conformance.engine.runner import DEFAULT_TIMEOUT, Runner
from blockproof.conformance.server.fake import Exchange, FakeProvider, Session
from blockproof.conformance.server.http import Outgoing, plain_error
from blockproof.conformance.suites.gateway import checks
from blockproof.conformance.suites.gateway.front import FrontCall, Gateway, Leg, Passage
from blockproof.conformance.suites.gateway.route import Route
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.objects import lower_objects
from blockproof.reference.rules import Finding


class GatewayRunner(Runner):
    """Runs the cases of one route. `model_name` gives the gateway's name for an upstream model."""

    def __init__(
        self,
        gateway: Gateway,
        route: Route,
        provider: FakeProvider,
        timeout: float = DEFAULT_TIMEOUT,
        model_name: Callable[[str], str] = str,
    ) -> None:
        super().__init__(gateway, provider, timeout)
        self.gateway, self.route, self._model_name = gateway, route, model_name
        self._switchboard = _Switchboard()

    def run(self, run: Run, checks: Sequence[Judge] = ()) -> Result:
        with self.provider.serve(self._switchboard, at_root=True):
            return replace(super().run(run, checks), dialect=self.route.name)

    def serve(self, session: Session) -> AbstractContextManager[Session]:
        return self._switchboard.connect(session)

    def call(self, dialect: Dialect, session: Session, sent: Conversation) -> Call:
        sent, front = lower_objects(sent), self.route.front
        self._switchboard.markers[session] = MARKER.findall(repr(sent.messages[0].blocks))
        role = "thinking" if sent.options.thinking else "default"
        if any(message.cache for message in sent.messages) and "cache-markers" in front.models:
            role = "cache-markers"
        return FrontCall(
            front.models[role],
            list(sent.messages),
            sent.tools,
            sent.options,
            base_url=self.gateway.url,
            dialect=front.name,
            asks_for=self._model_name(sent.model),
            leg=Leg(),
        )

    def exchange(
        self, dialect: Dialect, session: Session, conversation: Conversation
    ) -> tuple[Attempt, list[Exchange]]:
        call, before = self.call(dialect, session, conversation), len(session.exchanges)
        assert isinstance(call, FrontCall)
        outcome = self.driver.send(call, self.timeout)
        error, leg, exchanges = outcome.error, call.leg, session.exchanges[before:]
        if leg.http is None:
            raise Unsupported(f"{call.dialect} cannot say this: {error}")
        if error and not exchanges and not (leg.response and leg.response.status // 100 == 4):
            # Only a 4xx is a refusal: anything else tells the caller to try again.
            error = Crash(f"the gateway failed before it called the provider: {error}"[:400])
        return Passage(outcome.reply, error, leg=leg), exchanges

    def judge(self, seen: Observation, more: Sequence[Judge]) -> Iterator[Finding]:
        assert isinstance(seen.outcome, Passage)
        return checks.judge(self.route.front, seen.outcome.leg, seen, more)

    def miswiring(self, dialect: Dialect, session: Session, outcome: Attempt) -> str | None:
        route, url = self.route.name, self.provider.url
        if session.exchanges:
            spoken = session.exchanges[0].dialect
            if spoken is dialect:
                return None
            return f"On {route} the gateway spoke {spoken.name}. Mend `routes` or `model_name`."
        if session.strays:
            stray, path = session.strays[0], dialect.path("MODEL", False)
            return f"On {route} the gateway called {stray.method} {stray.path}, and not {path}."
        ending = (
            outcome.describe() if outcome.error else "timeout" if outcome.timed_out else "reply"
        )
        return (
            f"On {route} a plain request to {self.gateway.url} did not reach the fake provider "
            f"({ending}). Start the gateway with `gateway_upstream` ({url}) as its provider's URL, "
            "wait until it listens, and check `model_name` and `api_key`."
        )


class _Switchboard(Session):
    """Hands a request to its conversation. Concurrent ones differ in their markers."""

    def __init__(self) -> None:
        super().__init__()
        self.markers: dict[Session, list[str]] = {}

    @contextmanager
    def connect(self, session: Session) -> Iterator[Session]:
        self.markers[session] = []
        try:
            yield session
        finally:
            del self.markers[session]

    def handle(self, http: HttpRequest) -> Outgoing:
        markers = self.markers.copy()
        if not markers:
            return plain_error(404, "No case is running.")
        owner = max(markers, key=lambda s: sum(m.encode() in http.body for m in markers[s]))
        return owner.handle(http)
