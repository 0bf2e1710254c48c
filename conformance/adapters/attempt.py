"""How one call to an adapter ended."""

import traceback
from abc import ABC, abstractmethod

from msgspec import Struct

from blockproof.conformance.adapters.contract import Reply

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


class Attempt(Struct, frozen=True):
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
