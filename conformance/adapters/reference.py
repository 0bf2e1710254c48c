"""Adapters that send through the reference's own transport."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, get_args

from msgspec import json

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.declared import Names, opt_ins
from blockproof.conformance.adapters.process.protocol import AnyBlock
from blockproof.conformance.adapters.reference_reply import reply_of
from blockproof.conformance.adapters.shown import PROMISES, Told
from blockproof.reference.blocks import Block
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.encoders import BASE_ENCODERS
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import Delta, FinishReason
from blockproof.reference.registry import get_dialect
from blockproof.reference.transport import Connection

_LIBRARIES = ("urllib3", "http", "socket", "json", "msgspec", "binascii")
_UNASKED = ("max_tokens", "store", "include", "effort", "image_detail")


def opted_in() -> dict[str, Names]:
    """All that the reference opts in to. To name the providers' tools loads every dialect."""
    promises = tuple(p for p in PROMISES if p not in ("loop-counts", "retries", "summaries"))
    return opt_ins() | {"promises": promises, "finish_words": get_args(FinishReason)}


class ReferenceAdapter:
    """The reference client, in every installed dialect."""

    name = "reference"

    def __init__(self) -> None:
        self._connections: dict[str, Connection] = {}
        if type(self) is ReferenceAdapter:  # a client that is built on it opts in for itself
            vars(self).update(opted_in(), unasked=_UNASKED)
        elif self.name == ReferenceAdapter.name:
            self.name = type(self).__name__

    def client(self, dialect: Dialect) -> AbstractLLMClient:
        """Override this to test a client of your own that is built on the reference."""
        return dialect.client()

    def connection(self, call: Call) -> Connection:
        if call.dialect not in self._connections:
            dialect = get_dialect(call.dialect)
            self._connections[call.dialect] = Connection(
                dialect, call.api_key, self.client(dialect)
            )
        return self._connections[call.dialect]

    def send(self, call: Call) -> Reply:
        """Send the call with the reference client of its dialect and host."""
        slash = "/" * ("trailing_slash" in (call.options.extra or ()))
        return reply_of(self.connection(call), call.base_url + slash, call)

    def reload(self, blocks: Sequence[Block]) -> Sequence[Block]:
        """Save a message as JSON, and load it again."""
        return json.decode(json.encode(blocks), type=list[AnyBlock])

    def peek(self, call: Call) -> str:
        """Open a stream, leave it at its first text, and return that text."""
        events = self.connection(call).events(call.base_url, call)
        return next(e.text for e in events if type(e) is Delta and e.kind == "text")

    def classify(self, error: BaseException) -> dict[str, Told]:
        """What the reference takes an error for."""
        if not isinstance(error, ProviderError):
            own = type(error).__module__.partition(".")[0] not in _LIBRARIES
            return {"own": own, "retryable": isinstance(error, ConnectionError | DecodeError)}
        told = ("overflow", "retryable", "status", "retry_after")
        by_status = {"throttled": error.status == 429, "auth": error.status in (401, 403)}
        return {name: getattr(error, name) for name in told} | by_status


class TextOnlyAdapter(ReferenceAdapter):
    """The reference with only its base encoders: every kind but thinking arrives as text."""

    name = "text-only"
    as_text = ("image", "file", "tools")
    unsupported = {
        "thinking": "the base encoders leave reasoning out",
        "tool-choice": "tools that are sent as text cannot be chosen",
        "force-tool": "tools that are sent as text cannot be chosen",
        "media-links": "a link has no text form",
        "media/drawn-images": "an image that the model made has no text form",
        "effort": "the base encoders leave reasoning out",
        "server-tools": "a server-run call has no text form",
    }

    def client(self, dialect: Dialect) -> AbstractLLMClient:
        client = dialect.client()
        client.encoders = BASE_ENCODERS
        return client


class BodyAdapter(ReferenceAdapter):
    """For a client that is only an encoder: a function from a `Call` to a request body."""

    def __init__(
        self,
        build_body: Callable[[Any], Wire],
        dialects: Sequence[str] | None = None,
        unsupported: Collection[str] = (),
    ) -> None:
        super().__init__()
        self.name = getattr(build_body, "__name__", "encoder")
        self.dialects = dialects
        self.unsupported = ["replies", *unsupported]
        self._build_body = build_body

    def client(self, dialect: Dialect) -> AbstractLLMClient:
        return _FunctionClient(self._build_body)


class _FunctionClient(AbstractLLMClient):
    def __init__(self, build_body: Callable[[Any], Wire]) -> None:
        super().__init__()
        self._function = build_body

    def build_body(self, conversation: Conversation) -> Wire:
        return self._function(conversation)
