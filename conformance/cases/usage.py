"""Token counts, which each dialect gives in its own way and at its own time."""

from blockproof.conformance.build import call, text, thinking
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, CITY, IN_JSON, QUESTION, THINK, hear
from blockproof.reference.conversation import Options
from blockproof.reference.events import Usage

_PLAIN = Usage(input=113, output=47)
_CACHED = Usage(input=23, output=47, cache_read=1280)

_QUIRKS = {
    "split-usage": "Input counts may come only in the first event.",
    "null-usage": "A later null must not erase an earlier count.",
    "late-usage": "Counts may come only at the very end.",
    "running-usage": "Running totals must be replaced, not summed.",
    "trailing-usage": "Counts may follow the finish reason.",
    "usage-with-finish": "Counts may share a chunk with the finish reason.",
    "usage-with-choice": "The chunk with the counts may have a choice too.",
    "usage-null-choices": "The chunk with the counts may have null for its choices.",
    "null-usage-details": "The details of a count may be null.",
    "no-usage-details": "The details of a count may be absent.",
}

CASES = [
    Case("usage/counts", "Bills and budgets rest on these numbers.", hear(ANSWER, usage=_PLAIN)),
    Case("usage/with-call", "A reply with a call has counts too.", hear(call("a"), usage=_PLAIN)),
    Case(
        "usage/truncated",
        "A truncated reply is paid for too.",
        hear(ANSWER, finish="length", usage=_PLAIN),
    ),
    Case(
        "usage/cache-read",
        "Some dialects count cached tokens inside the input, and some beside it.",
        hear(ANSWER, usage=_CACHED),
    ),
    Case(
        "usage/all-cached",
        "An input count of zero is a count.",
        hear(ANSWER, usage=Usage(0, 47, cache_read=1280)),
    ),
    Case(
        "usage/cache-write",
        "Cache writes cost more than plain input, and reads less.",
        hear(ANSWER, usage=Usage(23, 47, cache_read=1280, cache_write=2560)),
        needs=["cache-write-usage"],
    ),
    Case(
        "usage/cache-in-first-event",
        "Cache counts may come only in the first event.",
        hear(ANSWER, usage=_CACHED, quirk="split-usage"),
    ),
    Case(
        "usage/reasoning",
        "Some dialects count reasoning inside the output, and some beside it.",
        hear(thinking(), ANSWER, usage=Usage(113, 347, reasoning=300)),
        options=THINK,
        needs=["reasoning-usage"],
    ),
    Case(
        "usage/each-call",
        "Counts belong to one reply, and must not carry over.",
        [
            Turn(send=[QUESTION], reply=[text("one")], usage=_PLAIN),
            Turn(send=[text("follow-up")], reply=[ANSWER], usage=Usage(171, 29)),
        ],
    ),
    Case(
        "usage/absent", "A reply without counts is still a reply.", hear(ANSWER, quirk="no-usage")
    ),
    *(
        Case(f"usage/{quirk}", why, hear(ANSWER, usage=_PLAIN, quirk=quirk))
        for quirk, why in _QUIRKS.items()
    ),
    Case(
        "usage/filtered",
        "A filtered reply is paid for too.",
        hear(ANSWER, finish="filtered", usage=_PLAIN),
    ),
    Case(
        "usage/output-schema",
        "Structured output often takes a path of its own through a client.",
        hear(*IN_JSON[0].reply, usage=_PLAIN),
        options=Options(output_schema=CITY),
    ),
    Case(
        "usage/no-content",
        "A reply with no content still has counts.",
        hear(finish="length", usage=_PLAIN),
    ),
    Case(
        "usage/cache-write-only",
        "The first call of a cached conversation writes and does not read.",
        hear(ANSWER, usage=Usage(23, 47, cache_write=2560)),
        needs=["cache-write-usage"],
    ),
    Case(
        "usage/running-cache",
        "Cache counts that come again must not be summed.",
        hear(ANSWER, usage=_CACHED, quirk="running-usage"),
    ),
    Case(
        "usage/late-cache",
        "Cache counts may come only at the very end.",
        hear(ANSWER, usage=_CACHED, quirk="late-usage"),
    ),
]
