"""Ollama, which runs open models on the user's own machine or in its cloud."""

from collections.abc import Iterator

from blockproof.providers.shared import extras
from blockproof.providers.shared.habits import each_object
from blockproof.providers.shared.model_rules import tools_supported
from blockproof.providers.shared.openai_host_rules import takes_parts
from blockproof.providers.shared.openai_hosts import CHAT, OPENAI_ONLY, ChatService
from blockproof.reference.blocks import ImageBlock
from blockproof.reference.hosts import Host, Service
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared
from blockproof.reference.settings import objects_at

_SOURCE = "https://github.com/ollama/ollama/blob/fb3076099/openai/openai.go"
_ROUTES = "https://github.com/ollama/ollama/blob/fb3076099/server/routes.go"


@rule(must, evidence=_SOURCE, provider_says="image URLs are not currently supported")
def source_inline(request: Request) -> Iterator[Violation]:
    """Send an image's bytes: the server fetches nothing."""
    return (Violation(part.path) for part in request.parts(ImageBlock) if part.block.url)


@rule(must, evidence=_ROUTES, provider_says="does not support thinking")
def effort_needs_thinking(request: Request) -> Iterator[Violation]:
    """Send an effort only to a model for which `/api/show` lists the capability."""
    asked = request.body.get("reasoning_effort") or request.body.get("reasoning")
    if asked and request.options.effort not in (None, "none") and not request.spec.thinking:
        yield Violation(request.path_of("effort"), "this model does not think")


def _at_zero(chunk: object) -> None:
    """https://github.com/ollama/ollama/issues/15457"""
    for call in objects_at(chunk, "choices.delta.tool_calls"):
        call["index"] = 0


_AT_ZERO = "Some releases give each call of a stream the index 0, and an id of its own."
_NATIVE = Service(
    extras=extras.OLLAMA,
    models=["qwen3.5", "gpt-oss:20b"],
    special_models={
        "suffixed": "qwen3.5:9b-q4_K_M",
        "opaque": "hf.co/acme/Support-GGUF:Q4_K_M",
        "namesake": "deepseek-v3.1:671b",
    },
    vendors={"ollama": "{}"},
    # https://docs.ollama.com/capabilities/streaming asks for the reasoning of a tool loop back.
    overrides={"*": {"forced_tools": False, "traits": ["rereads-reasoning"]}},
    lacks={"tool_choice"},
)
_CHAT = ChatService(
    extras=extras.chat("seed json_mode"),
    models=[*_NATIVE.models, "gemma3"],
    more_models=["llama3.1", "gemma4"],
    special_models=_NATIVE.special_models,
    overrides={"*": {"forced_tools": False}},
    strict=False,
    features=["thinking"],
    levels=dict.fromkeys(("arguments-object", "image-url-valid", "content-present"), must),
    rules=[
        shared(takes_parts("text image_url input_audio"), must, evidence=_SOURCE),
        source_inline,
        effort_needs_thinking,
        shared(tools_supported, must, "model-takes-tools", evidence=_ROUTES),
    ],
    habits=["repeated-role", "content-in-first-chunk", "empty-text-beside-calls"],
    quirks={
        "calls-at-zero": each_object(_at_zero, _AT_ZERO, holds=("calls",), late=True, alone=True)
    },
    always=["no-extras", "whole-calls"],
    lacks=[
        *("tool_choice", "tool-choice-none", "store", "parallel-flag", "media-url"),
        *("filtered", "interleaved-calls", "reasoning-usage", *OPENAI_ONLY),
        "strict-tools",  # says pydantic_ai/providers/ollama.py in 2.85.0
    ],
    reasoning="reasoning",
    returns_reasoning=True,
    limit="max_tokens",
)

host = Host(
    name="ollama",
    title="Ollama",
    domains=["*:11434", "ollama.com"],
    services={"ollama": _NATIVE, CHAT: _CHAT},
    source="the answers of an Ollama 0.24.0 server, and the ollama SDK 0.6.5",
    checked="2027-01-02",
)
