"""Conversations that the provider holds: each turn reaches it once, by id or in full."""

from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import call, result, system, text, thinking
from blockproof.conformance.cases.case import LAST_REPLY, Case, Turn
from blockproof.conformance.cases.common import ANSWER, QUESTION, TWO_CALLS, ask, hear, round_trip
from blockproof.conformance.cases.defaults import RULES, TOOL
from blockproof.conformance.cases.extras import SAMPLES
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.conversation import Options
from blockproof.reference.dialect import opaque

_CHAIN = Options(store=True, extra={"chain": True})
_BY_ID = Options(store=True, extra={"previous_response_id": LAST_REPLY})
_IN_CONVERSATION = Options(extra={"conversation": "conv_1"})
_CACHED = Options(extra={"cached_content": "cachedContents/abc123"})
_RESULTS = [result("a"), result("b", text("other result"))]
_SUMMARY = {"id": "cmp_1", "type": "compaction", "encrypted_content": opaque("summary")}
_AFRESH = Turn(send=[text("another question")], reply=[ANSWER], forget=True)


def _case(name: str, why: str, turns: list[Turn], options: Options, **fields: Any) -> Case:
    return Case(f"stored/{name}", why, turns, options=options, **fields)


def _going_on(options: Options, first: Options | None = None) -> list[Turn]:
    later = (*ask(*_RESULTS), *ask(text("follow-up")))
    opening = hear(*TWO_CALLS, options=first)
    return [*opening, *(replace(t, options=options, only_new=True) for t in later)]


_ONLY_NEW = "A result whose call the provider holds is no orphan, and has to be sent."
CASES = [
    _case(
        "chain",
        "Each request names the last reply, and has only the instructions and what is new.",
        [
            *ask(system(text("rules")), QUESTION),
            *ask(text("follow-up")),
            *ask(text("one more thing")),
            _AFRESH,
        ],
        _CHAIN,
    ),
    _case(
        "chain-loop",
        "The provider holds the reasoning and the calls, so only the results are new.",
        [
            *hear(thinking("thought"), *TWO_CALLS),
            Turn(send=_RESULTS, reply=[call("c")]),
            *ask(result("c", text("last result"))),
            *ask(text("follow-up")),
        ],
        replace(_CHAIN, effort="low"),
    ),
    *(
        _case(
            f"chain-{name}",
            "A reply that was not stored cannot be continued from, so the history goes in full.",
            round_trip(call("a")),
            replace(_CHAIN, store=store),
            may_refuse=True,
            streams=False,
        )
        for name, store in {"by-default": None, "unstored": False}.items()
    ),
    _case(
        "unasked-reasoning",
        "A model that reasons unasked leaves an id that is void if the client turns storage off.",
        round_trip(thinking("thought"), call("a"), quirk="no-encrypted-content"),
        Options(),
        model="always-thinks",
        needs=["store"],
        streams=False,
    ),
    _case("previous-response", _ONLY_NEW, _going_on(_BY_ID), Options(store=True)),
    _case(
        "conversation", _ONLY_NEW, _going_on(_IN_CONVERSATION, _IN_CONVERSATION), _IN_CONVERSATION
    ),
    # No turn follows, since a client may then leave out all that came before the item.
    _case(
        "compacted",
        "Past the caller's threshold, a reply opens with an item that sums the history up.",
        hear(NativeBlock("openai-responses", _SUMMARY), ANSWER),
        Options(extra={"compaction": SAMPLES["compaction"][0]}),
    ),
    _case(
        "prompt-tools",
        "A stored prompt has tools of its own.",
        ask(QUESTION),
        Options(extra={"stored_prompt": {"id": "pmpt_1"}}),
        streams=False,
    ),
    _case(
        "cached-content",
        "The name of a cache arrives, and holds for its own call only.",
        [replace(ask(QUESTION)[0], options=_CACHED), _AFRESH],
        Options(),
    ),
    _case(
        "cached-setup",
        "An agent has a system prompt and tools, which may not be sent beside their cache.",
        ask(system(RULES), QUESTION),
        _CACHED,
        tools=[TOOL],
        may_refuse=True,
    ),
]
