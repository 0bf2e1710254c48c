"""Calls an adapter, sync or async, so that a client that hangs cannot hang the run."""

import ctypes
import threading
import traceback
from abc import ABC, abstractmethod
from collections.abc import Awaitable, Sequence
from inspect import isawaitable
from typing import TYPE_CHECKING, Any

from msgspec import UNSET, Struct

from blockproof.conformance.contract import Adapter, AdapterError, Call, Reply
from blockproof.reference.blocks import Block, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.events import Usage

if TYPE_CHECKING:
    import asyncio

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
        called = [frame.name for frame in self._frames() if frame.filename != __file__]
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
    """Every async call runs on one event loop, since clients bind their connections to it."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def send(self, call: Call, timeout: float) -> Outcome:
        """Raises `AdapterError` if the adapter does not keep to the contract."""
        returned: list[Any] = []
        raised: list[BaseException] = []

        def work() -> None:
            try:
                value = self._adapter.send(call)
                returned.append(self._wait(value, timeout) if isawaitable(value) else value)
            except BaseException as error:
                raised.append(error)

        if isinstance(self._adapter, Restartable):
            self._adapter.prepare()
        thread = threading.Thread(target=work, daemon=True, name="blockproof-call")
        thread.start()
        thread.join(timeout)
        if returned:
            return Outcome(reply=_checked(returned[0]))
        if not raised or isinstance(raised[0], _Abandoned):
            return self._abandon(thread)
        if isinstance(raised[0], AdapterError):
            raise raised[0]
        return Outcome(error=raised[0])

    def _abandon(self, thread: threading.Thread) -> Outcome:
        if isinstance(self._adapter, Restartable):
            return Outcome(note=self._adapter.abort())
        _interrupt(thread)
        return Outcome()

    def _wait(self, awaitable: Awaitable[Any], timeout: float) -> Any:
        import asyncio
        from concurrent.futures import wait

        async def run() -> Any:
            return await awaitable

        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                self._loop_thread = threading.Thread(target=self._loop.run_forever, daemon=True)
                self._loop_thread.start()
            loop = self._loop
        future = asyncio.run_coroutine_threadsafe(run(), loop)
        if wait([future], timeout * 0.9).done:
            return future.result()
        future.cancel()
        probe = asyncio.run_coroutine_threadsafe(asyncio.sleep(0), loop)
        if not wait([probe], timeout * 0.05).done:  # the client blocks the loop itself
            self._loop = None
            _interrupt(self._loop_thread)
        raise _Abandoned


class _Abandoned(BaseException):
    """Ends a call that ran out of time."""


def _interrupt(thread: threading.Thread) -> None:
    """Python cannot kill a thread, but this stops one that spins and would slow the whole run."""
    if thread.ident and thread.is_alive():
        ident = ctypes.c_ulong(thread.ident)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(ident, ctypes.py_object(_Abandoned))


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
