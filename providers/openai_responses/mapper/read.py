"""Responses replies to canonical events.

A stream says everything up to four times: in deltas, and again as each part, each item and the
reply end. Hosts leave out any of these, so each repeat adds only what has not been read yet.
"""

from typing import Any

from msgspec import Struct

from blockproof.providers.openai_responses import wire
from blockproof.providers.shared.openai_errors import read_error_object
from blockproof.reference.blocks import NativeBlock, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.events import DeltaKind, Keepalive, Usage
from blockproof.reference.reply_reader import ReplyReader, parse_json

# For each kind of content: its canonical kind, the event field that numbers its parts, and the
# field that holds its whole text.
_CONTENT: dict[str, tuple[DeltaKind, str, str]] = {
    "output_text": ("text", "content_index", "text"),
    "refusal": ("text", "content_index", "refusal"),
    "function_call_arguments": ("arguments", "", "arguments"),
    "reasoning_summary_text": ("thinking", "summary_index", "text"),
    "reasoning_text": ("thinking", "content_index", "text"),
}
_DELTAS = {f"response.{name}.delta": content for name, content in _CONTENT.items()}
_DONES = {f"response.{name}.done": content for name, content in _CONTENT.items()}
_TERMINAL = ("response.completed", "response.incomplete", "response.failed")
_REDUNDANT = (
    "response.content_part.added",
    "response.content_part.done",
    "response.reasoning_summary_part.added",
    "response.reasoning_summary_part.done",
)
_UNFINISHED = ("incomplete", "queued", "in_progress", "cancelled")

_Place = tuple[str, int]


class _Open(Struct):
    type: str
    phase: str = ""
    index: int | None = None
    """Its open block. A message has one for each part, from that part's first text."""
    place: _Place | None = None
    """The part that had text last."""
    lengths: dict[_Place, int] = {}
    """How many characters of each part have been read."""


class ResponsesReader(ReplyReader):
    provider = wire.NAME

    def __init__(self) -> None:
        super().__init__()
        self._items: dict[int, _Open] = {}
        self._types: dict[int, str] = {}
        """The type of each item that has started, by its position."""
        self._positions: dict[str, int] = {}

    def read_whole(self, body: Any) -> None:
        if not body.get("error") and "output" not in body:
            raise KeyError("output")
        self._conclude(body, body.get("status") or "completed")

    def read_frame(self, frame: Frame) -> None:
        if frame.data == b"[DONE]":
            raise ValueError("the end marker comes before the terminal event")
        data = parse_json(frame.data)
        name = data.get("type") or ("error" if "error" in data else frame.name)
        if content := _DELTAS.get(name):
            place = content[1], data.get(content[1], 0)
            self._add(self._item(data), content[0], place, data["delta"], data.get("logprobs"))
        elif content := _DONES.get(name):
            place = content[1], data.get(content[1], 0)
            self._catch_up(self._item(data), content[0], place, data[content[2]])
        elif name == "response.output_item.added":
            self._start_item(self._position(data), data["item"])
        elif name == "response.output_item.done":
            self._end_item(self._position(data), data["item"])
        elif name not in _REDUNDANT:
            self._other(name, data, frame)

    def read_after_end(self, frame: Frame) -> None:
        if b'"response.failed"' not in frame.data or self.finished:  # it follows an error event
            super().read_after_end(frame)

    def _other(self, name: str, data: Any, frame: Frame) -> None:
        if name in ("response.created", "response.queued", "response.in_progress"):
            self._start(data["response"])
        elif name in _TERMINAL:
            stated = data["response"].get("status")
            status = name.removeprefix("response.")
            self._conclude(
                data["response"], stated if stated in ("incomplete", "failed") else status
            )
        elif name == "error":
            self.fail(read_error_object(data.get("error") or data))
        elif name == "keepalive":
            self.out.append(Keepalive())
        else:
            item = self._items.get(data.get("output_index"))
            if not item or item.index is not None:  # an empty message has no block to hold it
                self.native(frame, item.index if item else None)

    def _start(self, response: Any) -> None:
        if not self.started:
            self.start(response.get("id") or "", response.get("model") or "")

    def _item(self, data: Any) -> _Open:
        if item := self._items.get(self._position(data)):
            return item
        raise ValueError(f"item {self._position(data)} is not open")

    def _position(self, data: Any) -> Any:
        """Some hosts number no items, and tell them apart only by their ids."""
        if "output_index" in data:
            return data["output_index"]
        id = data.get("item_id") or data["item"].get("id") or data["item"]["call_id"]
        return self._positions.setdefault(id, len(self._positions))

    def _start_item(self, position: int, raw: Any) -> None:
        if position in self._types:
            raise ValueError(f"item {position} starts twice")
        item = self._items[position] = _Open(raw["type"], raw.get("phase") or "")
        self._types[position] = item.type
        if item.type == "function_call":
            item.index = self.open(ToolUseBlock(raw["call_id"], raw["name"]))
        elif item.type == "reasoning":
            item.index = self.open(ThinkingBlock("", "", wire.NAME, raw.get("id") or ""))
        elif item.type != "message":
            item.index = self.open(NativeBlock(wire.NAME, raw))

    def _add(
        self, item: _Open, kind: DeltaKind, place: _Place, text: str, logprobs: Any = None
    ) -> None:
        if text in ("", None):
            return
        if place != item.place:
            self._next_part(item)
            item.place = place
        assert item.index is not None
        logprob = float(logprobs[0]["logprob"]) if logprobs and len(logprobs) == 1 else None
        self.delta(item.index, kind, text, 0, logprob)
        item.lengths[place] = item.lengths.get(place, 0) + len(text)

    def _next_part(self, item: _Open) -> None:
        if item.type == "message":
            if item.index is not None:
                self.end(item.index)
            item.index = self.open(TextBlock("", item.phase))
        elif item.place and item.index is not None:
            self.delta(item.index, "thinking", wire.SUMMARY_BREAK)

    def _catch_up(self, item: _Open, kind: DeltaKind, place: _Place, whole: str | None) -> None:
        if whole is not None:
            self._add(item, kind, place, whole[item.lengths.get(place, 0) :])

    def _end_item(self, position: int, raw: Any) -> None:
        if position not in self._items:
            self._start_item(position, raw)
        item, final = self._items.pop(position), None
        if item.type == "message":
            # Some hosts number the streamed parts from 1.
            parts, seen = raw["content"] or (), [index for _, index in item.lengths]
            for i, part in enumerate(
                parts, min(seen) if max(seen, default=-1) >= len(parts) else 0
            ):
                text = part.get("refusal" if part["type"] == "refusal" else "text")
                self._catch_up(item, "text", ("content_index", i), text)
        elif item.type == "function_call":
            self._catch_up(item, "arguments", ("", 0), raw.get("arguments"))
        elif item.type == "reasoning":
            self._end_reasoning(item, raw)
        else:
            final = NativeBlock(wire.NAME, dict(raw))
        if item.index is not None:
            self.end(item.index, block=final)

    def _end_reasoning(self, item: _Open, raw: Any) -> None:
        for field in ("summary", "content"):
            for i, part in enumerate(raw.get(field) or ()):
                self._catch_up(item, "thinking", (f"{field}_index", i), part["text"])
        assert item.index is not None
        # What came with the item's start is incomplete, so only this value counts.
        self.delta(item.index, "signature", raw.get("encrypted_content") or "")

    def _read_output(self, output: Any) -> None:
        """Reads what the stream left out, unless the stream numbered its items another way."""
        if self._types.items() <= {i: raw["type"] for i, raw in enumerate(output)}.items():
            for position, raw in enumerate(output):
                if position in self._items or position not in self._types:
                    self._end_item(position, raw)

    def _conclude(self, response: Any, status: str) -> None:
        if status == "failed" or response.get("error"):
            self.fail(read_error_object(response.get("error") or "the response failed"))
            return
        self._start(response)
        self._read_output(response.get("output") or ())
        if status in _UNFINISHED:
            word = (response.get("incomplete_details") or {}).get("reason") or status
            self.finish(wire.FINISH_REASONS.get(word, "other"), word)
        else:
            self.finish("tool_calls" if "function_call" in self._types.values() else "stop", status)
        if counts := response.get("usage"):
            self.usage(_usage(counts))
        self.done = True


def _usage(counts: Any) -> Usage:
    details = counts.get("input_tokens_details") or {}
    read, written = details.get("cached_tokens") or 0, details.get("cache_write_tokens") or 0
    return Usage(
        input=max((counts.get("input_tokens") or 0) - read - written, 0),
        output=counts.get("output_tokens") or 0,
        cache_read=read,
        cache_write=written,
        reasoning=(counts.get("output_tokens_details") or {}).get("reasoning_tokens") or 0,
    )
