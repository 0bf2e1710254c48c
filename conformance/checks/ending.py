"""Did the call end as the reply did: complete, truncated, refused or failed?"""

from collections.abc import Iterator
from functools import cache

from msgspec import UNSET

from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.server.script import Fault
from blockproof.reference.completion import Completion
from blockproof.reference.registry import all_dialects
from blockproof.reference.rules import Finding, must, should

TIMEOUT = Check("client.timeout", must, "Stop reading when the response ends.")
CRASH = Check("client.crash", must, "Handle this input, or raise an error that says what is wrong.")
NOT_SENT = Check(
    "client.not-sent", must, "Send each call to the provider; do not answer it locally."
)
RAISED = Check(
    "client.raised", must, "This reply is valid: skip what is unknown, and decode the rest."
)
ERROR_IGNORED = Check("ending.error-ignored", must, "Raise when the provider reports an error.")
ERROR_DETAIL = Check("ending.error-detail", should, "Put the provider's message in the error.")
CUT = Check("ending.cut-as-complete", must, "Raise if the reply ends before its terminal event.")
CORRUPT = Check("ending.corrupt-skipped", must, "Raise on an event that cannot be read.")
FINISH = Check("ending.finish", must, "Map every finish reason, and never default to a clean stop.")

_CLEAN = ("stop", "tool_calls")
_COMMON_WORDS = {"content_filter": "filtered", "tool_call": "tool_calls", "unknown": "other"}


def judge(seen: Observation) -> Iterator[Finding]:
    outcome, said, fault = seen.outcome, seen.completion, seen.turn.fault
    if outcome.timed_out:
        yield TIMEOUT.at("", f"the client did not return in time. {outcome.note}".rstrip(". "))
    elif not seen.exchanges and not outcome.crashed:
        yield NOT_SENT.at("", "the client returned without sending a request")
    elif seen.exchanges and not said:
        return  # the request was rejected, and the rule says why
    elif outcome.crashed:
        # No vendor sends half a JSON body as a whole response, and the caller does get an error.
        torn = fault and fault.kind == "torn" and seen.request and not seen.request.options.stream
        yield CRASH.at("", outcome.describe(), level=should if torn else must)
    elif fault:
        yield from _failed(seen, fault)
    elif reports_refusal(seen):
        return
    elif said and outcome.error:
        yield from _raised(seen, said)
    elif said:
        yield from _finish(seen, said)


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
    reply, error = seen.outcome.reply, seen.outcome.error
    reported = fault.kind in ("status", "event")
    if reply:
        word = None if reply.finish is UNSET else reply.finish
        if meaning(word) in (None, *_CLEAN):
            check = ERROR_IGNORED if reported or fault.kind == "gateway" else CUT
            check = CORRUPT if fault.kind == "corrupt" else check
            yield check.at("", f"the reply failed, and the client returned it with finish {word!r}")
    elif reported and not _mentions(error, fault.message):
        yield ERROR_DETAIL.at(
            "", "the error hides the cause", fault.message, seen.outcome.describe()
        )


def _mentions(error: BaseException | None, message: str) -> bool:
    for _ in range(10):
        if error is None or message in f"{error} {error!r}":
            break
        error = error.__cause__ or error.__context__
    return error is not None


def _raised(seen: Observation, said: Completion) -> Iterator[Finding]:
    """Raising is one way to report a reply that is refused, truncated or has nothing in it."""
    usable = said.text.strip() or said.calls
    if said.finish in _CLEAN and usable and not any(call.unparsed for call in said.calls):
        yield RAISED.at("", seen.outcome.describe())


def _finish(seen: Observation, said: Completion) -> Iterator[Finding]:
    word = seen.outcome.reply.finish if seen.outcome.reply else UNSET
    if word is UNSET:
        return
    got, wanted = meaning(word), said.finish
    if got == wanted or (word and word.lower() == said.raw_finish.lower()):
        return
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
        silent = wanted == "stop" or "tool-finish" not in seen.dialect.features
        same = got in _CLEAN and said.calls and silent
        if seen.turn.states_finish and not same:  # said once, in the cases that are about it
            level = should if got == "other" else must
            yield FINISH.at("reply.finish", message, wanted, word, level)
    elif not any(call.unparsed for call in said.calls):
        yield FINISH.at("reply.finish", message, wanted, word)
