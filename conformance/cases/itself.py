"""The client against itself: across dialects and modes, after saving, and with a reader gone."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from blockproof.conformance.build import (
    call,
    marked,
    redacted,
    result,
    system,
    text,
    thinking,
    tool,
)
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ANSWER,
    CITY,
    NO_ARGUMENTS,
    QUESTION,
    THINK,
    ask,
    cut_call,
    round_trip,
)
from blockproof.conformance.server.script import Fault, ServerRun
from blockproof.reference.blocks import Block, NativeBlock
from blockproof.reference.conversation import Options
from blockproof.reference.registry import get_dialect

_TOOLS = [tool(), tool("now", {"type": "object", "properties": {}})]


class _Reply(NamedTuple):
    blocks: list[Block]
    options: Options = Options()
    needs: tuple[str, ...] = ()
    quirk: str = ""

    def turns(self) -> list[Turn]:
        return round_trip(*self.blocks, quirk=self.quirk)

    def case(self, name: str, why: str, turns: list[Turn], **fields: Any) -> Case:
        usual = Case(
            f"self/{name}", why, turns, tools=_TOOLS, options=self.options, needs=self.needs
        )
        return replace(usual, **fields)


_REPLIES = {
    "text": _Reply([ANSWER]),
    "call": _Reply([text("let me look"), call("a")]),
    "bare-call": _Reply([NO_ARGUMENTS]),
    "thought": _Reply([thinking("thought"), ANSWER], THINK, ("thinking",)),
    "thought-call": _Reply([thinking("thought"), call("a")], THINK, ("thinking",)),
    "only-thought": _Reply([thinking("thought")], THINK, ("signatures",)),
    "redacted": _Reply([redacted(), call("a")], THINK, ("redacted-thinking",)),
    "citations": _Reply([ANSWER], quirk="citations"),
    "search": _Reply([ServerRun("web_search"), ANSWER], Options(server_tools=("web_search",))),
    "code": _Reply(
        [ServerRun("code_execution"), ANSWER], Options(server_tools=("code_execution",))
    ),
}
_SUMMARY = NativeBlock("anthropic", {"type": "compaction", "content": marked("summary")})
_COMPACT = {
    "context_management": {"edits": [{"type": "compact_20260112"}]},
    "headers": {"anthropic-beta": "compact-2026-01-12"},
}
_COMPACTED = _Reply([_SUMMARY, ANSWER], Options(extra=_COMPACT))
# Named here, so that a dialect from another package does not change the catalogue.
_ORIGINS = ("anthropic", "bedrock-converse", "gemini", "openai-chat", "openai-responses")


def _handovers(name: str, reply: _Reply) -> Iterator[Case]:
    first, second = reply.turns()
    why = "A conversation that one provider began is often continued on another."
    fix = "Translate each block of the client's own message for the new provider, or leave it out."
    for origin in _ORIGINS:
        modes = reply.case(name, why, [first]).modes(get_dialect(origin))
        if modes == [False, True]:
            opening = replace(first, origin=origin, options=reply.options)
            turns, thinks = [opening, second], Options(thinking=reply.options.thinking)
            yield reply.case(
                f"{origin}-{name}-moved",
                why,
                turns,
                fix=fix,
                options=thinks,
                needs=(),
                deep=name in ("text", "bare-call", "only-thought"),
                sampled=True,
            )


def _shown_alike(origin: str) -> Case:
    thought = _REPLIES["thought"]
    turn = thought.turns()[0]
    turns = [replace(turn, origin=origin, options=THINK), replace(turn, forget=True)]
    why = "A client that shows one provider's reasoning has to find the next one's too."
    return thought.case(f"thought-shown-as-on-{origin}", why, turns)


def _quoted_alike(name: str, first: Turn, fault: Fault, quirk: str = "") -> Case:
    turns = [first, Turn(send=[QUESTION], reply=[ANSWER], fault=fault, quirk=quirk, forget=True)]
    why = "A client that passes on the words of one error has to find those of the next."
    return Case(f"self/error-quoted-{name}", why, turns, "Read each form of error that a host has.")


def _marked_alike(name: str, first: _Reply, last: Block) -> Case:
    cut = Turn(send=[QUESTION], reply=[last], finish="length", forget=True)
    why = "A client that marks the end of a part has to do so when the limit ends it, too."
    return first.case(f"{name}-ended-at-limit", why, [first.turns()[0], cut])


def _both_ways(name: str, reply: _Reply) -> Case:
    first, second = reply.turns()
    whole = [replace(first, whole=True), replace(second, whole=True)]
    turns = [*whole, replace(first, forget=True), second]
    why = "A reply means the same, whether it came whole or in pieces."
    return reply.case(f"{name}-both-ways", why, turns, both_ways=True)


def _saved(name: str, reply: _Reply) -> Case:
    first, second = reply.turns()
    why = "History is stored between turns, and has to come back whole."
    return reply.case(f"{name}-saved", why, [first, replace(second, reload=True)], sampled=True)


def _loop_saved(name: str) -> Case:
    """An agent's history can be saved only once its loop has ended."""
    reply, why = _REPLIES[name], "A finished tool loop is stored, and has to come back whole."
    turns = [*reply.turns(), Turn(send=[text("follow-up")], reply=[ANSWER], reload=True)]
    return reply.case(f"{name}-loop-saved", why, turns, sampled=True)


_AGAIN = Turn(send=[system(text("rules")), QUESTION], reply=[ANSWER], forget=True)
_REFUSED = Turn(send=[QUESTION], reply=[ANSWER], fault=Fault("status", status=400))
_LIMITED = Fault("status", status=429)
CASES = [
    _quoted_alike("twice", _REFUSED, _LIMITED),
    _quoted_alike("both-ways", replace(_REFUSED, whole=True), _LIMITED),
    replace(
        _quoted_alike("with-output-schema", replace(_REFUSED, options=Options()), _LIMITED),
        options=Options(output_schema=CITY),
    ),
    _quoted_alike("midway", _REFUSED, Fault("event")),
    _quoted_alike("first", _REFUSED, Fault("event", "nothing")),
    *(_quoted_alike(q, _REFUSED, Fault("event"), q) for q in ("error-only", "failed-only")),
    _marked_alike("text", _REPLIES["text"], ANSWER),
    _marked_alike("thought", _REPLIES["thought"], thinking("more")),
    *(
        _quoted_alike(f"as-on-{origin}", replace(_REFUSED, origin=origin), _LIMITED)
        for origin in ("anthropic", "openai-chat")
    ),
    *(case for each in _REPLIES.items() for case in _handovers(*each)),
    Case(
        "self/broken-call-moved",
        "A call whose arguments are no JSON stays in history, and some providers want an object.",
        [
            Turn(send=[QUESTION], reply=[cut_call("a")], origin="openai-chat"),
            *ask(result("a", text("the arguments are not JSON"))),
        ],
        "Send an object in place of arguments that cannot be parsed.",
        may_refuse=True,
        streams=False,
    ),
    Case(
        "self/broken-call-answered",
        "A model may write arguments that are no JSON, and some hosts refuse to get them back.",
        [
            Turn(send=[QUESTION], reply=[cut_call("a")]),
            *ask(result("a", text("the arguments are not JSON"))),
        ],
        "Send `{}` in place of arguments that cannot be parsed.",
        may_refuse=True,
        needs=["parses-arguments"],
    ),
    *map(_shown_alike, ("anthropic", "gemini")),
    *(_both_ways(*each) for each in _REPLIES.items()),
    replace(_both_ways("compaction", _COMPACTED), model="adaptive", only=["anthropic/anthropic"]),
    *(_saved(*each) for each in _REPLIES.items()),
    *map(_loop_saved, ("call", "thought-call")),
    Case(
        "self/same-call-twice",
        "A call leaves nothing behind that changes the next.",
        [_AGAIN, _AGAIN],
        tools=[tool()],
        options=Options(max_tokens=321),
        stable_prefix=True,
    ),
    *(
        Case(
            f"self/reader-leaves{'-with-tools' * bool(tools)}",
            "A user reads the answer as it comes, and may stop it.",
            [Turn(send=[QUESTION], reply=[text("answer", "word " * 100)], piece=5, peek=True)],
            tools=tools,
        )
        for tools in (None, [tool()])
    ),
]
