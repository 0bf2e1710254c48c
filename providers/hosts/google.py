"""Gemini."""

from blockproof.reference.hosts import Host, Service

host = Host(
    name="google",
    title="Gemini",
    domains=["generativelanguage.googleapis.com"],
    services={"gemini": Service()},
)
