"""Replays one recording against a client, and judges what it sent and what it decoded."""

from msgspec.structs import replace

from blockproof.cassettes.model import Interaction
from blockproof.conformance.cases.case import Turn
from blockproof.conformance.checks import judge_reply, judge_request
from blockproof.conformance.checks.base import Observation
from blockproof.conformance.checks.options import LOST as OPTION_LOST
from blockproof.conformance.engine.evidence import attach_evidence
from blockproof.conformance.engine.play import require_testable
from blockproof.conformance.engine.result import Result, verdict
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.framing import Framing, awkward, by_event, one_chunk
from blockproof.conformance.suites.replay.recordings import Recording
from blockproof.conformance.suites.replay.scene import Scene, stage
from blockproof.conformance.suites.replay.session import ReplaySession
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.errors import Unsupported
from blockproof.reference.registry import COMPATIBLE
from blockproof.reference.rules import Finding, must, should

_OTHER_FRAMINGS = {one_chunk: "in one read", awkward: "split at awkward bytes"}


def replay(runner: Runner, recording: Recording, interaction: Interaction) -> Result:
    dialect = recording.dialect
    runner.smoke_test(dialect)
    result = Result(
        id=recording.id, dialect=dialect.name, outcome="passed", client=runner.declared.name
    )
    try:
        scene = stage(dialect, interaction, runner.declared)
        seen = _observe(runner, scene, by_event)
        findings = [*_on_request(scene, seen), *_on_reply(runner, scene, seen)]
    except Unsupported as refusal:
        return replace(result, outcome="unsupported", reason=str(refusal))
    if findings:
        attach_evidence(result, [seen])
    findings.sort(key=lambda finding: finding.level != must)
    return replace(result, outcome=verdict(findings), findings=findings)


def _observe(
    runner: Runner, scene: Scene, framing: Framing, rewritten: bool = False
) -> Observation:
    with runner.serve(ReplaySession(scene, framing, rewritten)) as session:
        outcome, exchanges = runner.exchange(scene.dialect, session, scene.conversation)
    require_testable(scene.dialect, Turn(), outcome, exchanges)
    blocks = (block for message in scene.conversation.messages for block in message.blocks)
    if not exchanges and any(type(block) is NativeBlock for block in blocks):
        raise Unsupported("the conversation has content that only its own dialect can express")
    return Observation(
        scene.dialect, runner.declared, scene.conversation, scene.turn, exchanges, outcome
    )


def _on_request(scene: Scene, seen: Observation) -> list[Finding]:
    """A request that the provider refused is no model of what a client should send."""
    if scene.interaction.response.status >= 300 or not seen.exchanges:
        return []
    if not (request := seen.request):
        return seen.exchanges[0].findings
    content = (*(m.path for m in request.messages), *(tool.path for tool in request.tools))
    rules = [(f, f.path.startswith(content)) for f in seen.exchanges[0].findings]
    checks = [(f, f.rule != OPTION_LOST.id) for f in judge_request(seen)]
    # Settings are rebuilt only roughly, and a client may know that the recorded model ignores one.
    return [f if certain else replace(f, level=should) for f, certain in (*rules, *checks)]


def _on_reply(runner: Runner, scene: Scene, seen: Observation) -> list[Finding]:
    findings = list(judge_reply(seen))
    if _fails(findings):
        return _excused(runner, scene, findings)
    streamed = seen.request and seen.request.options.stream
    for framing, words in _OTHER_FRAMINGS.items() if streamed else ():
        if _fails(again := list(judge_reply(_observe(runner, scene, framing)))):
            return [replace(f, message=f"{f.message}, with the stream {words}") for f in again]
    return findings


def _excused(runner: Runner, scene: Scene, findings: list[Finding]) -> list[Finding]:
    """If the client reads the same reply in the vendor's form, it only lacks this host's quirk."""
    if scene.dialect.host.name != COMPATIBLE:
        return findings
    if _fails(list(judge_reply(_observe(runner, scene, by_event, rewritten=True)))):
        return findings
    return [replace(finding, level=should) for finding in findings]


def _fails(findings: list[Finding]) -> bool:
    return verdict(findings) == "failed"
