"""What passes between the suite and the adapter of a client.

An adapter translates and never repairs: whatever it mends on the way is a bug that stays hidden.
"""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import UNSET, Struct, UnsetType

from blockproof.conformance.adapters.shown import Citation, StreamEvent
from blockproof.conformance.adapters.watching import WATCHED, snapshot
from blockproof.reference.blocks import Block
from blockproof.reference.conversation import Conversation
from blockproof.reference.events import Usage

T = TypeVar("T")


class Call(Conversation, frozen=True, kw_only=True):
    """One request to make: `model`, `messages`, `tools` and `options`, and where to send them."""

    base_url: str
    """Different for each case. It works with or without `/v1` after it."""
    dialect: str
    api_key: str = "blockproof-dummy-key"
    functions: Mapping[str, Callable[..., Any]] = {}
    """For an adapter with `runs_tools`: each tool by name, as a function of keyword arguments.

    It returns text, a JSON value, or a list of blocks if there is media, or raises `ToolError`.
    """
    typed_functions: Sequence[Callable[..., Any]] = ()
    """In some cases, all of those tools again with annotations and a docstring, and perhaps async.

    An agent that derives a tool from a function gets these, in place of `tools` and `functions`.
    """

    def watch(self, objects: T) -> T:
        """Return the library's own input objects, and have the suite check that they stay so."""
        WATCHED.get([]).append((objects, snapshot(objects)))
        return objects


class ToolError(Exception):
    """A function of `Call.functions` failed. The model is to be told so, with this message."""


class Reply(Struct, frozen=True):
    """What the client decoded. Leave out `finish` or `usage` if it has no such thing."""

    blocks: Sequence[Block]
    finish: str | UnsetType | None = UNSET
    """`stop`, `length`, `tool_calls`, `filtered`, `paused` or `error`; or any provider's word."""
    usage: Usage | UnsetType | None = UNSET
    native: Any = None
    """The client's own message. It comes back as `Message.native` on the next turn."""
    deltas: Sequence[Block] | None = None
    """What a stream showed its caller on the way, if the client builds `blocks` apart from it."""
    events: Sequence[StreamEvent] | None = None
    """The same in full, with starts, ends and the fragments of calls."""
    id: str | UnsetType | None = UNSET
    model: str | UnsetType | None = UNSET
    total_tokens: int | UnsetType | None = UNSET
    citations: Sequence[Citation] | None = None
    logprobs: Sequence[float] | None = None
    served: Sequence[Block] | None = None
    """What the provider did by itself: a `ToolUseBlock` for each run, and the images it made."""
    endpoint: str | None = None
    """Beside `region` or `location`: the URL that the client would use there by default."""


class Adapter(Protocol):
    """It may also have the attributes that `Declared` lists, and three more methods.

    `reload(native)` saves the client's message by the library's own means, and loads it again.
    `peek(call)` opens a stream, closes it at the first piece of text, and returns that text.
    `classify(error)` gives those of `ERROR_KINDS` and `ERROR_NUMBERS` that the client tells.
    """

    def send(self, call: Call) -> Reply | Awaitable[Reply]:
        """Have the client make the call, and return what it decoded. Let its errors through."""


class AdapterError(Exception):
    """The adapter or its set-up is broken, so nothing can be said about the client."""
