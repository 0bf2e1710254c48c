"""For each dialect: Pydantic AI's model class, and the settings that only it takes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries import sdk_clients
from blockproof.conformance.adapters.libraries.translating import Settings, given, known


class Provider(NamedTuple):
    module: str
    """Importable only where the vendor's SDK is installed."""
    name: str
    """What the library stamps on reasoning, to know who may be sent it."""
    model: Callable[[Call], Any]
    settings: Callable[[Call], Settings]
    redacted_id: str = ""
    """The id of a thinking part that holds redacted data."""
    drops_unoffered_calls: bool = False
    """Whether newer releases skip a streamed call to a server's tool that was not offered."""


def _anthropic(call: Call) -> Any:
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    client = sdk_clients.async_anthropic(call)
    return AnthropicModel(call.model, provider=AnthropicProvider(anthropic_client=client))


def _anthropic_settings(call: Call) -> Settings:
    from pydantic_ai.models.anthropic import AnthropicModelSettings

    cache = call.options.cache or None
    return known(
        AnthropicModelSettings,
        anthropic_thinking=sdk_clients.claude_thinking(call),
        anthropic_cache_instructions=cache,
        anthropic_cache_messages=cache,
    )


def _openai_provider(call: Call) -> Any:
    from pydantic_ai.providers.openai import OpenAIProvider

    return OpenAIProvider(openai_client=sdk_clients.async_openai(call))


def _chat(call: Call) -> Any:
    from pydantic_ai.models.openai import OpenAIChatModel

    return OpenAIChatModel(call.model, provider=_openai_provider(call))


def _responses(call: Call) -> Any:
    from pydantic_ai.models.openai import OpenAIResponsesModel

    return OpenAIResponsesModel(call.model, provider=_openai_provider(call))


def _openai_settings(call: Call) -> Settings:
    from pydantic_ai.models.openai import OpenAIChatModelSettings

    effort = "medium" if call.options.thinking else None
    return known(
        OpenAIChatModelSettings, openai_reasoning_effort=effort, openai_store=call.options.store
    )


def _bedrock(call: Call) -> Any:
    from pydantic_ai.models.bedrock import BedrockConverseModel
    from pydantic_ai.providers.bedrock import BedrockProvider

    client = sdk_clients.bedrock(call)
    return BedrockConverseModel(call.model, provider=BedrockProvider(bedrock_client=client))


def _bedrock_settings(call: Call) -> Settings:
    from pydantic_ai.models.bedrock import BedrockModelSettings

    thinking, cache = sdk_clients.claude_thinking(call), call.options.cache or None
    return known(
        BedrockModelSettings,
        bedrock_additional_model_requests_fields=thinking and {"thinking": thinking},
        bedrock_cache_instructions=cache,
        bedrock_cache_messages=cache,
    )


def _gemini(call: Call) -> Any:
    from google.genai import Client
    from pydantic_ai.models.google import GoogleModel
    from pydantic_ai.providers.google import GoogleProvider

    client = Client(**sdk_clients.gemini_arguments(call))
    return GoogleModel(call.model, provider=GoogleProvider(client=client))


def _gemini_settings(call: Call) -> Settings:
    return given(google_thinking_config=sdk_clients.gemini_thinking(call))


PROVIDERS = {
    "anthropic": Provider(
        "pydantic_ai.models.anthropic",
        "anthropic",
        _anthropic,
        _anthropic_settings,
        "redacted_thinking",
        drops_unoffered_calls=True,
    ),
    "openai-chat": Provider("pydantic_ai.models.openai", "openai", _chat, _openai_settings),
    "openai-responses": Provider(
        "pydantic_ai.models.openai", "openai", _responses, _openai_settings
    ),
    "bedrock-converse": Provider(
        "pydantic_ai.models.bedrock", "bedrock", _bedrock, _bedrock_settings, "redacted_content"
    ),
    "gemini": Provider("pydantic_ai.models.google", "google", _gemini, _gemini_settings),
}
