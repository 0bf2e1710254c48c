"""Bedrock."""

from blockproof.reference.hosts import Host, Service

host = Host(
    name="bedrock",
    title="Bedrock",
    domains=["*.amazonaws.com", "*.amazonaws.com.cn", "*.api.aws"],
    services={"bedrock-converse": Service()},
)
