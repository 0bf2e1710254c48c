"""The fake provider for users' own tests: script it, call it, and look at what arrived."""

from typing import Any, Self, get_args

from msgspec.structs import replace

from blockproof.conformance.server.fake import Exchange, Session, too_large
from blockproof.conformance.server.http import HttpServer, Outgoing
from blockproof.conformance.server.script import Fault, Script
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.events import FinishReason, Usage
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding

_SAYABLE = (TextBlock, ToolUseBlock, ThinkingBlock, RedactedThinkingBlock, NativeBlock)


class ScriptedProvider(Session):
    """Serves every dialect at `url` inside a `with` block. Each method queues one reply."""

    def __enter__(self) -> Self:
        self._server = HttpServer(self.handle, too_large=too_large).__enter__()
        self.base_url = self._server.url
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.__exit__()

    @property
    def url(self) -> str:
        return self.base_url

    @property
    def requests(self) -> list[Request]:
        """The requests that could be read, rejected ones included. `exchanges` has them all."""
        return [exchange.request for exchange in self.exchanges if exchange.request]

    @property
    def findings(self) -> list[Finding]:
        return [finding for exchange in self.exchanges for finding in exchange.findings]

    def reply(
        self,
        *content: str | Block,
        finish: FinishReason | None = None,
        usage: Usage | None = None,
        fault: Fault | None = None,
    ) -> Self:
        """Ids and signatures that are left empty are filled in as the provider would."""
        blocks = [TextBlock(each) if isinstance(each, str) else each for each in content]
        for block in blocks:
            if not isinstance(block, _SAYABLE):
                kinds = ", ".join(kind.__name__ for kind in _SAYABLE)
                raise TypeError(f"a reply holds str or {kinds}; not {type(block).__name__}")
        if finish not in (None, *get_args(FinishReason)):
            raise ValueError(f"finish is one of {get_args(FinishReason)}, not {finish!r}")
        if not isinstance(usage, Usage | None):
            raise TypeError(f"usage is a blockproof.Usage, not {type(usage).__name__}")
        self.scripts.append(Script(reply=blocks, finish=finish, usage=usage, fault=fault))
        return self

    def call(self, name: str, arguments: dict[str, Any] | None = None) -> Self:
        """A reply that calls one tool."""
        return self.reply(ToolUseBlock("", name, arguments or {}))

    def error(self, status: int, message: str = "The server had a scripted failure.") -> Self:
        """An HTTP error in the provider's own shape."""
        if not 400 <= status <= 599:
            raise ValueError(f"an error's status is from 400 to 599, not {status}")
        return self.reply(fault=Fault("status", status=status, message=message))

    def cut(self, *content: str | Block) -> Self:
        """A reply that stops halfway through its last block, with no error."""
        return self.reply(*content, fault=Fault("cut"))

    def answer(self, exchange: Exchange, request: Request) -> Outgoing:
        fault = self.scripts[0].fault if self.scripts else None
        if fault and fault.needs_stream and not request.options.stream:
            # A whole reply must fail as well, in the nearest way that it can.
            fault = replace(fault, kind="status" if fault.kind == "event" else "torn")
            self.scripts[0] = replace(self.scripts[0], fault=fault)
        return super().answer(exchange, request)
