"""Assembles an Ollama request."""

import re
from collections.abc import Sequence

from blockproof.providers.ollama import wire
from blockproof.providers.ollama.encoders import ENCODERS, OllamaFileEncoder, is_text, joined
from blockproof.providers.ollama.schemas import unreadable
from blockproof.providers.shared.efforts import effort_for
from blockproof.providers.shared.history import Limits, portable
from blockproof.providers.shared.schemas import object_schema
from blockproof.reference.blocks import Block, FileBlock, ToolDefinitionBlock, ToolResultBlock
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import EncoderMap, TextWrapper, with_encoders
from blockproof.reference.errors import Unsupported
from blockproof.reference.models import Model
from blockproof.reference.registry import get_dialect
from blockproof.reference.settings import write_settings

_ANY = re.compile(r".+", re.DOTALL)
LIMITS = Limits(wire.NAME, _ANY, _ANY, signs_thinking=False)


class OllamaClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def text_wrapper(self) -> TextWrapper[Wire]:
        return lambda text: {"content": text}

    def build_body(self, conversation: Conversation) -> Wire:
        options, tools = conversation.options, self.gather_tools(conversation)
        model = get_dialect(wire.NAME, conversation.host).spec(conversation.model)
        _check_tools(options, tools, model)
        messages = self._messages(portable(self.messages(conversation), LIMITS))
        if any("images" in each for each in messages) and not (model.media or model.guessed):
            raise Unsupported(f"{model.name} takes no ImageBlock")
        body = {
            "model": conversation.model,
            "stream": options.stream,
            "think": _think(options, model),
            **write_settings(wire.SETTINGS, options),
            "tools": list(map(_definition, tools))
            if tools and options.tool_choice != "none"
            else None,
            "messages": messages,
        }
        return {key: value for key, value in body.items() if value is not None}

    def _check_files(self, blocks: Sequence[Block]) -> None:
        """A placeholder would lose the file. A subclass may have an encoder that converts it."""
        for block in blocks:
            if type(block) is ToolResultBlock:
                self._check_files(block.content)
            elif type(block) is FileBlock:
                ours = type(self.encoder_for(block)) is OllamaFileEncoder
                if ours and not is_text(block):
                    raise Unsupported(f"a FileBlock of type {block.media_type} cannot be carried")

    def _messages(self, messages: Sequence[Message]) -> list[Wire]:
        sent: list[Wire] = []
        names: dict[str, str] = {}
        for message in messages:
            self._check_files(message.blocks)
            fields = self.encode_blocks(message.blocks)
            if fields and "role" in fields[0]:
                sent += [result | {"tool_name": names[result["tool_call_id"]]} for result in fields]
            elif message.role == "user":
                sent += [{"role": "user", **joined(run)} for run in _captioned(fields)]
            elif fields:
                sent.append({"role": message.role, **joined(fields)})
                for call in sent[-1].get("tool_calls", ()):
                    names[call["id"]] = call["function"]["name"]
        if not sent:
            raise Unsupported("the conversation has no block that can be sent as a message")
        return sent


def _captioned(fields: list[Wire]) -> list[list[Wire]]:
    """Text that follows an image starts a new message, so that captions stay with their images."""
    runs: list[list[Wire]] = []
    for each in fields:
        if not runs or ("images" in runs[-1][-1] and "images" not in each):
            runs.append([])
        runs[-1].append(each)
    return runs


def _check_tools(options: Options, tools: Sequence[ToolDefinitionBlock], model: Model) -> None:
    if options.server_tools:
        raise Unsupported("the option server_tools cannot be carried: Ollama runs no tool")
    if tools and not (model.tools or model.guessed):
        raise Unsupported(f"{model.name} takes no ToolDefinitionBlock")
    if options.force_tool or (tools and options.tool_choice == "required"):
        raise Unsupported("neither tool_choice nor force_tool can make Ollama call a tool")
    if tools and options.parallel_tool_calls is False:
        raise Unsupported("the option parallel_tool_calls cannot be switched off")


def _think(options: Options, model: Model) -> bool | str | None:
    if not options.reasons:
        return False if options.effort else None
    if not (model.thinking or model.guessed):
        raise Unsupported(f"{model.name} takes neither of the options thinking and effort")
    if options.effort in (None, "none"):
        return effort_for(options.thinking or 0) if model.efforts else True
    if options.effort not in (model.efforts or wire.LEVELS):
        raise Unsupported(f"this model does not take the option effort={options.effort!r}")
    return options.effort


def _definition(tool: ToolDefinitionBlock) -> Wire:
    schema = object_schema(tool.schema)
    for path, problem in unreadable(schema, "schema"):
        raise Unsupported(f"the ToolDefinitionBlock {tool.name!r}, at {path}: {problem}")
    function = {"name": tool.name, "description": tool.description, "parameters": schema}
    return {"type": "function", "function": function}
