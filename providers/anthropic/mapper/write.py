"""Canonical events to Anthropic replies."""

from typing import Any

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.encoders import ENCODERS
from blockproof.providers.shared.replies import finish_word
from blockproof.reference.blocks import Block, NativeBlock, TextBlock
from blockproof.reference.client import Wire
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    Error,
    Finish,
    MessageStart,
    Native,
    Usage,
)
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import StreamWriter, dump_json

_DELTAS = {
    "text": ("text_delta", "text"),
    "thinking": ("thinking_delta", "thinking"),
    "signature": ("signature_delta", "signature"),
    "arguments": ("input_json_delta", "partial_json"),
}


class AnthropicWriter(StreamWriter):
    provider = wire.NAME
    _held_reason: str | None = None

    def send(self, name: str, **fields: Any) -> None:
        self.out.append(Frame(name, dump_json({"type": name, **fields})))

    def on_start(self, event: MessageStart) -> None:
        usage = _usage(self.known_usage or Usage()) | {"output_tokens": 0}
        usage.pop("output_tokens_details", None)
        message = _message(event.id, event.model or self.target.model, [], None, usage)
        self.send("message_start", message=message)

    def on_block_start(self, event: BlockStart) -> None:
        self.send("content_block_start", index=event.index, content_block=_block(event.block))

    def on_delta(self, event: Delta) -> None:
        kind, field = _DELTAS[event.kind]
        self.send("content_block_delta", index=event.index, delta={"type": kind, field: event.text})

    def on_block_end(self, event: BlockEnd) -> None:
        self.send("content_block_stop", index=event.index)

    def on_native(self, event: Native) -> None:
        data = parse_json(event.frame.data)
        if event.index is None or data["index"] == event.index:
            self.out.append(event.frame)
        else:  # an empty text block before this one was left out
            self.emit(event.frame.name, data | {"index": event.index})

    def on_keepalive(self) -> None:
        self.send("ping")

    def on_finish(self, event: Finish) -> None:
        self._held_reason = finish_word(wire.FINISH_REASONS, event.reason, event.raw)

    def on_usage(self, event: Usage) -> None:
        delta = {"stop_reason": self._held_reason, "stop_sequence": None}
        self.send("message_delta", delta=delta, usage=_usage(event))
        self._held_reason = None

    def on_error(self, event: Error) -> None:
        self.emit("error", error_body(event))

    def on_close(self) -> None:
        if self._held_reason:
            self.on_usage(Usage())
        self.send("message_stop")


def write_body(reply: Completion) -> Wire:
    content = [
        _block(block)
        for block in reply.blocks
        if type(block) is not NativeBlock or block.provider == wire.NAME
    ]
    reason = finish_word(wire.FINISH_REASONS, reply.finish, reply.raw_finish)
    return _message(reply.id, reply.model, content, reason, _usage(reply.usage or Usage()))


def error_body(error: Error) -> Wire:
    kind = wire.ERROR_TYPES.get(error.status) or wire.ERROR_TYPES[error.status // 100 * 100]
    return {"type": "error", "error": {"type": kind, "message": error.message}}


def _message(id: str, model: str, content: list[Wire], reason: str | None, usage: Wire) -> Wire:
    return {
        "id": id or "msg_0",
        "type": "message",
        "role": "assistant",
        "model": model,
        "content": content,
        "stop_reason": reason,
        "stop_sequence": None,
        "usage": usage,
    }


def _block(block: Block) -> Any:
    if type(block) is TextBlock:
        return {"type": "text", "text": block.text}
    return ENCODERS[type(block)]().encode(block)


def _usage(usage: Usage) -> Wire:
    counts: Wire = {
        "input_tokens": usage.input,
        "cache_creation_input_tokens": usage.cache_write,
        "cache_read_input_tokens": usage.cache_read,
        "output_tokens": usage.output,
    }
    if usage.reasoning:
        counts["output_tokens_details"] = {"thinking_tokens": usage.reasoning}
    return counts
