"""Assembles an OpenAI Chat request: roles, calls, results and joined text."""

import re
from collections.abc import Sequence

from blockproof.providers.openai_chat import wire
from blockproof.providers.openai_chat.encoders import ENCODERS
from blockproof.providers.openai_chat.models import Family, family_of
from blockproof.providers.openai_chat.settings import (
    check_settings,
    settings,
    tool_choice,
    tool_definition,
)
from blockproof.providers.shared.history import Limits, check_tool_names, portable
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation, Message
from blockproof.reference.encoders import EncoderMap, with_encoders
from blockproof.reference.errors import Unsupported

LIMITS = Limits(
    wire.NAME,
    re.compile(rf"\S{{1,{wire.MAX_CALL_ID}}}"),
    re.compile(wire.NAME_PATTERN),
    signs_thinking=False,
    thinking_as_text=False,
)
MEDIA_FOLLOW = "The result is attached to the next message."
_MEDIA = {"image_url": "an ImageBlock", "file": "a FileBlock", "input_audio": "an audio FileBlock"}


class ChatClient(AbstractLLMClient):
    def build_encoders(self) -> EncoderMap:
        return with_encoders(super().build_encoders(), ENCODERS)

    def build_body(self, conversation: Conversation) -> Wire:
        model, options = conversation.model, conversation.options
        family = family_of(model)
        body: Wire = {"model": model, **settings(options, family)}
        if tools := self.gather_tools(conversation):
            check_tool_names(tools, LIMITS)
            body |= {
                "tools": [tool_definition(tool) for tool in tools],
                **tool_choice(options, tools),
            }
            if family.default_effort != "none" and "tools" in family.refuses_while_reasoning:
                body.setdefault("reasoning_effort", "none")
        elif self.has_tools_parameter and (options.force_tool or options.tool_choice == "required"):
            raise Unsupported("a tool cannot be forced when there is no ToolDefinitionBlock")
        body["messages"] = self._turns(portable(self.messages(conversation), LIMITS), family)
        check_settings(body, family)
        return body

    def _turns(self, messages: Sequence[Message], family: Family) -> list[Wire]:
        turns = _Turns(family)
        for message in messages:
            blocks = self.encode_blocks(message.blocks)
            if message.role == "assistant":
                turns.add_reply(blocks, _reasoning(message) if family.echoes_reasoning else None)
            else:
                turns.add(message.role, blocks)
            if message.cache and family.breakpoints:
                turns.mark("prompt_cache_breakpoint", {"mode": "explicit"})
            elif message.cache and family.cache_control:
                turns.mark("cache_control", {"type": "ephemeral", "ttl": message.cache})
        return turns.finish()


class _Turns:
    """Wire messages in the making. Their content stays a list of parts until `finish`."""

    def __init__(self, family: Family) -> None:
        self._family = family
        self._messages: list[Wire] = []
        self._media: list[Wire] = []
        """From tool results; they wait until the last result of the turn is out."""

    def add(self, role: str, blocks: list[Wire]) -> None:
        parts = []
        for block in blocks:
            if "tool_call_id" in block:
                self._add_result(block)
            else:
                parts.append(block)
        if parts:
            role = "user" if role in self._family.lacks else role
            self._append({"role": role, "content": parts})

    def add_reply(self, blocks: list[Wire], reasoning: str | None) -> None:
        # Nothing may stand between calls and their results, so what follows a call joins it.
        if not (self._messages and "tool_calls" in self._messages[-1]):
            if not blocks:
                return
            self._append({"role": "assistant", "content": []})
        message = self._messages[-1]
        for block in blocks:
            is_call = block.get("type") in wire.CALL_TYPES
            message.setdefault("tool_calls" if is_call else "content", []).append(block)
        if reasoning is not None:
            message["reasoning_content"] = message.get("reasoning_content", "") + reasoning

    def mark(self, field: str, breakpoint: Wire) -> None:
        for message in self._messages[-1:]:
            for part in (self._media or message["content"])[-1:]:
                part[field] = breakpoint

    def finish(self) -> list[Wire]:
        self._release_media()
        if not self._messages:
            raise Unsupported("the conversation has no block that can be sent as a message")
        for message in self._messages:
            message["content"] = self._content(message["role"], message["content"])
        return self._messages

    def _add_result(self, result: Wire) -> None:
        media = [part for part in result["content"] if part.get("type") != "text"]
        if media:
            text = [part for part in result["content"] if part.get("type") == "text"]
            result["content"] = text or [{"type": "text", "text": MEDIA_FOLLOW}]
            self._media += media
        self._messages.append(result)

    def _append(self, message: Wire) -> None:
        self._release_media()
        self._messages.append(message)

    def _release_media(self) -> None:
        if self._media:
            self._messages.append({"role": "user", "content": self._media})
            self._media = []

    def _content(self, role: str, parts: list[Wire]) -> str | list[Wire] | None:
        texts = [part["text"] for part in parts if len(part) == 2 and part.get("type") == "text"]
        if len(texts) == len(parts):
            return "\n".join(texts) if texts or role != "assistant" else None
        for kind in (part.get("type") for part in parts):
            if kind in _MEDIA and role != "user":
                raise Unsupported(f"{_MEDIA[kind]} cannot be carried in a message of role {role}")
            if kind in self._family.lacks:
                raise Unsupported(f"this model does not take {_MEDIA[kind]}")
        return parts


def _reasoning(message: Message) -> str:
    return "".join(block.text for block in message.blocks if type(block) is ThinkingBlock)
