"""Runs a case: call the adapter, let the fake provider answer, and judge both sides."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager

from msgspec import UNSET
from msgspec.structs import replace

from blockproof.conformance import build
from blockproof.conformance.adapters.attempt import Attempt
from blockproof.conformance.adapters.contract import Adapter, AdapterError, Call, Declared
from blockproof.conformance.cases.case import Run, Turn
from blockproof.conformance.checks import judge
from blockproof.conformance.checks.base import Judge, Observation
from blockproof.conformance.checks.caching import stable_prefix
from blockproof.conformance.engine.driver import Driver
from blockproof.conformance.engine.evidence import attach_evidence
from blockproof.conformance.engine.result import Gap, Result, verdict
from blockproof.conformance.engine.transcript import Transcript, tools_of
from blockproof.conformance.server.fake import Exchange, FakeProvider, Session
from blockproof.conformance.server.overlap import OverlappingSession, Rendezvous
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import Unsupported
from blockproof.reference.model_table import find_model
from blockproof.reference.rules import Finding, must, should

DEFAULT_TIMEOUT = 10.0
_FIRST_CALL_FACTOR = 6  # a first call may import the whole library


class Runner:
    """Runs cases against one adapter. Any method raises `AdapterError` if that is broken."""

    def __init__(
        self,
        adapter: Adapter,
        provider: FakeProvider,
        timeout: float = DEFAULT_TIMEOUT,
        guards: bool = False,
        wire: bool = False,
    ) -> None:
        """With `wire`, a result that passed keeps its exchanges too."""
        self.declared = Declared.by(adapter)
        self.guards = guards or self.declared.guards
        self.wire = wire
        self.provider = provider
        self.timeout = timeout
        self.driver = Driver(adapter)
        self._problems: dict[Dialect, str | None] = {}

    def run(self, run: Run, checks: Sequence[Judge] = ()) -> Result:
        case, dialect = run.case, run.dialect
        uses = case.uses() | ({"stream"} if run.stream else set())
        if reason := self.declared.refusal(dialect, case.id, uses):
            lacks = self.declared.lacking(dialect, case.id, uses) or ""
            return replace(self.unsupported(run, reason, "declared"), lacks=lacks)
        self.smoke_test(dialect)
        try:
            seen = self.observe(run)
        except Unsupported as refusal:
            return self.unsupported(run, str(refusal), "raised")
        own = [*case.checks, *[stable_prefix] * case.stable_prefix]
        return replace(self.conclude(run, seen, [*own, *checks]), needs=sorted(uses))

    def smoke_test(self, dialect: Dialect) -> None:
        """Tell a miswired adapter from a faulty client, once for each dialect."""
        if dialect not in self._problems:
            self._problems[dialect] = self._say_hello(dialect)
        if problem := self._problems[dialect]:
            raise AdapterError(problem)

    def _say_hello(self, dialect: Dialect) -> str | None:
        model = self.declared.model(dialect, "default") or dialect.models["default"]
        hello = Conversation(model, [build.user(build.text("hello"))])
        with self.serve(Session(host=dialect.host.name)) as session:
            call = self.call(dialect, session, hello)
            try:
                outcome = self.driver.send(call, self.timeout * _FIRST_CALL_FACTOR)
            except AdapterError as error:
                return str(error)
        return self.miswiring(dialect, session, outcome)

    def miswiring(self, dialect: Dialect, session: Session, outcome: Attempt) -> str | None:
        return _miswiring(dialect, session, outcome)

    def judge(self, seen: Observation, more: Sequence[Judge]) -> Iterator[Finding]:
        return judge(seen, more)

    def serve(self, session: Session) -> AbstractContextManager[Session]:
        return self.provider.serve(session)

    def call(self, dialect: Dialect, session: Session, sent: Conversation) -> Call:
        messages, url = list(sent.messages), session.base_url
        return Call(
            sent.model,
            messages,
            sent.tools,
            sent.options,
            dialect.host.name,
            base_url=url,
            dialect=dialect.name,
        )

    def observe(self, run: Run) -> list[Observation]:
        """Play the case, and return what each turn showed. Raises `Unsupported`."""
        copies, host = run.case.copies, run.dialect.host.name
        if copies == 1:
            return list(self._play(run, Session(run.case.id, host), 0))
        meeting = Rendezvous(copies)

        def play(copy: int) -> list[Observation]:
            return list(
                self._play(run, OverlappingSession(f"{run.case.id}/{copy}", host, meeting), copy)
            )

        with ThreadPoolExecutor(copies) as pool:
            return [seen for each in pool.map(play, range(copies)) for seen in each]

    def _play(self, run: Run, session: Session, copy: int) -> Iterator[Observation]:
        case, dialect = run.case, run.dialect
        transcript, tools = Transcript(dialect, copy), tools_of(case)
        model = self.model(run)
        previous = None
        with self.serve(session):
            for number, turn in enumerate(case.turns, 1):
                script = transcript.begin(turn)
                session.scripts.append(script)
                options = replace(turn.options or case.options, stream=run.stream)
                offered = tools if turn.tools is None else turn.tools
                given = Conversation(model, transcript.given, offered, options)
                outcome, exchanges = self.exchange(dialect, session, given)
                if _refused(outcome, exchanges) and (case.may_refuse or self._misread(previous)):
                    return
                require_testable(dialect, script, outcome, exchanges)
                expected = replace(given, messages=list(transcript.expected))
                previous = Observation(
                    dialect, self.declared, expected, script, exchanges, outcome, number, previous
                )
                yield previous
                if not _advance(transcript, turn, previous):
                    return

    def model(self, run: Run) -> str:
        own = run.model or self.declared.model(run.dialect, run.case.role)
        return own or run.case.model_on(run.dialect) or run.dialect.models["default"]

    def _misread(self, seen: Observation | None) -> bool:
        """A client that refuses to send back what it misread has a fault, and not a limit."""
        return seen is not None and _has_misreading(self.judge(seen, ()))

    def exchange(
        self, dialect: Dialect, session: Session, conversation: Conversation
    ) -> tuple[Attempt, list[Exchange]]:
        """Make one call: how it ended, and the requests that it made."""
        before = len(session.exchanges)
        outcome = self.driver.send(self.call(dialect, session, conversation), self.timeout)
        return outcome, session.exchanges[before:]

    def conclude(self, run: Run, seen: Sequence[Observation], checks: Sequence[Judge]) -> Result:
        findings: dict[tuple[str, str], Finding] = {}
        result = self._result(run)
        lenient = run.case.level_on(run.dialect) == should
        for each in seen:
            for finding in self.judge(each, checks):
                finding = replace(finding, request=each.number if len(seen) > 1 else None)
                finding = replace(finding, level=should) if lenient else finding
                findings.setdefault((finding.rule, finding.path), finding)
            if _has_misreading(findings.values()):
                break  # later requests only send the misread reply back
        result.findings = sorted(findings.values(), key=lambda finding: finding.level != must)
        result.outcome = verdict(result.findings, self.guards)
        if result.findings or self.wire:
            attach_evidence(result, seen)
        if result.findings:
            result.why, result.fix = run.case.why, run.case.fix
        return result

    def unsupported(self, run: Run, reason: str, gap: Gap) -> Result:
        return replace(self._result(run), outcome="unsupported", reason=reason, gap=gap)

    def _result(self, run: Run) -> Result:
        model = self.model(run)
        spec = run.dialect.spec(model)
        return Result(
            id=run.id,
            dialect=run.dialect.name,
            outcome="passed",
            host=run.dialect.host.name,
            model=model,
            model_like=spec.name if find_model(model).guessed else None,
            client=self.declared.name,
            guards=self.guards,
        )


def require_testable(
    dialect: Dialect, turn: Turn, outcome: Attempt, exchanges: Sequence[Exchange]
) -> None:
    """Raise `Unsupported` if the client refused, or the turn could not test what it is for."""
    if _refused(outcome, exchanges) or isinstance(outcome.error, Unsupported):
        raise Unsupported(f"the client refused: {outcome.describe()}")
    for exchange in exchanges[:1]:
        if exchange.dialect is not dialect:
            raise Unsupported(f"the client chose to speak {exchange.dialect.name}")
        if exchange.request and not turn.fits(dialect, exchange.request.options.stream):
            raise Unsupported("the client does not use the mode that this reply needs")
    if outcome.reply and turn.usage and outcome.reply.usage is UNSET:
        raise Unsupported("the adapter reports no usage")
    unusual_end = turn.finish_word or turn.finish not in (None, "stop", "tool_calls")
    if outcome.reply and unusual_end and outcome.reply.finish is UNSET:
        raise Unsupported("the adapter reports no finish reason")


def _has_misreading(findings: Iterable[Finding]) -> bool:
    return any(each.level == must and each.rule.startswith("reply.") for each in findings)


def _refused(outcome: Attempt, exchanges: Sequence[Exchange]) -> bool:
    return not exchanges and outcome.error is not None and not outcome.crashed


def _advance(transcript: Transcript, turn: Turn, seen: Observation) -> bool:
    if turn.fault and seen.exchanges:
        return True  # the failed turn left no reply; a later turn may try again
    reply, issued = seen.outcome.reply, seen.completion
    return bool(reply and issued and transcript.end(turn, issued, reply))


def _miswiring(dialect: Dialect, session: Session, outcome: Attempt) -> str | None:
    if session.exchanges:
        spoken = session.exchanges[0].dialect
        if spoken is not dialect:
            return (
                f"Asked for {dialect.name}, the client spoke {spoken.name}. "
                f"List only the dialects that it speaks, as in: dialects = [{spoken.name!r}], "
                f"or --dialect {spoken.name}."
            )
        if outcome.crashed and outcome.raised_in_adapter:
            return f"send() itself raised {outcome.describe()}. Mend the adapter."
        return None
    if isinstance(outcome.error, Unsupported):
        return None  # it does not speak this dialect, and each case will say so
    if session.strays:
        stray, path = session.strays[0], dialect.path("MODEL", False)
        return f"The client called {stray.method} {stray.path}. Send to call.base_url + {path!r}."
    ending = "timed out" if outcome.timed_out else "returned"
    ending = f"raised {outcome.describe()}" if outcome.error else ending
    return (
        f"send() {ending} without reaching the fake provider. "
        "Point the client at call.base_url, which is different for each case. "
        f"{_proxy_advice()}{outcome.note}"
    ).rstrip()


def _proxy_advice() -> str:
    from urllib.request import getproxies, proxy_bypass

    if getproxies().keys() & {"http", "all"} and not proxy_bypass("127.0.0.1"):
        return "A proxy is set, and may have taken the request: add 127.0.0.1 to no_proxy. "
    return ""
