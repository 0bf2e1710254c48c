"""The incoming half of a mapper: frames to canonical events.

A dialect reads its wire events and calls the methods here, which keep the grammar. Whatever is
wrong with the input comes out as one `DecodeError` that says at which event. A reader's own
bug comes out as it is.
"""

import re
from abc import ABC, abstractmethod
from typing import Any, ClassVar

import msgspec
from msgspec.structs import asdict

from blockproof.reference.blocks import Block, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs.base import WHOLE, Frame
from blockproof.reference.completion import block_events
from blockproof.reference.errors import DecodeError
from blockproof.reference.events import (
    BlockEnd,
    BlockStart,
    Delta,
    DeltaKind,
    Error,
    Event,
    Finish,
    FinishReason,
    Keepalive,
    MessageStart,
    Native,
    Usage,
)

_decode = msgspec.json.Decoder().decode

MAX_CHOICES = 1024

_TAKES: dict[str, type[Block]] = {
    "text": TextBlock,
    "thinking": ThinkingBlock,
    "signature": ThinkingBlock,
    "arguments": ToolUseBlock,
}

ACCIDENTS = (LookupError, TypeError, AttributeError, msgspec.ValidationError)
"""A reader takes fields as they come, so these are how a missing or mistyped one shows."""
_BAD_INPUT = (*ACCIDENTS, ValueError, RecursionError, msgspec.DecodeError)
_JSON_TYPE = re.compile(r"\b(NoneType|bool|int|float|str|string|list|dict|unhashable)\b")


def parse_json(data: bytes | str) -> Any:
    """Raises `ValueError`, which msgspec's own error is only from its version 0.21."""
    try:
        return _decode(data)
    except msgspec.DecodeError as error:
        raise ValueError(str(error)) from None


class ReplyReader(ABC):
    """Holds the state of one reply; make a new one for each."""

    provider: ClassVar[str]

    def __init__(self) -> None:
        self.done = False
        """Whether the terminal event, or an error, has been read."""
        self.out: list[Event] = []
        self.started: dict[int, int] = {}
        """For each choice, how many blocks have started."""
        self.finished: set[int] = set()
        self.open_blocks: dict[tuple[int, int], type[Block]] = {}
        self.runs: dict[int, tuple[DeltaKind, int]] = {}
        """For each choice, the kind and index of the block that `extend` has open."""
        self._count = 0

    @abstractmethod
    def read_frame(self, frame: Frame) -> None:
        """Read one event of a stream. Set `done` at the terminal one."""

    @abstractmethod
    def read_whole(self, body: Any) -> None:
        """Read a reply that was not streamed."""

    def read_end(self) -> None:  # noqa: B027
        """The input is over. A dialect whose stream simply stops decides on `done` here."""

    def read(self, frame: Frame) -> list[Event]:
        self._count += 1
        self.out = []
        try:
            if self.done:
                self.read_after_end(frame)
            elif frame.name == WHOLE:
                self.native(frame)
                self.read_whole(parse_json(frame.data))
                self.done = True
            elif frame.data or frame.is_error:
                self.read_frame(frame)
            else:
                self.out.append(Keepalive())
        except _BAD_INPUT as error:
            if _is_own_bug(error):
                raise
            raise DecodeError(f"{self.provider} event {self._count}: {_describe(error)}") from error
        return self.out

    def read_after_end(self, frame: Frame) -> None:
        # Gateways add OpenAI's end marker to every dialect, and after an error too.
        if frame.data.strip() not in (b"", b"[DONE]"):
            raise ValueError("an event follows the end of the reply")

    def close(self) -> list[Event]:
        self.out = []
        if not self.done:
            self.read_end()
        if not self.done:
            where = f"after event {self._count}, without its terminal event"
            raise DecodeError(f"the {self.provider} stream ended {where}")
        return self.out

    def start(self, id: str, model: str, choice: int = 0) -> None:
        if choice in self.started:
            raise ValueError("the message starts twice")
        if not 0 <= choice < MAX_CHOICES:
            raise ValueError(f"a choice index is not from 0 to {MAX_CHOICES - 1}")
        self.started[choice] = 0
        self.out.append(_checked(MessageStart(id, model, choice)))

    def open(self, block: Block, choice: int = 0) -> int:
        """Start a block and return its index. Open a text block only when it has text."""
        index = self._next_index(choice)
        self.open_blocks[choice, index] = type(block)
        self.out.append(BlockStart(index, _checked(block), choice))
        return index

    def delta(
        self, index: int, kind: DeltaKind, text: str, choice: int = 0, logprob: float | None = None
    ) -> None:
        if self.open_blocks.get((choice, index)) is not _TAKES[kind]:
            raise ValueError(f"a {kind} delta has no open block of its kind")
        if type(text) is not str:
            raise TypeError(f"a {kind} delta is not a string")
        if text:
            self.out.append(Delta(index, kind, text, choice, logprob))

    def end(self, index: int, choice: int = 0, block: Block | None = None) -> None:
        if self.open_blocks.pop((choice, index), None) is None:
            raise ValueError("a block ends that is not open")
        self.out.append(BlockEnd(index, choice, block))

    def extend(self, kind: DeltaKind, text: str, choice: int = 0) -> int:
        """For text or thinking that the wire neither starts nor ends. Returns its block's index."""
        if choice not in self.runs or self.runs[choice][0] != kind:
            self.end_run(choice)
            block = TextBlock("") if kind == "text" else ThinkingBlock("", provider=self.provider)
            self.runs[choice] = kind, self.open(block, choice)
        self.delta(self.runs[choice][1], kind, text, choice)
        return self.runs[choice][1]

    def end_run(self, choice: int = 0) -> None:
        if run := self.runs.pop(choice, None):
            self.end(run[1], choice)

    def add(self, block: Block, choice: int = 0) -> None:
        """Emit a block that came whole."""
        self.end_run(choice)
        if _checked(block) != TextBlock(""):
            self.out.extend(block_events(block, self._next_index(choice), choice))

    def finish(self, reason: FinishReason, raw: str, choice: int = 0) -> None:
        """End the choice, and with it every block that is still open."""
        self._require_running(choice)
        for _, index in [key for key in self.open_blocks if key[0] == choice]:
            self.end(index, choice)
        self.finished.add(choice)
        self.out.append(_checked(Finish(reason, raw, choice)))

    def usage(self, usage: Usage) -> None:
        self.out.append(_checked(usage))

    def fail(self, error: Error) -> None:
        self.out.append(_checked(error))
        self.done = True

    def native(self, frame: Frame, index: int | None = None, choice: int = 0) -> None:
        self.out.append(Native(self.provider, frame, index, choice))

    def _next_index(self, choice: int) -> int:
        self._require_running(choice)
        self.started[choice] += 1
        return self.started[choice] - 1

    def _require_running(self, choice: int) -> None:
        if choice not in self.started:
            raise ValueError("content comes before the message starts")
        if choice in self.finished:
            raise ValueError("content comes after the finish reason")


def _checked(value: Any) -> Any:
    """Wire values are copied into structs as they are, so their types are checked here."""
    msgspec.convert(asdict(value), type(value))
    if type(value) is ToolUseBlock and not value.name:
        raise ValueError("a call has no name")
    return value


def _is_own_bug(error: Exception) -> bool:
    """Input is JSON, so a type or an attribute that it got wrong is about one of JSON's types."""
    return isinstance(error, TypeError | AttributeError) and not _JSON_TYPE.search(str(error))


def _describe(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if isinstance(error, KeyError):
        return f"{error} is missing"
    if isinstance(error, TypeError | AttributeError | IndexError | msgspec.ValidationError):
        return f"a field has the wrong type ({error})"
    return str(error)
