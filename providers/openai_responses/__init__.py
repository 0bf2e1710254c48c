"""OpenAI Responses."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.client import ResponsesClient
from blockproof.providers.openai_responses.grammar import breaches
from blockproof.providers.openai_responses.items import new_id
from blockproof.providers.openai_responses.mapper.read import ResponsesReader
from blockproof.providers.openai_responses.mapper.write import ResponsesWriter, write_body
from blockproof.providers.openai_responses.quirks import QUIRKS
from blockproof.providers.openai_responses.reader import read_request
from blockproof.providers.openai_responses.resemblance import resemblance
from blockproof.providers.openai_responses.rules import RULES
from blockproof.providers.openai_responses.server_tools import RUNS
from blockproof.providers.openai_responses.settings import SETTINGS
from blockproof.providers.shared import openai_errors
from blockproof.providers.shared.openai_hosts import models_for_cases
from blockproof.reference.blocks import Block, ThinkingBlock
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.request import Request


class OpenAIResponses(Dialect):
    name = wire.NAME
    vendor = "OpenAI"
    default_host = "openai"
    features = frozenset(
        {
            "thinking",
            "signatures",
            "reasoning-usage",
            "strict-tools",
            "parallel-flag",
            "tool-choice-none",
            "many-hosts",
            "store",
            "media-url",
            "ordered-blocks",
        }
    )
    finish_reasons = wire.FINISH_REASONS
    reply_prefix = "resp_"
    reply_headers = {"x-request-id": "req_{id}"}
    client = ResponsesClient
    reader = ResponsesReader
    stream_writer = ResponsesWriter
    settings = SETTINGS
    rules = RULES
    grammar = staticmethod(breaches)
    quirks = QUIRKS
    server_runs = RUNS

    @cached_property
    def current_models(self) -> list[str]:
        return models_for_cases(self, "chat-only")

    def recognises(self, http: HttpRequest) -> bool:
        return http.method == "POST" and http.path.endswith("/responses")

    def resemblance(self, body: Mapping[str, Any]) -> int:
        return resemblance(body)

    def path(self, model: str, stream: bool) -> str:
        return "/v1/responses"

    def authenticate(self, http: HttpRequest, api_key: str) -> dict[str, str]:
        return {"authorization": f"Bearer {api_key}"}

    def read_request(self, request: Request) -> None:
        read_request(request)

    def write_body(self, choices: Sequence[Completion]) -> Any:
        return write_body(choices[0])

    def write_error(self, error: Error) -> HttpResponse:
        return openai_errors.write_error(error)

    def read_error(self, response: HttpResponse) -> Error:
        return openai_errors.read_error(response)

    def issue_block(self, block: Block, seed: str) -> Block:
        if type(block) is ThinkingBlock and not block.id:
            block = replace(block, id=new_id("reasoning", seed))
        return super().issue_block(block, seed)


dialect = OpenAIResponses()
