"""Alibaba's Model Studio, or DashScope, in its compatible mode. It serves the Qwen models."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared import extras
from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.model_rules import max_tokens_range
from blockproof.providers.shared.openai_hosts import CHAT, CHAT_ADVICE, OPENAI_ONLY, ChatService
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_OPEN = "qwen3-32b"


@rule(
    must,
    evidence="https://github.com/QuantumNous/new-api/pull/1109; "
    "https://github.com/coze-dev/coze-studio/issues/324",
    provider_says="parameter.enable_thinking must be set to false for non-streaming calls",
)
def thinking_needs_stream(request: Request) -> Iterator[Violation]:
    """For an open Qwen3 model, stream the reply or send `enable_thinking: false`."""
    spec, options = request.spec, request.options
    if spec.name == _OPEN and options.effort != "none" and not options.stream:
        yield Violation("enable_thinking")


def _switch_thinking(body: dict[str, Any], conversation: object) -> dict[str, Any]:
    if body["model"] == _OPEN and not (body.get("stream") or "enable_thinking" in body):
        body = {"reasoning_effort": "none"} | body
    rest = {key: value for key, value in body.items() if key != "reasoning_effort"}
    return body if rest == body else rest | {"enable_thinking": body["reasoning_effort"] != "none"}


# On GitHub: QwenLM/qwen-code#2054 and #2360, dzhng/deep-research#140, mateaix/mateclaw#410
# and agentscope-ai/agentscope#772.
_MUSTS = "tools-not-empty json-mode-asked-for arguments-object call-answered result-has-call"
_FORCED = "tool_choice parameter does not support being set to required or object in thinking mode"
_CHAT = ChatService(
    # https://github.com/QwenLM/qwen-code/issues/98
    overflow=Error(400, "Range of input length should be [1, 991808]", "invalid_parameter_error"),
    extras=extras.chat("seed top_k presence_penalty json_mode"),
    path=lambda model, stream: "/compatible-mode/v1/chat/completions",
    wrap=_switch_thinking,
    models=["qwen3.5-plus", "qwen-plus"],
    special_models={"streams-thoughts": _OPEN},
    strict=False,
    levels=CHAT_ADVICE | dict.fromkeys(_MUSTS.split(), must) | {"model-takes-content": should},
    rules=[
        thinking_needs_stream,
        tests.reported(
            tests.forced_tool_needs_no_thinking, "QwenLM/qwen-code/issues/7659", _FORCED
        ),
        tests.reported(tests.no_developer_role, "proma-ai/Proma/issues/1496", "is not one of"),
        tests.reported(max_tokens_range, "anomalyco/opencode/issues/40770", "Range of max_tokens"),
    ],
    features=["thinking", "parses-arguments"],
    habits=["blank-call-id", "empty-last-fragment", "empty-arguments", "null-reasoning"],
    always=["no-extras", "empty-text-beside-calls"],
    lacks=["store", "filtered", "strict-tools", "interleaved-calls", *OPENAI_ONLY],
    returns_reasoning=True,
)

host = Host(
    name="dashscope",
    title="DashScope",
    domains=["dashscope*.aliyuncs.com", "*.dashscope.aliyuncs.com", "*.maas.aliyuncs.com"],
    services={CHAT: _CHAT},
    source="@ai-sdk/alibaba and its fixtures, and public reports",
    checked="2027-01-04",
)
