"""OpenAI's own API."""

from blockproof.providers.shared import extras, overflows
from blockproof.providers.shared.openai_hosts import CHAT, RESPONSES, ChatService
from blockproof.reference.hosts import Host, Service

_TUNED = "ft:gpt-4.1-2025-04-14:acme::Bq7xK2mN"

host = Host(
    name="openai",
    title="OpenAI",
    domains=["api.openai.com", "*.openai.com"],
    services={
        CHAT: ChatService(
            extras=(*extras.CHAT, extras.ORGANIZATION),
            overflow=overflows.CHAT,
            # The first is the last model that takes function tools beside a reasoning effort.
            models=[
                "gpt-5.2",
                "gpt-5.4-mini",
                "gpt-6.1-terra",
                "gpt-audio-1.5",
                "gpt-5.2-2025-12-11",
            ],
            more_models=[
                "gpt-4o",
                "gpt-4.1",
                "gpt-5.1",
                "gpt-4o-mini",
                "gpt-4.1-mini",
                "gpt-5.4-nano",
            ],
            special_models={
                "predicts": "gpt-4o-mini",
                "web_search": "gpt-5-search-api",
                "fine-tuned": _TUNED,
            },
            vendors={"openai": "{}"},
            features=["media-id"],
            own_api=True,
        ),
        RESPONSES: Service(
            special_models={"fine-tuned": _TUNED},
            extras=(*extras.RESPONSES, extras.ORGANIZATION),
            overflow=overflows.RESPONSES,
            models=["gpt-5.4", "gpt-6.1-terra", "gpt-6.3-astra", "gpt-5.4-2026-03-05"],
            more_models=["gpt-4.1", "gpt-5.1"],
            vendors={"openai": "{}"},
            features=["media-id", "web_search", "code_execution", "tool_search"],
        ),
    },
    source="openai 3.77.0, and recordings",
    checked="2027-01-02",
)
