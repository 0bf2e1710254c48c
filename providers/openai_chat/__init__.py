"""OpenAI Chat Completions, which many other hosts imitate."""

from collections.abc import Mapping, Sequence
from typing import Any

from blockproof.providers.openai_chat import wire
from blockproof.providers.openai_chat.client import ChatClient
from blockproof.providers.openai_chat.grammar import breaches
from blockproof.providers.openai_chat.mapper.read import ChatReader
from blockproof.providers.openai_chat.mapper.write import ChatWriter, write_body
from blockproof.providers.openai_chat.quirks import QUIRKS
from blockproof.providers.openai_chat.reader import read_request
from blockproof.providers.openai_chat.resemblance import resemblance
from blockproof.providers.openai_chat.rules import RULES
from blockproof.providers.shared import openai_errors
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.reply_writer import Target
from blockproof.reference.request import Request


class OpenAIChat(Dialect):
    name = wire.NAME
    vendor = "OpenAI"
    default_host = "openai"
    features = frozenset(
        {
            "reasoning-usage",
            "tool-finish",
            "stop-sequences",
            "strict-tools",
            "parallel-flag",
            "tool-choice-none",
            "many-hosts",
            "store",
        }
    )
    finish_reasons = wire.FINISH_REASONS
    reply_prefix = "chatcmpl-"
    reply_headers = {"x-request-id": "req_{id}"}
    client = ChatClient
    reader = ChatReader
    stream_writer = ChatWriter
    rules = RULES
    grammar = staticmethod(breaches)
    quirks = QUIRKS

    def recognises(self, http: HttpRequest) -> bool:
        return http.method == "POST" and http.path.endswith("/chat/completions")

    def resemblance(self, body: Mapping[str, Any]) -> int:
        return resemblance(body)

    def path(self, model: str, stream: bool) -> str:
        return "/v1/chat/completions"

    def authenticate(self, http: HttpRequest, api_key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {api_key}"}

    def read_request(self, request: Request) -> None:
        read_request(request)

    def target(self, request: Request) -> Target:
        usage = (request.body.get("stream_options") or {}).get("include_usage")
        stream = request.options.stream
        return Target(request.model, stream, usage=bool(usage) or not stream)

    def write_body(self, choices: Sequence[Completion]) -> Any:
        return write_body(choices)

    def write_error(self, error: Error) -> HttpResponse:
        return openai_errors.write_error(error)

    def read_error(self, response: HttpResponse) -> Error:
        return openai_errors.read_error(response)


dialect = OpenAIChat()
