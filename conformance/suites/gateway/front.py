"""The caller in front of a gateway: the reference client, with both messages kept for judging."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from itertools import product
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
from blockproof.reference.errors import DecodeError, ProviderError, Unsupported, is_retryable
from blockproof.reference.events import Delta, Error
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import get_dialect
from blockproof.reference.request import Request
from blockproof.reference.settings import Setting
from blockproof.reference.transport import Connection

# Where options stand that the vendor's own models may refuse, and that callers set for others.
_SAMPLING = {"temperature": "temperature", "top_p": "top_p"}
_UNCHECKED = {
    "anthropic": _SAMPLING,
    "openai-chat": _SAMPLING | {"effort": "reasoning_effort"},
    "openai-responses": _SAMPLING | {"effort": "reasoning.effort"},
}
_NO_FIELDS = {"type": "object", "properties": {}}


class Leg(Struct):
    """What passed between the caller and the gateway in one call."""

    front: Dialect
    request: Request
    rejected: bool
    """Whether the front dialect's own vendor would have refused the request."""
    body: bytes = b""
    spelling: Spelling = Spelling()
    asks_for: str = ""
    response: HttpResponse | None = None


class FrontCall(Call, frozen=True, kw_only=True):
    http: HttpRequest
    leg: Leg
    sent: Conversation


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
    promises: Sequence[str] = ()

    def prepare(
        self, route: Route, sent: Conversation, asks_for: str, spelling: Spelling
    ) -> FrontCall:
        """The conversation in the front dialect, for the model that is named `asks_for`."""
        client, request, rejected = _shape(route, sent, spelling)
        named = replace(sent, model=asks_for)
        http = route.front.write_request(named, self.url, self.api_key, client)
        headers = {**http.headers, **spelling.headers, **self.headers}
        http = replace(http, url=http.url + spelling.query, headers=headers)
        leg = Leg(route.front, request, rejected or spelling.foreign, http.body, spelling, asks_for)
        return FrontCall(
            asks_for, [], base_url=self.url, dialect=leg.front.name, http=http, leg=leg, sent=sent
        )

    def classify(self, error: BaseException) -> dict[str, bool]:
        """What the caller's SDK makes of it. Without a status, it tries again."""
        return {"retryable": not isinstance(error, ProviderError) or is_retryable(error.status)}

    def send(self, call: Call) -> Reply:
        assert isinstance(call, FrontCall)
        call.leg.response = post(call.http)
        completion = get_dialect(call.dialect).read_response(call.leg.response)
        completion = call.leg.front.client().interpret(completion, call.sent)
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


def _shape(route: Route, sent: Conversation, spelling: Spelling) -> tuple["_Caller", Request, bool]:
    """Who writes the request, how it reads, and whether the front dialect's vendor rejects it."""
    refusals, rejected = [], []
    name = route.upstream.spec(sent.model).name
    for careless, (host, model) in product((False, True), route.callers(sent)):
        client = _Caller(host, model, spelling, careless)
        plain = _Caller(host, model, Spelling(), careless) if spelling.optional else client
        try:
            judged = inspect(host, host.write_request(replace(sent, model=model), "", "key", plain))
        except Unsupported as error:
            refusals.append(error)
            continue
        assert judged.request
        # What only some of the vendor's models reject is good input for another's model.
        if not judged.rejection or host.spec(model).name == name:
            return client, judged.request, bool(judged.rejection)
        rejected.append((client, judged.request, True))
    if not rejected:
        raise Untestable(f"{route.front.name} cannot say this: {refusals[0]}")
    return rejected[0]


class _Caller(AbstractLLMClient):
    """Like an SDK, it sends schemas as they are, and if `careless`, some options too."""

    def __init__(self, front: Dialect, model: str, spelling: Spelling, careless: bool) -> None:
        super().__init__()
        self._spelling, self._asks_for_usage = spelling, front.name == "openai-chat"
        self._unchecked = _UNCHECKED.get(front.name, {}) if careless else {}
        self._client, self._model, self._host = front.client(), model, front.host.name
        self._client.encoders = with_encoders(self._client.encoders, {TextBlock: _AnyTextEncoder})

    def build_body(self, conversation: Conversation) -> Wire:
        options = replace(conversation.options, **dict.fromkeys(self._unchecked))
        schemas = {f"stand-in {n}": tool.schema for n, tool in enumerate(conversation.tools)}
        tools = [
            tool if tool.strict else replace(tool, schema={**_NO_FIELDS, "description": name})
            for name, tool in zip(schemas, conversation.tools, strict=True)
        ]
        shaped = replace(conversation, model=self._model, host=self._host, options=options)
        body: Wire = _with_schemas(self._client.build_body(replace(shaped, tools=tools)), schemas)
        if self._asks_for_usage and body.get("stream"):  # though some hosts send it unasked
            body["stream_options"] = {"include_usage": True}
        for name, path in self._unchecked.items():
            if (value := getattr(conversation.options, name)) is not None:
                Setting(name, path).put(body, value)
        body = self._spelling.apply(deepcopy(body)) if self._spelling.edits else body
        return body | {"model": conversation.model} if "model" in body else body


def _with_schemas(node: Any, schemas: Mapping[str, Any]) -> Any:
    if type(node) is not dict:
        return [_with_schemas(each, schemas) for each in node] if type(node) is list else node
    if type(name := node.get("description")) is str and name in schemas:
        return schemas[name]
    return {key: _with_schemas(value, schemas) for key, value in node.items()}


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
        headers: dict[str, str] = {}
        try:
            got = pool.urlopen(
                http.method, http.url, body=http.body, headers=http.headers, preload_content=False
            )
            headers = {name.lower(): value for name, value in got.headers.items()}
            body = got.read()
        except urllib3.exceptions.ProtocolError as error:
            early = " before the body had its content-length" * ("content-length" in headers)
            raise DecodeError(f"the gateway dropped the connection{early}: {error}") from error
        except urllib3.exceptions.DecodeError as error:
            raise DecodeError("the reply is not compressed as its content-encoding says") from error
    unclosed = got.status == 200 and body.startswith(b"{") and not body.rstrip().endswith(b"}")
    if unclosed and "content-length" in headers:
        raise DecodeError(f"the JSON is cut off at its content-length, {headers['content-length']}")
    return HttpResponse(got.status, headers, body)
