"""Pydantic AI through its direct model API: one request for each call, and no agent loop."""

from importlib.metadata import version
from typing import Any

from pydantic_ai.direct import model_request, model_request_stream

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.pydantic_ai.messages import to_messages, to_reply
from blockproof.conformance.adapters.libraries.pydantic_ai.models import PROVIDERS
from blockproof.conformance.adapters.libraries.pydantic_ai.settings import (
    parameters,
    require_schema_support,
    settings,
)
from blockproof.conformance.adapters.libraries.sdk_clients import importable
from blockproof.reference.errors import Unsupported


class PydanticAIAdapter:
    name = "pydantic-ai"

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
        try:
            request = _streamed if call.options.stream else model_request
            response = await request(model, messages, **arguments)
        except NotImplementedError as error:  # such as a server's tool that it cannot offer
            raise Unsupported(str(error)) from error
        if provider.drops_unoffered_calls:
            _require_server_calls(response)
        return to_reply(response)


async def _streamed(model: Any, messages: list[Any], **arguments: Any) -> Any:
    async with model_request_stream(model, messages, **arguments) as stream:
        async for _ in stream:
            pass
    return stream.get()


def _require_server_calls(response: Any) -> None:
    """A call has no way to offer the server's tools, so the library is not to blame for this."""
    kinds = {part.part_kind for part in response.parts}
    if "builtin-tool-return" in kinds and "builtin-tool-call" not in kinds:
        raise Unsupported("a server-run call is kept only if the request offered it")
