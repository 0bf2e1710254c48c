"""Rules that every dialect has."""

from collections.abc import Iterator

from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, rule, should


@rule(should, evidence="the vendor SDK's request types")
def known_field(request: Request) -> Iterator[Violation]:
    """Check the spelling. If the provider added this lately, ignore the warning."""
    for path in request.unknown:
        yield Violation(path, "this field or type is not in the API as blockproof knows it")
