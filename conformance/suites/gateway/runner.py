"""Runs cases through a gateway, whose one upstream URL all conversations have to share."""

import gzip
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from blockproof.conformance.adapters.attempt import Attempt, Crash
from blockproof.conformance.build import MARKER, system, text, tool
from blockproof.conformance.cases.case import Run
from blockproof.conformance.checks import judge_reply
from blockproof.conformance.checks.base import Judge, Observation
from blockproof.conformance.checks.reasoning import UNSENT
from blockproof.conformance.engine.play import Play, Untestable
from blockproof.conformance.engine.result import Result, verdict
from blockproof.conformance.engine.runner import DEFAULT_TIMEOUT, Runner
from blockproof.conformance.server.fake import Exchange, FakeProvider, Session
from blockproof.conformance.server.http import Outgoing, plain_error
from blockproof.conformance.suites.gateway import checks, counting, renaming
from blockproof.conformance.suites.gateway.cases import COUNTING
from blockproof.conformance.suites.gateway.front import FrontCall, Gateway, Leg, Passage
from blockproof.conformance.suites.gateway.route import Route
from blockproof.conformance.suites.gateway.spellings import Spelling
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import DecodeError, Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.objects import lower_objects
from blockproof.reference.registry import recognise
from blockproof.reference.rules import Finding

_OF_REPLIES = ("reply.", "stream.", "usage.", "gateway.")
_ECHOES = (".reasoning-echoed", ".reasoning-text-returned")


class GatewayRunner(Runner):
    """Runs the cases of one route. `model_name` gives the gateway's name for an upstream model."""

    def __init__(
        self,
        gateway: Gateway,
        route: Route,
        provider: FakeProvider,
        timeout: float = DEFAULT_TIMEOUT,
        model_name: Callable[[str], str] = str,
        guards: bool = False,
        wire: bool = False,
    ) -> None:
        gateway = replace(gateway, extras=route.extras)
        super().__init__(gateway, provider, timeout, guards, wire)
        self.gateway, self.route, self._model_name = gateway, route, model_name
        self._switchboard = _Switchboard()
        self._legs: WeakKeyDictionary[Session, Leg] = WeakKeyDictionary()

    def run(self, run: Run, checks: Sequence[Judge] = ()) -> Result:
        with self.provider.serve(self._switchboard, at_root=True):
            self._switchboard.spelling = Spelling()  # for the greeting
            return replace(super().run(run, checks), dialect=self.route.name)

    def play(self, run: Run, checks: Sequence[Judge]) -> Result:
        self._switchboard.spelling = getattr(run.case, "spelling", Spelling())
        if run.case.id != COUNTING.id:
            return super().play(run, checks)
        plain = Conversation(self.model(run), run.case.turns[0].messages())
        long, provider = "word " * 200, counting.Counter(run.dialect)
        larger = {
            "the system prompt": replace(plain, messages=[system(text("", long)), *plain.messages]),
            "the tools": replace(plain, tools=[replace(tool(), description=long)]),
        }
        with self.serve(provider):
            calls = {name: self.call(run.dialect, provider, each) for name, each in larger.items()}
            try:
                found = [*counting.judge(provider, self.call(run.dialect, provider, plain), calls)]
            except (Unsupported, DecodeError) as error:
                return self.unsupported(run, str(error), "untestable")
        outcome = verdict(found, self.guards)
        return replace(self._result(run), outcome=outcome, findings=found, why=run.case.why)

    def serve(self, session: Session) -> AbstractContextManager[Session]:
        return self._switchboard.connect(session)

    def call(self, dialect: Dialect, session: Session, sent: Conversation) -> FrontCall:
        sent = lower_objects(sent)
        self._switchboard.markers[session] = MARKER.findall(repr(sent.messages[:1]))
        name, spelling = self._model_name(sent.model), self._switchboard.spelling
        call = self.gateway.prepare(self.route, sent, name, spelling)
        self._legs[session] = call.leg
        return call

    def exchange(
        self, dialect: Dialect, session: Session, conversation: Conversation
    ) -> tuple[Attempt, list[Exchange]]:
        outcome, exchanges = super().exchange(dialect, session, conversation)
        error, leg = outcome.error, self._legs[session]
        if error and not exchanges:
            # Only a 4xx is a refusal: anything else tells the caller to try again.
            if not (leg.response and leg.response.status // 100 == 4):
                error = Crash(f"the gateway failed before it called the provider: {error}"[:400])
            elif leg.rejected:
                raise Untestable("the gateway refused what the front dialect's vendor refuses too")
            elif _spoilt(dialect, conversation, leg):
                raise Untestable("the provider cannot take this as the front dialect says it")
        wait = leg.response.headers.get("retry-after", "") if leg.response else ""
        kinds = {**outcome.kinds, "retry_after": int(wait) if wait.isdecimal() else 0}
        return Passage(outcome.reply, error, kinds=kinds, leg=leg), exchanges

    def judge(self, seen: Observation, more: Sequence[Judge]) -> Iterator[Finding]:
        if not isinstance(seen.outcome, Passage):  # the caller left at the first text
            return chain(seen.noted, judge_reply(seen))
        return checks.judge(self.route.front, seen.outcome.leg, seen, more)

    def _findings(self, play: Play, checks: Sequence[Judge]) -> Iterator[Finding]:
        """What is good in the front dialect, and can be said upstream, is the gateway's to mend."""
        translates = self.route.front.name != self.route.upstream.name
        for finding in super()._findings(play, checks):
            turn = (finding.request or 1) - 1
            outcome, given = play.seen[turn].outcome, play.inputs[turn]
            if finding.rule == UNSENT.id and _withheld(play.seen[turn]):
                continue  # the provider takes the request, and the gateway had none to send
            if isinstance(outcome, Passage) and outcome.leg.rejected:
                own = finding.rule.startswith(_OF_REPLIES)
                yield replace(finding, blame="client" if own else "caller")
            elif finding.rule.endswith(_ECHOES) and _withheld(play.seen[turn]):
                yield replace(finding, blame="caller")
            elif translates and not (given.uncarriable or given.lacks_an_option):
                yield replace(finding, blame="client")
            else:
                yield finding

    def miswiring(
        self, dialect: Dialect, session: Session, outcome: Attempt, asked: list[str]
    ) -> str | None:
        route, url = self.route.name, self.provider.url
        heard = chain((each.dialect for each in session.exchanges), map(recognise, session.strays))
        if (spoken := next(heard, None)) and spoken.name != dialect.name:
            return f"On {route} the gateway spoke {spoken.name}. Mend the route or model name."
        if session.exchanges:
            return None
        if session.strays:
            stray, path = session.strays[0], dialect.path("MODEL", False)
            return f"On {route} the gateway called {stray.method} {stray.path}, and not {path}."
        ending = (
            outcome.describe() if outcome.error else "timeout" if outcome.timed_out else "reply"
        )
        return (
            f"On {route} a plain request to {self.gateway.url} did not reach the fake provider "
            f"({ending}). Start the gateway with {url} as its provider's URL: that is "
            "`gateway_upstream` under pytest, and {upstream} in --gateway. Then check the model's "
            "name (`model_name` or --model-name) and the key."
        )


def _spoilt(upstream: Dialect, meant: Conversation, leg: Leg) -> bool:
    """The front dialect may lack a link's media type, or have only an effort for a budget."""
    told = replace(leg.request.conversation(), model=meant.model)
    if told.options.effort and not meant.options.effort:
        told = replace(told, options=replace(told.options, thinking=None))  # the reader's own
    return _carries(upstream, meant) and not _carries(upstream, told)


def _withheld(seen: Observation) -> bool:
    """The caller leaves out reasoning that the front dialect's own vendor could not restore."""
    if not (seen.given and isinstance(seen.outcome, Passage)):
        return False
    got = any(type(block) is ThinkingBlock for m in seen.given.messages for block in m.blocks)
    return got and not any(seen.outcome.leg.request.parts(ThinkingBlock))


def _carries(dialect: Dialect, conversation: Conversation) -> bool:
    try:
        return bool(dialect.write_request(conversation, api_key="key"))
    except Unsupported:
        return False


class _Switchboard(Session):
    """Hands a request to its conversation. Concurrent ones differ in their markers."""

    def __init__(self) -> None:
        super().__init__()
        self.spelling = Spelling()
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
        if self.spelling.comes_back and owner.scripts and (dialect := recognise(http, owner.host)):
            request = owner.inspect(dialect, http).request
            owner.scripts[0] = renaming.calling(owner.scripts[0], request)
        answer = owner.handle(http)
        accepted = "gzip" in http.headers.get("accept-encoding", "")
        asked = "accept-encoding" in self.spelling.headers
        if not (asked and accepted and type(answer.body) is bytes):
            return answer
        headers = {**answer.headers, "content-encoding": "gzip"}
        return replace(answer, headers=headers, body=gzip.compress(answer.body))
