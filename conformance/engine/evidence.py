"""What a result keeps of the calls behind it."""

from collections.abc import Sequence

from blockproof.conformance.checks.base import Observation
from blockproof.conformance.engine.result import Result

_SHOWN_BYTES = 4000


def attach_evidence(result: Result, seen: Sequence[Observation]) -> None:
    """`result.findings` is complete, and each names its turn in `request` if there are several."""
    number = max((finding.request or 1 for finding in result.findings), default=len(seen))
    for exchange in seen[number - 1].exchanges[:1] if seen else ():
        result.request = exchange.http.body[:_SHOWN_BYTES].decode(errors="replace")
        if error := exchange.rejection:
            title = exchange.dialect.host.title
            result.provider_answer = f"{title} answers {error.status}: {error.message}"
