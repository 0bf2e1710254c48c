"""The caller in front of a gateway: the reference client, with both messages kept for judging."""

from collections.abc import Mapping
from typing import Any

import urllib3
from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.adapters.attempt import Attempt
from blockproof.conformance.adapters.contract import Call, Reply
from blockproof.reference.blocks import TextBlock
from blockproof.reference.client import AbstractLLMClient, Wire
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.encoders import TextEncoder, with_encoders
from blockproof.reference.errors import DecodeError
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.registry import get_dialect


class Leg(Struct):
    """What passed between the caller and the gateway in one call."""

    http: HttpRequest | None = None
    """`None` if the front dialect cannot say the conversation."""
    response: HttpResponse | None = None


class FrontCall(Call, frozen=True, kw_only=True):
    asks_for: str
    """The model's name at the gateway. `model` is one of the front dialect, to shape the body."""
    leg: Leg


class Passage(Attempt, frozen=True, kw_only=True):
    leg: Leg


class Gateway(Struct, kw_only=True):
    """A running gateway. It is the adapter of a `GatewayRunner`."""

    url: str
    name: str = "gateway"
    api_key: str = "blockproof-dummy-key"
    unsupported: Any = ()
    models: Mapping[str, str] = {}

    def send(self, call: Call) -> Reply:
        assert isinstance(call, FrontCall)
        front = get_dialect(call.dialect)
        named, client = replace(call, model=call.asks_for), _Caller(front, call.model)
        call.leg.http = front.write_request(named, self.url, self.api_key, client)
        call.leg.response = _post(call.leg.http)
        completion = front.read_response(call.leg.response)
        return Reply(completion.blocks, completion.finish, completion.usage)


class _Caller(AbstractLLMClient):
    def __init__(self, front: Dialect, model: str) -> None:
        super().__init__()
        self._client, self._model = front.client(), model
        self._client.encoders = with_encoders(self._client.encoders, {TextBlock: _AnyTextEncoder})

    def build_body(self, conversation: Conversation) -> Wire:
        body = self._client.build_body(replace(conversation, model=self._model))
        return body | {"model": conversation.model} if "model" in body else body


class _AnyTextEncoder(TextEncoder[Wire]):
    """Real callers leave empty text in, so a gateway has to meet it."""

    def encode(self, block: TextBlock) -> Wire:
        return self.wrapper(block.text)


def _post(http: HttpRequest) -> HttpResponse:
    # One connection for each call: a gateway that fails may drop it without notice.
    with urllib3.PoolManager(retries=False) as pool:
        try:
            response = pool.urlopen(http.method, http.url, body=http.body, headers=http.headers)
        except urllib3.exceptions.ProtocolError as error:
            raise DecodeError(f"the gateway dropped the connection: {error}") from error
    headers = {name.lower(): value for name, value in response.headers.items()}
    return HttpResponse(response.status, headers, response.data)
