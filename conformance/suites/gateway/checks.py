"""The usual checks, as they apply to a gateway, and the few that only a gateway can fail.

A gateway is held to what its caller really sent, and to what the front dialect can say back.
"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import asdict, replace

from blockproof.conformance import checks
from blockproof.conformance.checks import (
    caching,
    ending,
    options,
    reasoning,
    reply,
    results,
    usage,
)
from blockproof.conformance.checks.alignment import Alignment
from blockproof.conformance.checks.base import Check, Judge, Observation
from blockproof.conformance.suites.gateway import counting, errors, fields, renaming, stream
from blockproof.conformance.suites.gateway.front import Leg, Passage
from blockproof.conformance.suites.gateway.route import Route
from blockproof.providers.shared.signatures import seal
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import Conversation, Options
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import ProviderError, is_retryable
from blockproof.reference.events import Error, Usage
from blockproof.reference.quirks import Quirk
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding, Level, must, should

INPUT_TOTAL = Check(
    "gateway.input-total",
    must,
    "Some dialects count cached tokens in the input and some beside it: subtract or add them.",
)
STATUS = Check("gateway.status", should, "Pass a 4xx status on: callers decide by it to retry.")
OUTPUT_TOTAL = Check("gateway.output-total", must, "Count reasoning in the output tokens too.")
UNTRANSLATED = Check("gateway.untranslated", must, "Translate the caller's field, or leave it out.")
DROPPED = Check("gateway.dropped", must, "Translate what the model needs to see, or answer 400.")
NAME = Check("gateway.model-name", must, "Send the provider's own name for the model, whole.")
HOLLOW = Check(
    "gateway.hollow-tool", must, "Map a provider's tool to the upstream's own, or leave it out."
)

_MODULES = [globals(), *map(vars, (counting, errors, fields, renaming, stream))]
CHECKS = {c.id: c for names in _MODULES for c in names.values() if isinstance(c, Check)}

SUFFIXED = ("kimi-k2-thinking", "qwen3-235b-a22b-thinking-2507", "qwen3-max", "mistral-medium")
_TOTAL = re.compile(rb'"total_tokens":\s*(\d{1,9})')
_OUTPUT = re.compile(rb'"(?:completion|output)_tokens":\s*(\d{1,9})')
_CACHED = b"(?:cached_tokens|cachedContentTokenCount)"
_OF_ARGUMENTS = ("reply.arguments", "content.call-altered")
_NOT_READ_BACK = ("builtin_tools", "tool_settings", "extra")


def judge(front: Dialect, leg: Leg, seen: Observation, more: Sequence[Judge]) -> Iterator[Finding]:
    findings = [*_stream(front, leg, seen), *_error(front, leg, seen)]
    malformed = any(finding.level == must for finding in findings)
    told = replace(seen, expected=_as_told(seen.expected, leg.request))
    if (before := seen.previous) and isinstance(before.outcome, Passage):
        said = _as_told(before.expected, before.outcome.leg.request).options
        before = replace(before, expected=replace(before.expected, options=said))
        told = replace(told, previous=before)
    if told.expected.options.output_schema and not told.expected.tools:
        # The caller wrote the properties in the order in which the model has to answer.
        promises = [*seen.declared.promises, "whole-schemas"]
        told = replace(told, declared=replace(seen.declared, promises=promises))
    apart: tuple[str, ...] = ("reasoning.",)
    if leg.spelling.comes_back:
        told, apart = renaming.as_offered(seen), (*apart, "reply.")
        findings += renaming.judge(leg, seen)
    usual = [f for f in checks.judge(told, more) if not f.rule.startswith(apart)]
    for finding in (
        *findings,
        *_totals(seen),
        *(_translation(leg, seen) if front.name != seen.dialect.name else ()),
        *_tool_finish(front, seen),
        *usual,
        *_reasoning(front, leg.request, seen),
        *_status(front, leg, seen),
        *fields.shed(leg, seen),
    ):
        level = _level(leg, seen, finding)
        if level and not (malformed and finding.rule == ending.RAISED.id):
            message = finding.message.replace("the client", "the gateway")
            yield replace(finding, level=level, message=message)


def nothing_shed(seen: Observation) -> Iterator[Finding]:
    """What some spellings add, and the conversation that is read back does not show."""
    if not (sent := seen.request) or not isinstance(seen.outcome, Passage):
        return
    leg, body = seen.outcome.leg, sent.http.body.decode(errors="replace")
    for word in leg.spelling.relayed if Route(leg.front, seen.dialect).relays else ():
        if word.encode() in leg.body and word not in body:
            yield fields.SHED.at("", f"{word} is not in the request")
    for word in leg.spelling.kept:
        if word.encode() in leg.body and word not in body:
            yield DROPPED.at("", f"{word!r} is not in the request")
    for part in sent.tools:
        if part.block.name == "web_search" and not part.block.schema.get("properties"):
            yield HOLLOW.at(part.path, "the provider's search became a function with no query")


def name_kept(seen: Observation) -> Iterator[Finding]:
    """A gateway may choose another model, but a part of a name or its own alias is no choice."""
    if seen.request and isinstance(seen.outcome, Passage):
        meant, sent = seen.expected.model, seen.request.model
        cut = meant in SUFFIXED and meant.startswith(sent)
        if sent != meant and (cut or sent == seen.outcome.leg.asks_for):
            yield NAME.at("model", "its name is cut short, or is the gateway's own", meant, sent)


def _as_told(meant: Conversation, request: Request) -> Conversation:
    """The conversation as the gateway got it, less the options that the caller had to make up."""
    told, defaults = request.conversation(), asdict(Options())
    unset = {
        name: value for name, value in defaults.items() if getattr(meant.options, name) == value
    }
    unset |= {name: getattr(meant.options, name) for name in _NOT_READ_BACK}
    if meant.options.builtin_tools:  # their calls are not read back as calls
        told = replace(told, messages=meant.messages)
    return replace(told, model=meant.model, host=meant.host, options=replace(told.options, **unset))


def _stream(front: Dialect, leg: Leg, seen: Observation) -> Iterator[Finding]:
    said, response = seen.completion, leg.response
    failed = seen.fails or isinstance(seen.outcome.error, ProviderError)
    if said and response and seen.expected.options.stream and not failed:
        cut = any(call.unparsed is not None for call in said.calls)
        excused = {stream.ARGUMENTS.id} if cut else set()
        excused |= {stream.IDENTITY.id, stream.END.id} if fields.relayed(front, seen) else set()
        yield from (f for f in stream.judge(front, response) if f.rule not in excused)


def _error(front: Dialect, leg: Leg, seen: Observation) -> Iterator[Finding]:
    fault, response = seen.turn.fault, leg.response
    if not (fault and response and seen.completion and seen.outcome.error):
        return
    reported = fault.kind in ("status", "event")
    if response.status >= 400 and reported:
        yield from errors.judge_response(front, response)
    elif response.status < 300 and response.content_type == front.stream_type:
        yield from errors.judge_stream(front, response, reported)
    elif response.status < 300 and (answer := seen.exchanges[0].answer) and answer.status >= 400:
        message = "an error is passed on with the status of a success, so SDKs do not raise it"
        yield errors.SHAPE.at("status", message, answer.status, response.status)


def _totals(seen: Observation) -> Iterator[Finding]:
    """A client may count input in either way. On the wire there is one right way."""
    said = seen.completion.usage if seen.completion and seen.turn.usage else None
    got = seen.outcome.reply.usage if seen.outcome.reply else None
    cached = said and said.total_input > said.input
    if said and got and cached and got.input and got.total_input != said.total_input:
        message = "input, cache reads and cache writes do not add up to the provider's total"
        yield INPUT_TOTAL.at("reply.usage", message, said.total_input, got.total_input)


def _translation(leg: Leg, seen: Observation) -> Iterator[Finding]:
    if not (seen.request and seen.completion and leg.response):
        return
    refused = fields.TABLES["refuses-unknown"].get(seen.dialect.name, "")
    for path in seen.request.unknown if seen.dialect.on_default_host else ():
        name = path.rpartition(".")[2]
        if re.fullmatch(refused, path) and name != "type" and f'"{name}":'.encode() in leg.body:
            yield UNTRANSLATED.at(path, f"the provider refuses {name}, a field of {leg.front.name}")
    given = {seal(part.block) for m in leg.request.messages for part in m.parts} - {""}
    for part in (part for m in seen.request.messages for part in m.parts if leg.spelling.foreign):
        if seal(part.block) in given and seen.number == 1:  # nothing is issued yet
            yield reasoning.FOREIGN.at(part.path, "this signature was issued by another provider")
    said, counts = seen.turn.usage and seen.completion.usage, _OUTPUT.findall(leg.response.body)
    if said and said.reasoning and counts and int(counts[-1]) == said.output - said.reasoning:
        message = "the output count leaves out reasoning"
        yield OUTPUT_TOTAL.at("reply.usage", message, said.output, int(counts[-1]))
    got = seen.outcome.reply and seen.outcome.reply.usage
    totals = _TOTAL.findall(leg.response.body) if leg.front.name.startswith("openai") else []
    if said and got and totals:
        if (total := int(totals[-1])) != (right := got.total_input + got.output):
            yield usage.TOTAL.at("reply.usage", "it is not input plus output", right, total)
        if said.reasoning and not got.reasoning:
            level = _omission(leg, b"reasoning_tokens")
            lost = "the count is lost", said.reasoning, 0, level
            yield usage.OUTPUT.at("reply.usage.reasoning", *lost)


def _omission(leg: Leg, field: bytes) -> Level:
    """A count of zero is false. To leave one out is allowed where the SDK's types say so."""
    stated = leg.response and re.search(rb'"%s":\s*0' % field, leg.response.body)
    return must if stated or leg.front.name not in fields.TABLES["optional-counts"] else should


def _tool_finish(front: Dialect, seen: Observation) -> Iterator[Finding]:
    """A provider with no finish reason for calls excuses a client, but not a translation."""
    got = seen.outcome.reply if seen.completion else None
    called = seen.turn.finish == "tool_calls" and not seen.turn.quirk
    if got and called and got.finish == "stop" and "tool-finish" in front.features:
        yield ending.FINISH.at("reply.finish", "the reply ended with calls", "tool_calls", "stop")


def _reasoning(front: Dialect, sent: Request, seen: Observation) -> Iterator[Finding]:
    """Judged against what the provider issued, since a gateway may wrap a signature."""
    if seen.request and ("signatures" in front.features or front.name == seen.dialect.name):
        for finding in reasoning.judge(Alignment(seen, seen.request)):
            if finding.rule == reasoning.DROPPED.id and _caller_dropped_some(sent, seen):
                continue
            # No dialect has a field for another's signature, or says who made one.
            # Chat has one only by custom, so a gateway owes those that its caller brought.
            brought = any(seal(part.block) for m in sent.messages for part in m.parts)
            owed = "signatures" in front.features or brought or finding.rule != reasoning.DROPPED.id
            alike = front.name == seen.dialect.name
            yield finding if alike and owed else replace(finding, level=should)


def _caller_dropped_some(sent: Request, seen: Observation) -> bool:
    """A dialect may refuse reasoning in some places, such as at the end of a turn."""
    decoded, earlier = 0, seen.previous
    while earlier and earlier.outcome.reply:
        decoded += sum(bool(seal(block)) for block in earlier.outcome.reply.blocks)
        earlier = earlier.previous
    return decoded > sum(bool(seal(part.block)) for m in sent.messages for part in m.parts)


def _status(front: Dialect, leg: Leg, seen: Observation) -> Iterator[Finding]:
    fault, response = seen.turn.fault, leg.response
    answer = seen.exchanges[0].answer if seen.completion else None
    refused = fault and fault.kind == "status" and fault.status < 500
    if refused and answer and response:
        usual = front.write_error(Error(answer.status, "")).status  # Bedrock has 403 for 401
        if response.status not in (answer.status, usual):
            # A 502 or 503 may stand for the gateway's own key or quota, but not for a bad request.
            hidden = response.status == 500 or (answer.status == 400 and response.status > 500)
            level = must if hidden and answer.status in (400, 429) else should
            yield STATUS.at("", "the status changed", answer.status, response.status, level)


def _level(leg: Leg, seen: Observation, finding: Finding) -> Level | None:  # noqa: C901 (a table)
    """How much a finding counts; `None` if the front dialect leaves the gateway no choice."""
    front, rule, has = leg.front, finding.rule, leg.front.features
    told_of_cut = seen.outcome.reply and seen.outcome.reply.finish == "length"
    # Choosing the model is a gateway's job.
    if rule == options.MODEL.id or (rule == reply.CUT_CALL.id and told_of_cut):
        return None
    if rule == options.LOST.id:
        return _option_level(front, seen, finding)
    if rule.endswith(".phase-kept") and front.name != seen.dialect.name:
        return None
    if rule == results.ERROR_FLAG.id and "error-flag" not in has:
        return None
    if finding.path == "reply.usage.cache_write" and "cache-write-usage" not in has:
        return None
    if rule == ending.FINISH.id and seen.completion:
        return _finish_level(seen, finding) if _can_end(front, seen.completion) else None
    if rule == reply.THINKING.id and "thinking" not in has:
        return _reasoning_level(front, seen, finding)
    if rule in _OF_ARGUMENTS and seen.expected.options.builtin_tools:
        # A gateway with typed models writes null for an action's optional fields.
        return should if ":null" in str(finding.actual) else finding.level
    if rule == ending.ERROR_KIND.id:
        return finding.level if _made_final(leg, seen) else None
    if rule in (caching.MARKER_LOST.id, caching.TTL.id) and "cache-markers" not in has:
        return should  # the marker came in a field that only some hosts read
    if rule == usage.CACHE.id and finding.actual == "0":
        level = _omission(leg, _CACHED) if finding.path.endswith("cache_read") else should
        return level if _counts_cached(front) else None  # a lost token shows in the total
    return finding.level


def _finish_level(seen: Observation, differs: Finding) -> Level:
    """A dialect has no word for an unknown ending, so a gateway may play safe with another."""
    vague = seen.dialect.quirks.get(seen.turn.quirk, Quirk()).vague
    got = seen.outcome.reply and seen.outcome.reply.finish
    return should if vague and got in ("length", "filtered", "error") else differs.level


def _reasoning_level(front: Dialect, seen: Observation, differs: Finding) -> Level | None:
    """Chat has a place for it only by custom, so a gateway owes it once it has shown some."""
    if differs.level == must and not differs.actual:
        return must
    return should if differs.actual or front.name == seen.dialect.name else None


def _made_final(leg: Leg, seen: Observation) -> bool:
    """The reverse is left to `_status`, since a 5xx may stand for the gateway's own key."""
    answer, status = seen.exchanges[0].answer, leg.response.status if leg.response else 0
    relayed = answer and answer.status == status
    return status // 100 == 4 and not is_retryable(status) and not relayed


def _option_level(front: Dialect, seen: Observation, lost: Finding) -> Level | None:
    if (lost.path, lost.level) == ("thinking", should) and "thinking-budget" not in front.features:
        return None  # the caller named an effort, which stands for no exact budget
    if lost.path == "tool_choice" and b'"allowed_tools"' in seen.exchanges[0].http.body:
        return None
    extra = lost.path in (seen.expected.options.extra or ())
    return should if extra and not Route(front, seen.dialect).owes(lost.path) else lost.level


def _counts_cached(front: Dialect) -> bool:
    bodies = (front.write_body([Completion([], usage=u)]) for u in (Usage(2), Usage(1, 0, 1)))
    return bool(next(bodies) != next(bodies))


def _can_end(front: Dialect, said: Completion) -> bool:
    if said.finish == "tool_calls":
        return "tool-finish" in front.features
    return said.finish in front.finish_reasons.values()
