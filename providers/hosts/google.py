"""The Gemini API, which Google also calls the Developer API."""

from collections.abc import Iterator
from itertools import takewhile

from blockproof.providers.shared.openai_hosts import CHAT, OPENAI_ONLY, ChatService, refuses
from blockproof.providers.shared.replies import json_response
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host, Service
from blockproof.reference.http import HttpResponse
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared

_GEMINI = Service(
    models=["gemini-3.8-flash", "gemini-3-flash-preview", "gemini-2.5-flash-lite"],
    vendors={"google": "{}"},
)

_STATUSES = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


@rule(
    must,
    evidence="https://github.com/earendil-works/pi/issues/6733",
    provider_says="Function call is missing a thought_signature",
)
def call_signed(request: Request) -> Iterator[Violation]:
    """Send each call back with its `extra_content`, which holds the model's signature."""
    open_turn = takewhile(lambda m: m.raw["role"] != "user", reversed(request.messages))
    for message in open_turn if "signed-calls" in request.spec.traits else ():
        signed = any(type(p.block) is ThinkingBlock and p.block.signature for p in message.parts)
        if message.raw.get("tool_calls") and not signed:
            yield Violation(f"{message.path}.tool_calls[0].extra_content")


def _write_chat_error(error: Error) -> HttpResponse:
    status = _STATUSES.get(error.status, "UNAVAILABLE" if error.status == 503 else "INTERNAL")
    fields = {"code": error.status, "message": error.message, "status": status}
    return json_response(error.status, [{"error": fields}])


_CHAT = ChatService(
    path=lambda model, stream: "/v1beta/openai/chat/completions",
    sign="/v1beta/openai/",
    write_error=_write_chat_error,
    models=_GEMINI.models,
    strict=False,
    rules=[
        shared(
            refuses("store"),
            must,
            evidence="https://github.com/liliMozi/openhanako/issues/394",
            provider_says='Unknown name "store": Cannot find field',
        ),
        call_signed,
    ],
    habits=["no-call-index"],
    lacks=["store", "parallel-flag", *OPENAI_ONLY],
    reasoning="extra_content",
    returns_reasoning=True,
)

host = Host(
    name="google",
    title="Gemini",
    domains=["generativelanguage.googleapis.com"],
    services={"gemini": _GEMINI, CHAT: _CHAT},
    source="google-genai 3.12.0, and recordings",
    checked="2027-01-02",
)
