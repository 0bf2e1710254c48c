"""OpenAI."""

from blockproof.reference.hosts import Host, Service

host = Host(
    name="openai",
    title="OpenAI",
    domains=["*.openai.com"],
    services={"openai-chat": Service(), "openai-responses": Service()},
)
