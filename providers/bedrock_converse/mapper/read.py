"""Converse replies to canonical events.

Only calls and server-run blocks have a start event; any other block begins with its first delta.
Usage follows `messageStop`, so the reply is over at `metadata`, or where the input ends after that
stop. A reply carries neither an id nor a model name.
"""

from binascii import a2b_base64
from typing import Any

from msgspec import Struct

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.request_reader import read_block
from blockproof.providers.shared import aws
from blockproof.providers.shared.media import to_base64
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.codecs.base import Frame
from blockproof.reference.events import Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json


class _Open(Struct):
    index: int | None = None
    """`None` until the block has content that gives it a kind."""
    start: dict[str, Any] | None = None
    """The start payload of a native block."""
    held: list[tuple[Frame, Any]] = []
    """Deltas that wait for a block to belong to, or that make up a native block."""
    redacted: list[bytes] = []


class BedrockReader(ReplyReader):
    provider = wire.NAME

    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[int, _Open] = {}

    def read_whole(self, body: Any) -> None:
        self.start("", "")
        for raw in body["output"].get("message", {}).get("content", ()):
            kind = next((key for key in raw if key in wire.BLOCKS and raw[key] is not None), "")
            if kind not in ("", "text") and type(raw[kind]) is not dict:
                raise ValueError(f"{kind} is not an object")
            self.add(NativeBlock(wire.NAME, raw) if kind in wire.FORMATS else read_block(kind, raw))
        self._finish(body["stopReason"])
        self._usage(body)

    def read_frame(self, frame: Frame) -> None:
        if frame.is_error:
            self.fail(aws.read_exception(frame))
            return
        data = parse_json(frame.data)
        match frame.name:
            case "contentBlockDelta":
                self._delta(self._block(data), data["delta"], frame)
            case "contentBlockStart":
                self._start_block(self._block(data), data["start"])
            case "contentBlockStop":
                self._end_block(self._blocks.pop(data["contentBlockIndex"], _Open()))
            case "messageStart":
                self.start("", "")
            case "messageStop":
                self._finish(data["stopReason"])
            case "metadata":
                if not self.finished:
                    raise ValueError("metadata comes before messageStop")
                self._usage(data)
                self.done = True
            case _:
                self.native(frame)

    def read_end(self) -> None:
        self.done = bool(self.finished)

    def _block(self, data: Any) -> _Open:
        wire_index = data["contentBlockIndex"]
        return self._blocks.get(wire_index) or self._blocks.setdefault(wire_index, _Open())

    def _start_block(self, state: _Open, start: dict[str, Any]) -> None:
        if state.index is not None:
            raise ValueError("a block starts twice")
        call = start.get("toolUse")
        if call is not None and call.get("type") != wire.SERVER_CALL:
            self._open(state, ToolUseBlock(call["toolUseId"], call["name"]))
        elif start:
            state.start = start
            self._open(state, NativeBlock(wire.NAME, start))

    def _open(self, state: _Open, block: Block) -> int:
        state.index = self.open(block)
        for frame, _ in state.held:
            self.native(frame, state.index)
        return state.index

    def _delta(self, state: _Open, delta: dict[str, Any], frame: Frame) -> None:
        index = state.index
        if state.start:
            state.held.append((frame, delta))
            self.native(frame, index)
        elif (text := delta.get("text")) is not None:
            if text != "":
                self.delta(
                    self._open(state, TextBlock("")) if index is None else index, "text", text
                )
        elif "toolUse" in delta:
            self.delta(-1 if index is None else index, "arguments", delta["toolUse"]["input"])
        elif "reasoningContent" in delta:
            self._reasoning(state, delta["reasoningContent"])
        elif index is None:
            state.held.append((frame, delta))
        else:
            self.native(frame, index)

    def _reasoning(self, state: _Open, delta: dict[str, Any]) -> None:
        if data := delta.get("redactedContent"):
            state.redacted.append(a2b_base64(data, strict_mode=True))
            return
        index = state.index
        if index is None:
            index = self._open(state, ThinkingBlock("", provider=wire.NAME))
        self.delta(index, "thinking", delta.get("text", ""))
        self.delta(index, "signature", delta.get("signature", ""))

    def _end_block(self, state: _Open) -> None:
        deltas = [delta for _, delta in state.held]
        if state.index is not None:
            self.end(state.index, block=_native_block(state.start, deltas) if state.start else None)
        elif citations := [delta["citation"] for delta in deltas if "citation" in delta]:
            self.add(NativeBlock(wire.NAME, {"citationsContent": {"citations": citations}}))
        else:
            for frame, _ in state.held:
                self.native(frame)
        if state.redacted:
            self.add(RedactedThinkingBlock(to_base64(b"".join(state.redacted)), wire.NAME))

    def _finish(self, raw: str) -> None:
        for state in self._blocks.values():
            self._end_block(state)
        self._blocks.clear()
        self.finish(wire.FINISH_REASONS.get(raw, "other"), raw)

    def _usage(self, holder: Any) -> None:
        if counts := holder.get("usage"):
            usage = Usage(
                input=counts.get("inputTokens") or 0,
                output=counts.get("outputTokens") or 0,
                cache_read=counts.get("cacheReadInputTokens") or 0,
                cache_write=counts.get("cacheWriteInputTokens") or 0,
            )
            self.usage(usage)


def _native_block(start: dict[str, Any], deltas: list[Any]) -> NativeBlock:
    """A server-run block as a whole reply would hold it."""
    kind = next(iter(start))
    pieces = [delta[kind] for delta in deltas if kind in delta]
    rest: dict[str, Any]
    match kind:
        case "toolUse":
            arguments = "".join(piece["input"] for piece in pieces)
            rest = {"input": ToolUseBlock.parse("", "", arguments).input}
        case "toolResult":
            rest = {"content": [block for piece in pieces for block in piece]}
        case "image":
            encoded = (member(piece, "source").get("bytes", "") for piece in pieces)
            rest = {"source": {"bytes": to_base64(b"".join(map(a2b_base64, encoded)))}}
        case _:
            return NativeBlock(wire.NAME, start)
    return NativeBlock(wire.NAME, {kind: start[kind] | rest})
