"""Settings that only some hosts have: alone, through a tool loop, and beside the usual options."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.build import call, image, result, system, text, tool
from blockproof.conformance.cases.case import Case, Turn
from blockproof.conformance.cases.common import ANSWER, CITY, IN_JSON, QUESTION, ask, hear
from blockproof.conformance.server.script import Fault
from blockproof.reference.conversation import Options

_BETA = "context-management-2025-06-27"
_BETA_HEADER = {"anthropic-beta": _BETA}
_EDITS = {"edits": [{"type": "clear_tool_uses_20250919"}]}
_SAFETY = [{"category": "HARM_CATEGORY_HARASSMENT", "threshold": "BLOCK_ONLY_HIGH"}]
_GUARDRAIL = {"guardrailIdentifier": "abc123", "guardrailVersion": "1", "trace": "enabled"}
_ROUTING = {"order": ["anthropic"], "allow_fallbacks": False, "require_parameters": True}
_PROMPT = {"id": "pmpt_1", "version": "2", "variables": {"cityName": "Lyon"}}
_PLAIN = "sampling no-thinking"
_SHARED = "Settings that share one object or header must not overwrite each other."
_ONCE = "A setting arrives, and holds for its own call only."
_BOTH = "schema effort"
# The value; the traits of a model that takes it; the options that it meets outside a deep run.
# A value is zero, false or empty only where to leave it out would mean something else.
SAMPLES: dict[str, tuple[Any, str, str]] = {
    "headers": ({"x-trace-id": "trace-1"}, "", _BOTH),
    "query": ({"tenant": "acme"}, "", ""),
    "organization": ("org-1", "", ""),
    "api_version": ("2024-10-21", "", ""),
    "betas": ([_BETA], "", _BOTH),
    "seed": (0, "sampling", _BOTH),
    "top_k": (7, "sampling", _BOTH),
    "min_p": (0.125, "sampling", ""),
    "repeat_penalty": (1.25, "sampling", ""),
    "presence_penalty": (0.5, _PLAIN, _BOTH),
    "frequency_penalty": (0.75, _PLAIN, _BOTH),
    "logprobs": (True, "sampling", "effort"),
    "logit_bias": ({"1734": -100}, "sampling predicts", ""),
    "verbosity": ("low", "effort", _BOTH),
    "reasoning_summary": ("detailed", "effort", _BOTH),
    "reasoning_context": ("current_turn", "effort", "effort"),
    "service_tier": ("priority", "", "schema"),
    "capacity": ("standard_only", "", ""),
    "latency": ("optimized", "", ""),
    "inference_geo": ("us", "adaptive", ""),
    "user": ("user-1", "", "schema"),
    "metadata": ({"trace_id": "trace-1"}, "", "schema"),
    "cache_key": ("thread-1", "", "schema"),
    "cache_retention": ("24h", "", "schema"),
    "safety": (_SAFETY, "", _BOTH),
    "safe_prompt": (True, "", ""),
    "guardrail": (_GUARDRAIL, "", _BOTH),
    "context_size": (8192, "", _BOTH),
    "gpu_layers": (0, "", ""),
    "keep_alive": (0, "", _BOTH),
    "truncation": ("auto", "", ""),
    "include": (["file_search_call.results"], "", "effort"),
    "max_tool_calls": (3, "", ""),
    "compaction": ([{"type": "compaction", "compact_threshold": 50000}], "", ""),
    "task_budget": ({"type": "tokens", "total": 20000}, "adaptive", _BOTH),
    "container": ("container_01DUWjeFPcZi9R3b5ykYTuFx", "", ""),
    "stored_prompt": (_PROMPT, "", ""),
    "response_fields": (["/stop_sequence"], "", ""),
    "media_resolution": ("MEDIA_RESOLUTION_LOW", "", _BOTH),
    "routing": (_ROUTING, "", _BOTH),
    "fallback_models": (["openai/gpt-5.4"], "", _BOTH),
    "plugins": ([{"id": "response-healing"}], "", _BOTH),
    "transforms": (["middle-out"], "", ""),
    "template_arguments": ({"enable_thinking": False}, "", "schema"),
}
# Fields that few clients have a name for, by the places that take them.
_BODIES: dict[str, tuple[str, dict[str, Any]]] = {
    "openai": ("openai azure", {"safety_identifier": "user-1"}),
    "template": ("vllm compatible/openai-chat", {"chat_template_kwargs": {"preserve": False}}),
    "openrouter": ("openrouter", {"provider": {"allow_fallbacks": False}}),
    "groq": ("groq", {"disable_tool_validation": True}),
    "mistral": ("mistral", {"safe_prompt": True}),
    "claude": ("anthropic/anthropic vertex/anthropic", {"metadata": {"user_id": "user-1"}}),
    "converse": ("bedrock-converse", {"requestMetadata": {"trace_id": "trace-1"}}),
    "gemini": ("gemini", {"safetySettings": _SAFETY}),
    "ollama": ("ollama", {"keep_alive": "7m"}),
}
# A field inside an object that the client writes too.
_NESTED: dict[str, dict[str, Any]] = {
    "openai-responses": {"text": {"verbosity": "low"}, "reasoning": {"summary": "detailed"}},
    "anthropic": {"thinking": {"display": "summarized"}},
    "bedrock-converse": {"inferenceConfig": {"stopSequences": ["END"]}},
    "gemini": {"generationConfig": {"seed": 7}},
    "ollama": {"options": {"num_ctx": 8192}},
}


def _case(name: str, why: str, turns: list[Turn], options: Options, **fields: Any) -> Case:
    # A client may keep a setting from some company, though it has to take the setting alone.
    fields = {"may_refuse": True, "streams": False} | fields
    return Case(f"extras/{name.replace('_', '-')}", why, turns, options=options, **fields)


def _once(name: str, options: Options, turns: list[Turn], **fields: Any) -> Case:
    first = replace(turns[0], options=options)
    plain = Turn(send=[QUESTION], reply=[ANSWER], forget=True)
    return _case(name, _ONCE, [first, plain], Options(), may_refuse=False, **fields)


def _cases(name: str, extra: dict[str, Any], meets: str = _BOTH, **fields: Any) -> Iterator[Case]:
    alone = Options(extra=extra)
    yield _once(name, alone, ask(text("first")), **fields)
    loop = [*hear(call("a")), Turn(send=[result("a")], reply=[ANSWER], whole=True)]
    why = "A setting holds for every request of a tool loop, streamed or not."
    yield _case(f"{name}-loop", why, loop, alone, streams=True, may_refuse=False, **fields)
    options = Options(extra=extra, output_schema=CITY, max_tokens=3210)
    yield _case(
        f"{name}-and-schema", _SHARED, IN_JSON, options, deep="schema" not in meets, **fields
    )
    traits = {*fields.get("model", "").split(), "effort"} - {"no-thinking", "predicts"}
    fields |= {"model": " ".join(sorted(traits)), "deep": "effort" not in meets}
    yield _case(
        f"{name}-and-effort", _SHARED, ask(QUESTION), replace(alone, effort="low"), **fields
    )


def _either_way(name: str, why: str, turns: list[Turn], options: Options, **fields: Any) -> Case:
    """One run, in which the call is made whole and then streamed."""
    twice = [replace(turns[0], whole=whole, forget=True) for whole in (True, False)]
    return _case(name, why, twice, options, streams=True, **fields)


def _values(name: str, only: str, *values: Any) -> Case:
    each = (Options(extra={name: value}) for value in values)
    turns = [Turn(send=[QUESTION], reply=[ANSWER], options=o, forget=True) for o in each]
    why = "A value that the provider takes is not dropped, or taken for another."
    model = SAMPLES[name][1]
    return _case(f"{name}-values", why, turns, Options(), model=model, only=only.split())


def _nested(dialect: str, body: dict[str, Any]) -> Case:
    options = Options(extra={"nested_body": body}, effort="low", max_tokens=3210)
    options = replace(options, output_schema=CITY if "text" in body else None)
    fields: dict[str, Any] = {"only": [dialect], "model": "effort"}
    return _case(f"nested-body-{dialect}", _SHARED, IN_JSON, options, **fields)


def _unserved(name: str) -> Case:
    why = (
        "One set of settings is used with many hosts, and some reject what they have no field for."
    )
    options = Options(extra={"unserved": True, name: SAMPLES[name][0]})
    return _case(f"unserved-{name}", why, ask(QUESTION), options)


def _more_tools(dialect: str, body: dict[str, Any]) -> Case:
    name, options = f"nested-tools-{dialect}", Options(extra={"nested_body": body})
    return _case(name, _SHARED, ask(QUESTION), options, tools=[tool()], only=[dialect])


_FUNCTION: dict[str, Any] = {"name": "clock", "description": "The time.", "parameters": CITY}
_OFTEN_SHARED = "seed top_k presence_penalty frequency_penalty logprobs user metadata cache_key"
_AS_JSON = [replace(IN_JSON[0], send=[text("answer in JSON")])]
_JSON_MODE = Options(extra={"json_mode": True})
_PICTURES = ask(QUESTION, image("photo"), image("chart"))
_DRAWING = {"modalities": ["TEXT", "IMAGE"], "image_config": {"aspectRatio": "16:9"}}
_LABELS = {
    "schema_name": "city_answer",
    "schema_description": "Where it is.",
    "schema_strict": True,
}
_OTHER_BETA = {"headers": {"anthropic-beta": "context-1m-2025-08-07"}}
_TWO_BETAS = {"anthropic-beta": f"context-1m-2025-08-07,{_BETA}"}
_BESIDE_HEADER = {
    "betas": Options(extra=_OTHER_BETA | {"betas": [_BETA]}),
    "edits": Options(extra={"headers": _TWO_BETAS, "context_management": _EDITS}),
}
_MORE_TOOLS = {
    "openai-chat": {"tools": [{"type": "function", "function": _FUNCTION}]},
    "openai-responses": {"tools": [{"type": "function", "strict": False, **_FUNCTION}]},
}
_MEDIA = "A request with media may be built by other code, which has to keep the settings too."
_SAME_PLACE = "A setting arrives beside the others of its kind."

CASES = [
    *(c for k, (v, model, meets) in SAMPLES.items() for c in _cases(k, {k: v}, meets, model=model)),
    *_cases("context-management", {"context_management": _EDITS, "betas": [_BETA]}, "effort"),
    *_cases("beta-header", {"headers": _BETA_HEADER}, only=["anthropic"]),
    *(
        case
        for name, (places, body) in _BODIES.items()
        for case in _cases(f"body-{name}", {"body": body}, only=places.split())
    ),
    *(_nested(dialect, body) for dialect, body in _NESTED.items()),
    *_cases(
        "claude-fields", {"model_fields": {"anthropic_beta": [_BETA]}}, only=["bedrock-converse"]
    ),
    *(_more_tools(dialect, body) for dialect, body in _MORE_TOOLS.items()),
    *_cases("ollama-fields", {"model_fields": {"num_batch": 64}}, only=["ollama"]),
    *(
        _case(f"beta-header-and-{name}", _SHARED, ask(QUESTION), options, only=["anthropic"])
        for name, options in _BESIDE_HEADER.items()
    ),
    _either_way(
        "edits-without-beta",
        "A setting that is in beta needs its header, whether or not the caller thought of it.",
        ask(QUESTION),
        Options(extra={"context_management": _EDITS}),
        only=["anthropic"],
        for_guards=True,
    ),
    _values("seed", "openai azure", 7, 2**40),
    _values("frequency_penalty", "openai azure", -0.5, 1.5),
    _values("service_tier", "openai google bedrock-converse", "flex", "priority"),
    _values("verbosity", "", "high", "low"),
    _values("cache_retention", "openai", "in_memory", "24h"),
    _values("keep_alive", "", -1, "7m"),
    *map(_unserved, _OFTEN_SHARED.split()),
    _case(
        "top-k-and-thinking",
        "Claude takes no `top_k` while it thinks.",
        ask(QUESTION),
        Options(thinking=1024, extra={"top_k": 7}),
        needs=["thinking-budget"],
    ),
    _either_way(
        "cache-ttl",
        "The breakpoints that the client places last as long as the caller said.",
        ask(system(text("rules")), QUESTION),
        Options(cache=True, extra={"cache_ttl": "1h"}),
        tools=[tool()],
    ),
    _either_way(
        "timeout",
        "A setting of the client's own is not for the provider.",
        ask(QUESTION),
        Options(extra={"timeout": 30}),
        may_refuse=False,
    ),
    _case(
        "timeout-passed",
        "A timeout that is handed on under another name or unit has no effect.",
        hear(ANSWER, fault=Fault("stall")),
        Options(extra={"timeout": 0.25}),
        streams=True,
    ),
    *(
        _case(f"{name}-and-image", _MEDIA, _PICTURES, Options(extra={name: value}), model=model)
        for name in ("headers", "seed", "user")
        for value, model, _ in [SAMPLES[name]]
    ),
    _once("json-mode", _JSON_MODE, _AS_JSON, streams=True),
    _case("json-mode-and-limit", _SHARED, _AS_JSON, replace(_JSON_MODE, max_tokens=3210)),
    _case(
        "json-mode-and-verbosity",
        _SHARED,
        _AS_JSON,
        Options(extra={"json_mode": True, "verbosity": "low"}),
        model="effort",
    ),
    *(
        _either_way(name, _SAME_PLACE, IN_JSON, Options(output_schema=CITY, extra={name: value}))
        for name, value in _LABELS.items()
    ),
    _once("image-detail", Options(extra={"image_detail": "low"}), _PICTURES),
    _once("n", Options(extra={"n": 2}), ask(QUESTION), model="sampling"),
    _once(
        "prediction",
        Options(extra={"prediction": {"type": "content", "content": "Lyon"}}),
        ask(QUESTION),
        model="predicts",
        streams=True,
    ),
    _either_way(
        "top-logprobs",
        _SAME_PLACE,
        ask(QUESTION),
        Options(extra={"logprobs": True, "top_logprobs": 3}),
        model="sampling",
    ),
    _either_way(
        "only-top-logprobs",
        _SAME_PLACE,
        ask(QUESTION),
        Options(extra={"top_logprobs": 3}),
        model="sampling",
        only=["openai-responses"],
    ),
    _either_way("image-config", _SAME_PLACE, ask(QUESTION), Options(extra=_DRAWING), model="draws"),
    _either_way(
        "reasoning-format",
        "The caller's choice of form is not replaced by the client's own.",
        ask(QUESTION),
        Options(effort="low", extra={"reasoning_format": "hidden"}),
        model="effort",
    ),
    _case(
        "long-cache-key",
        "A key that is made of a session's id is soon past the provider's limit.",
        ask(QUESTION),
        Options(extra={"cache_key": "session-" + "0123456789abcdef" * 4}),
        may_refuse=False,
        only=["openai", "azure"],
    ),
    _either_way(
        "reasoning-display",
        "Newer models leave the text of their reasoning out unless they are asked for it.",
        ask(QUESTION),
        Options(effort="low", extra={"reasoning_display": "summarized"}),
        model="adaptive no-thinking-budget",
        may_refuse=False,
    ),
]
