"""For each dialect: the module of Strands' model class, and how to build one for a call."""

from collections.abc import Callable
from typing import Any

import strands.models

from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries import sdk_clients
from blockproof.conformance.adapters.libraries.translating import given, known
from blockproof.reference.errors import Unsupported

_ANSWER_TOKENS = 4096


def _anthropic(module: Any, call: Call) -> Any:
    options, model = call.options, module.AnthropicModel
    params = given(
        temperature=options.temperature,
        top_p=options.top_p,
        stop_sequences=list(options.stop) or None,
        thinking=sdk_clients.claude_thinking(call),
    )
    http = {"http_client": sdk_clients.shared_http("anthropic")}
    return model(
        client_args=sdk_clients.anthropic_arguments(call) | http,
        model_id=call.model,
        # Older releases have no default.
        max_tokens=options.max_tokens or _ANSWER_TOKENS + (options.thinking or 0),
        params=params,
        **known(model.AnthropicConfig, cache_config=_cache_config(call)),
    )


def _cache_config(call: Call) -> Any:
    if not call.options.cache:
        return None
    if not hasattr(strands.models, "CacheConfig"):
        raise Unsupported("this release does not place cache breakpoints")
    return strands.models.CacheConfig(strategy="auto")


def _openai(model: Any, call: Call, **params: Any) -> Any:
    options = call.options
    # The model closes its HTTP client after each request, so none can be shared.
    http = {"http_client": sdk_clients.async_http("openai")}
    return model(
        client_args=sdk_clients.openai_arguments(call) | http,
        model_id=call.model,
        params=given(
            temperature=options.temperature,
            top_p=options.top_p,
            parallel_tool_calls=options.parallel_tool_calls,
            store=options.store,
            **params,
        ),
    )


def _chat(module: Any, call: Call) -> Any:
    options = call.options
    model = _openai(
        module.OpenAIModel,
        call,
        max_completion_tokens=options.max_tokens,
        stop=list(options.stop) or None,
        reasoning_effort="medium" if options.thinking else None,
    )
    if "stream" in model.OpenAIConfig.__annotations__:  # older releases always stream
        model.update_config(stream=options.stream)
    return model


def _responses(module: Any, call: Call) -> Any:
    return _openai(
        module.OpenAIResponsesModel,
        call,
        max_output_tokens=call.options.max_tokens,
        reasoning={"effort": "medium", "summary": "auto"} if call.options.thinking else None,
    )


def _bedrock(module: Any, call: Call) -> Any:
    options, thinking = call.options, sdk_clients.claude_thinking(call)
    config = known(
        module.BedrockModel.BedrockConfig,
        model_id=call.model,
        streaming=options.stream,
        max_tokens=options.max_tokens,
        temperature=options.temperature,
        top_p=options.top_p,
        stop_sequences=list(options.stop) or None,
        additional_request_fields=thinking and {"thinking": thinking},
        cache_config=_cache_config(call),
        strict_tools=any(tool.strict for tool in call.tools) or None,
    )
    return module.BedrockModel(
        boto_session=sdk_clients.boto_session(),
        boto_client_config=sdk_clients.boto_config(),
        endpoint_url=call.base_url,
        **config,
    )


def _gemini(module: Any, call: Call) -> Any:
    options = call.options
    if (options.tool_choice or options.force_tool) and not hasattr(module, "ToolChoiceToolDict"):
        raise Unsupported("this release documents that Gemini's tool choice is unused")
    params = given(
        max_output_tokens=options.max_tokens,
        temperature=options.temperature,
        top_p=options.top_p,
        stop_sequences=list(options.stop) or None,
        thinking_config=sdk_clients.gemini_thinking(call),
    )
    arguments = sdk_clients.gemini_arguments(call)
    return module.GeminiModel(client_args=arguments, model_id=call.model, params=params)


MODELS: dict[str, tuple[str, Callable[[Any, Call], Any]]] = {
    "anthropic": ("strands.models.anthropic", _anthropic),
    "openai-chat": ("strands.models.openai", _chat),
    "openai-responses": ("strands.models.openai_responses", _responses),
    "bedrock-converse": ("strands.models.bedrock", _bedrock),
    "gemini": ("strands.models.gemini", _gemini),
}
