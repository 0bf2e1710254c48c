"""The fake provider for users' own tests: script it, call it, and look at what arrived."""

import re
from collections.abc import Callable, Mapping, Sequence
from threading import RLock
from typing import Any, Self, get_args

from msgspec import json

from blockproof.conformance.server.fake import Exchange, Session, too_large
from blockproof.conformance.server.http import HttpServer, Outgoing
from blockproof.conformance.server.script import Fault, Script
from blockproof.providers.shared.signatures import issued_reasoning, seal
from blockproof.reference.blocks import (
    Block,
    NativeBlock,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.events import FinishReason, Usage
from blockproof.reference.http import HttpRequest
from blockproof.reference.registry import get_host
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding, must

Content = str | Block
_SAYABLE = (TextBlock, ToolUseBlock, ThinkingBlock, RedactedThinkingBlock, NativeBlock)
_HEADER = re.compile(r"(?!(content-length|transfer-encoding)$)[a-z0-9_-]+")


class _Computed(Script, frozen=True, kw_only=True):
    compute: Callable[[Request], Content | Sequence[Content]]


class ScriptedProvider(Session):
    """Serves every dialect at `url` inside a `with` block. Each method queues one reply."""

    adds_reasoning = True

    def __init__(self, host: str = "") -> None:
        super().__init__()
        self.overrun = 0
        """How many requests came when the queue was empty."""
        self._errors: list[Exception] = []
        self._lock = RLock()
        self.serve_as(host)

    def __enter__(self) -> Self:
        self._server = HttpServer(self.handle, too_large=too_large).__enter__()
        self.base_url = self._server.url
        return self

    def __exit__(self, *exception: object) -> None:
        self._server.__exit__()

    @property
    def url(self) -> str:
        """The base URL to give a client, without `/v1`."""
        return self.base_url

    @property
    def requests(self) -> list[Request]:
        """The requests that could be read, rejected ones included. `exchanges` has them all."""
        return [exchange.request for exchange in self.exchanges if exchange.request]

    @property
    def findings(self) -> list[Finding]:
        """Every rule that a request broke, advice included."""
        return [finding for exchange in self.exchanges for finding in exchange.findings]

    def serve_as(self, host: str) -> Self:
        """Play this host from now on, with its paths, limits and habits."""
        self.host = host and get_host(host).name
        return self

    def reply(
        self,
        *content: Content,
        finish: FinishReason | None = None,
        usage: Usage | None = None,
        fault: Fault | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Self:
        """Ids and signatures that are left empty are filled in as the provider would."""
        if finish not in (None, *get_args(FinishReason)):
            raise ValueError(f"finish is one of {get_args(FinishReason)}, not {finish!r}")
        if not isinstance(usage, Usage | None):
            raise TypeError(f"usage is a blockproof.Usage, not {type(usage).__name__}")
        if fault and fault.kind != "page" and not 400 <= fault.status <= 599:
            raise ValueError(f"an error's status is from 400 to 599, not {fault.status}")
        more = {name.lower(): str(value) for name, value in (headers or {}).items()}
        if odd := [name for name in more if not _HEADER.fullmatch(name)]:
            raise ValueError(f"a reply cannot be given the header {odd[0]!r}")
        blocks = _blocks(content)
        self.scripts.append(
            Script(reply=blocks, finish=finish, usage=usage, fault=fault, headers=more)
        )
        return self

    def call(self, name: str, arguments: dict[str, Any] | None = None) -> Self:
        """A reply that calls one tool."""
        return self.calls((name, arguments or {}))

    def calls(self, *calls: tuple[str, dict[str, Any]]) -> Self:
        """One reply that calls several tools at once, each given as its name and arguments."""
        return self.reply(*(ToolUseBlock("", name, arguments) for name, arguments in calls))

    def compute(self, function: Callable[[Request], Content | Sequence[Content]]) -> Self:
        """A reply that is whatever the function returns for the request: text or blocks."""
        self.scripts.append(_Computed(compute=function))
        return self

    def error(
        self,
        status: int,
        message: str = "The server had a scripted failure.",
        retry_after: float | None = None,
    ) -> Self:
        """An HTTP error in the provider's own shape. `retry_after` is in seconds."""
        headers = {} if retry_after is None else {"retry-after": f"{retry_after:g}"}
        return self.reply(fault=Fault("status", status=status, message=message), headers=headers)

    def cut(self, *content: Content) -> Self:
        """A reply that stops halfway through its last block, with no error."""
        return self.reply(*content, fault=Fault("cut"))

    @property
    def problems(self) -> list[str]:
        """Where the agent and the script disagree. Empty if each reply was taken, and no more."""
        counts = {
            "queued replies that no request took": len(self.scripts),
            "requests that came when the queue was empty": self.overrun,
        }
        broken = [f"{f.rule}: {f.message}" for f in self.findings if f.level == must]
        raised = [f"a computed reply raised {error!r}" for error in self._errors]
        return [*raised, *broken, *(f"{words}: {n}" for words, n in counts.items() if n)]

    def assert_done(self) -> None:
        """Fail unless the queue was used up and not overrun, with no *must* finding."""
        __tracebackhide__ = True
        if problems := self.problems:
            raise AssertionError("\n".join(problems)) from next(iter(self._errors), None)

    def handle(self, http: HttpRequest) -> Outgoing:
        with self._lock:  # two requests at once must not get the same reply or the same ids
            return super().handle(http)

    def answer(self, exchange: Exchange, request: Request) -> Outgoing:
        self.overrun += not self.scripts
        self._adopt(request)
        return super().answer(exchange, request)

    def _adopt(self, request: Request) -> None:
        """Signatures of a saved history were accepted just now, so they are good from here on."""
        known = issued_reasoning(request)
        for message in request.messages:
            blocks = [part.block for part in message.parts]
            if any(seal(block) and seal(block) not in known for block in blocks):
                self.issued.append(Completion(blocks))

    def next_script(self, exchange: Exchange, request: Request) -> Script:
        script = super().next_script(exchange, request)
        if isinstance(script, _Computed):
            script = self._computed(script, request)
        names = [block.name for block in script.reply if type(block) is ToolUseBlock]
        exchange.findings += [_not_offered(n) for n in names if not _offers(request, n)]
        return script

    def _computed(self, script: _Computed, request: Request) -> Script:
        try:
            said = script.compute(request)
            return Script(reply=_blocks(said if isinstance(said, list | tuple) else [said]))
        except Exception as error:  # it is on the server's thread, where no test would see it
            self._errors.append(error)
            message = f"The test's computed reply raised {error!r}"
            return Script(fault=Fault("status", status=400, message=message))


def _blocks(content: Sequence[Any]) -> list[Block]:
    blocks = [TextBlock(each) if isinstance(each, str) else each for each in content]
    for block in blocks:
        if not isinstance(block, _SAYABLE):
            kinds = ", ".join(kind.__name__ for kind in _SAYABLE)
            raise TypeError(f"a reply holds str or {kinds}; not {type(block).__name__}")
    return blocks


def _offers(request: Request, name: str) -> bool:
    """Tools of the provider's own kinds are only in the body, and a cache may hold them all."""
    if any(tool.block.name == name for tool in request.tools):
        return True
    named = b'"name":' + json.encode(name) in json.encode(request.body.get("tools"))
    return named or (request.continues and not request.tools)


def _not_offered(name: str) -> Finding:
    message = f"the script calls {name!r}, which the request does not offer"
    fix = "Offer the tool in each request of the loop, or correct its name in the script."
    return Finding("script.tool-not-offered", must, "tools", message, fix)
