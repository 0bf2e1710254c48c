"""How one call to an adapter ended. What kind of error it was goes by the error's type alone."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from json import JSONDecodeError
from traceback import StackSummary, TracebackException, walk_tb
from types import FrameType

from msgspec import Struct

from blockproof.conformance.adapters.contract import Reply
from blockproof.conformance.adapters.shown import Told
from blockproof.reference.errors import Unsupported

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
# Each HTTP library has its own classes for these, and another process can only name them.
_NO_CONNECTION = re.compile(r"Connect|Timeout|URLError|ProxyError|UnsupportedProtocol|InvalidURL")
_TOLD_NO_CONNECTION = re.compile(
    rf"{_NO_CONNECTION.pattern}|ECONN|ENOTFOUND|EAI_AGAIN"
    r"|(?i:fetch failed|connection (refused|error)|cannot connect)"
)
_TOLD_CRASH = re.compile(
    r"(Type|Reference|Range|Syntax|Key|Index|Attribute|Name|NoMethod|JSONDecode)Error\b"
)
_DECODER = re.compile(
    r"(\w*Decod(e|ing)Error|SyntaxError|JSON::ParserError)\b"
    r"|.*(unknown variant|Cannot deserialize|cannot unmarshal|is not a valid \w*Reason)"
)
_OURS = ("blockproof.conformance.", "concurrent.futures", "asyncio", "threading")
_MOST_CAUSES = 10
_LONGEST_MESSAGE = 2000  # reports mask a message before they shorten it further


class Crash(Exception):
    """For an adapter that knows its client crashed although the exception's type does not tell."""


class Relayed(Exception):
    """What a client in another process raised on purpose. The message names its type."""

    def __init__(self, message: str, kinds: Mapping[str, Told] | None = None) -> None:
        super().__init__(message)
        self.kinds = kinds or {}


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
    changed: tuple[str, object, object] | None = None
    """A place in the caller's own objects that the call changed, with what was and is there."""
    kinds: Mapping[str, Told] = {}
    """What the adapter's `classify` says of the error."""

    @property
    def timed_out(self) -> bool:
        return self.reply is None and self.error is None

    @property
    def crashed(self) -> bool:
        """A programming error. A library's own error class is none, whatever it derives from."""
        if isinstance(self.error, UnicodeEncodeError) and "surrogates" in self.error.reason:
            return False  # it says what is wrong with the text, and no request goes out
        if isinstance(self.error, _CRASHES):
            return type(self.error).__module__ == "builtins"
        return isinstance(self.error, Crash | SystemExit)

    @property
    def unconnected(self) -> bool:
        """Whether the error, or one behind it, is a failure to reach the server."""
        if isinstance(self.error, Relayed):
            return bool(_TOLD_NO_CONNECTION.search(str(self.error)))
        return not isinstance(self.error, Unsupported) and any(
            isinstance(error, OSError) or _NO_CONNECTION.search(type(error).__name__)
            for error in self.causes()
        )

    @property
    def declined(self) -> bool:
        """Whether the error is of a kind that a client raises to refuse its input."""
        told_crash = isinstance(self.error, Relayed) and _TOLD_CRASH.match(str(self.error))
        accident = self.crashed or told_crash or isinstance(self.error, JSONDecodeError)
        return isinstance(self.error, Exception) and not (accident or self.unconnected)

    @property
    def undecoded(self) -> bool:
        """Whether the error is a decoder's, and so says nothing of what the provider meant."""
        return bool(self.error and _DECODER.match(self.describe()))

    @property
    def raised_in_adapter(self) -> bool:
        """Whether the adapter's method raised it in its own lines, with no client below."""
        called = [frame for frame, _ in self._walk() if not _is_in(frame, _OURS[1:])]
        below = [f for f in called if not _is_in(f, ("blockproof.conformance.engine",))]
        return len(below) == 1 and not isinstance(self.error, Crash | Relayed)

    def causes(self) -> Iterator[BaseException]:
        """The error, and then those that led to it."""
        error = self.error
        for _ in range(_MOST_CAUSES):
            if error is None:
                return
            yield error
            error = error.__cause__ or error.__context__

    def describe(self) -> str:
        if isinstance(self.error, Crash | Relayed):
            return str(self.error).partition("\nTraceback (")[0][:4000]
        text = f"{type(self.error).__name__}: {self.error}"[:_LONGEST_MESSAGE]
        if not self.crashed or not (frames := self._own_frames()):
            return text
        return f"{text} (in {frames[-1].name}, {frames[-1].filename}:{frames[-1].lineno})"

    def traceback(self) -> str:
        """The client's own frames and the error; empty if the call did not raise."""
        if self.error is None or isinstance(self.error, Crash | Relayed):
            return str(self.error or "")
        told = TracebackException.from_exception(self.error, lookup_lines=False)
        told.stack = self._own_frames()
        return "".join(told.format())

    def _own_frames(self) -> StackSummary:
        own = ((frame, line) for frame, line in self._walk() if not _is_in(frame, _OURS))
        return StackSummary.extract(own, lookup_lines=False)

    def _walk(self) -> Iterator[tuple[FrameType, int]]:
        return walk_tb(self.error.__traceback__ if self.error else None)


def _is_in(frame: FrameType, packages: tuple[str, ...]) -> bool:
    return str(frame.f_globals.get("__name__")).startswith(packages)
