"""`serve`, scripted over HTTP: each test makes a space, a `ScriptedProvider` of its own."""

import re
from collections import OrderedDict
from secrets import token_hex
from threading import Lock
from typing import Any

import msgspec
from msgspec import Struct

from blockproof.conformance.server.asides import json_reply
from blockproof.conformance.server.fake import Exchange, Session
from blockproof.conformance.server.http import Outgoing
from blockproof.conformance.server.script import Fault
from blockproof.conformance.server.scripted import Content, ScriptedProvider
from blockproof.reference.blocks import ThinkingBlock, ToolUseBlock
from blockproof.reference.events import FinishReason, Usage
from blockproof.reference.http import HttpRequest
from blockproof.reference.reply_reader import parse_json

MAX_SCRIPT = 2**20
MAX_SPACE = 64 * 2**20
MAX_ALL = 256 * 2**20
_OVERHEAD = 2**14  # what a space, a queued reply or a request counts for, beside its bytes
_ROOT = "/spaces"
_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?")


class _Setup(Struct, forbid_unknown_fields=True):
    host: str = ""


class _Call(Struct, forbid_unknown_fields=True):
    name: str
    arguments: dict[str, Any] = {}


class _Reply(Struct, forbid_unknown_fields=True):
    thinking: str | None = None
    text: str | None = None
    calls: list[_Call] = []
    finish: FinishReason | None = None
    usage: Usage | None = None
    fault: Fault | None = None
    headers: dict[str, str] = {}

    def queue(self, provider: ScriptedProvider) -> None:
        content: list[Content] = [] if self.thinking is None else [ThinkingBlock(self.thinking)]
        content += [] if self.text is None else [self.text]
        content += [ToolUseBlock("", call.name, call.arguments) for call in self.calls]
        provider.reply(
            *content, finish=self.finish, usage=self.usage, fault=self.fault, headers=self.headers
        )


class _Space(Struct):
    provider: ScriptedProvider
    size: int = 0


class Spaces:
    """Answers under `/spaces`, and leaves every other path to `rest`."""

    def __init__(self, rest: Session) -> None:
        self._rest = rest
        self._spaces: OrderedDict[str, _Space] = OrderedDict()
        self._size = 0
        self._lock = Lock()

    def handle(self, http: HttpRequest) -> Outgoing:
        if not http.url.startswith(_ROOT):
            return self._rest.handle(http)
        # A browser names the page or the site behind a request, and a rebound domain shows in Host.
        from_page = "origin" in http.headers or "sec-fetch-site" in http.headers
        if from_page or not _LOOPBACK.fullmatch(http.headers.get("host", "")):
            return _error(403, "Spaces are for programs that call 127.0.0.1, not for web pages.")
        id, _, action = http.path.removeprefix(_ROOT).strip("/").partition("/")
        try:
            with self._lock:
                return self._in_space(id, action, http) if id else self._create(http)
        except ValueError as error:
            return _error(400, str(error))

    def _create(self, http: HttpRequest) -> Outgoing:
        if http.method != "POST":
            return _error(405, f"POST {_ROOT} makes a space.")
        id, host = token_hex(12), _read(http.body or b"{}", _Setup).host or self._rest.host
        self._spaces[id] = _Space(ScriptedProvider(host))
        self._charge(id, _OVERHEAD)
        return json_reply({"url": f"http://{http.headers['host']}{_ROOT}/{id}"}, 201)

    def _in_space(self, id: str, action: str, http: HttpRequest) -> Outgoing:
        if id not in self._spaces:
            return _error(404, f"There is no such space, or no longer. POST {_ROOT} makes one.")
        space = self._spaces[id]
        match http.method, action:
            case "GET", "":
                pass
            case "DELETE", "":
                self._size -= self._spaces.pop(id).size
            case "POST", "reset":
                space.provider = ScriptedProvider(space.provider.host)
                self._charge(id, _OVERHEAD - space.size)
            case _ if space.size > MAX_SPACE:
                return _error(413, f"This space holds over {MAX_SPACE >> 20} MiB. Reset it.")
            case "POST", "replies":
                self._queue(id, http.body)
            case _:
                return self._answer(id, http)
        return json_reply(_state(space.provider))

    def _queue(self, id: str, body: bytes) -> None:
        replies, checked = _read(body, list[_Reply]), ScriptedProvider()
        if len(replies) * _OVERHEAD > MAX_SPACE:
            raise ValueError(f"A script has at most {MAX_SPACE // _OVERHEAD} replies.")
        for reply in replies:  # all of them, or none
            reply.queue(checked)
        self._spaces[id].provider.scripts += checked.scripts
        self._charge(id, len(body) + _OVERHEAD * len(replies))

    def _answer(self, id: str, http: HttpRequest) -> Outgoing:
        inner = msgspec.structs.replace(http, url=http.url.removeprefix(f"{_ROOT}/{id}") or "/")
        outgoing = self._spaces[id].provider.handle(inner)
        pieces = [outgoing.body] if isinstance(outgoing.body, bytes) else outgoing.body
        kept = (http.url, http.body, *http.headers, *http.headers.values(), *pieces)
        self._charge(id, _OVERHEAD + sum(map(len, kept)))
        return outgoing

    def _charge(self, id: str, size: int) -> None:
        """Tests forget to delete their spaces, so the ones unused for longest make room."""
        self._spaces.move_to_end(id)
        self._spaces[id].size += size
        self._size += size
        while self._size > MAX_ALL:
            self._size -= self._spaces.popitem(last=False)[1].size


def _read(body: bytes, kind: Any) -> Any:
    if len(body) > MAX_SCRIPT:
        raise ValueError(f"The body is over the limit of {MAX_SCRIPT >> 20} MiB.")
    try:
        return msgspec.convert(parse_json(body), kind)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"The body is not valid JSON: {error}") from None


def _state(provider: ScriptedProvider) -> dict[str, Any]:
    return {
        "requests": list(map(_request, provider.exchanges)),
        "findings": provider.findings,
        "strays": [f"{http.method} {http.path}" for http in provider.strays],
        "queued": len(provider.scripts),
        "problems": provider.problems,
    }


def _request(exchange: Exchange) -> dict[str, Any]:
    request = exchange.request
    return {
        "dialect": exchange.dialect.name,
        "host": exchange.dialect.host.name,
        "path": exchange.http.path,
        "headers": exchange.http.headers,
        "model": request.model if request else None,
        "body": request.sent if request else exchange.http.body.decode(errors="replace"),
        "rejected": bool(exchange.rejection),
    }


def _error(status: int, message: str) -> Outgoing:
    return json_reply({"error": {"message": message}}, status)
