"""A call's options and tools, as Pydantic AI's settings."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries import provider_fields
from blockproof.conformance.adapters.libraries.pydantic_ai.native_tools import (
    native_tools,
    result_settings,
)
from blockproof.conformance.adapters.libraries.routes import dialect_of, load
from blockproof.conformance.adapters.libraries.translating import Settings, given, known
from blockproof.reference.errors import Unsupported
from blockproof.reference.registry import COMPATIBLE

# By the first word of the dialect where the name is a provider's own.
EXTRAS: dict[str, str | dict[str, str]] = {
    **{name: name for name in ("seed", "top_k", "presence_penalty", "frequency_penalty")},
    **{name: name for name in ("service_tier", "logit_bias", "timeout")},
    **{name: f"openai_{name}" for name in ("reasoning_summary", "reasoning_context", "prediction")},
    **{name: f"openai_{name}" for name in ("truncation", "previous_response_id")},
    **{name: f"anthropic_{name}" for name in ("task_budget", "container", "inference_geo")},
    "citations": "citations",
    "capacity": "anthropic_service_tier",
    "headers": "extra_headers",
    "body": {"openai": "extra_body", "anthropic": "extra_body"},
    "verbosity": "openai_text_verbosity",
    "cache_key": {"openai": "openai_prompt_cache_key", "mistral": "mistral_prompt_cache_key"},
    "cache_retention": "openai_prompt_cache_retention",
    "compaction": "openai_context_management",
    "conversation": "openai_conversation_id",
    "chain": "openai_previous_response_id",
    "safety": "google_safety_settings",
    "media_resolution": "google_video_resolution",
    "cached_content": "google_cached_content",
    "guardrail": "bedrock_guardrail_config",
    "response_fields": "bedrock_additional_model_response_fields_paths",
    "model_fields": {"bedrock": "bedrock_additional_model_requests_fields"},
    "routing": {"openai": "openrouter_provider"},
    "fallback_models": "openrouter_models",
    "transforms": "openrouter_transforms",
    "reasoning_format": "groq_reasoning_format",
    "betas": {"anthropic": "anthropic_betas"},
    "context_management": {"anthropic": "anthropic_context_management"},
    "logprobs": {"openai": "openai_logprobs", "gemini": "google_logprobs"},
    "top_logprobs": {"openai": "openai_top_logprobs", "gemini": "google_top_logprobs"},
    "user": {"openai": "openai_safety_identifier"},
    "metadata": {"bedrock": "bedrock_request_metadata", "gemini": "google_labels"},
    "reasoning_display": {
        "anthropic": "anthropic_thinking_display",
        "bedrock": "bedrock_thinking_display",
    },
}
UNSENT = ("unserved", "location", "region")


def settings(call: Call) -> Settings:
    options, level = call.options, provider_fields.effort(call)
    common = known(
        ModelSettings,
        max_tokens=options.max_tokens,
        temperature=options.temperature,
        top_p=options.top_p,
        stop_sequences=list(options.stop) or None,
        parallel_tool_calls=options.parallel_tool_calls,
        tool_choice=[options.force_tool] if options.force_tool else options.tool_choice,
        thinking=False if level == "none" else level,
    )
    own = given(openai_store=options.store) | _own_effort(call, level)
    return (
        common | own | result_settings(call) | _budget(call) | _caching(call) | dict(_extras(call))
    )


def _own_effort(call: Call, level: str | None) -> Settings:
    """The common setting is ignored for a model whose profile has no levels of effort."""
    if call.host in (COMPATIBLE, "vllm", "cerebras", "ollama", "dashscope"):
        return given(openai_reasoning_effort=level)
    if (call.host, call.dialect) == ("deepseek", "anthropic"):
        off = {"anthropic_thinking": {"type": "disabled"}}
        return off if level == "none" else given(anthropic_effort=level)
    if call.dialect == "bedrock-converse" and provider_fields.spec(call).vendor == "amazon":
        return given(bedrock_additional_model_requests_fields=provider_fields.bedrock_fields(call))
    # Groq's own setting takes only these, and the common one switches reasoning off.
    if call.host == "groq" and level in ("low", "medium", "high"):
        return {"groq_reasoning_effort": level}
    return {}


def _extras(call: Call) -> Iterator[tuple[str, Any]]:
    for name, value in (call.options.extra or {}).items():
        if name in UNSENT:
            continue
        own = EXTRAS[name]
        # These two hosts have model classes of their own.
        maker = call.host if call.host in ("groq", "mistral") else call.dialect.partition("-")[0]
        setting = own if isinstance(own, str) else own.get(maker)
        if not setting or (name == "top_k" and call.dialect == "openai-chat"):
            raise Unsupported(f"it has no setting for {name} with this provider")
        yield setting, "auto" if name == "chain" else deepcopy(value)


def _budget(call: Call) -> Settings:
    """The common setting takes no number of tokens."""
    if not provider_fields.budget(call):
        return {}
    if call.dialect == "gemini":
        return {"google_thinking_config": provider_fields.gemini_thinking(call)}
    thinking = provider_fields.claude_thinking(call)
    if call.dialect == "anthropic":
        return {"anthropic_thinking": thinking}
    return {"bedrock_additional_model_requests_fields": {"thinking": thinking}}


def _caching(call: Call) -> Settings:
    if call.options.cache and "cache" in ModelSettings.__annotations__:
        return {"cache": True}
    if not call.options.cache or "cache-markers" not in dialect_of(call).features:
        return {}
    name = call.dialect.partition("-")[0]
    own = load(f"pydantic_ai.models.{name}:{name.title()}ModelSettings")
    return known(own, **{f"{name}_cache_instructions": True, f"{name}_cache_messages": True})


def parameters(model: Any, call: Call) -> Any:
    tools = [
        ToolDefinition(
            name=tool.name,
            description=tool.description,
            strict=tool.strict or None,
            **given(parameters_json_schema=deepcopy(tool.schema) or None),
        )
        for tool in call.tools
    ]
    fields = known(
        ModelRequestParameters, function_tools=tools, native_tools=native_tools(model, call) or None
    )
    if not call.options.output_schema:
        return ModelRequestParameters(**fields)
    output = OutputObjectDefinition(json_schema=deepcopy(call.options.output_schema), name="output")
    return ModelRequestParameters(**fields, output_mode="native", output_object=output)


def require_schema_support(model: Any, call: Call) -> None:
    """An agent consults the profile before it asks for a schema to be enforced."""
    if call.options.output_schema or any(tool.strict for tool in call.tools):
        profile = model.profile if isinstance(model.profile, dict) else vars(model.profile)
        if not profile.get("supports_json_schema_output"):
            raise Unsupported("by its profile, this model enforces no schema")
