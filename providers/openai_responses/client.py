"""Assembles a Responses request: messages between items, replayed reasoning, tools and options.

The client always sends the whole history, so it asks the provider not to store replies unless the
caller says otherwise.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.encoders import ENCODERS, input_text
from blockproof.providers.openai_responses.items import role_of
from blockproof.providers.openai_responses.models import Family, family_of
from blockproof.providers.shared.efforts import effort_for
from blockproof.providers.shared.history import Limits, check_tool_names, portable
from blockproof.providers.shared.schemas import object_schema
from blockproof.providers.shared.strict_schemas import first_problem, sendable_schema
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import EncoderMap, TextWrapper, with_encoders
from blockproof.reference.errors import Unsupported

LIMITS = Limits(wire.NAME, re.compile(r".{1,64}"), re.compile(wire.TOOL_NAME))


class ResponsesClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def text_wrapper(self) -> TextWrapper[Wire]:
        return input_text

    def build_body(self, conversation: Conversation) -> Wire:
        options, model = conversation.options, family_of(conversation.model)
        body: Wire = {"model": conversation.model, **_settings(options, model)}
        tools = self.gather_tools(conversation)
        check_tool_names(tools, LIMITS)
        if self.has_tools_parameter:
            _check_choice(options, tools)
        if tools:
            body |= {"tools": [_tool(tool) for tool in tools], **_tool_choice(options)}
        messages = portable(self.messages(conversation), LIMITS)
        items = [item for message in messages for item in self._items(message, model)]
        body["input"] = _replayable(items, body["store"])
        if not body["input"]:
            raise Unsupported("the conversation has no block that can be sent as input")
        return body

    def _items(self, message: Message, model: Family) -> Iterator[Wire]:
        """Each run of parts becomes a message; calls, results and reasoning stand on their own."""
        encoded = self.encode_blocks(message.blocks)
        if not model.images and any(each.get("type") == "input_image" for each in encoded):
            raise Unsupported("this model cannot take an ImageBlock")
        if message.cache and model.cache_breakpoints and message.role != "assistant":
            for part in list(filter(_is_part, encoded))[-1:]:
                part["prompt_cache_breakpoint"] = {"mode": "explicit"}
        for are_parts, run in groupby(encoded, _is_part):
            if are_parts:
                yield {"role": message.role, "content": [_part(p, message.role) for p in run]}
            else:
                yield from run


def _is_part(encoded: Wire) -> bool:
    return encoded.get("type") in wire.PARTS


def _part(part: Wire, role: str) -> Wire:
    if role != "assistant":
        return part
    if part["type"] != "input_text":
        raise Unsupported("an assistant message cannot hold an ImageBlock or FileBlock")
    return {"type": "output_text", "text": part["text"]}


def _replayable(items: list[Wire], store: bool) -> list[Wire]:
    """Leaves out reasoning that led to nothing, or that the provider has no way to restore."""
    kept: list[Wire] = []
    for item in reversed(items):
        kind = item.get("type")
        if kind == "item_reference" and not store:
            raise Unsupported("a NativeBlock refers to a stored item: set the option store")
        if kind == "reasoning":
            sealed = "encrypted_content" in item
            restorable = sealed or (store and "id" in item)
            if not (restorable and kept and role_of(kept[-1]) == "assistant"):
                continue
            if sealed and store:  # a stored id would demand the id of the next item, too
                item.pop("id", None)
        kept.append(item)
    return kept[::-1]


def _settings(options: Options, model: Family) -> Wire:
    effort = effort_for(options.thinking) if options.thinking else None
    _check_options(options, model, effort)
    settings: Wire = {
        "stream": options.stream or None,
        "store": bool(options.store),
        "include": None if model.reasons is False else [wire.ENCRYPTED_REASONING],
        "max_output_tokens": options.max_tokens,
        "temperature": options.temperature,
        "top_p": options.top_p,
        "reasoning": effort and {"effort": effort, "summary": "auto"},
    }
    if options.output_schema:
        settings["text"] = {"format": _output_format(options.output_schema)}
    return {key: value for key, value in settings.items() if value is not None}


def _check_options(options: Options, model: Family, effort: str | None) -> None:
    if options.stop:
        raise Unsupported("the option stop cannot be carried: the API has no stop sequences")
    if options.max_tokens is not None and options.max_tokens < wire.MIN_OUTPUT_TOKENS:
        raise Unsupported(f"the option max_tokens must be at least {wire.MIN_OUTPUT_TOKENS}")
    if effort and model.reasons is False:
        raise Unsupported("the option thinking needs a reasoning model")
    for name, value, most in (("temperature", options.temperature, 2), ("top_p", options.top_p, 1)):
        if value is not None and not 0 <= value <= most:
            raise Unsupported(f"the option {name} must be between 0 and {most}")
        if value not in (None, 1) and not model.takes_sampling(effort):
            raise Unsupported(f"the option {name} cannot be set while this model reasons")


def _output_format(schema: Wire) -> Wire:
    """Strict where the schema allows it as it stands: closing it would change the answer."""
    strict = not first_problem(object_schema(schema), strict=True)
    schema = sendable_schema(schema, strict, "the option output_schema")
    return {"type": "json_schema", "name": "output", "schema": schema, "strict": strict}


def _tool(tool: ToolDefinitionBlock) -> Wire:
    schema = sendable_schema(tool.schema, tool.strict, f"the ToolDefinitionBlock {tool.name!r}")
    named = {"type": "function", "name": tool.name, "description": tool.description}
    return {**named, "parameters": schema, "strict": tool.strict}


def _check_choice(options: Options, tools: list[ToolDefinitionBlock]) -> None:
    if options.force_tool and all(tool.name != options.force_tool for tool in tools):
        raise Unsupported(f"the option force_tool names {options.force_tool!r}, which is no tool")
    if options.tool_choice == "required" and not tools:
        raise Unsupported("the option tool_choice requires a call, and there are no tools")


def _tool_choice(options: Options) -> Wire:
    forced = options.force_tool and {"type": "function", "name": options.force_tool}
    settings = {
        "tool_choice": forced or options.tool_choice,
        "parallel_tool_calls": options.parallel_tool_calls,
    }
    return {key: value for key, value in settings.items() if value is not None}
