"""A dialect: everything that is particular to one provider's wire format."""

from abc import ABC, abstractmethod
from base64 import b64encode
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Mapping, Sequence
from hashlib import shake_256
from typing import Any, ClassVar, Literal

from msgspec.structs import replace

from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.client import AbstractLLMClient
from blockproof.reference.codecs import codec_for
from blockproof.reference.codecs.sse import SSE
from blockproof.reference.codecs.whole import JSON
from blockproof.reference.completion import Completion, accumulate
from blockproof.reference.conversation import Conversation
from blockproof.reference.errors import Unsupported
from blockproof.reference.events import Error, Event, FinishReason, Usage
from blockproof.reference.grammar import Breach, Parsed
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.quirks import Quirk
from blockproof.reference.reply_reader import ReplyReader
from blockproof.reference.reply_writer import (
    ReplyWriter,
    StreamWriter,
    Target,
    WholeWriter,
    dump_json,
)
from blockproof.reference.request import Request
from blockproof.reference.rules import Rule

Feature = Literal[
    "thinking",  # replies can hold reasoning text
    "signatures",  # reasoning is signed, and is sent back
    "redacted-thinking",
    "thinking-budget",  # the request states a budget in tokens
    "cache-markers",
    "cache-write-usage",
    "reasoning-usage",
    "error-flag",  # a tool result has a field that marks a failure
    "tool-finish",  # a reply with calls has a finish reason of its own
    "stop-sequences",
    "strict-tools",
    "parallel-flag",  # parallel calls can be switched off
    "tool-choice-none",
    "store",  # the provider can keep replies
    "user-first",  # a conversation must open with a user message
    "many-hosts",  # hosts and gateways other than the vendor's commonly speak it
    "prefill",  # the model continues a final assistant message
    "ordered-blocks",  # text keeps its place between calls
]


class Dialect(ABC):
    """Register an instance in the `blockproof.dialects` entry-point group."""

    name: ClassVar[str]
    vendor: ClassVar[str]
    vendor_hosts: ClassVar[tuple[str, ...]] = ()
    """Domains that enforce all the rules. Any other host only imitates the dialect."""
    models: ClassVar[Mapping[str, str]]
    """Real model names, by the role a case asks for: `default`, `thinking` and any others."""
    features: ClassVar[frozenset[Feature]] = frozenset()
    finish_reasons: ClassVar[Mapping[str, FinishReason]]
    """The provider's words. The first word for a reason is the one that is written."""
    stream_type: ClassVar[str] = SSE.content_type
    call_prefix: ClassVar[str] = "call_"
    reply_prefix: ClassVar[str] = ""
    client: ClassVar[type[AbstractLLMClient]]
    reader: ClassVar[type[ReplyReader]]
    stream_writer: ClassVar[type[StreamWriter]]
    rules: ClassVar[Sequence[Rule]] = ()
    quirks: ClassVar[Mapping[str, Quirk]] = {}

    @abstractmethod
    def recognises(self, http: HttpRequest) -> bool:
        """Go by the end of the path: clients and gateways put anything before it."""

    def resemblance(self, body: Mapping[str, Any]) -> int:
        """How many signs of this dialect a bare request body shows; 0 if it cannot be one."""
        return 0

    @abstractmethod
    def path(self, model: str, stream: bool) -> str:
        """What follows the base URL in a request."""

    @abstractmethod
    def authenticate(self, http: HttpRequest, api_key: str) -> dict[str, str]:
        """The headers that the provider wants on this request."""

    @abstractmethod
    def read_request(self, request: Request) -> None:
        """Fill in the request from its body, or raise `ShapeError`."""

    @abstractmethod
    def write_body(self, choices: Sequence[Completion]) -> Any:
        """The JSON of a reply that is not streamed."""

    @abstractmethod
    def write_error(self, error: Error) -> HttpResponse: ...

    @abstractmethod
    def read_error(self, response: HttpResponse) -> Error:
        """It must take any body, since proxies answer with HTML."""

    def write_request(
        self,
        conversation: Conversation,
        base_url: str = "",
        api_key: str = "",
        client: AbstractLLMClient | None = None,
    ) -> HttpRequest:
        url = base_url.rstrip("/") + self.path(conversation.model, conversation.options.stream)
        try:
            body = dump_json((client or self.client()).build_body(conversation))
        except UnicodeEncodeError as error:
            raise Unsupported(f"a block holds an unpaired surrogate: {error}") from error
        http = HttpRequest("POST", url, {"content-type": JSON.content_type}, body)
        return replace(http, headers=http.headers | self.authenticate(http, api_key))

    def target(self, request: Request) -> Target:
        return Target(request.model, request.options.stream)

    def content_type(self, target: Target) -> str:
        return target.content_type or (self.stream_type if target.stream else JSON.content_type)

    def writer(self, target: Target, known_usage: Usage | None = None) -> ReplyWriter:
        if target.stream:
            return self.stream_writer(target, known_usage)
        return WholeWriter(self.name, self.write_body)

    def read_events(self, content_type: str, chunks: Iterable[bytes]) -> Iterator[Event]:
        """The events of a successful HTTP response, as its bytes arrive."""
        decoder, reader = codec_for(content_type).decoder(), self.reader()
        for chunk in chunks:
            for frame in decoder.feed(chunk):
                yield from reader.read(frame)
        for frame in decoder.close():
            yield from reader.read(frame)
        yield from reader.close()

    def read_response(self, response: HttpResponse) -> Completion:
        """Raises `ProviderError` for a reported failure and `DecodeError` for a bad reply."""
        if response.status >= 300:
            return accumulate([self.read_error(response)])
        return accumulate(self.read_events(self.content_type_of(response), [response.body]))

    def content_type_of(self, response: HttpResponse) -> str:
        """Cassettes redact headers, so the body may have to tell."""
        if response.content_type in (self.stream_type, JSON.content_type):
            return response.content_type
        return self.guess_content_type(response.body)

    def grammar(self, events: Sequence[Parsed]) -> Iterable[Breach]:
        """Where a complete stream is malformed. It may raise on a field that is missing."""
        return ()

    def guess_content_type(self, start: bytes) -> str:
        whole = start.removeprefix(BOM_UTF8).lstrip()[:1] in (b"{", b"[")
        return JSON.content_type if whole else self.stream_type

    def issue(self, completion: Completion, seed: str) -> Completion:
        """A scripted reply as this provider would give it: with its ids and signatures."""
        blocks = [self.issue_block(b, f"{seed}/{i}") for i, b in enumerate(completion.blocks)]
        id = completion.id or self.reply_prefix + token(seed)
        return replace(completion, blocks=blocks, id=id)

    def issue_block(self, block: Block, seed: str) -> Block:
        """Fill in what the script left empty."""
        if type(block) is ToolUseBlock and not block.id:
            return replace(block, id=self.call_prefix + token(seed))
        if type(block) is ThinkingBlock:
            signed = "signatures" in self.features
            signature = block.signature or (opaque(seed) if signed else "")
            return replace(block, signature=signature, provider=self.name)
        if type(block) is RedactedThinkingBlock:
            return RedactedThinkingBlock(block.data or opaque(seed), self.name)
        return block


def token(seed: str, size: int = 24) -> str:
    """Letters and digits for an id, the same for the same seed."""
    return shake_256(seed.encode()).hexdigest(size // 2)


def opaque(seed: str) -> str:
    """Base64 like a real signature: long, and with the `+`, `/` and `=` that get mangled."""
    return b64encode(b"\x12\xa4\x01\xfb\xef\xff" + shake_256(seed.encode()).digest(194)).decode()
