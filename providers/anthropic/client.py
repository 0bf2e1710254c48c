"""Assembles an Anthropic request: roles, system content, cache breakpoints and options."""

import re
from collections.abc import Sequence

from blockproof.providers.anthropic.encoders import ENCODERS
from blockproof.providers.anthropic.wire import NAME
from blockproof.providers.shared.caching import Breakpoint, choose_breakpoints
from blockproof.providers.shared.history import Limits, check_tool_names, portable, split_system
from blockproof.providers.shared.schemas import COMBINATORS, object_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import EncoderMap, with_encoders
from blockproof.reference.errors import Unsupported

LIMITS = Limits(NAME, re.compile(r"[a-zA-Z0-9_-]+"), re.compile(r"[a-zA-Z0-9_-]{1,128}"))
ANSWER_TOKENS = 4096


class AnthropicClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def build_body(self, conversation: Conversation) -> Wire:
        options = conversation.options
        system, spoken = split_system(portable(self.messages(conversation), LIMITS))
        breakpoints: list[Breakpoint[Wire]] = []
        body: Wire = {"model": conversation.model, **_settings(options)}
        if tools := self.gather_tools(conversation):
            check_tool_names(tools, LIMITS)
            body |= {"tools": [_tool(tool) for tool in tools], **_tool_choice(options)}
        for turn in self._turns(system, options.cache and "system", breakpoints):
            body["system"] = turn["content"]
        body["messages"] = self._turns(spoken, options.cache and "user", breakpoints)
        if not body["messages"]:
            raise Unsupported("the conversation has no block that can be sent as a message")
        for block, ttl in choose_breakpoints(breakpoints):
            block["cache_control"] = {"type": "ephemeral"} | ({"ttl": ttl} if ttl == "1h" else {})
        return body

    def _turns(
        self, messages: Sequence[Message], cached_role: object, breakpoints: list[Breakpoint[Wire]]
    ) -> list[Wire]:
        """Merge messages into turns, and note where breakpoints are wanted."""
        turns: list[Wire] = []
        last = max((i for i, m in enumerate(messages) if m.role == cached_role), default=-1)
        for i, message in enumerate(messages):
            content = [b for b in self.encode_blocks(message.blocks) if not _is_blank(b)]
            if turns and turns[-1]["role"] == message.role:
                turns[-1]["content"] += content
            elif content:
                turns.append({"role": message.role, "content": content})
            if (message.cache or i == last) and turns and turns[-1]["role"] == message.role:
                markable = [b for b in turns[-1]["content"] if "thinking" not in b["type"]]
                breakpoints += [Breakpoint(block, message.cache) for block in markable[-1:]]
        return turns


def _is_blank(block: Wire) -> bool:
    return block["type"] == "text" and not block["text"].strip()


def _settings(options: Options) -> Wire:
    settings: Wire = {
        "max_tokens": options.max_tokens or ANSWER_TOKENS + (options.thinking or 0),
        "stream": options.stream or None,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "stop_sequences": list(options.stop) or None,
    }
    if options.thinking:
        settings["thinking"] = {"type": "enabled", "budget_tokens": options.thinking}
    if options.output_schema:
        output_format = {"type": "json_schema", "schema": options.output_schema}
        settings["output_config"] = {"format": output_format}
    return {key: value for key, value in settings.items() if value is not None}


def _tool(tool: ToolDefinitionBlock) -> Wire:
    if tool.schema.keys() & COMBINATORS:
        raise Unsupported(f"the ToolDefinitionBlock {tool.name!r} has a combinator at its root")
    schema = object_schema(tool.schema)
    flags = {"strict": tool.strict, "eager_input_streaming": tool.eager_input_streaming}
    wire = {"name": tool.name, "description": tool.description, "input_schema": schema}
    return wire | {flag: True for flag, wanted in flags.items() if wanted}


def _tool_choice(options: Options) -> Wire:
    choice: Wire = {"type": "any" if options.tool_choice == "required" else options.tool_choice}
    if options.force_tool:
        choice = {"type": "tool", "name": options.force_tool}
    if options.thinking and choice["type"] in ("any", "tool"):
        raise Unsupported("a tool cannot be forced while thinking is on")
    if options.parallel_tool_calls is False and choice["type"] != "none":
        choice |= {"type": choice["type"] or "auto", "disable_parallel_tool_use": True}
    return {"tool_choice": choice} if choice["type"] else {}
