"""For each dialect: LangChain's chat model, and the forms that only it takes."""

from base64 import b64decode
from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries import sdk_clients
from blockproof.conformance.adapters.libraries.releases import release
from blockproof.reference.client import Wire
from blockproof.reference.errors import Unsupported


class Provider(NamedTuple):
    package: str
    model_class: str
    name: str
    """What LangChain stamps on a message as its `model_provider`."""
    settings: Callable[[Call], Wire]
    floor: tuple[int, ...] = (1,)
    signature: str = "signature"
    has_reasoning_ids: bool = False
    signs_next: bool = False
    """Whether a signature without text belongs on the block after it."""
    redacted: Callable[[str], Wire] | None = None
    mark: Callable[[list[Any], Wire], list[Any]] | None = None
    """Puts a cache breakpoint at the end of a message's content."""
    no_tool: str | Wire | None = "none"
    """The tool choice that forbids calls, where there is one."""

    def model(self, call: Call) -> Any:
        """A setting that this release lacks is left out: it would be sent to the provider."""
        kind = getattr(import_module(self.package.replace("-", "_")), self.model_class)
        options = call.options
        settings = {
            "model": call.model,
            "max_tokens": options.max_tokens,
            "temperature": options.temperature,
            "top_p": options.top_p,
        } | self.settings(call)
        known = {*kind.model_fields, *(field.alias for field in kind.model_fields.values())}
        return kind(**{k: v for k, v in settings.items() if k in known and v is not None})


# By default these are on only for the vendor's own URL.
_AS_IN_PRODUCTION = {"require_finish_signal": True, "stream_usage": True}


def _anthropic(call: Call) -> Wire:
    return {
        **sdk_clients.anthropic_arguments(call),
        **_AS_IN_PRODUCTION,
        "http_client": sdk_clients.shared_sync_http("anthropic"),
        "thinking": sdk_clients.claude_thinking(call),
    }


def _openai(call: Call) -> Wire:
    return {
        **sdk_clients.openai_arguments(call),
        **_AS_IN_PRODUCTION,
        "http_client": sdk_clients.shared_sync_http("openai"),
        "http_async_client": sdk_clients.shared_http("openai"),
        "max_completion_tokens": call.options.max_tokens,
        "max_tokens": None,
        "store": call.options.store,
    }


def _chat(call: Call) -> Wire:
    effort = "medium" if call.options.thinking else None
    return _openai(call) | {"use_responses_api": False, "reasoning_effort": effort}


def _responses(call: Call) -> Wire:
    reasoning = {"effort": "medium", "summary": "auto"} if call.options.thinking else None
    return _openai(call) | {"use_responses_api": True, "reasoning": reasoning}


def _bedrock(call: Call) -> Wire:
    thinking, client = sdk_clients.claude_thinking(call), sdk_clients.bedrock(call)
    point = client.meta.service_model.shape_for("CachePointBlock")
    if "ttl" not in point.members and any(message.cache == "1h" for message in call.messages):
        raise Unsupported("in this release of botocore a cache point has no ttl")
    return {
        "client": client,
        "bedrock_client": client,  # or it makes one for AWS's own control plane
        "region_name": sdk_clients.REGION,
        "additional_model_request_fields": thinking and {"thinking": thinking},
    }


def _gemini(call: Call) -> Wire:
    # Before release 4 it speaks gRPC, unless it is told otherwise.
    rest = {"transport": "rest", "client_options": {"api_endpoint": call.base_url}}
    return {
        **(rest if release("langchain-google-genai") < (4,) else {"base_url": call.base_url}),
        "api_key": call.api_key,
        "vertexai": False,
        "max_retries": 1,  # it counts attempts
        "client_args": sdk_clients.gemini_arguments(call)["http_options"]["async_client_args"],
        "thinking_budget": call.options.thinking,
        "include_thoughts": bool(call.options.thinking) or None,
    }


def _last_markable(content: list[Any]) -> int:
    """It is the caller who picks the block, and reasoning cannot be marked. -1 if there is none."""
    reasoning = ("thinking", "redacted_thinking", "reasoning", "reasoning_content", "non_standard")
    return max(
        (i for i, each in enumerate(content) if each.get("type") not in reasoning), default=-1
    )


def _cache_control(content: list[Any], ttl: Wire) -> list[Any]:
    at, marker = _last_markable(content), {"cache_control": {"type": "ephemeral", **ttl}}
    return [block | marker if i == at else block for i, block in enumerate(content)]


def _cache_point(content: list[Any], ttl: Wire) -> list[Any]:
    end = _last_markable(content) + 1
    return [*content[:end], {"cachePoint": {"type": "default", **ttl}}, *content[end:]]


PROVIDERS = {
    "anthropic": Provider(
        "langchain-anthropic",
        "ChatAnthropic",
        "anthropic",
        _anthropic,
        redacted=lambda data: {"type": "redacted_thinking", "data": data},
        mark=_cache_control,
        no_tool={"type": "none"},
    ),
    "openai-chat": Provider("langchain-openai", "ChatOpenAI", "openai", _chat),
    "openai-responses": Provider(
        "langchain-openai",
        "ChatOpenAI",
        "openai",
        _responses,
        signature="encrypted_content",
        has_reasoning_ids=True,
    ),
    "bedrock-converse": Provider(
        "langchain-aws",
        "ChatBedrockConverse",
        "bedrock_converse",
        _bedrock,
        redacted=lambda data: {"reasoningContent": {"redactedContent": b64decode(data)}},
        mark=_cache_point,
        no_tool=None,
    ),
    "gemini": Provider(
        "langchain-google-genai",
        "ChatGoogleGenerativeAI",
        "google_genai",
        _gemini,
        floor=(3,),
        signs_next=True,
    ),
}
