"""A compatible host."""

from blockproof.reference.hosts import ALL, Host, Service

host = Host(
    name="compatible",
    title="A compatible host",
    domains=[],
    services={ALL: Service(strict=False, habits=[ALL])},
)
