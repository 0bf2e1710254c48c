"""Options in every pair, through a tool loop, beside media and history, and for one call only."""

from itertools import combinations
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import (
    assistant,
    call,
    image,
    pdf,
    result,
    system,
    text,
    thinking,
    tool,
)
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, CITY, IN_JSON, QUESTION, ask, hear
from blockproof.reference.conversation import Options

_SETTINGS: dict[str, dict[str, Any]] = {
    "limit": {"max_tokens": 3210},
    "temperature": {"temperature": 0.25},
    "top-p": {"top_p": 0.5},
    "stop": {"stop": ("END",)},
    "thinking": {"thinking": 1024},
    "effort": {"effort": "low"},
    "no-effort": {"effort": "none"},
    "schema": {"output_schema": CITY},
    "forced": {"force_tool": "lookup"},
    "required": {"tool_choice": "required"},
    "none": {"tool_choice": "none"},
    "serial": {"parallel_tool_calls": False},
    "cache": {"cache": True},
    "unstored": {"store": False},
    "search": {"server_tools": ("web_search",)},
}
_NEEDS = {
    "stop": "stop-sequences",
    "none": "tool-choice-none",
    "serial": "parallel-flag",
    "cache": "cache-markers",
    "unstored": "store",
}
_CHOICES = {"forced", "required", "none"}
_REASONING = {"thinking", "effort", "no-effort"}
# Two ways to say one thing, or to steer the answer, and two options that no host has together.
_APART = [_REASONING, {*_CHOICES, "schema"}, {"cache", "unstored"}]
_TOOLS = [tool(), tool("search")]
# What a client may build by other code than a bare question.
_PATHS: dict[str, list[Any]] = {
    "image": [QUESTION, image("photo")],
    "pdf": [QUESTION, pdf("report")],
    "history": [system(text("rules")), text("first"), assistant(text("earlier")), QUESTION],
    "result-image": [result("a", text("caption"), image("photo"))],
}
_CROSSED = "limit+temperature top-p+stop thinking effort schema forced unstored"


def _case(name: str, why: str, names: set[str], turns: list[Turn], **fields: Any) -> Case:
    options = Options(**{k: v for each in names for k, v in _SETTINGS[each].items()})
    needs = sorted(_NEEDS[each] for each in names & _NEEDS.keys())
    model = "effort" if "no-effort" in names or "effort" in names else ""
    # A client may ask for an output schema through a tool, and then have no room for others.
    fields["may_refuse"] = "schema" in names and bool(fields["tools"])
    return Case(f"settings/{name}", why, turns, options=options, needs=needs, model=model, **fields)


def _answer(names: set[str]) -> list[Any]:
    return list(IN_JSON[0].reply) if "schema" in names else [ANSWER]


def _pair(first: str, second: str) -> Case:
    names = {first, second}
    reply = [call("a")] if names & {"forced", "required"} else _answer(names)
    turns = [Turn(send=[system(text("rules")), QUESTION], reply=reply)]
    tools = _TOOLS if names & {*_CHOICES, "serial"} else []
    why = "Two options that share a field or a code path must not displace each other."
    return _case(f"{first}-{second}", why, names, turns, tools=tools, streams=False)


def _loop(name: str) -> Case:
    turns = [*hear(call("a")), Turn(send=[result("a")], reply=_answer({name}))]
    why = "An option holds for every request of a tool loop, and a call is read the same under it."
    return _case(f"{name}-loop", why, {name}, turns, tools=_TOOLS, sampled=True)


def _beside(group: str, path: str) -> Case:
    names, looped = set(group.split("+")), path == "result-image"
    reply = [call("b")] if "forced" in names else _answer(names)
    opening = [thinking("thought")] * ("thinking" in names)
    turns = [*hear(*opening, call("a")) * looped, Turn(send=_PATHS[path], reply=reply)]
    why = "A request with media or history may be built by other code, with settings of its own."
    name = f"{group.replace('+', '-')}-with-{path}"
    tools = _TOOLS if looped or "forced" in names else []
    case = _case(name, why, names, turns, tools=tools, sampled=True)
    return replace(case, needs=["thinking"]) if looped and opening else case


def _once(name: str) -> Case:
    reply = [call("a")] if name in _CHOICES else _answer({name})
    later = Turn(send=[QUESTION], reply=[ANSWER], options=Options(), forget=True)
    turns = [Turn(send=[text("first")], reply=reply), later]
    why = "An option that is merged into the client's defaults stays for every later call."
    tools = _TOOLS if name in _CHOICES else []
    return _case(f"{name}-once", why, {name}, turns, tools=tools, streams=False)


def _value(name: str, value: Any, only: str, **fields: Any) -> Case:
    why = "A value that the provider takes is not dropped, trimmed, or held to another's range."
    options, id = Options(**{name: value}), f"settings/{name.replace('_', '-')}-edge"
    return Case(id, why, ask(QUESTION), options=options, only=only.split(), streams=False, **fields)


def _fit(pair: tuple[str, str]) -> bool:
    return not any(set(pair) <= group for group in _APART)


CASES = [
    *(_pair(*pair) for pair in combinations(_SETTINGS, 2) if _fit(pair)),
    *(_loop(name) for name in _SETTINGS if name not in _CHOICES),
    *(_beside(group, path) for group in _CROSSED.split() for path in _PATHS),
    # No client has one of these values as its own default.
    *map(_once, ("top-p", "stop", "schema", "forced", "search", "thinking", "required")),
    _value("top_p", 0, "anthropic bedrock-converse gemini ollama openai"),
    _value("temperature", 1.5, "gemini ollama openai azure"),
    _value("stop", ("\n\nUser:", "a, b"), "", needs=["stop-sequences"]),
    _value("store", True, "openai azure", needs=["store"]),
]
