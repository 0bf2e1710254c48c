"""Settings that only some hosts have: alone, beside the usual options, and through a tool loop."""

from collections.abc import Iterator
from typing import Any

from blockproof.conformance.build import call, text
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, CITY, IN_JSON, QUESTION, ask, round_trip
from blockproof.reference.conversation import Options

_BETA = "context-management-2025-06-27"
_SAFETY = [{"category": "HARM_CATEGORY_HARASSMENT", "threshold": "BLOCK_ONLY_HIGH"}]
# The value, and the traits of a model that takes it.
_EXTRAS: dict[str, tuple[Any, str]] = {
    "headers": ({"x-trace-id": "trace-1"}, ""),
    "betas": ([_BETA], ""),
    "seed": (0, "sampling"),
    "top_k": (7, "sampling"),
    "presence_penalty": (0.5, "sampling no-thinking"),
    "frequency_penalty": (0.75, "sampling no-thinking"),
    "verbosity": ("low", "effort"),
    "reasoning_summary": ("detailed", "effort"),
    "service_tier": ("priority", ""),
    "user": ("user-1", ""),
    "metadata": ({"trace_id": "trace-1"}, ""),
    "cache_key": ("thread-1", ""),
    "cache_retention": ("24h", ""),
    "safety": (_SAFETY, ""),
    "guardrail": ({"guardrailIdentifier": "abc123", "guardrailVersion": "1"}, ""),
    "context_size": (8192, ""),
}
_SHARED = "Settings that share one object or header must not overwrite each other."


def _cases(name: str, extra: dict[str, Any], **fields: Any) -> Iterator[Case]:
    id, alone = f"extras/{name.replace('_', '-')}", Options(extra=extra)
    fields |= {"may_refuse": True}  # a client need not have the setting for every provider
    first = Turn(send=[text("first")], reply=[ANSWER], options=alone)
    turns = [first, Turn(send=[QUESTION], reply=[ANSWER], forget=True)]
    yield Case(id, "A setting arrives, and holds for its own call only.", turns, **fields)
    why = "A setting holds for every request of a tool loop."
    yield Case(f"{id}-loop", why, round_trip(call("a")), options=alone, **fields)
    fields |= {"streams": False}
    options = Options(extra=extra, output_schema=CITY, max_tokens=3210)
    yield Case(f"{id}-and-schema", _SHARED, IN_JSON, options=options, **fields)
    if "sampling" not in fields.get("model", ""):  # a model that reasons takes none
        options, fields = Options(extra=extra, effort="low"), fields | {"model": "effort"}
        yield Case(f"{id}-and-effort", _SHARED, ask(QUESTION), options=options, **fields)


CASES = [
    *(c for name, (v, model) in _EXTRAS.items() for c in _cases(name, {name: v}, model=model)),
    *_cases("beta-header", {"headers": {"anthropic-beta": _BETA}}, only=["anthropic"]),
    Case(
        "extras/long-cache-key",
        "A key that is made of a session's id is soon past the provider's limit.",
        ask(QUESTION),
        options=Options(extra={"cache_key": "session-" + "0123456789abcdef" * 4}),
        streams=False,
    ),
    Case(
        "extras/reasoning-display",
        "Newer models leave the text of their reasoning out unless they are asked for it.",
        ask(QUESTION),
        options=Options(effort="low", extra={"reasoning_display": "summarized"}),
        model="adaptive no-thinking-budget",
    ),
]
