"""LangChain's `create_agent`, which runs the tools itself."""

from collections.abc import Callable
from copy import deepcopy
from inspect import iscoroutinefunction
from typing import Any

from langchain.agents import create_agent
from langchain.agents.middleware import wrap_model_call
from langchain.agents.structured_output import ProviderStrategy
from langchain_core.tools import StructuredTool, ToolException

from blockproof.conformance.adapters.contract import Call, ToolError
from blockproof.conformance.adapters.libraries.langchain import (
    LangChainAdapter,
    arguments,
    provider_tools,
    tool_settings,
)
from blockproof.conformance.adapters.libraries.langchain.messages import to_content
from blockproof.conformance.adapters.libraries.langchain.models import ROUTES
from blockproof.conformance.adapters.libraries.provider_fields import builtin_fields
from blockproof.conformance.adapters.libraries.routes import route
from blockproof.conformance.adapters.libraries.translating import holds_blocks
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.errors import Unsupported


class LangChainAgentAdapter(LangChainAdapter):
    name = "langchain-agent"
    runs_tools = True

    def _answer(self, call: Call, messages: list[Any]) -> list[Any]:
        if call.options.server_tools and call.dialect == "bedrock-converse":
            raise Unsupported("an agent takes a provider's tool as a dict, and Nova's are not one")
        if lacking := builtin_fields(call, []).keys() - {"tools"}:
            raise Unsupported(f"an agent takes no {min(lacking)} beside its tools")
        model, schema = route(ROUTES, call).model(call), call.options.output_schema
        if any(map(iscoroutinefunction, call.typed_functions)):
            raise Unsupported("an async tool needs the agent's async methods")
        tools = call.typed_functions or [_tool(t, call.functions[t.name]) for t in call.tools]
        settings = arguments(call) | (tool_settings(model, call) if tools else {})
        agent = create_agent(
            model,
            [*tools, *provider_tools(call)],
            middleware=[_applying(settings)] if settings else [],
            response_format=schema and ProviderStrategy({"title": "output", **schema}),
        )
        # Asking for the messages as they come is what makes its model stream.
        modes = ["values", "messages"] if call.options.stream else ["values"]
        events = agent.stream({"messages": messages}, stream_mode=modes)
        state = [value for mode, value in events if mode == "values"][-1]
        return list(state["messages"][len(messages) :])


def _applying(settings: dict[str, Any]) -> Any:
    choice = settings.pop("tool_choice", None)

    def apply(request: Any, handler: Callable[[Any], Any]) -> Any:
        return handler(request.override(tool_choice=choice, model_settings=settings))

    return wrap_model_call(apply)


def _tool(tool: ToolDefinitionBlock, function: Callable[..., Any]) -> Any:
    def run(**arguments: Any) -> Any:
        try:
            result = function(**arguments)
        except ToolError as error:
            raise ToolException(str(error)) from error
        return to_content(result) if holds_blocks(result) else result

    return StructuredTool(
        name=tool.name,
        description=tool.description,
        args_schema=deepcopy(tool.schema),
        func=run,
        handle_tool_error=True,
    )
