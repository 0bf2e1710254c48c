"""Any other server that imitates a dialect: few limits, and every habit that one is known for."""

from functools import wraps

from msgspec.structs import replace

from blockproof.providers.hosts import (
    cerebras,
    dashscope,
    deepseek,
    groq,
    minimax,
    mistral,
    moonshot,
    ollama,
    vllm,
    xai,
)
from blockproof.providers.shared import extras
from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.openai_hosts import CHAT, ROW_ADVICE, ChatService
from blockproof.reference.hosts import ALL, Host, Service
from blockproof.reference.rules import Rule, RuleTest, must, shared, should


def _for_qwen(test: RuleTest, place: str) -> Rule:
    """OpenAI takes what these find, and Qwen's chat template does not."""
    narrowed = wraps(test)(lambda request: test(request) if "qwen" in request.model.lower() else ())
    return shared(narrowed, should, evidence=f"https://github.com/{place}")


_PEERS = (cerebras, dashscope, deepseek, groq, minimax, mistral, moonshot, ollama, vllm, xai)
_SERVICES = [peer.host.services[CHAT] for peer in _PEERS]
# Only advice, since for each of these some server is lenient: vLLM takes any role, say.
_ADVICE = {
    name: should for each in _SERVICES for name, level in each.levels.items() if level == must
}
# Of the hosts' own rules, those that a client can keep on any server at no cost.
_OWN = ("text-not-empty", "reply-not-empty", "schema-root-present")
_BORROWED = {rule.name: rule for each in _SERVICES for rule in each.rules if rule.name in _OWN}
_MORE = """gpt-4.1 gpt-oss-20b deepseek-v4-pro kimi-k2.6 kimi-k3 minimax-m2.7 mimo-v2.5-pro llama3.1
gemma4"""
# https://docs.siliconflow.com/en/userguide/guides/interleaved-thinking, and on GitHub
# can1357/oh-my-pi#1484 and chatboxai/chatbox#3716.
_REREADING = ("deepseek-v4*", "kimi-k2.6", "mimo-*")
_CHAT = ChatService(
    extras=extras.chat("seed json_mode"),
    models=["qwen3.8-27b", "gpt-oss-120b", "kimi-k2.5", "gpt-5.2", "gpt-audio-1.5"],
    more_models=_MORE.split(),
    special_models={"prefixed": "accounts/fireworks/models/gpt-oss-120b"},
    overrides={name: {"traits": ["rereads-reasoning"]} for name in _REREADING},
    strict=False,
    levels=_ADVICE | ROW_ADVICE | {"no-foreign-part": should, "stop-count": "off"},
    rules=[
        *(replace(rule, level=should, provider_says="") for rule in _BORROWED.values()),
        # llama.cpp maps the role: https://github.com/ggml-org/llama.cpp/pull/20215
        _for_qwen(tests.no_developer_role, "peonist-ai/halogen-flash-server/issues/32"),
        _for_qwen(tests.arguments_parse, "ggml-org/llama.cpp/issues/25510"),
    ],
    features=["thinking"],
    habits=[ALL],
    # Only Mistral, DeepSeek, OpenRouter, Z.ai and Google have these.
    lacks=[
        *("model-length", "text-in-chunks", "reference-chunk", "out-of-resources"),
        *("sensitive-finish", "network-error-finish", "named-filter", "malformed-call-finish"),
        *("upstream-overflow", "error-in-choice", "null-text-beside-calls"),
        "repeated-call-name",  # it is part of `repeated-call-id`
    ],
)

host = Host(
    name="compatible",
    title="A compatible host",
    services={ALL: Service(strict=False, habits=[ALL]), CHAT: _CHAT},
    source="recordings of vLLM, llama.cpp, Cerebras, Z.ai and gateways, and public reports",
    checked="2027-01-02",
)
