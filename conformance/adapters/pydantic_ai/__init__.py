"""Pydantic AI through its direct model API: one request for each call, and no agent loop."""

from importlib.metadata import version

from pydantic_ai.direct import model_request, model_request_stream

from blockproof.conformance.adapters.pydantic_ai.messages import to_messages, to_reply
from blockproof.conformance.adapters.pydantic_ai.models import PROVIDERS
from blockproof.conformance.adapters.pydantic_ai.settings import (
    parameters,
    require_schema_support,
    settings,
)
from blockproof.conformance.adapters.sdk_clients import importable
from blockproof.conformance.contract import Call, Reply


class PydanticAIAdapter:
    name = "pydantic-ai"
    unsupported = {
        "anthropic:*/*server-tool*": "a server-run call is kept only if the request offered it"
    }

    def __init__(self) -> None:
        self.version = version("pydantic-ai-slim")
        self.dialects = [name for name, each in PROVIDERS.items() if importable(each.module)]

    async def send(self, call: Call) -> Reply:
        provider = PROVIDERS[call.dialect]
        model, messages = provider.model(call), to_messages(call)
        require_schema_support(model, call)
        arguments = {
            "model_settings": settings(call.options) | provider.settings(call),
            "model_request_parameters": parameters(call),
        }
        if not call.options.stream:
            return to_reply(await model_request(model, messages, **arguments))
        async with model_request_stream(model, messages, **arguments) as stream:
            async for _ in stream:
                pass
        return to_reply(stream.get())
