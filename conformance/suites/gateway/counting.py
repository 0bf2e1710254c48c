"""Counting tokens through a gateway, which may ask the provider or make its own estimate."""

from collections.abc import Iterator

from msgspec import json
from msgspec.structs import replace

from blockproof.conformance.checks.base import Check
from blockproof.conformance.server.asides import COUNTS
from blockproof.conformance.server.fake import Session
from blockproof.conformance.server.http import Outgoing
from blockproof.conformance.server.script import error_reply
from blockproof.conformance.suites.gateway import errors
from blockproof.conformance.suites.gateway.front import FrontCall, post
from blockproof.conformance.suites.gateway.stream import json_object
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import Unsupported
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.rules import Finding, must

COUNT = Check("gateway.token-count", must, "Count all of the request, and answer in its dialect.")
_PATHS = {
    "anthropic": ("/messages", "/messages/count_tokens", "input_tokens"),
    "openai-responses": ("/responses", "/responses/input_tokens", "input_tokens"),
    "gemini": (":generateContent", ":countTokens", "totalTokens"),
}
FRONTS = list(_PATHS)


class Counter(Session):
    """A provider that notes whether it was asked for a count, and can refuse one."""

    def __init__(self, upstream: Dialect) -> None:
        super().__init__(host=upstream.host.name)
        self.upstream, self.asked, self.refuses = upstream, False, False

    def handle(self, http: HttpRequest) -> Outgoing:
        self.asked |= http.path.endswith(tuple(COUNTS))
        if self.refuses:
            return error_reply(self.upstream, Error(400, "This model's tokens cannot be counted."))
        return super().handle(http)


def judge(provider: Counter, plain: FrontCall, larger: dict[str, FrontCall]) -> Iterator[Finding]:
    """`larger` has calls that add something long to the plain one, by what they add."""
    response, least = _count(plain)
    if not (least or provider.asked):
        raise Unsupported("the gateway does not count tokens")
    if not least:
        wanted, got = _PATHS[plain.dialect][2], response.body[:300].decode(errors="replace")
        yield COUNT.at("", f"the answer has no count in {wanted}: {response.status} {got}")
        return
    for added, call in larger.items():
        if (count := _count(call)[1]) <= least:
            yield COUNT.at("", f"the count leaves out {added}", f"more than {least}", count)
    provider.refuses = True
    response, estimate = _count(plain)
    if not estimate:
        yield from errors.judge_response(plain.leg.front, response)


def _count(call: FrontCall) -> tuple[HttpResponse, int]:
    usual, counting, field = _PATHS[call.dialect]
    body = json.decode(call.http.body)
    body = {k: v for k, v in body.items() if k not in ("max_tokens", "stream", "store", "include")}
    if call.dialect == "gemini" and body.keys() != {"contents"}:
        body = {"generateContentRequest": body | {"model": f"models/{call.model}"}}
    url = call.http.url.removesuffix(usual) + counting
    response = post(replace(call.http, url=url, body=json.encode(body)))
    count = (json_object(response.body) or {}).get(field)
    return response, count if response.status == 200 and type(count) is int else 0
