"""Calls an adapter, sync or async, so that a client that hangs cannot hang the run."""

import re
import threading
import weakref
from collections.abc import Sequence
from inspect import isawaitable
from typing import Any

from msgspec import UNSET

from blockproof.conformance.adapters.attempt import Attempt, Restartable
from blockproof.conformance.adapters.contract import Adapter, AdapterError, Call, Reply
from blockproof.conformance.engine.workers import EventLoop, TimedOut, Worker
from blockproof.reference.blocks import Block, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.events import Usage

_WRONG_LOOP = re.compile(r"Event loop is closed|a different (event )?loop|used inside a task")
_FIELD_TYPES: dict[type, dict[str, type]] = {
    TextBlock: {"text": str},
    ThinkingBlock: {"text": str},
    ToolUseBlock: {"name": str},
}


class Driver:
    """Threads may share it."""

    def __init__(self, adapter: Adapter) -> None:
        self._adapter = adapter
        self._loop = EventLoop()
        self._idle: list[Worker] = []
        self._lock = threading.Lock()
        weakref.finalize(self, _stop_all, self._idle, self._loop)

    def send(self, call: Call, timeout: float) -> Attempt:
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
            return Attempt(note=adapter.abort() if isinstance(adapter, Restartable) else "")
        self._idle.append(worker)
        if isinstance(error, AdapterError):
            raise error
        if isinstance(error, RuntimeError) and (said := _WRONG_LOOP.search(str(error))):
            raise AdapterError(
                f"The client was used on two event loops ({said[0]}). Write `async def send`, "
                "with no asyncio.run(), and make the client in it, not in an async fixture."
            )
        return Attempt(reply=_checked(reply)) if error is None else Attempt(error=error)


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
