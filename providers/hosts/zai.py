"""Z.ai, or Zhipu, for the GLM models. It ignores `max_completion_tokens`."""

from collections.abc import Iterator

from blockproof.providers.shared import extras
from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.model_rules import effort_supported
from blockproof.providers.shared.openai_hosts import (
    CHAT,
    CHAT_ADVICE,
    OPENAI_ONLY,
    ChatService,
    thinking_off,
)
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared

_PROFILE = "pydantic_ai/profiles/zai.py in pydantic-ai 2.85.0"


@rule(must, evidence="https://github.com/TriDefender/zcode-api/pull/26")
def media_supported(request: Request) -> Iterator[Violation]:
    """Send only text to a model that has no vision."""
    for part in () if request.spec.media else request.media():
        yield Violation(part.path, "this model reads only text")


@rule(
    must,
    evidence="https://github.com/theopenco/llmgateway/pull/3268",
    provider_says="The temperature parameter is illegal.",
)
def temperature_in_range(request: Request) -> Iterator[Violation]:
    """Keep `temperature` at 1 or below, where OpenAI allows 2."""
    if (request.options.temperature or 0) > 1:
        yield Violation("temperature")


_LACKS = "store filtered parallel-flag strict-tools interleaved-calls"
_CHAT = ChatService(
    # https://github.com/NousResearch/hermes-agent/pull/1877
    overflow=Error(400, "Prompt exceeds max length", "1261"),
    extras=extras.chat("json_mode"),
    path=lambda model, stream: "/api/paas/v4/chat/completions",
    wrap=thinking_off,
    models=["glm-5.2", "glm-5.3", "glm-5v-turbo"],
    # https://docs.z.ai/guides/capabilities/thinking-mode
    overrides={"*": {"traits": ["user-present", "rereads-reasoning"]}},
    strict=False,
    levels=CHAT_ADVICE,
    rules=[
        tests.reported(tests.no_developer_role, "vastsa/PI-Desktop/issues/30", "Incorrect role"),
        tests.reported(tests.user_present, "anomalyco/opencode/issues/2557", "is illegal"),
        media_supported,
        temperature_in_range,
        shared(effort_supported, must, evidence=_PROFILE, provider_says="use low, high, or max"),
    ],
    features=["thinking"],
    habits=["repeated-role", "window-exceeded"],
    always=["no-extras", "whole-calls", "usage-with-finish"],
    lacks=[*_LACKS.split(), "stop-sequences", *OPENAI_ONLY],
    returns_reasoning=True,
    limit="max_tokens",
    sends_usage=True,
)

host = Host(
    name="zai",
    title="Z.ai",
    domains=["api.z.ai", "open.bigmodel.cn"],
    services={CHAT: _CHAT},
    source=f"{_PROFILE}, recordings and public reports",
    checked="2027-01-04",
)
