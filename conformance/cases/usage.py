"""Token counts, which each dialect gives in its own way and at its own time."""

from collections.abc import Iterator

from msgspec.structs import replace

from blockproof.conformance.build import call, result, text, thinking
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, CITY, IN_JSON, QUESTION, THINK, hear
from blockproof.reference.conversation import Options
from blockproof.reference.events import Usage

_PLAIN = Usage(input=113, output=47)
_CACHED = Usage(input=23, output=47, cache_read=1280)
_REASONED = Usage(input=113, output=347, reasoning=300)

_QUIRKS = {
    "split-usage": "Input counts may come only in the first event.",
    "null-usage": "A later null must not erase an earlier count.",
    "late-usage": "Counts may come only at the very end.",
    "running-usage": "Running totals must be replaced, not summed.",
    "trailing-usage": "Counts may follow the finish reason.",
    "usage-with-finish": "Counts may share a chunk with the finish reason.",
    "usage-with-choice": "The chunk with the counts may have a choice too.",
    "usage-null-choices": "The chunk with the counts may have null for its choices.",
    "no-parts": "The final counts may be in a chunk that has no content.",
    "null-usage-details": "The details of a count may be null.",
    "no-usage-details": "The details of a count may be absent.",
}


def _kept(name: str, usage: Usage, origins: tuple[str, ...], *needs: str) -> Iterator[Case]:
    """The same counts again, by each path through a client that has code of its own."""
    options, thought = (THINK, [thinking()]) if usage.reasoning else (Options(), [])
    turn = Turn(send=[QUESTION], reply=[*thought, ANSWER], usage=usage, forget=True)
    # On Chat, the models that count cache writes take no tools while they reason.
    last = turn if usage.cache_write else replace(turn, reply=[*thought, call("a")])
    paths = {"both-ways": [replace(turn, whole=True), turn, last, replace(last, whole=True)]}
    for origin in origins:
        paths[f"as-on-{origin}"] = [replace(turn, origin=origin, options=options), turn]
    why = "A client that reports a count for one reply has to report it for the next."
    for path, turns in paths.items():
        yield Case(f"usage/{name}-{path}", why, turns, options=options, needs=needs)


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
        hear(thinking(), ANSWER, usage=_REASONED),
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
    *(
        Case(f"usage/{quirk}-call", why, hear(call("a"), usage=_PLAIN, quirk=quirk))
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
        "usage/no-output-count",
        "A count of zero may be left out.",
        hear(finish="length", usage=Usage(113, 0), quirk="no-output-count"),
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
    Case(
        "usage/only-reasoning",
        "Reasoning can use up the limit, and is then all of the output.",
        hear(thinking("thought"), finish="length", usage=Usage(113, 300, reasoning=300)),
        options=THINK,
        needs=["thinking", "reasoning-usage"],
    ),
    Case(
        "usage/loop",
        "Each request of a tool loop is paid for, once.",
        [
            Turn(send=[QUESTION], reply=[call("a")], usage=Usage(113, 47)),
            Turn(send=[result("a")], reply=[call("b")], usage=Usage(171, 29, cache_read=1280)),
            Turn(send=[result("b")], reply=[ANSWER], usage=Usage(239, 11, cache_read=1408)),
        ],
    ),
    *(
        Case(
            f"usage/details-{quirk}",
            "The details of a count come wherever the count does.",
            hear(thinking(), ANSWER, usage=replace(_REASONED, cache_read=1280), quirk=quirk),
            options=THINK,
            needs=["reasoning-usage"],
        )
        for quirk in ("running-usage", "trailing-usage", "usage-with-finish", "usage-with-choice")
    ),
    *_kept("cache", _CACHED, ("anthropic", "openai-chat")),
    *_kept("cache-write", replace(_CACHED, cache_write=2560), (), "cache-write-usage"),
    *_kept("reasoning", _REASONED, ("openai-responses",), "reasoning-usage"),
]
