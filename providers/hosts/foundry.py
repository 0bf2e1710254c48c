"""The endpoint of a project in Microsoft Foundry, which reads an item by its `type` alone."""

from msgspec.structs import replace

from blockproof.providers.hosts import azure
from blockproof.providers.shared.openai_hosts import RESPONSES
from blockproof.reference.hosts import Host

_SERVICE = replace(
    azure.host.services[RESPONSES],
    path=lambda model, stream: "/api/projects/demo/openai/v1/responses",
    sign="/api/projects/",
    wrap=lambda body, _: body | {"input": [{"type": "message"} | item for item in body["input"]]},
    rules=[azure.message_typed],
)

host = Host(
    name="foundry",
    title="Microsoft Foundry",
    services={RESPONSES: _SERVICE},
    source="https://github.com/openclaw/openclaw/issues/84109",
    checked="2027-01-04",
)
