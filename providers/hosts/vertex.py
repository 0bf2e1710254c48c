"""Vertex AI."""

from blockproof.reference.hosts import Host, Service

host = Host(
    name="vertex",
    title="Vertex AI",
    domains=["*aiplatform*.googleapis.com"],
    services={"gemini": Service()},
)
