"""Keeps credentials out of results, and so out of every report."""

import msgspec
from msgspec.structs import replace

from blockproof.cassettes.masking import masked
from blockproof.conformance.engine.result import Result


def masked_result(result: Result) -> Result:
    """Its exchanges were masked when they were kept."""
    if result.outcome == "passed":
        id, client = masked([result.id, result.client])
        return replace(result, id=id, client=client)
    rest = msgspec.to_builtins(replace(result, exchanges=[]))
    return replace(msgspec.convert(masked(rest), Result), exchanges=result.exchanges)
