"""A request as the provider sees it: blocks, each with its place on the wire."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, Generic, TypeVar

from msgspec import Struct

from blockproof.reference.blocks import Block, FileBlock, ImageBlock, ToolDefinitionBlock
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import CacheTtl, Conversation, Message, Options, Role
from blockproof.reference.http import HttpRequest
from blockproof.reference.models import ANY_MODEL
from blockproof.reference.settings import Setting

K = TypeVar("K", bound=Block, covariant=True)
T = TypeVar("T")
Sign = type[Block] | str
"""What a request may hold: a kind of block, an option that is set, or a field of the body."""


class Part(Struct, Generic[K], frozen=True, gc=False):
    path: str
    """As in `messages[1].content[0]`."""
    block: K
    raw: Any
    inner: "Sequence[Part[Block]]" = ()
    """The parts of a tool result's content."""


class WireMessage(Struct, gc=False):
    """One entry of the request's message list, not merged with its neighbours."""

    path: str
    role: Role
    parts: list[Part[Block]]
    raw: Any
    cache: CacheTtl | None = None
    transient: bool = False
    """Whether a provider that holds earlier turns forgets this one all the same."""


class Answer(Completion, frozen=True, kw_only=True):
    """A reply of the fake provider, with the request that it answered."""

    dialect: str = ""
    body: Any = {}


class ShapeError(ValueError):
    """A field is missing or has the wrong type, so the request cannot be read any further."""

    def __init__(self, path: str, problem: str) -> None:
        super().__init__(f"{path}: {problem}" if path else problem)
        self.path = path
        self.problem = problem


class Request:
    """A dialect's reader fills this in; rules and checks only read it."""

    def __init__(self, http: HttpRequest, body: Any, issued: Sequence[Completion] = ()) -> None:
        self.http = http
        self.body = body
        """In the dialect's own form. `sent` has it as it came, in the host's envelope."""
        self.sent = body
        self.issued = issued
        """What the fake provider answered earlier in this conversation. Empty when linting."""
        self.host = ""
        """The name of the host that it went to."""
        self.settings: Sequence[Setting] = ()
        """Where its dialect keeps each option."""
        self.model = ""
        self.spec = ANY_MODEL
        """What the model takes on this host. It is set once the request has been read."""
        self.messages: list[WireMessage] = []
        """System content comes first where the dialect keeps it apart."""
        self.tools: list[Part[ToolDefinitionBlock]] = []
        """Functions that the client runs. Server-run tools are only in `body`."""
        self.options = Options()
        self.continues = False
        """Whether the provider holds earlier turns, which the request then leaves out."""
        self.unknown: list[str] = []
        """The paths of fields and block types that the reader does not know."""
        self.derived: dict[object, Any] = {}
        """For `once_per_request`."""

    def path_of(self, option: str) -> str:
        """Where this option stands in the body."""
        rows = [row for row in self.settings if row.option == option]
        if len(rows) == 1:
            return rows[0].path
        held = [row for row in rows if row.value_in(self.body) is not None]
        return next((row.path for row in held or rows), option)

    def parts(self, kind: type[K]) -> Sequence[Part[K]]:
        """Every part of one kind, in order, those inside tool results included."""
        return _by_kind(self).get(kind, ())

    def media(self) -> list[Part[ImageBlock | FileBlock]]:
        return [*self.parts(ImageBlock), *self.parts(FileBlock)]

    def signs(self) -> set[Sign]:
        fields = self.body if type(self.body) is dict else ()
        tools = [ToolDefinitionBlock] if self.tools else ()
        return {*_by_kind(self), *tools, *self.options.given(), *fields}

    def conversation(self) -> Conversation:
        messages = []
        for message in self.messages:
            parts = message.parts
            blocks = [parts[0].block] if len(parts) == 1 else [part.block for part in parts]
            messages.append(Message(message.role, blocks, message.cache))
        tools = [tool.block for tool in self.tools]
        return Conversation(self.model, messages, tools, self.options, self.host)


def once_per_request(derive: Callable[[Request], T]) -> Callable[[Request], T]:
    """For a view of the request that many rules need. None of them may change it."""

    @wraps(derive)
    def cached(request: Request) -> T:
        if derive not in request.derived:
            request.derived[derive] = derive(request)
        view: T = request.derived[derive]
        return view

    return cached


@once_per_request
def _by_kind(request: Request) -> dict[type[Block], list[Any]]:
    found: dict[type[Block], list[Any]] = {}
    for message in request.messages:
        for part in message.parts:
            for each in (part, *part.inner):
                found.setdefault(type(each.block), []).append(each)
    return found
