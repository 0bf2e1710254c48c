"""The endpoint of a project in Microsoft Foundry, which reads an item by its `type` alone."""

from msgspec.structs import replace

from blockproof.providers.hosts import azure
from blockproof.providers.shared.openai_hosts import RESPONSES
from blockproof.reference.client import Wire
from blockproof.reference.hosts import Host


def _typed(body: Wire, conversation: object) -> Wire:
    return body | {"input": [{"type": "message"} | item for item in body["input"]]}


_SERVICE = replace(
    azure.host.services[RESPONSES],
    path=lambda model, stream: "/api/projects/demo/openai/v1/responses",
    sign="/api/projects/",
    wrap=_typed,
    rules=[azure.message_typed],
)

host = Host(
    name="foundry",
    title="Microsoft Foundry",
    services={RESPONSES: _SERVICE},
    source="https://github.com/openclaw/openclaw/issues/84109",
    checked="2027-01-04",
)
