"""Cerebras, which serves models with open weights and rejects any field that it does not know."""

from collections.abc import Iterator

from msgspec.structs import replace

from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.openai_hosts import CHAT, CHAT_ADVICE, OPENAI_ONLY, ChatService
from blockproof.providers.shared.openai_schema_rules import found
from blockproof.providers.shared.strict_schemas import open_objects
from blockproof.reference.hosts import Host
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation

_OWN = "clear_thinking disable_reasoning min_completion_tokens min_tokens model_parameters"
_REFUSED = tests.refuses(
    "store", body_has=[*_OWN.split(), "reasoning_format"], message_has=["reasoning"]
)


def strict_closed(request: Request) -> Iterator[Violation]:
    """In a strict output schema, set additionalProperties to false on every object."""
    for each in found(request, open_objects):
        yield replace(each, level="should") if each.path.startswith("tools") else each


_CHAT = ChatService(
    models=["qwen-3.8-27b", "gpt-oss-120b"],
    strict=False,
    levels=CHAT_ADVICE | {"effort-supported": "should"},
    rules=tests.reported(
        (_REFUSED, "egoist/chatwise-releases/issues/1442", "property is unsupported"),
        (strict_closed, "mozilla-ai/any-llm/pull/1236", "'additionalProperties' is required"),
    ),
    features=["thinking"],
    always=["no-extras"],
    lacks=["store", "filtered", "media-url", *OPENAI_ONLY],
    reasoning="reasoning",
    returns_reasoning=True,
)

host = Host(
    name="cerebras",
    title="Cerebras",
    domains=["api.cerebras.ai"],
    services={CHAT: _CHAT},
    source="the request types of cerebras-cloud-sdk 2.0.0, and recordings",
    checked="2027-01-02",
)
