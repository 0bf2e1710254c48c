"""Anthropic replies to canonical events."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.request_reader import read_block
from blockproof.providers.shared.claude.errors import STATUSES
from blockproof.reference.blocks import Block, NativeBlock, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.events import DeltaKind, Error, Keepalive, Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json

_DELTAS: dict[str, tuple[DeltaKind, str]] = {
    "text_delta": ("text", "text"),
    "thinking_delta": ("thinking", "thinking"),
    "signature_delta": ("signature", "signature"),
    "input_json_delta": ("arguments", "partial_json"),
}


class _Open(Struct):
    block: Block
    index: int | None = None
    """`None` for a text block that has had no text yet."""
    natives: list[Frame] = []
    """Citations that wait for their block's first text."""
    has_deltas: bool = False
    native_deltas: list[Any] = []
    """What fills in a native block, such as the input of a server-run call."""


class AnthropicReader(ReplyReader):
    provider = wire.NAME

    def __init__(self) -> None:
        super().__init__()
        self._blocks: dict[int, _Open] = {}
        self._counts: dict[str, Any] = {}
        self._stop_reason = ""

    def read_whole(self, body: Any) -> None:
        if body.get("type") == "error":
            self._error(body["error"])
            return
        self._start(body)
        self._finish(body["stop_reason"] or "")

    def read_frame(self, frame: Frame) -> None:
        data = parse_json(frame.data)
        match data.get("type") or frame.name:
            case "content_block_delta":
                self._delta(self._block(data), data["delta"], frame)
            case "content_block_start":
                self._start_block(data["index"], read_block(data["content_block"]))
            case "content_block_stop":
                self._end_block(self._block(data))
                del self._blocks[data["index"]]
            case "message_start":
                self._start(data["message"])
            case "message_delta":
                self._count_tokens(data)
                if reason := data["delta"].get("stop_reason"):
                    self._finish(reason)
            case "message_stop":
                self._stop()
            case _:
                self._other(data, frame)

    def _start(self, message: Any) -> None:
        self.start(message.get("id", ""), message.get("model", ""))
        self._count_tokens(message)
        self._stop_reason = message.get("stop_reason") or ""
        for raw in message.get("content") or ():
            self.add(read_block(raw))

    def _block(self, data: Any) -> _Open:
        if data["index"] not in self._blocks:
            raise ValueError(f"block {data['index']} is not open")
        return self._blocks[data["index"]]

    def _start_block(self, wire_index: int, block: Block) -> None:
        if wire_index in self._blocks:
            raise ValueError(f"block {wire_index} starts twice")
        state = self._blocks[wire_index] = _Open(block)
        if type(block) is TextBlock:
            self._text(state, block.text)
        elif type(block) is ThinkingBlock:
            state.index = self.open(replace(block, text="", signature=""))
            self.delta(state.index, "thinking", block.text)
            self.delta(state.index, "signature", block.signature)
        else:
            state.index = self.open(replace(block, input={}) if _has_input(block) else block)

    def _text(self, state: _Open, text: str) -> None:
        if text != "":
            state.index = self.open(TextBlock(""))
            for frame in state.natives:
                self.native(frame, state.index)
            self.delta(state.index, "text", text)

    def _delta(self, state: _Open, delta: Any, frame: Frame) -> None:
        known = _DELTAS.get(delta["type"])
        if type(state.block) is NativeBlock:
            state.native_deltas.append(delta)
            self.native(frame, state.index)
        elif state.index is None:
            if known:
                self._text(state, delta["text"])
            else:
                state.natives.append(frame)
        elif known:
            kind, field = known
            self.delta(state.index, kind, delta[field])
            state.has_deltas = state.has_deltas or delta[field] != ""
        else:
            self.native(frame, state.index)

    def _end_block(self, state: _Open) -> None:
        block, final = state.block, None
        if state.index is None:
            return
        if type(block) is NativeBlock and state.native_deltas:
            final = replace(block, data=_filled(block.data, state.native_deltas))
        elif type(block) is ToolUseBlock and block.input and not state.has_deltas:
            self.delta(state.index, "arguments", block.arguments)
        self.end(state.index, block=final)

    def _count_tokens(self, holder: Any) -> None:
        # Counts are cumulative; a later event may repeat them, leave them out or send null.
        # Zero is a count only beside an input count: gateways send zeros for what they lack.
        counts = holder.get("usage") or {}
        blank = (None,) if counts.get("input_tokens") else (None, 0)
        self._counts |= {key: count for key, count in counts.items() if count not in blank}

    def _finish(self, raw: str) -> None:
        while self._blocks:  # a reply that hits a limit may leave its last block open
            self._end_block(self._blocks.pop(next(iter(self._blocks))))
        self.finish(wire.FINISH_REASONS.get(raw, "other"), raw)
        counts = self._counts
        if any(key.endswith("_tokens") for key in counts):
            usage = Usage(
                input=counts.get("input_tokens", 0),
                output=counts.get("output_tokens", 0),
                cache_read=counts.get("cache_read_input_tokens", 0),
                cache_write=counts.get("cache_creation_input_tokens", 0),
                reasoning=counts.get("output_tokens_details", {}).get("thinking_tokens", 0),
            )
            self.usage(usage)

    def _stop(self) -> None:
        if not self.finished:
            if not self._stop_reason:
                raise ValueError("message_stop comes before any stop reason")
            self._finish(self._stop_reason)
        self.done = True

    def _other(self, data: Any, frame: Frame) -> None:
        name = data.get("type") or frame.name
        if name == "ping":
            self.out.append(Keepalive())
        elif name == "error" or (not name and "error" in data):
            self._error(data["error"])
        else:
            self.native(frame)

    def _error(self, error: Any) -> None:
        kind = error.get("type", "")
        self.fail(Error(STATUSES.get(kind, 500), error.get("message", ""), kind))


def _has_input(block: Block) -> bool:
    return type(block) is ToolUseBlock and bool(block.input)


def _filled(data: dict[str, Any], deltas: list[Any]) -> dict[str, Any]:
    """A native block as a whole reply would give it."""
    filled = dict(data)
    if arguments := "".join(delta.get("partial_json", "") for delta in deltas):
        filled["input"] = ToolUseBlock.parse("", "", arguments).input
    for delta in deltas:
        if delta["type"] == "compaction_delta":
            filled |= {key: value for key, value in delta.items() if key != "type"}
    return filled
