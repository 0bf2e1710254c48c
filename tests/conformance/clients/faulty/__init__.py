"""Faulty clients, by family."""

from tests.conformance.clients.bug import Bug
from tests.conformance.clients.faulty import (
    assembly,
    caching,
    calling,
    chat_hosts,
    content,
    endings,
    framing,
    lacking,
    media,
    options,
    public,
    reasoning,
    results,
    schemas,
    state,
    usage,
)

_FAMILIES = (
    assembly,
    caching,
    calling,
    chat_hosts,
    content,
    endings,
    framing,
    lacking,
    media,
    options,
    public,
    reasoning,
    results,
    schemas,
    state,
    usage,
)
BUGS = {b.name: b for family in _FAMILIES for b in vars(family).values() if isinstance(b, Bug)}
