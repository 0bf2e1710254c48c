"""Keeps credentials out of results, and so out of every report."""

from functools import lru_cache

import msgspec
from msgspec.structs import replace

from blockproof.cassettes.masking import masked
from blockproof.conformance.engine.result import Result

# Thousands of results share these, and each masking reads the environment again.
_masked_name = lru_cache(4096)(masked)


def masked_result(result: Result) -> Result:
    """Its exchanges were masked when they were kept."""
    if result.outcome == "passed":
        id = "".join(map(_masked_name, result.id.rpartition("[")))
        return replace(result, id=id, client=_masked_name(result.client))
    said = msgspec.to_builtins(replace(result, exchanges=[]))
    clean = dict(zip(said, masked([*said.values()]), strict=True))
    return replace(msgspec.convert(clean, Result), exchanges=result.exchanges)
