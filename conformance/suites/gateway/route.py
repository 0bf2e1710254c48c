"""A route through a gateway, and the cases that fit it."""

from collections.abc import Sequence

from msgspec import Struct

from blockproof.conformance.cases.case import Case, Run, runs
from blockproof.reference.dialect import Dialect
from blockproof.reference.registry import get_dialect

# Without these the case's conversation cannot be put to the gateway at all.
_NEEDED_IN_FRONT = {
    "cache-markers",
    "ordered-blocks",
    "parallel-flag",
    "redacted-thinking",
    "stop-sequences",
    "store",
    "strict-tools",
    "tool-choice-none",
}


class Route(Struct, frozen=True):
    front: Dialect
    """What the gateway accepts."""
    upstream: Dialect
    """What it speaks to the provider."""

    @classmethod
    def named(cls, front: str, upstream: str) -> "Route":
        return cls(get_dialect(front), get_dialect(upstream))

    @property
    def names(self) -> tuple[str, str]:
        return self.front.name, self.upstream.name

    @property
    def name(self) -> str:
        return "-to-".join(self.names)

    def runs(self, cases: Sequence[Case]) -> list["RouteRun"]:
        # A feature that only some model has comes with a role of the same name.
        lacking = _NEEDED_IN_FRONT - self.front.features - self.front.models.keys()
        fitting = runs([c for c in cases if lacking.isdisjoint(c.needs)], [self.upstream])
        return [RouteRun(run.case, run.dialect, run.stream, route=self) for run in fitting]


class RouteRun(Run, frozen=True, kw_only=True):
    """A case on one route, in one mode. Its `dialect` is the upstream one."""

    route: Route

    @property
    def id(self) -> str:
        return f"{self.case.id}[{self.route.name}-{self.mode}{self.departures}]"
