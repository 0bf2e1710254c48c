"""Did the client report the provider's token counts, none lost and none counted twice?"""

from collections.abc import Iterator

from msgspec import UNSET

from blockproof.conformance.adapters.contract import Reply
from blockproof.conformance.checks.base import Check, Observation
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage
from blockproof.reference.rules import Finding, must, should

NOT_REQUESTED = Check("usage.not-requested", should, "Ask for usage when streaming.")
MISSING = Check("usage.missing", must, "Read on to the end: usage may follow the finish reason.")
INPUT = Check("usage.input", must, "Keep the last count given, from whichever event has one.")
OUTPUT = Check("usage.output", must, "Keep the last count given, with reasoning counted once.")
CACHE = Check("usage.cache", must, "Report cache reads and writes, each in its own field.")
MEANING = Check(
    "usage.meaning", should, "Count cached input and reasoning in one way for every provider."
)


def judge(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    if not (seen.turn.usage and said.usage and seen.request) or reply.usage is UNSET:
        return
    if not seen.dialect.target(seen.request).usage and seen.request.options.stream:
        yield NOT_REQUESTED.at("", "this stream reports usage only on request, and none was made")
    elif reply.usage is None:
        yield MISSING.at("reply.usage", "the provider reported usage, and the client has none")
    else:
        found = [
            *_input(said.usage, reply.usage, seen.declared.input_has_cache),
            *_output(said.usage, reply.usage, seen.declared.output_has_reasoning),
        ]
        if all(finding.level == should for finding in found):
            found = list(_as_before(seen, said.usage, reply.usage))[:1] or found
        yield from found


def _input(said: Usage, got: Usage, has_cache: bool | None) -> Iterator[Finding]:
    """Input may be counted with or without the cached tokens, unless the adapter says which."""
    plain, total = said.input, said.total_input
    either = plain, total, plain + said.cache_read, plain + said.cache_write
    right = either if has_cache is None else (total if has_cache else plain,)
    if got.input not in right:
        yield INPUT.at("reply.usage.input", "the count differs", right[0], got.input)
    for name in ("cache_read", "cache_write"):
        count, reported = getattr(said, name), getattr(got, name) or 0
        if reported != count:
            # Folded into the input count, the tokens are at least not lost.
            level = should if not reported and got.input in (total, plain + count) else must
            yield CACHE.at(f"reply.usage.{name}", "the count differs", count, reported, level)


def _output(said: Usage, got: Usage, has_reasoning: bool | None) -> Iterator[Finding]:
    """Output may be counted without reasoning, if that is reported beside it."""
    reasoning = got.reasoning or 0
    either = said.output, said.output - reasoning
    right = (
        either if has_reasoning is None else (said.output - said.reasoning * (not has_reasoning),)
    )
    if (got.output or 0) not in right:
        yield OUTPUT.at("reply.usage.output", "the count differs", right[0], got.output)
    elif said.reasoning and reasoning not in (0, said.reasoning):
        yield OUTPUT.at("reply.usage.reasoning", "the count differs", said.reasoning, reasoning)


def _as_before(seen: Observation, said: Usage, got: Usage) -> Iterator[Finding]:
    """A client need not report a detail at all, unless it did so for an earlier reply."""
    for each in seen.earlier:
        before = each.outcome.reply and each.outcome.reply.usage
        if not (isinstance(before, Usage) and before.output and each.turn.usage == said):
            continue
        here = each.dialect.name == seen.dialect.name
        where = "an earlier reply" if here else f"a reply of {each.dialect.name}"
        for name, check in {"cache_read": CACHE, "cache_write": CACHE, "reasoning": OUTPUT}.items():
            if getattr(before, name) and not getattr(got, name):
                # Several providers have only lately begun to count the other two.
                level = must if here or name == "cache_read" else should
                message = f"the count is lost, though it was reported for {where}"
                yield check.at(f"reply.usage.{name}", message, getattr(said, name), 0, level)
        for name in ("input", "output"):
            if (then := getattr(before, name)) != (now := getattr(got, name)):
                message = f"the same tokens were counted otherwise for {where}"
                yield MEANING.at(f"reply.usage.{name}", message, then, now, must if here else None)
