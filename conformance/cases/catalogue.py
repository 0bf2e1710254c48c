"""The catalogue: one module for each family of cases."""

from blockproof.conformance.cases import (
    assembly,
    caching,
    concurrency,
    content,
    endings,
    framing,
    handover,
    media,
    options,
    replies,
    schemas,
    thinking,
    tools,
    usage,
)

_FAMILIES = (
    content,
    media,
    thinking,
    tools,
    assembly,
    replies,
    endings,
    usage,
    framing,
    caching,
    schemas,
    options,
    handover,
    concurrency,
)
CATALOGUE = tuple(case for family in _FAMILIES for case in family.CASES)
