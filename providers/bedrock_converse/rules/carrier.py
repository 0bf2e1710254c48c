"""Where the rules on Claude find its settings in a Converse request."""

from typing import Any

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.models import family_of
from blockproof.providers.bedrock_converse.reader import EXTRA, claude_thinking, output_definition
from blockproof.providers.bedrock_converse.rules.caching import markers
from blockproof.providers.bedrock_converse.rules.tools import OUTPUT_SCHEMA
from blockproof.providers.shared.claude.carrier import Carrier, Marker
from blockproof.reference.request import Request


class ConverseCarrier(Carrier):
    dialect = wire.NAME
    signature = ".reasoningContent.reasoningText.signature"
    redacted = ".reasoningContent.redactedContent"
    tool_schema = ".inputSchema.json"
    tool_choice = "toolConfig.toolChoice"
    temperature = "inferenceConfig.temperature"
    top_p = "inferenceConfig.topP"

    def is_claude(self, request: Request) -> bool:
        return family_of(request.model).claude

    def takes_budget(self, request: Request) -> bool:
        return family_of(request.model).thinking == "budget"

    def thinking(self, request: Request) -> tuple[str, dict[str, Any]]:
        return claude_thinking(request.body) if EXTRA in request.body else ("", {})

    def betas(self, request: Request) -> str:
        return str(wire.member(request.body, EXTRA).get("anthropic_beta", ""))

    def top_k(self, request: Request) -> str:
        return "" if wire.member(request.body, EXTRA).get("top_k") is None else f"{EXTRA}.top_k"

    def output_schema(self, request: Request) -> str:
        return OUTPUT_SCHEMA if output_definition(request.body) else ""

    def markers(self, request: Request) -> list[Marker]:
        return markers(request)


CARRIER = ConverseCarrier()
