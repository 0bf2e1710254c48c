"""Ollama's native chat API."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from blockproof.providers.ollama import rules as own_rules
from blockproof.providers.ollama import wire
from blockproof.providers.ollama.client import OllamaClient
from blockproof.providers.ollama.mapper.read import OllamaReader
from blockproof.providers.ollama.mapper.write import OllamaWriter, write_body
from blockproof.providers.ollama.quirks import QUIRKS
from blockproof.providers.ollama.request_reader import read_request
from blockproof.providers.shared import general_rules
from blockproof.providers.shared.replies import escaping, json_response, read_flat_error
from blockproof.providers.shared.shapes import objects
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.codecs.ndjson import NDJSON
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error, Usage
from blockproof.reference.http import HttpRequest, HttpResponse, bearer
from blockproof.reference.reply_reader import parse_json as parse_json
from blockproof.reference.reply_writer import Target
from blockproof.reference.request import Request as Request
from blockproof.reference.rules import rules_in

_AS_GO_WRITES = escaping("<>&\u2028\u2029")
_OWN_FIELDS = {"options", "keep_alive", "think", "format", "images", "tool_name"}


class Ollama(Dialect):
    name = wire.NAME
    vendor = "Ollama"
    default_host = "ollama"
    features = frozenset({"thinking", "stop-sequences", "media-apart"})
    finish_reasons = wire.FINISH_REASONS
    stream_type = NDJSON.content_type
    client = OllamaClient
    reader = OllamaReader
    stream_writer = OllamaWriter
    settings = wire.SETTINGS
    rules = rules_in(wire.NAME, own_rules, general_rules)
    quirks = QUIRKS
    read_request = staticmethod(read_request)
    read_error = staticmethod(read_flat_error)
    write_body = staticmethod(write_body)

    def recognises(self, http: HttpRequest) -> bool:
        return http.method == "POST" and http.path.endswith("/api/chat")

    def resemblance(self, body: Mapping[str, Any]) -> int:
        if type(messages := body.get("messages")) is not list:
            return 0
        keys = {*body, *(key for each in objects(messages) for key in each)}
        return 3 * len(keys & _OWN_FIELDS)

    def path(self, model: str, stream: bool) -> str:
        return "/api/chat"

    def authenticate(self, http: HttpRequest, api_key: str) -> dict[str, str]:
        """Only Ollama's cloud wants a key."""
        return bearer(http, api_key) if api_key else {}

    def guess_content_type(self, start: bytes) -> str:
        return self.stream_type if b"}\n{" in start else super().guess_content_type(start)

    def issue(self, completion: Completion, seed: str) -> Completion:
        """A call that cannot be parsed is never sent, and only `length` tells of a bad end.

        Usage has just two counts.
        """
        blocks = [
            block
            for block in completion.blocks
            if (isinstance(block, TextBlock | ThinkingBlock) and block.text)
            or (type(block) is ToolUseBlock and block.unparsed is None)
        ]
        broken = any(call.unparsed is not None for call in completion.calls)
        clean = completion.finish in ("stop", "tool_calls") and not broken
        finish = completion.finish if clean else "length"
        usage = completion.usage and Usage(completion.usage.total_input, completion.usage.output)
        return super().issue(replace(completion, blocks=blocks, finish=finish, usage=usage), seed)

    def encode(self, frames: list[Frame], target: Target) -> list[bytes]:
        return list(map(_AS_GO_WRITES, super().encode(frames, target)))

    def write_error(self, error: Error) -> HttpResponse:
        return json_response(error.status, {"error": error.message})


dialect = Ollama()
