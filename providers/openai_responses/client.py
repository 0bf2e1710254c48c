"""Assembles a Responses request: messages between items, and replayed reasoning.

The client always sends the whole history, so it asks the provider not to store replies unless the
caller says otherwise.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from blockproof.providers.openai_responses import builtin_calls, wire
from blockproof.providers.openai_responses.encoders import ENCODERS, input_text
from blockproof.providers.openai_responses.items import role_of
from blockproof.providers.openai_responses.server_tools import OFFERS, namespaces
from blockproof.providers.openai_responses.settings import OPTIONS
from blockproof.providers.shared import openai_clients as common
from blockproof.providers.shared.history import Limits, check_tool_names, portable
from blockproof.reference.blocks import ToolDefinitionBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.builtins import Call, add_builtins, filled
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import Conversation, Message
from blockproof.reference.dialect import Dialect
from blockproof.reference.encoders import EncoderMap, TextWrapper, with_encoders
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model
from blockproof.reference.registry import get_dialect
from blockproof.reference.settings import write_settings

LIMITS = Limits(wire.NAME, re.compile(r".{1,64}"), re.compile(wire.TOOL_NAME))


class ResponsesClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def text_wrapper(self) -> TextWrapper[Wire]:
        return input_text

    def build_body(self, conversation: Conversation) -> Wire:
        dialect, tools = get_dialect(wire.NAME, conversation.host), self.gather_tools(conversation)
        check_tool_names(tools, LIMITS)
        if self.has_tools_parameter:
            common.check_choice(conversation.options, tools)
        body, spec = _settings(dialect, conversation, tools), dialect.spec(conversation.model)
        own_rules = {rule.name for rule in dialect.service.rules}
        if "streamed-and-unstored" in own_rules:
            body |= {"stream": True, "instructions": ""}  # it has long required the second
        common.check_settings(dialect, body | {"input": common.STUB})
        messages = self.messages(conversation)
        held = {"previous_response_id", "conversation"} & {*(conversation.options.extra or ())}
        messages = _not_held(messages) if held else portable(messages, LIMITS)
        items = [item for message in messages for item in self._items(message, spec)]
        spaces = namespaces(body.get("tools"), items)
        for item in items if spaces else ():
            if item.get("type") == "function_call" and item["name"] in spaces:
                item["namespace"] = spaces[item["name"]]
        if "no-system-role" in own_rules:
            items = [i | {"role": "developer"} if i.get("role") == "system" else i for i in items]
        if "calls-adjacent" in own_rules:
            items = _calls_last(items)
        if kinds := _own_calls(conversation):
            items = list(_in_own_types(items, kinds, conversation.messages))
        body["input"] = _replayable(
            items, body["store"], "reasoning-text" in dialect.service.always
        )
        if not body["input"]:
            raise Unsupported("the conversation has no block that can be sent as input")
        return body

    def interpret(self, reply: Completion, conversation: Conversation) -> Completion:
        if not (kinds := _own_calls(conversation)):
            return reply
        read = replace(reply, blocks=[builtin_calls.as_call(b, kinds) for b in reply.blocks])
        return replace(read, finish="tool_calls") if read.calls and read.finish == "stop" else read

    def _items(self, message: Message, spec: Model) -> Iterator[Wire]:
        """Each run of parts becomes a message; calls, results and reasoning stand on their own."""
        common.check_media(message.blocks, spec)
        for phase, blocks in groupby(message.blocks, lambda block: getattr(block, "phase", "")):
            encoded, labelled = self.encode_blocks(blocks), {"phase": phase} if phase else {}
            if message.cache and "breakpoints" in spec.traits and message.role != "assistant":
                for part in list(filter(_is_part, encoded))[-1:]:
                    part["prompt_cache_breakpoint"] = {"mode": "explicit"}
            for are_parts, run in groupby(encoded, _is_part):
                if are_parts:
                    content = [_part(part, message.role) for part in run]
                    yield {"role": message.role, "content": content, **labelled}
                else:
                    yield from run


def _settings(dialect: Dialect, asked: Conversation, tools: list[ToolDefinitionBlock]) -> Wire:
    options = common.options_to_send(dialect, asked, bool(tools or asked.options.server_tools))
    if options.stop:
        raise Unsupported("the option stop cannot be carried: the API has no stop sequences")
    body: Wire = {"model": asked.model, "store": False, **write_settings(OPTIONS, options)}
    if "signatures" in dialect.features_of(asked.model):
        body["include"] = [wire.ENCRYPTED_REASONING]
    if options.reasons:
        body.setdefault("reasoning", {})["summary"] = "auto"
    if options.output_schema is not None:
        output = common.output_format(options.output_schema)
        body["text"] = {"format": {"type": "json_schema", **output}}
    deferred = {"defer_loading": True} if "tool_search" in options.server_tools else {}
    offered = [
        {"type": "function", **common.function(t), "strict": t.strict, **deferred} for t in tools
    ]
    offered += [filled(OFFERS[name]) for name in options.server_tools]
    return body | {"tools": offered} if offered else body


def _not_held(messages: Sequence[Message]) -> list[Message]:
    """What follows the provider's last turn. Results there may answer calls that it holds."""
    start = max((i + 1 for i, m in enumerate(messages) if m.issuer == wire.NAME), default=0)
    blocks = [block for message in messages[start:] for block in message.blocks]
    made = {block.id for block in blocks if type(block) is ToolUseBlock}
    ids = [b.call_id for b in blocks if type(b) is ToolResultBlock and b.call_id not in made]
    held = Message("assistant", [ToolUseBlock(id, "held") for id in ids])
    return [m for m in portable([held, *messages[start:]], LIMITS) if m is not held]


def _own_calls(conversation: Conversation) -> dict[str, Call]:
    if not conversation.options.builtin_tools:
        return {}
    body: Wire = {}
    add_builtins(body, builtin_calls.BUILTINS, conversation.options)
    return builtin_calls.offered(body["tools"])


def _in_own_types(
    items: list[Wire], kinds: dict[str, Call], messages: Sequence[Message]
) -> Iterator[Wire]:
    blocks = [block for message in messages for block in message.blocks]
    failed = {b.call_id for b in blocks if type(b) is ToolResultBlock and b.is_error}
    asked = {b.id: kinds[b.name] for b in blocks if type(b) is ToolUseBlock and b.name in kinds}
    for item in items:
        if item.get("type") == "function_call" and item["name"] in kinds:
            yield builtin_calls.write_call(item, kinds[item["name"]])
        elif item.get("type") == "function_call_output" and (id := item["call_id"]) in asked:
            yield builtin_calls.write_answer(item, asked[id], id in failed)
        else:
            yield item


def _is_part(encoded: Wire) -> bool:
    return encoded.get("type") in wire.PARTS


def _part(part: Wire, role: str) -> Wire:
    if role != "assistant":
        return part
    if part["type"] != "input_text":
        raise Unsupported("an assistant message cannot hold an ImageBlock or FileBlock")
    return {"type": "output_text", "text": part["text"]}


def _calls_last(items: list[Wire]) -> list[Wire]:
    """For a host that joins each call to the message before it."""
    turns = (turn for _, turn in groupby(items, role_of))
    return [item for turn in turns for item in sorted(turn, key=lambda item: "arguments" in item)]


def _replayable(items: list[Wire], store: bool, in_full: bool) -> list[Wire]:
    """Leaves out reasoning that led to nothing, or that the provider has no way to restore.

    `in_full` is for a host that gives reasoning as text, and reads that text back.
    """
    kept: list[Wire] = []
    for item in reversed(items):
        kind = item.get("type")
        if kind == "item_reference" and not store:
            raise Unsupported("a NativeBlock refers to a stored item: set the option store")
        if kind == "reasoning" and in_full:
            content = [part | {"type": "reasoning_text"} for part in item["summary"]]
            item |= {"summary": [], "content": content}
        elif kind == "reasoning":
            sealed = "encrypted_content" in item
            restorable = sealed or (store and "id" in item)
            if not (restorable and kept and role_of(kept[-1]) == "assistant"):
                continue
            if sealed and store:  # a stored id would demand the id of the next item, too
                item.pop("id", None)
        kept.append(item)
    return kept[::-1]
