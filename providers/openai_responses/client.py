"""Assembles a Responses request: messages between items, and replayed reasoning.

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
from blockproof.providers.openai_responses.settings import (
    check_choice,
    settings,
    tool_choice,
    tool_definition,
)
from blockproof.providers.shared.history import Limits, check_tool_names, portable
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation, Message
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
        body: Wire = {"model": conversation.model, **settings(options, model)}
        tools = self.gather_tools(conversation)
        check_tool_names(tools, LIMITS)
        if self.has_tools_parameter:
            check_choice(options, tools)
        if tools:
            body |= {"tools": [tool_definition(tool) for tool in tools], **tool_choice(options)}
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
