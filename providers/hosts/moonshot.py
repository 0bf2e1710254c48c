"""Moonshot's API, for the Kimi models. It fixes their sampling, and has its own kind of schema."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared import extras, moonshot_schemas, overflows
from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.habits import each_object
from blockproof.providers.shared.openai_hosts import (
    CHAT,
    CHAT_CORE,
    OPENAI_ONLY,
    ROW_ADVICE,
    ChatService,
    thinking_off,
)
from blockproof.reference.hosts import Host
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule

_PROVIDER = "pydantic_ai/providers/moonshotai.py in pydantic-ai 2.85.0"


@rule(must, evidence="https://github.com/HKUDS/nanobot/pull/4967; " + _PROVIDER)
def fixed_sampling(request: Request) -> Iterator[Violation]:
    """Leave out `temperature` and `top_p`: this host takes only one value for each."""
    fixed = {"temperature": 1 if request.spec.thinks(request.options) else 0.6, "top_p": 0.95}
    for name, value in fixed.items() if request.spec.sampling == "neither" else ():
        if request.body.get(name) not in (None, value):
            yield Violation(name, f"invalid {name}: only {value} is allowed for this model")


@rule(must, evidence=_PROVIDER)
def thinking_supported(request: Request) -> Iterator[Violation]:
    """Switch thinking off with `thinking: {"type": "disabled"}`, where the model allows that."""
    if request.body.get("reasoning_effort") == "none":
        yield Violation("reasoning_effort", "this host has no effort 'none'")
    elif request.options.effort == "none" and request.spec.always_thinks:
        yield Violation("thinking", f"{request.model} always thinks")


def _cached_at_top(reply: dict[str, Any]) -> None:
    # https://github.com/promptfoo/promptfoo/pull/10132
    if details := (reply.get("usage") or {}).pop("prompt_tokens_details", None):
        reply["usage"]["cached_tokens"] = details["cached_tokens"]


_CHAT = ChatService(
    overflow=overflows.MOONSHOT,
    extras=extras.chat("json_mode"),
    wrap=thinking_off,
    models=["kimi-k3", "kimi-k2.6", "kimi-k2.7-code"],
    overrides={
        "kimi-*": {"sampling": "neither", "forced_tools": False},
        "kimi-k2.6": {"traits": ["switched"]},
    },
    strict=False,
    levels=CHAT_CORE | ROW_ADVICE | {"reasoning-echoed": must},
    rules=[
        fixed_sampling,
        thinking_supported,
        *moonshot_schemas.RULES,
        tests.reported(tests.text_not_empty, "MoonshotAI/kimi-cli/pull/2035", "content is empty"),
        tests.reported(
            tests.forced_tool_needs_no_thinking,
            "can1357/oh-my-pi/issues/827",
            "is incompatible with thinking enabled",
        ),
        tests.reported(
            tests.not_both("thinking", "reasoning_effort"),
            "HKUDS/nanobot/issues/3939",
            "cannot specify both 'thinking' and 'reasoning_effort'",
        ),
        tests.reported(
            tests.reply_not_empty,
            "AstrBotDevs/AstrBot/issues/7200",
            "the message with role 'assistant' must not be empty",
        ),
        tests.reported(tests.no_developer_role, "openclaw/openclaw/pull/21911", "unsupported role"),
    ],
    features=["thinking"],
    habits=["counted-call-ids"],
    quirks={"cached-at-top": each_object(_cached_at_top)},
    always=["no-extras", "cached-at-top"],
    lacks=["store", "parallel-flag", "media-url", "strict-tools", *OPENAI_ONLY],
    returns_reasoning=True,
)

host = Host(
    name="moonshot",
    title="Moonshot",
    domains=["api.moonshot.ai", "api.moonshot.cn"],
    services={CHAT: _CHAT},
    source=f"{_PROVIDER}, and public reports",
    checked="2027-01-02",
)
