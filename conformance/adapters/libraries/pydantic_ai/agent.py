"""Pydantic AI's `Agent`, which runs the tools itself."""

from collections.abc import AsyncIterable, Callable
from copy import deepcopy
from typing import Any

import pydantic_ai
from msgspec.structs import replace

from blockproof.conformance.adapters.contract import Call, Reply, ToolError
from blockproof.conformance.adapters.libraries.pydantic_ai import PydanticAIAdapter
from blockproof.conformance.adapters.libraries.pydantic_ai.messages import (
    to_content,
    to_messages,
    to_reply,
    to_usage,
)
from blockproof.conformance.adapters.libraries.pydantic_ai.models import to_model
from blockproof.conformance.adapters.libraries.pydantic_ai.native_tools import native_tools
from blockproof.conformance.adapters.libraries.pydantic_ai.settings import (
    require_schema_support,
    settings,
)
from blockproof.conformance.adapters.libraries.routes import load
from blockproof.conformance.adapters.libraries.translating import given, holds_blocks
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.errors import Unsupported


class PydanticAIAgentAdapter(PydanticAIAdapter):
    name = "pydantic-ai-agent"
    runs_tools = True
    promises = (*PydanticAIAdapter.promises, "loop-counts")
    unsupported = {"openai-chat:media/result-image-id": "Chat takes no image by its file id"}

    async def _answer(self, call: Call) -> Reply:
        if call.options.force_tool or call.options.tool_choice == "required":
            raise Unsupported("an agent takes no setting that forces a call at every step")
        model, schema = to_model(call), deepcopy(call.options.output_schema)
        require_schema_support(model, call)
        native = [load("pydantic_ai.capabilities:NativeTool")(t) for t in native_tools(model, call)]
        output = schema and pydantic_ai.NativeOutput(pydantic_ai.StructuredDict(schema))
        tools = (_tool(tool, call.functions[tool.name], model.system) for tool in call.tools)
        agent = pydantic_ai.Agent(
            model,
            tools=call.typed_functions or [*tools],
            model_settings=settings(call),
            **given(output_type=output, capabilities=native or None),
        )
        result = await agent.run(
            message_history=call.watch(to_messages(call, model.system)),
            event_stream_handler=_drain if call.options.stream else None,
        )
        messages: list[Any] = result.new_messages()
        first = next(i for i, each in enumerate(messages) if each.kind == "response")
        spent = result.usage if hasattr(result.usage, "details") else result.usage()
        reply = to_reply(messages[first:])
        return replace(reply, usage=to_usage(spent), total_tokens=spent.total_tokens)


async def _drain(context: Any, events: AsyncIterable[Any]) -> None:
    async for _ in events:
        pass


def _tool(tool: ToolDefinitionBlock, function: Callable[..., Any], provider: str) -> Any:
    def run(**arguments: Any) -> Any:
        try:
            result = function(**arguments)
        except ToolError as error:
            raise getattr(pydantic_ai, "ToolFailed", pydantic_ai.ModelRetry)(str(error)) from error
        return [to_content(block, provider) for block in result] if holds_blocks(result) else result

    strict = given(strict=tool.strict or None)
    schema = deepcopy(tool.schema)
    return pydantic_ai.Tool.from_schema(run, tool.name, tool.description, schema, **strict)
