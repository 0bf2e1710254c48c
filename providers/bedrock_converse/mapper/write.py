"""Canonical events to Converse replies."""

from collections.abc import Sequence
from string import ascii_letters
from typing import Any

from msgspec.structs import replace

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.encoders import ENCODERS
from blockproof.providers.shared import aws
from blockproof.providers.shared.media import to_base64
from blockproof.providers.shared.replies import finish_word, without_broken_calls
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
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

_METRICS = {"latencyMs": 0}
_STREAMED = {"toolUse": "input", "toolResult": "content", "image": "source"}
"""For each block that has a start event, the field that its deltas bring."""


class BedrockWriter(StreamWriter):
    provider = wire.NAME
    index_field = "contentBlockIndex"
    _usage_sent = False

    def send(self, name: str, **fields: Any) -> None:
        # Bedrock pads each event with a field `p`, which no SDK model lists.
        self.out.append(Frame(name, dump_json({**fields, "p": ascii_letters[: len(name)]})))

    def on_start(self, event: MessageStart) -> None:
        self.send("messageStart", role="assistant")

    def on_block_start(self, event: BlockStart) -> None:
        block = event.block
        if type(block) is ToolUseBlock:
            start = {"name": block.name, "toolUseId": block.id, "type": "tool_use"}
            self._start(event.index, {"toolUse": start})
        elif type(block) is RedactedThinkingBlock:
            self._delta(event.index, _block(block))
        elif type(block) is NativeBlock:
            start, deltas = _split_native(block.data)
            if start:
                self._start(event.index, start)
            for delta in deltas:
                self._delta(event.index, delta)

    def on_delta(self, event: Delta) -> None:
        match event.kind:
            case "text":
                self._delta(event.index, {"text": event.text})
            case "arguments":
                self._delta(event.index, {"toolUse": {"input": event.text}})
            case "thinking":
                self._delta(event.index, {"reasoningContent": {"text": event.text}})
            case "signature":
                self._delta(event.index, {"reasoningContent": {"signature": event.text}})

    def on_block_end(self, event: BlockEnd) -> None:
        self.send("contentBlockStop", contentBlockIndex=event.index)

    def on_finish(self, event: Finish) -> None:
        reason = finish_word(wire.FINISH_REASONS, event.reason, event.raw)
        self.send("messageStop", stopReason=reason)

    def on_usage(self, event: Usage) -> None:
        self._usage_sent = True
        self.send("metadata", metrics=_METRICS, usage=_usage(event))

    def on_error(self, event: Error) -> None:
        self.out.append(aws.write_exception(event))

    def on_close(self) -> None:
        if not self._usage_sent:
            self.on_usage(Usage())

    def _start(self, index: int, start: Wire) -> None:
        self.send("contentBlockStart", contentBlockIndex=index, start=start)

    def _delta(self, index: int, delta: Wire) -> None:
        self.send("contentBlockDelta", contentBlockIndex=index, delta=delta)


def write_body(choices: Sequence[Completion]) -> Wire:
    reply = without_broken_calls(choices[0])
    content = [
        _block(block)
        for block in reply.blocks
        if type(block) is not NativeBlock or block.provider == wire.NAME
    ]
    return {
        "metrics": _METRICS,
        "output": {"message": {"content": content, "role": "assistant"}},
        "stopReason": finish_word(wire.FINISH_REASONS, reply.finish, reply.raw_finish),
        "usage": _usage(reply.usage or Usage()),
    }


def as_blob(block: RedactedThinkingBlock) -> RedactedThinkingBlock:
    """Bedrock's blob holds the text that the model's vendor issued, so that text is wrapped."""
    if block.provider == wire.NAME:
        return block
    return replace(block, data=to_base64(block.data.encode()), provider=wire.NAME)


def _block(block: Block) -> Any:
    if type(block) is TextBlock:
        return {"text": block.text}
    if type(block) is RedactedThinkingBlock:
        block = as_blob(block)
    encoded: Any = ENCODERS[type(block)]().encode(block)
    if type(block) is ToolUseBlock:
        encoded["toolUse"]["type"] = "tool_use"
    return encoded


def _split_native(data: Wire) -> tuple[Wire, list[Wire]]:
    """The start payload and the deltas that stream a native block."""
    if "citationsContent" in data:
        return {}, [{"citation": each} for each in data["citationsContent"].get("citations", ())]
    for kind, field in _STREAMED.items():
        if field in member(data, kind):
            start = dict(data[kind])
            value = start.pop(field)
            if kind == "toolUse":
                value = dump_json(value).decode()
            return {kind: start}, [{kind: value if kind == "toolResult" else {field: value}}]
    return data, []


def _usage(usage: Usage) -> Wire:
    counts: Wire = {
        "inputTokens": usage.input,
        "outputTokens": usage.output,
        "serverToolUsage": {},
        "totalTokens": usage.total_input + usage.output,
    }
    if usage.cache_read or usage.cache_write:
        for name, count in (("cacheRead", usage.cache_read), ("cacheWrite", usage.cache_write)):
            counts |= {f"{name}InputTokenCount": count, f"{name}InputTokens": count}
    if usage.cache_write:
        counts["cacheDetails"] = [{"inputTokens": usage.cache_write, "ttl": "5m"}]
    return counts
