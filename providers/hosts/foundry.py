"""The endpoint of a project in Microsoft Foundry, which reads an item by its `type` alone."""

from typing import Any

from msgspec.structs import replace

from blockproof.providers.hosts import azure
from blockproof.providers.shared.openai_hosts import RESPONSES
from blockproof.reference.hosts import Host


def _in_full(item: dict[str, Any]) -> dict[str, Any]:
    if item.get("role") == "assistant" and type(item.get("content")) is list:
        bare: dict[str, Any] = {"annotations": []}
        parts = [bare | p if p.get("type") == "output_text" else p for p in item["content"]]
        item = item | {"content": parts}
    return {"type": "message"} | item


_SERVICE = replace(
    azure.host.services[RESPONSES],
    path=lambda model, stream: "/api/projects/demo/openai/v1/responses",
    sign="/api/projects/",
    wrap=lambda body, _: body | {"input": [*map(_in_full, body["input"])]},
    rules=[azure.message_typed, azure.text_annotated],
)

host = Host(
    name="foundry",
    title="Microsoft Foundry",
    services={RESPONSES: _SERVICE},
    source="https://github.com/openclaw/openclaw/issues/84109",
    checked="2027-01-04",
)
