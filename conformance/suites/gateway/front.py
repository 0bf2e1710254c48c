"""The caller in front of a gateway: the reference client, with both messages kept for judging."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import Any

import urllib3
from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.conformance.adapters.environment import DUMMY_KEY
from blockproof.conformance.engine.evidence import Forwarded
from blockproof.conformance.engine.play import Untestable
from blockproof.conformance.suites.gateway.route import Route
from blockproof.conformance.suites.gateway.spellings import Spelling
from blockproof.reference.blocks import TextBlock
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.encoders import TextEncoder, with_encoders
from blockproof.reference.errors import DecodeError, ProviderError, Unsupported
from blockproof.reference.events import Delta, Error
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import get_dialect
from blockproof.reference.request import Request
from blockproof.reference.transport import Connection


class Leg(Struct):
    """What passed between the caller and the gateway in one call."""

    front: Dialect
    request: Request
    rejected: bool
    """Whether the front dialect's own vendor would have refused the request."""
    body: bytes = b""
    spelling: Spelling = Spelling()
    response: HttpResponse | None = None


class FrontCall(Call, frozen=True, kw_only=True):
    http: HttpRequest
    leg: Leg


class Passage(Forwarded, frozen=True, kw_only=True):
    leg: Leg

    def front(self) -> tuple[str, str]:
        got = self.leg.response
        answered = _shown(f"the gateway answered {got.status}", got.body) if got else ""
        return _shown("the gateway was sent", self.leg.body), answered

    def traceback(self) -> str:
        """The frames are the caller's, and say nothing about the gateway."""
        return ""


class Gateway(Struct, kw_only=True):
    """A running gateway. It is the adapter of a `GatewayRunner`."""

    url: str
    name: str = "gateway"
    api_key: str = DUMMY_KEY
    unsupported: Any = ()
    models: Mapping[str, str] = {}
    headers: Mapping[str, str] = {}
    builtin_tools: Sequence[str] = ()
    extras: Sequence[str] = ()

    def prepare(
        self, route: Route, sent: Conversation, asks_for: str, spelling: Spelling
    ) -> FrontCall:
        """The conversation in the front dialect, for the model that is named `asks_for`."""
        refusals = []
        for host, model in route.callers(sent):
            shaped, client = replace(sent, model=model), _Caller(host, model, spelling)
            plain = _Caller(host, model, Spelling()) if spelling.optional else client
            try:
                judged = inspect(host, host.write_request(shaped, "", self.api_key, plain))
            except Unsupported as error:
                refusals.append(error)
                continue
            assert judged.request
            named = replace(sent, model=asks_for)
            http = route.front.write_request(named, self.url, self.api_key, client)
            headers = {**http.headers, **spelling.headers, **self.headers}
            http = replace(http, url=http.url + spelling.query, headers=headers)
            rejected = bool(judged.rejection) or spelling.foreign
            leg = Leg(route.front, judged.request, rejected, http.body, spelling)
            front = route.front.name
            return FrontCall(asks_for, [], base_url=self.url, dialect=front, http=http, leg=leg)
        raise Untestable(f"{route.front.name} cannot say this: {refusals[0]}")

    def send(self, call: Call) -> Reply:
        assert isinstance(call, FrontCall)
        call.leg.response = post(call.http)
        completion = get_dialect(call.dialect).read_response(call.leg.response)
        return Reply(completion.blocks, completion.finish, completion.usage)

    def peek(self, call: FrontCall) -> str:
        connection = Connection(get_dialect(call.dialect))
        with connection:
            for event in connection.exchange(call.http):
                if type(event) is Error:
                    raise ProviderError(event.status, event.message, event.type)
                if type(event) is Delta and event.kind == "text":
                    return event.text
        return ""


class _Caller(AbstractLLMClient):
    def __init__(self, front: Dialect, model: str, spelling: Spelling) -> None:
        super().__init__()
        self._spelling = spelling
        self._client, self._model, self._host = front.client(), model, front.host.name
        self._client.encoders = with_encoders(self._client.encoders, {TextBlock: _AnyTextEncoder})

    def build_body(self, conversation: Conversation) -> Wire:
        body = self._client.build_body(replace(conversation, model=self._model, host=self._host))
        body = self._spelling.apply(deepcopy(body)) if self._spelling.edits else body
        return body | {"model": conversation.model} if "model" in body else body


class _AnyTextEncoder(TextEncoder[Wire]):
    """Real callers leave empty text in, so a gateway has to meet it."""

    def encode(self, block: TextBlock) -> Wire:
        return self.wrapper(block.text)


def _shown(title: str, body: bytes) -> str:
    lines = body.decode(errors="backslashreplace").splitlines()
    return "\n  ".join([f"\n{title}:", *filter(None, lines)])


def post(http: HttpRequest) -> HttpResponse:
    # One connection for each call: a gateway that fails may drop it without notice.
    with urllib3.PoolManager(retries=False) as pool:
        try:
            response = pool.urlopen(http.method, http.url, body=http.body, headers=http.headers)
        except urllib3.exceptions.ProtocolError as error:
            raise DecodeError(f"the gateway dropped the connection: {error}") from error
        except urllib3.exceptions.DecodeError as error:
            raise DecodeError("the reply is not compressed as its content-encoding says") from error
    headers = {name.lower(): value for name, value in response.headers.items()}
    return HttpResponse(response.status, headers, response.data)
