"""vLLM, which renders a request with the model's own chat template. It has no domain of its own."""

from collections.abc import Iterator

from blockproof.providers.shared import extras, model_rules, overflows
from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.openai_hosts import CHAT, OPENAI_ONLY, ChatService
from blockproof.reference.hosts import Host
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should

_PROTOCOL = "vllm/entrypoints/openai/chat_completion/protocol.py in vLLM"


@rule(must, evidence=_PROTOCOL, provider_says="When using `tool_choice`, `tools` must be set.")
def choice_needs_tools(request: Request) -> Iterator[Violation]:
    """Leave out `tool_choice` when there are no tools."""
    if request.body.get("tool_choice") not in (None, "none") and not request.body.get("tools"):
        yield Violation("tool_choice")


@rule(must, evidence="answers of vLLM 0.34.0 that a public test suite quotes")
def effort_supported(request: Request) -> Iterator[Violation]:
    """Ask gpt-oss for `low`, `medium` or `high`."""
    # For other models the chat template decides.
    if request.spec.name.startswith("gpt-oss") and request.body.get("reasoning_effort"):
        yield from model_rules.effort_supported(request)


_MUSTS = "tools-not-empty stream-options-need-stream tool-choice-valid forced-tool-declared"
# Only releases from before this mend reject such a call.
_PARSED = shared(
    tests.arguments_parse, should, evidence="https://github.com/vllm-project/vllm/pull/48922"
)
_EXTRAS = "seed top_k min_p repeat_penalty json_mode template_arguments"
_CHAT = ChatService(
    overflow=overflows.VLLM,
    extras=extras.chat(_EXTRAS),
    models=["Qwen/Qwen3.8-27B", "openai/gpt-oss-120b"],
    # It ignores a forced call on gpt-oss, says pydantic_ai/providers/vllm.py in 2.85.0.
    overrides={
        "qwen3.*": {"traits": ["one-system", "user-present"]},
        "gpt-oss-*": {"forced_tools": False},
    },
    strict=False,
    # https://github.com/evalstate/fast-agent/issues/781
    levels={"model-takes-content": should} | dict.fromkeys(_MUSTS.split(), must),
    rules=[
        tests.reported(
            tests.one_system_first,
            "vllm-project/vllm/issues/41114",
            "System message must be at the beginning",
        ),
        tests.reported(
            tests.user_present, "vllm-project/vllm/issues/36432", "No user query found in messages."
        ),
        choice_needs_tools,
        effort_supported,
        _PARSED,
    ],
    features=["thinking", "parses-arguments"],
    habits=[
        *("counted-call-ids", "late-call-name", "content-with-finish", "empty-call-list"),
        # On GitHub: discourse/discourse#42695 and vllm-project/vllm#53269.
        *("content-with-reasoning", "truncated-arguments"),
    ],
    lacks=["store", "filtered", *OPENAI_ONLY],
    reasoning="reasoning",
    returns_reasoning=True,
)

host = Host(
    name="vllm",
    title="vLLM",
    services={CHAT: _CHAT},
    source="public reports",
    checked="2027-01-02",
)
