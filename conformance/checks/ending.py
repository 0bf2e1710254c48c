"""Did the call end as the reply did: complete, truncated, refused or failed?"""

from collections.abc import Iterator
from functools import cache

from msgspec import UNSET

from blockproof.conformance.adapters.attempt import Relayed
from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.checks.client import CRASH
from blockproof.conformance.server.script import Fault
from blockproof.reference.blocks import TextBlock
from blockproof.reference.completion import Completion
from blockproof.reference.errors import Unsupported, is_retryable
from blockproof.reference.quirks import Quirk
from blockproof.reference.registry import COMPATIBLE, all_dialects
from blockproof.reference.rules import Finding, must, should

RAISED = Check(
    "client.raised",
    must,
    "This reply is valid: decode it, in any pieces and with any optional fields.",
)
ERROR_IGNORED = Check("ending.error-ignored", must, "Raise when the provider reports an error.")
ERROR_DETAIL = Check("ending.error-detail", should, "Put the provider's message in the error.")
CUT = Check("ending.cut-as-complete", must, "Raise if the reply ends before its terminal event.")
CORRUPT = Check("ending.corrupt-skipped", must, "Raise on an event that cannot be read.")
FINISH = Check("ending.finish", must, "Map every finish reason, and never default to a clean stop.")
ERROR_KIND = Check(
    "ending.error-kind", must, "Tell errors apart in one place, by status, type and wording."
)
IN_VAIN = Check(
    "ending.retried-in-vain", must, "Try again only after a rate limit, a 5xx or a lost connection."
)
NOT_RETRIED = Check(
    "ending.not-retried", must, "Put opening a stream, and a lost connection, inside the retries."
)
ERROR_FIELD = Check("ending.error-field", must, "Keep a response's status and wait on its error.")
RAW_ERROR = Check(
    "ending.raw-error", must, "Wrap what the HTTP library or SDK raises, while reading a body too."
)
TIMEOUT_IGNORED = Check(
    "ending.timeout-ignored", must, "Hand the timeout to the HTTP library, under its name and unit."
)
RAW_FINISH = Check("ending.raw-finish", must, "Map each provider's word to one of the client's.")

_CLEAN = ("stop", "tool_calls")
_BROKEN_OFF = ("cut", "torn", "reset", "hang-up", "stall")
_COMMON_WORDS = {"content_filter": "filtered", "tool_call": "tool_calls", "unknown": "other"}


def judge(seen: Observation) -> Iterator[Finding]:
    outcome, said, fault = seen.outcome, seen.completion, seen.turn.fault
    if not said or outcome.timed_out or outcome.crashed or isinstance(outcome.error, Unsupported):
        return
    if seen.fails:
        yield from _failed(seen, fault or Fault("event", message=""))
        yield from _kinds(seen)
        yield from _wrapped(seen)
        yield from _in_vain(seen)
        yield from _given_up(seen)
    elif reports_refusal(seen):
        return
    elif outcome.error:
        yield from _raised(seen, said)
    else:
        yield from _finishes(seen, said)


def reports_refusal(seen: Observation) -> bool:
    """A refusal that has a field of its own may be raised, or reported as a filtered reply."""
    if seen.turn.quirk != "refusal":
        return False
    reply = seen.outcome.reply
    return not reply or (reply.finish is not UNSET and meaning(reply.finish) == "filtered")


def meaning(word: str | None) -> str | None:
    """The finish reason for a client's or any provider's word; `other` if it is unknown."""
    return _words().get(word.lower().replace("-", "_"), "other") if word else None


@cache
def _words() -> dict[str, str]:
    words: dict[str, str] = {}
    for dialect in all_dialects():
        words |= {word.lower(): reason for word, reason in dialect.finish_reasons.items()}
    canonical = (*_CLEAN, "length", "filtered", "paused", "error")
    return words | _COMMON_WORDS | {reason: reason for reason in canonical}


def _failed(seen: Observation, fault: Fault) -> Iterator[Finding]:
    reply = seen.outcome.reply
    reported = fault.kind in ("status", "event", "plain")
    if reply and fault.kind == "stall" and _holds_answer(seen):
        # Some clients leave streams out of their timeout on purpose, since those may run for long.
        level = should if seen.request and seen.request.options.stream else must
        yield TIMEOUT_IGNORED.at("", "the client waited long past its timeout", level=level)
    elif reply:
        word = None if reply.finish is UNSET else reply.finish
        if meaning(word) in (None, *_CLEAN):
            check = CUT if fault.kind in _BROKEN_OFF else ERROR_IGNORED
            check = CORRUPT if fault.kind == "corrupt" else check
            did = "returned it" if len(seen.exchanges) == 1 else "asked again, then returned"
            how = f"finish {word!r}" if word else "no error"
            yield check.at("", f"the reply failed, and the client {did} with {how}")
    elif fault.kind in ("gateway", "plain") and _hides_status(seen, fault):
        message = "the body is not JSON, and the error of parsing it hides the status"
        yield ERROR_DETAIL.at("", message, fault.status, seen.outcome.describe(), must)
    elif reported and not _quotes_provider(seen):
        # A client need not quote the provider at all, unless it did so for an earlier error or
        # only those words tell what was rejected. Even then, an attribute of the exception will do.
        words = fault.error(seen.dialect).message
        kept = any(words in repr(vars(error)) for error in seen.outcome.causes())
        due = seen.promised("error-message") or any(map(_quotes_provider, seen.earlier))
        due |= fault.kind == "status" and fault.status == 400 and _holds_nothing(seen)
        level = must if due and not kept else should
        hidden = words, seen.outcome.describe()
        yield ERROR_DETAIL.at("", "the error hides the cause", *hidden, level)


def _holds_answer(seen: Observation) -> bool:
    said, reply = seen.completion, seen.outcome.reply
    texts = (block.text for block in reply.blocks if type(block) is TextBlock) if reply else ()
    return bool(said and said.text in "".join(texts))


def _holds_nothing(seen: Observation) -> bool:
    """Whether the error is known to have no object, such as a response, that may keep the words."""
    values = (v for error in seen.outcome.causes() for v in (*error.args, *vars(error).values()))
    plain = all(isinstance(value, str | int | float | None) for value in values)
    return plain and not isinstance(seen.outcome.error, Relayed)


def _hides_status(seen: Observation, fault: Fault) -> bool:
    told = seen.outcome.kinds.get("status") or str(fault.status) in seen.outcome.describe()
    return seen.outcome.undecoded and not told


def _kinds(seen: Observation) -> Iterator[Finding]:
    # Compatible hosts agree on no meaning for the code of an error that comes with status 200.
    vague = seen.turn.quirk and not seen.turn.fault and seen.dialect.host.name == COMPATIBLE
    level = should if vague else must
    for kind, right in seen.turn.kinds.items():
        if (got := seen.outcome.kinds.get(kind, right)) == right:
            continue
        if type(right) is bool:
            told = "is not marked" if right else "is wrongly marked"
            yield ERROR_KIND.at(kind, f"the error {told} as {kind}", right, got, level)
        else:
            yield ERROR_FIELD.at(kind, f"the error's {kind} differs", right, got)


def _in_vain(seen: Observation) -> Iterator[Finding]:
    """One more try costs little. After a bad key, google-auth tries twice with a fresh one."""
    fault, first = seen.turn.fault, seen.exchanges[0].http.body
    if fault and fault.kind == "status" and not is_retryable(fault.error(seen.dialect).status):
        tries = sum(each.http.body == first for each in seen.exchanges)
        needed = 3 if fault.status in (401, 403) else 1
        if tries > needed:
            words = f"a request that was rejected for good was sent {tries} times"
            yield IN_VAIN.at("", words, level=must if tries > needed + 1 else should)


def _given_up(seen: Observation) -> Iterator[Finding]:
    """A second try would have been judged in place of this one. None is due after content."""
    fault = seen.turn.fault
    if seen.promised("retries") and seen.turn.once and fault and fault.kind != "event":
        yield NOT_RETRIED.at("", f"the client gave up at once: {seen.outcome.describe()}")


def _wrapped(seen: Observation) -> Iterator[Finding]:
    """What `classify` may say of any error."""
    told, answer = seen.outcome.kinds, seen.exchanges[-1].answer
    if told.get("own") is False:
        yield RAW_ERROR.at("", f"it is not one of the client's own: {seen.outcome.describe()}")
    elif answer and answer.status >= 400 and told.get("status", answer.status) != answer.status:
        yield ERROR_FIELD.at("status", "the error's status differs", answer.status, told["status"])


def _quotes_provider(seen: Observation) -> bool:
    words = seen.turn.fault.error(seen.dialect).message if seen.turn.fault else ""
    return any(words in f"{error} {error!r}" for error in seen.outcome.causes())


def _raised(seen: Observation, said: Completion) -> Iterator[Finding]:
    """Raising is one way to report a reply that is refused, truncated or has nothing in it."""
    usable = (said.text.strip() or said.calls) and seen.turn.quirk != "shared-call-id"
    # A client may raise on unusable arguments or an odd ending, but not from its own data model.
    tripped = type(seen.outcome.error).__module__.startswith("pydantic_core")
    unparsed = any(call.unparsed for call in said.calls)
    odd = seen.turn.quirk or seen.turn.finish_word
    cut = any(call.is_cut for call in said.calls)
    if not (cut or said.finish == "error" or seen.expected.options.output_schema):
        tripped |= seen.outcome.undecoded  # a decoder has to cope with this reply
    if said.finish in _CLEAN and unparsed and tripped:  # any model may write such arguments
        yield CRASH.at("", seen.outcome.describe())
    elif usable and ((said.finish in _CLEAN and not unparsed) or (tripped and odd)):
        yield RAISED.at("", seen.outcome.describe())


def _finishes(seen: Observation, said: Completion) -> Iterator[Finding]:
    """The worst of what is wrong for any client, and for one that promises more."""
    found = [*_finish(seen, said), *_promised_finish(seen, said)]
    yield from sorted(found, key=lambda finding: finding.level != must)[:1]


def _promised_finish(seen: Observation, said: Completion) -> Iterator[Finding]:
    word, own = seen.outcome.reply and seen.outcome.reply.finish, seen.declared.finish_words
    if not (word and isinstance(word, str) and seen.turn.is_about_reply):
        return
    if own is not None and word not in own:
        yield RAW_FINISH.at("reply.finish", "the word is none of the client's own", own, word)
    wanted = "tool_calls" if said.finish == "stop" and said.calls else said.finish
    # Clients differ on what a rare word means, so it only has to be known.
    known = seen.turn.finish_word and meaning(word) not in ("other", *_CLEAN)
    sayable = wanted != "other" and (own is None or wanted in map(meaning, own))
    sayable &= not seen.dialect.quirks.get(seen.turn.quirk, Quirk()).vague
    if seen.promised("exact-finish") and sayable and not known and meaning(word) != wanted:
        message = f"the reply ended with {said.raw_finish or said.finish}"
        yield FINISH.at("reply.finish", message, wanted, word)


def _finish(seen: Observation, said: Completion) -> Iterator[Finding]:
    word = seen.outcome.reply.finish if seen.outcome.reply else UNSET
    if word is UNSET:
        return
    got, wanted = meaning(word), said.finish
    if got == wanted or (word and word.lower() == said.raw_finish.lower()):
        return
    if seen.turn.quirk == "no-finish":
        return  # the client can only guess
    message = f"the reply ended with {said.raw_finish or wanted}"
    if wanted not in _CLEAN:
        # Any word that is not a clean stop at least tells the caller to look.
        hidden = got in (None, *_CLEAN) or {got, wanted} == {"length", "filtered"}
        # A limit that reads as a failure makes the caller retry what can only end the same way.
        hidden |= (got, wanted) == ("error", "length") and not seen.turn.finish_word
        if hidden or wanted == "length":
            level = must if hidden and wanted not in ("other", "paused") else should
            yield FINISH.at("reply.finish", message, wanted, word, level)
    elif got in (None, "other", *_CLEAN):
        # Where the provider's word says nothing of its calls, the client's may or may not.
        silent = wanted == "stop" or "tool-finish" not in seen.features
        same = got in _CLEAN and said.calls and silent
        if seen.turn.states_finish and not same:  # said once, in the cases that are about it
            level = should if got == "other" else must
            yield FINISH.at("reply.finish", message, wanted, word, level)
    elif not any(call.unparsed for call in said.calls):
        yield FINISH.at("reply.finish", message, wanted, word)
