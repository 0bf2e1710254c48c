"""Calls an adapter, sync or async, so that a client that hangs cannot hang the run."""

import re
import threading
import traceback
import weakref
from abc import ABC, abstractmethod
from collections.abc import Sequence
from inspect import isawaitable
from typing import Any

from msgspec import UNSET, Struct

from blockproof.conformance.contract import Adapter, AdapterError, Call, Reply
from blockproof.conformance.workers import EventLoop, TimedOut, Worker
from blockproof.reference.blocks import Block, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.events import Usage

_CRASHES = (
    LookupError,
    AttributeError,
    TypeError,
    NameError,
    AssertionError,
    ArithmeticError,
    RecursionError,
    StopIteration,
    StopAsyncIteration,
    UnicodeError,
)
_WRONG_LOOP = re.compile(r"Event loop is closed|a different (event )?loop|used inside a task")
_FIELD_TYPES: dict[type, dict[str, type]] = {
    TextBlock: {"text": str},
    ThinkingBlock: {"text": str},
    ToolUseBlock: {"name": str},
}


class Crash(Exception):
    """For an adapter that knows its client crashed although the exception's type does not tell."""


class Relayed(Exception):
    """What a client in another process raised on purpose. The message names its type."""


class Restartable(ABC):
    """An adapter whose client can be killed and started again."""

    @abstractmethod
    def prepare(self) -> None:
        """Get ready for a call. The time that this takes is not the call's."""

    @abstractmethod
    def abort(self) -> str:
        """End a call that ran out of time, and tell what is known about it."""


class Outcome(Struct, frozen=True):
    """How one call ended: with a reply, with an exception, or with neither, on a timeout."""

    reply: Reply | None = None
    error: BaseException | None = None
    note: str = ""
    """What is known about a call that timed out."""

    @property
    def timed_out(self) -> bool:
        return self.reply is None and self.error is None

    @property
    def crashed(self) -> bool:
        """A programming error, as opposed to an error that the client meant to raise."""
        if isinstance(self.error, _CRASHES):
            # A library's own error class is deliberate, whatever it derives from.
            return type(self.error).__module__ == "builtins" and not self._raised_on_purpose()
        return isinstance(self.error, Crash | SystemExit)

    @property
    def raised_in_adapter(self) -> bool:
        """Whether `send` raised it in its own lines, and not the client that it calls."""
        called = [frame.name for frame in self._frames()]
        return called[-1:] == ["send"] and called.count("send") == 1

    def _raised_on_purpose(self) -> bool:
        frames = self._frames()
        return isinstance(self.error, TypeError) and (frames[-1].line or "").startswith("raise ")

    def _frames(self) -> traceback.StackSummary:
        return traceback.extract_tb(self.error.__traceback__ if self.error else None)

    def describe(self) -> str:
        if isinstance(self.error, Crash | Relayed):
            return str(self.error)[:4000]
        text = f"{type(self.error).__name__}: {self.error}"[:400]
        if not self.crashed:
            return text
        frame = self._frames()[-1]
        return f"{text} (in {frame.name}, {frame.filename}:{frame.lineno})"


class Driver:
    """Threads may share it."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._loop = EventLoop()
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        weakref.finalize(self, _stop_all, self._idle, self._loop)

    def send(self, call: Call, timeout: float) -> Outcome:
        """Raises `AdapterError` if the adapter does not keep to the contract."""
        adapter, loop = self._adapter, self._loop

        def job() -> Any:
            value = adapter.send(call)
            return loop.run(value, timeout) if isawaitable(value) else value

        if isinstance(adapter, Restartable):
            adapter.prepare()
        with self._lock:
            worker = self._idle.pop() if self._idle else Worker()
        reply, error = worker.run(job, timeout)
        if isinstance(error, TimedOut):
            worker.stop(busy=not isinstance(adapter, Restartable))
            return Outcome(note=adapter.abort() if isinstance(adapter, Restartable) else "")
        self._idle.append(worker)
        if isinstance(error, AdapterError):
            raise error
        if isinstance(error, RuntimeError) and (said := _WRONG_LOOP.search(str(error))):
            raise AdapterError(
                f"The client was used on two event loops ({said[0]}). Write `async def send`, "
                "with no asyncio.run(), and make the client in it, not in an async fixture."
            )
        return Outcome(reply=_checked(reply)) if error is None else Outcome(error=error)


def _stop_all(workers: list[Worker], loop: EventLoop) -> None:
    loop.stop()
    for worker in workers:
        worker.stop()


def _checked(reply: Any) -> Reply:
    if not isinstance(reply, Reply):
        raise AdapterError(
            f"send() returned {type(reply).__name__}. "
            "Return blockproof.Reply([TextBlock(...), ...], finish=..., usage=..., native=...)."
        )
    blocks = reply.blocks
    if not isinstance(blocks, Sequence) or not all(isinstance(block, Block) for block in blocks):
        raise AdapterError(f"Reply.blocks is {blocks!r:.80}. Give a list such as [TextBlock(...)].")
    for block in blocks:
        for field, kind in _FIELD_TYPES.get(type(block), {}).items():
            if not isinstance(getattr(block, field), kind):
                raise AdapterError(f"Reply.blocks has {block!r:.80}. Its {field} must be a string.")
    if not (reply.finish is UNSET or isinstance(reply.finish, str | None)):
        raise AdapterError(f"Reply.finish is {reply.finish!r:.80}. Give a string or None.")
    if not (reply.usage is UNSET or isinstance(reply.usage, Usage | None)):
        raise AdapterError(f"Reply.usage is {reply.usage!r:.80}. Give Usage(input=, output=).")
    return reply
