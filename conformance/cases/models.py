"""A few cases for every current model. What it permits must arrive, and the rest need not."""

from collections.abc import Callable
from typing import Any

from blockproof.conformance import build
from blockproof.conformance.build import assistant, call, result, system, text, thinking, tool
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import (
    ANSWER,
    CITY,
    IN_JSON,
    QUESTION,
    answered_with,
    ask,
    hear,
    round_trip,
)
from blockproof.conformance.cases.wants import ANY
from blockproof.conformance.server.framing import one_chunk
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.conversation import EFFORTS, Options
from blockproof.reference.dialect import opaque
from blockproof.reference.models import Model

Tuning = Callable[[Model], Options | None]
_WHY = "Clients keep tables of models by name, and a table is soon wrong about some of them."
_LARGE_BUDGET = 31_999
# What clients seldom decide by the name of one model, so that one of each kind is enough.
_ALIKE = {"system", "later-system", "large-budget", "effort-minimal", "image", "document"}
_ALIKE |= {"result-image", "result-error", "result-then-text", "strict-tool", "effort-max"}


def _probe(name: str, turns: list[Turn], tuning: Tuning | Options, **fields: Any) -> Case:
    for_model = tuning if callable(tuning) else lambda model: tuning
    fields = {"streams": False, "sampled": True, "twins": name not in _ALIKE} | fields
    return Case(f"models/{name}", _WHY, turns, for_model=for_model, **fields)


def _reasoning(model: Model) -> Options | None:
    """As a user of this model asks for it."""
    if "budget" in model.thinking:
        return Options(thinking=2048)
    levels = [effort for effort in ("medium", "high") if effort in (model.efforts or ())]
    return Options(effort=levels[0]) if levels else Options() if model.thinks_by_default else None


def _own_way(model: Model) -> Options | None:
    """The `thinking/` cases have both modes, on a Claude, a GPT and a Gemini that take a level."""
    usual = model.vendor == "anthropic" or model.name.startswith(("gpt-5", "gpt-6"))
    return None if usual or (model.vendor == "google" and model.efforts) else _reasoning(model)


def _effort(level: str) -> Tuning:
    """Each level that the model has, and the ones just outside its range."""

    def tuning(model: Model) -> Options | None:
        known = [EFFORTS.index(effort) for effort in model.efforts or () if effort in EFFORTS]
        near = known and min(known) - 1 <= EFFORTS.index(level) <= max(known) + 1
        # A client turns a level into a budget, and the outermost may fall outside the range.
        edge = model.budget and not known and level in ("none", "minimal", "max")
        switch = model.efforts or model.has("switched")
        # `effort-low` goes on to `none`.
        rest = level == "none" and switch and "low" not in (model.efforts or ())
        return Options(effort=level) if near or edge or rest else None

    return tuning


def _largest_budget(model: Model) -> Options | None:
    budget = min(model.budget[1] if model.budget else _LARGE_BUDGET, _LARGE_BUDGET)
    room = (model.max_output or 0) > budget + 4096 and {"budget", "adaptive"} & {*model.thinking}
    return Options(thinking=budget, max_tokens=budget + 4096) if room else None


def _sampled_without_reasoning(model: Model) -> Options | None:
    fits = model.sampling == "unless-thinking" and "none" in (model.efforts or ())
    return Options(effort="none", temperature=0.25) if fits else None


def _where(trait: str, options: Options) -> Tuning:
    return lambda model: options if trait in model.traits else None


def _guard(name: str, trait: str, turns: list[Turn], options: Options) -> Case:
    return _probe(name, turns, _where(trait, options), only=_CONVERSE, for_guards=True)


def _unless_claude(options: Options) -> Tuning:
    """For what all of Claude's models take alike, and other cases try on one of them."""
    return lambda model: None if model.vendor == "anthropic" else options


def _budget_from_effort(model: Model) -> Options | None:
    """The limit has room for the least budget, and a share of it has not."""
    return Options(effort="low", max_tokens=1500) if "budget" in model.thinking else None


def _effort_as_budget(model: Model) -> Options | None:
    return Options(effort="low") if "budget" in model.thinking and not model.efforts else None


def _verbosity(model: Model) -> Options | None:
    many = model.vendor == "openai" and len(model.efforts or ()) > 3
    return Options(extra={"verbosity": "low"}) if many and "codex" not in model.name else None


def _penalty(model: Model) -> Options | None:
    """Whether a model that could reason, and does not, takes one is disputed."""
    clear = model.thinks_by_default or not model.thinking
    return Options(extra={"presence_penalty": 0.5}) if clear else None


def _summary(model: Model) -> Options | None:
    fits = "high" in (model.efforts or ())
    return Options(effort="high", extra={"reasoning_summary": "detailed"}) if fits else None


def _longest(model: Model) -> Options | None:
    return Options(max_tokens=model.max_output) if model.max_output else None


_PLAIN = Options()
_CONVERSE = ["bedrock-converse"]
_CHAT = ["openai-chat"]
_HARD_AND_SHORT = Options(effort="high", max_tokens=3210)
_SIGNED = ThinkingBlock(text("thought").text, opaque("another model"), "bedrock-converse")
_BY_CLAUDE = ask(QUESTION, assistant(_SIGNED, ANSWER), text("follow-up"))
# Some SDKs insist on a stream for a request that may take long.
_STREAMED = [Turn(send=[QUESTION], reply=[ANSWER], framing=one_chunk)]
_LATER_RULES = ask(
    system(text("rules")), text("first"), assistant(ANSWER), QUESTION, system(text("new rules"))
)
_SWAPPED = [*hear(call("a"), call("b")), *ask(result("b"), result("a"))]
_PREFILLED = ask(QUESTION, assistant(text("start of the answer")))
_THEN_OFF = [*ask(QUESTION), *hear(ANSWER, options=Options(effort="none"), forget=True)]
_THEN_HIGH = [*ask(QUESTION), *hear(ANSWER, options=Options(effort="high"), forget=True)]
_SAID = round_trip(thinking("thought"), text("let me look"), call("a"))
_FOLLOWED = [*hear(call("a")), *ask(result("a"), text("one more thing"))]

CASES = [
    _probe(
        "system", ask(system(text("rules")), QUESTION), _unless_claude(Options(max_tokens=3210))
    ),
    _probe(
        "tools", round_trip(text("let me look"), call("a"), framing=one_chunk), _PLAIN, streams=True
    ),
    _probe(
        "reasoning",
        round_trip(thinking("thought"), call("a")),
        _reasoning,
        needs=["thinking"],
        streams=True,
    ),
    _probe("reasoning-and-text", _SAID, _own_way, needs=["thinking"], streams=True, sampled=False),
    _probe("budget", ask(QUESTION), lambda m: Options(thinking=2048) if m.thinking else None),
    _probe("large-budget", _STREAMED, _largest_budget, streams=True),
    *(
        _probe(
            f"effort-{level}",
            _THEN_OFF if level == "low" else ask(QUESTION),
            _effort(level),
            deep=level in ("medium", "high"),
        )
        for level in EFFORTS
    ),
    _probe("effort-raised", _THEN_HIGH, _effort_as_budget, twins=False),
    _probe("verbosity", ask(QUESTION), _verbosity),
    _probe("penalty", ask(QUESTION), _penalty, only=["openai"], twins=False),
    _probe("reasoning-summary", ask(QUESTION), _summary),
    _probe("effort-with-small-limit", ask(QUESTION), _budget_from_effort, may_refuse=True),
    _probe("longest-output", _STREAMED, _longest, streams=True),
    _probe("temperature", ask(QUESTION), Options(temperature=0.25)),
    _probe("temperature-without-reasoning", ask(QUESTION), _sampled_without_reasoning),
    _probe("top-p", ask(QUESTION), Options(top_p=0.5), deep=True),
    _probe(
        "stop",
        ask(QUESTION),
        Options(stop=("END",)),
        needs=["stop-sequences"],
        only=_CHAT,
    ),
    _probe(
        "forced-tool",
        hear(call("a")),
        lambda model: Options(force_tool="lookup") if model.tools else None,
        tools=[tool(), tool("search")],
        model=ANY,
    ),
    _probe(
        "strict-tool",
        ask(QUESTION),
        _PLAIN,
        tools=[tool(schema=CITY, strict=True)],
        needs=["strict-tools"],
    ),
    _probe(
        "serial-calls",
        ask(QUESTION),
        Options(parallel_tool_calls=False),
        tools=[tool()],
        needs=["parallel-flag"],
        only=_CHAT,
    ),
    # All of OpenAI's models take one alike.
    _probe("prefill", _PREFILLED, lambda m: None if m.vendor == "openai" and m.prefill else _PLAIN),
    _probe("prefill-with-reasoning", _PREFILLED, _reasoning, needs=["prefill"], only=["anthropic"]),
    _probe("output-schema", IN_JSON, Options(output_schema=CITY)),
    _probe("image", ask(QUESTION, build.image("photo")), _PLAIN),
    _probe("document", ask(QUESTION, build.pdf("report")), _PLAIN),
    _probe("audio", ask(QUESTION, build.clip("speech")), _PLAIN, only=[*_CHAT, "gemini"]),
    _probe(
        "result-image", answered_with(text("caption"), build.image("shot")), _unless_claude(_PLAIN)
    ),
    _probe("result-only-image", answered_with(build.image("shot")), _PLAIN, only=["gemini"]),
    _probe("result-blocks", answered_with(text("one"), text("two")), _PLAIN, only=["gemini"]),
    _probe("results-out-of-order", _SWAPPED, _PLAIN, only=["gemini"], streams=True),
    _probe("later-system", _LATER_RULES, _PLAIN, only=["anthropic"]),
    _probe("result-error", answered_with(text("failure"), is_error=True), _unless_claude(_PLAIN)),
    _probe("result-then-text", _FOLLOWED, _unless_claude(_PLAIN)),
    _probe(
        "cache",
        [Turn(send=[system(text("rules")), QUESTION], reply=[ANSWER], tools=[tool()])],
        Options(cache=True),
        only=[*_CONVERSE, "anthropic", "openrouter/openai-chat"],
    ),
    _guard("no-stop", "no-stop-sequences", ask(QUESTION), Options(stop=("END",))),
    _guard("limit-at-high-effort", "unlimited-at-high-effort", ask(QUESTION), _HARD_AND_SHORT),
    _probe(
        "no-strict-tool",
        ask(QUESTION),
        lambda model: None if model.output_schema else _PLAIN,
        tools=[tool(schema=CITY, strict=True)],
        model=ANY,
        only=_CONVERSE,
        for_guards=True,
    ),
    _guard("signed-history", "no-signatures", _BY_CLAUDE, _PLAIN),
    _probe(
        "cache-in-loop",
        [Turn(send=[system(text("rules")), QUESTION], reply=[call("a")]), *ask(result("a"))],
        _where("few-cache-points", Options(cache=True)),
    ),
]
