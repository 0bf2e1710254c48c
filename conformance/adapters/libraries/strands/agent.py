"""Strands' `Agent`, which runs the tools itself."""

from collections.abc import Callable
from typing import Any

from strands import Agent, tool
from strands.agent.conversation_manager import NullConversationManager
from strands.types.exceptions import EventLoopException

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.libraries.strands import StrandsAdapter, to_tool
from blockproof.conformance.adapters.libraries.strands.messages import (
    result_item,
    system_content,
    to_messages,
    to_reply,
)
from blockproof.conformance.adapters.libraries.strands.models import to_model
from blockproof.conformance.adapters.libraries.translating import holds_blocks
from blockproof.reference.client import Wire
from blockproof.reference.errors import Unsupported


class StrandsAgentAdapter(StrandsAdapter):
    name = "strands-agent"
    runs_tools = True
    promises = ("loop-counts",)
    unsupported = StrandsAdapter.unsupported | dict.fromkeys(
        ("tool-choice", "force-tool"), "an agent takes no tool choice"
    )

    async def _answer(self, call: Call) -> Reply:
        lacking: list[Unsupported] = []
        agent, messages = _agent(call, lacking), to_messages(call)
        try:
            result = await agent.invoke_async(messages)
        except EventLoopException as error:  # only a wrapper, from the second request on
            raise error.original_exception from None
        if lacking:
            raise lacking[0]
        usage = result.metrics.accumulated_usage
        return to_reply(agent.messages[len(messages) :], result.stop_reason, usage)

    def _events(self, call: Call) -> Any:
        return _agent(call, []).stream_async(to_messages(call))


def _agent(call: Call, lacking: list[Unsupported]) -> Any:
    tools = [to_tool(each, _running(call.functions[each.name], lacking)) for each in call.tools]
    return Agent(
        to_model(call),
        tools=[*map(tool, call.typed_functions)] or tools,
        system_prompt=system_content(call) or None,
        callback_handler=None,
        conversation_manager=NullConversationManager(),
        retry_strategy=None,
    )


def _running(function: Callable[..., Any], lacking: list[Unsupported]) -> Callable[..., Wire]:
    """The agent itself tells the model of an exception, so the adapter keeps its own."""

    def run(use: Wire, **state: Any) -> Wire:
        result = function(**use["input"])
        whole = [{"text" if isinstance(result, str) else "json": result}]
        try:
            content = list(map(result_item, result)) if holds_blocks(result) else whole
        except Unsupported as error:
            lacking.append(error)
            raise
        return {"toolUseId": use["toolUseId"], "status": "success", "content": content}

    return run
