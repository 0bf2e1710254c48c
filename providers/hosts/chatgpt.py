"""The Codex backend of ChatGPT, which serves Responses to those who sign in with a subscription."""

from collections.abc import Iterator

from blockproof.providers.shared import extras, overflows
from blockproof.providers.shared.openai_host_rules import refuses, reported
from blockproof.providers.shared.openai_hosts import RESPONSES
from blockproof.reference.hosts import Host, Service
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule

_REFUSED = "max_output_tokens temperature top_p metadata safety_identifier prompt_cache_retention"
_ENVELOPE = "https://github.com/justlovemaki/AIClient2API/issues"


@rule(must, evidence=f"{_ENVELOPE}/520")
def streamed_and_unstored(request: Request) -> Iterator[Violation]:
    """Always send `stream: true` and `store: false`, and put a whole reply together yourself."""
    for name, value in (("stream", True), ("store", False)):
        if request.body.get(name) is not value:
            yield Violation(name, f"{name} must be set to {str(value).lower()}")


@rule(must, evidence=f"{_ENVELOPE}/632", provider_says="System messages are not allowed")
def no_system_role(request: Request) -> Iterator[Violation]:
    """Send the system prompt as `instructions`, and a later one with the role `developer`."""
    for message in request.messages:
        if type(message.raw) is dict and message.raw.get("role") == "system":
            yield Violation(f"{message.path}.role")


host = Host(
    name="chatgpt",
    title="ChatGPT",
    domains=["chatgpt.com"],
    services={
        RESPONSES: Service(
            path=lambda model, stream: "/backend-api/codex/responses",
            extras=extras.only(extras.RESPONSES, "cache_key verbosity reasoning_summary"),
            overflow=overflows.RESPONSES,
            models=["gpt-5.4", "gpt-5.6-sol"],
            rules=[
                streamed_and_unstored,
                no_system_role,
                reported(
                    refuses(*_REFUSED.split()),
                    "mnfst/llm-gateway/pull/1807",
                    "Unsupported parameter",
                ),
            ],
            habits=[
                "empty-final-output",
                "no-final-output",
                "null-final-output",
                "error-as-detail",
            ],
            lacks=["store", "max_tokens", "temperature", "top_p", "queued"],
        )
    },
    source="public reports",
    checked="2027-01-04",
)
