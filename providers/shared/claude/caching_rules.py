"""Rules on Claude's cache markers."""

from collections.abc import Iterator

from blockproof.providers.shared.caching import MAX_BREAKPOINTS
from blockproof.providers.shared.claude.carrier import Carrier, claude_rule
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must


@claude_rule(
    must,
    evidence="https://github.com/Wei-Shaw/sub2api/issues/176",
    provider_says="A maximum of 4 blocks with cache_control may be provided",
)
def cache_marker_count(api: Carrier, request: Request) -> Iterator[Violation]:
    """Count the markers in tools, system and messages together, and keep at most four."""
    if len(markers := api.markers(request)) > MAX_BREAKPOINTS and api.is_claude(request):
        problem = f"the request has {len(markers)} cache markers, and may have {MAX_BREAKPOINTS}"
        yield Violation(markers[MAX_BREAKPOINTS][0], problem)


@claude_rule(
    must,
    evidence="https://github.com/headroomlabs-ai/headroom/issues/2939",
    provider_says="a ttl='1h' cache_control block must not come after a "
    "ttl='5m' cache_control block",
)
def cache_ttl_order(api: Carrier, request: Request) -> Iterator[Violation]:
    """Put one-hour markers before five-minute ones, in the order tools, system, messages."""
    short = ""
    for path, ttl in api.markers(request) if api.is_claude(request) else ():
        if ttl != "1h":
            short = short or path
        elif short:
            yield Violation(path, f"a one-hour marker follows the five-minute one at {short}")
