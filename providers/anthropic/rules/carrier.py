"""Where the rules on Claude find its settings in a Messages request."""

from typing import Any

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.models import family_of
from blockproof.providers.anthropic.reader import output_format
from blockproof.providers.anthropic.rules.caching import markers
from blockproof.providers.shared.claude.carrier import Carrier, Marker
from blockproof.reference.request import Request


class MessagesCarrier(Carrier):
    dialect = wire.NAME
    signature = ".signature"
    redacted = ".data"
    tool_schema = ".input_schema"
    tool_choice = "tool_choice"
    temperature = "temperature"
    top_p = "top_p"

    def is_claude(self, request: Request) -> bool:
        return True

    def takes_budget(self, request: Request) -> bool:
        return family_of(request.model).budget_thinking

    def thinking(self, request: Request) -> tuple[str, dict[str, Any]]:
        return "thinking", request.body.get("thinking") or {}

    def betas(self, request: Request) -> str | None:
        headers = request.http.headers
        # The one beta that matters does so only beside tools.
        known = "anthropic-version" in headers or not request.body.get("tools")
        return headers.get("anthropic-beta", "" if known else None)

    def top_k(self, request: Request) -> str:
        return "" if request.body.get("top_k") is None else "top_k"

    def output_schema(self, request: Request) -> str:
        return f"{output_format(request.body)[0]}.schema"

    def markers(self, request: Request) -> list[Marker]:
        return [(path, marker.get("ttl")) for path, marker in markers(request)]


CARRIER = MessagesCarrier()
