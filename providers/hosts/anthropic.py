"""Anthropic."""

from blockproof.reference.hosts import Host, Service

host = Host(
    name="anthropic",
    title="Anthropic",
    domains=["*.anthropic.com"],
    services={"anthropic": Service()},
)
