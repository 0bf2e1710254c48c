"""A made-up host for a dialect that blockproof has already."""

from blockproof.reference.hosts import Host, Service
from blockproof.reference.rules import Violation, must, rule


@rule(must, evidence="Acme is made up for this example", provider_says="seed is not supported")
def no_seed(request):
    """Leave out `seed`."""
    if "seed" in request.body:
        yield Violation("seed")


chat = Service(
    path=lambda model, stream: "/llm/chat/completions",
    models=["gpt-oss-120b"],
    strict=False,
    rules=[no_seed],
    habits=["no-call-index"],
)
host = Host(
    name="acme-cloud",
    title="Acme Cloud",
    domains=["api.acme.example"],
    services={"openai-chat": chat},
)
