"""Canonical events to Anthropic replies."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.encoders import ENCODERS
from blockproof.providers.shared.claude.errors import error_body
from blockproof.providers.shared.replies import finish_word, without_broken_calls
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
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
    Usage,
)
from blockproof.reference.reply_writer import StreamWriter, dump_json

_DELTA = b'{"type":"content_block_delta","index":%d,"delta":{%b:%b}}'
_DELTA_FIELDS = {
    "text": b'"type":"text_delta","text"',
    "thinking": b'"type":"thinking_delta","thinking"',
    "signature": b'"type":"signature_delta","signature"',
    "arguments": b'"type":"input_json_delta","partial_json"',
}
_REPLY_KINDS = (TextBlock, ToolUseBlock, ThinkingBlock, RedactedThinkingBlock)
_SERVER_PIECE = 8


class AnthropicWriter(StreamWriter):
    provider = wire.NAME
    index_field = "index"
    _held_reason: str | None = None
    _awaits_input = False

    def carries(self, block: Block) -> bool:
        return _carries(block)

    def send(self, name: str, **fields: Any) -> None:
        self.emit(name, {"type": name, **fields})

    def on_start(self, event: MessageStart) -> None:
        known = self.known_usage or Usage()
        # The first output token is counted here, and again in the final, cumulative count.
        usage = _full_usage(replace(known, output=min(known.output, 1), reasoning=0))
        message = _message(event.id, event.model or self.target.model, [], None, usage)
        self.send("message_start", message=message)

    def on_block_start(self, event: BlockStart) -> None:
        block, arguments = _block(event.block), ""
        if block["type"] in wire.SERVER_CALLS and block.get("input"):
            arguments, block["input"] = dump_json(block["input"]).decode(), {}
        summary = {}
        if block["type"] == "compaction":
            summary = {"type": "compaction_delta", "content": block.get("content")}
            block["content"] = None
        self.send("content_block_start", index=event.index, content_block=block)
        if summary:
            self.send("content_block_delta", index=event.index, delta=summary)
        for i in range(0, len(arguments), _SERVER_PIECE):
            self.on_delta(Delta(event.index, "arguments", arguments[i : i + _SERVER_PIECE]))
        self._awaits_input = block["type"] == "tool_use"

    def on_delta(self, event: Delta) -> None:
        self._awaits_input = False
        data = _DELTA % (event.index, _DELTA_FIELDS[event.kind], dump_json(event.text))
        self.out.append(Frame("content_block_delta", data))

    def on_block_end(self, event: BlockEnd) -> None:
        if self._awaits_input:  # a call with no arguments still gets one delta
            self.on_delta(Delta(event.index, "arguments", ""))
        self.send("content_block_stop", index=event.index)

    def on_keepalive(self) -> None:
        self.send("ping")

    def on_finish(self, event: Finish) -> None:
        self._held_reason = finish_word(wire.FINISH_REASONS, event.reason, event.raw)

    def on_usage(self, event: Usage) -> None:
        ending = self.target.with_stop(_ending(self._held_reason))
        self.send("message_delta", delta=ending, usage=_counts(event))
        self._held_reason = None

    def on_error(self, event: Error) -> None:
        self.emit("error", error_body(event))

    def on_close(self) -> None:
        if self._held_reason:
            self.on_usage(self.known_usage or Usage())
        self.send("message_stop")


def write_body(choices: Sequence[Completion]) -> Wire:
    reply = without_broken_calls(choices[0])
    content = [_block(block) for block in reply.blocks if _carries(block)]
    reason = finish_word(wire.FINISH_REASONS, reply.finish, reply.raw_finish)
    return _message(reply.id, reply.model, content, reason, _full_usage(reply.usage or Usage()))


def _carries(block: Block) -> bool:
    return (
        block.provider == wire.NAME if type(block) is NativeBlock else type(block) in _REPLY_KINDS
    )


def _message(id: str, model: str, content: list[Wire], reason: str | None, usage: Wire) -> Wire:
    head = {"model": model, "id": id or "msg_0", "type": "message", "role": "assistant"}
    return {**head, "content": content, **_ending(reason), "usage": usage}


def _ending(reason: str | None) -> Wire:
    return {"stop_reason": reason, "stop_sequence": None, "stop_details": None}


def _block(block: Block) -> Wire:
    if type(block) is TextBlock:
        return {"type": "text", "text": block.text}
    if type(block) is ThinkingBlock:  # a stream starts it with no signature yet
        return {"type": "thinking", "thinking": block.text, "signature": block.signature}
    written: Any = ENCODERS[type(block)]().encode(block)
    return {**written, "caller": {"type": "direct"}} if type(block) is ToolUseBlock else {**written}


def _counts(usage: Usage) -> Wire:
    counts: Wire = {
        "input_tokens": usage.input,
        "cache_creation_input_tokens": usage.cache_write,
        "cache_read_input_tokens": usage.cache_read,
        "output_tokens": usage.output,
    }
    if usage.reasoning:
        counts["output_tokens_details"] = {"thinking_tokens": usage.reasoning}
    return counts


def _full_usage(usage: Usage) -> Wire:
    writes = {"ephemeral_5m_input_tokens": usage.cache_write, "ephemeral_1h_input_tokens": 0}
    extras = {"service_tier": "standard", "inference_geo": "not_available"}
    return {**_counts(usage), "cache_creation": writes, **extras}
