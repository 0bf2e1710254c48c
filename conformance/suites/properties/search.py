"""Runs generated cases until one fails, and shrinks that one for a limited time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from time import monotonic

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis.errors import Flaky
from hypothesis.strategies import SearchStrategy
from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.cases.case import Case, Run
from blockproof.conformance.checks.base import Judge
from blockproof.conformance.engine.result import Result
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.suites.properties.pruning import smaller
from blockproof.conformance.suites.properties.source import source
from blockproof.reference.dialect import Dialect


class Profile(Struct, frozen=True):
    examples: int
    """For each dialect and mode."""
    seeded: bool
    shrink_seconds: float


PROFILES = {"quick": Profile(20, True, 5), "deep": Profile(1000, False, 60)}
_HYPOTHESIS_SHARE = 0.2  # of the time for shrinking; pruning has the rest
_WORST_FIRST = ("failed", "warned", "passed", "unsupported")


class _Failed(Exception):
    """Tells Hypothesis that a case fails."""


class _OutOfTime(BaseException):
    """Passes through Hypothesis, which has no setting for how long it shrinks."""


class Search:
    """One search, on one dialect and in one mode. With `strict`, a warning ends it too."""

    def __init__(
        self,
        runner: Runner,
        dialect: Dialect,
        stream: bool,
        profile: Profile = PROFILES["quick"],
        checks: Sequence[Judge] = (),
        strict: bool = False,
    ) -> None:
        self.id = search_id(dialect, stream)
        self._run: Callable[[Case], Result] = lambda case: runner.run(
            Run(case, dialect, stream), checks
        )
        self._profile = profile
        self._failing = ("failed", "warned") if strict else ("failed",)
        self._smallest: dict[str, tuple[Case, Result]] = {}
        """For each outcome, the smallest case that had it."""
        self._cause = ""
        self._deadline = float("inf")

    def through(self, strategy: SearchStrategy[Case]) -> Result:
        """The worst result, with the smallest case that gave it as its `example`."""

        @settings(
            settings.get_profile("default"),  # the user's own profile is for the user's tests
            max_examples=self._profile.examples,
            derandomize=False,
            database=None,
            deadline=None,
            phases=[Phase.generate, Phase.shrink],
            report_multiple_bugs=False,
            suppress_health_check=list(HealthCheck),
            verbosity=Verbosity.quiet,
        )
        @given(strategy)
        def holds(case: Case) -> None:
            if self._fails(case):
                raise _Failed

        explore: Callable[[], None] = seed(self.id)(holds) if self._profile.seeded else holds
        with suppress(_Failed, _OutOfTime, Flaky):  # a failure counts even if it does not recur
            explore()
        worst = next(outcome for outcome in _WORST_FIRST if outcome in self._smallest)
        if self._cause:
            self._deadline = monotonic() + self._profile.shrink_seconds * (1 - _HYPOTHESIS_SHARE)
            with suppress(_OutOfTime):
                self._prune(worst)
        case, result = self._smallest[worst]
        return replace(result, id=self.id, example=source(case) if result.findings else "")

    def _prune(self, outcome: str) -> None:
        tried: set[str] = set()
        while case := next(
            (c for c in smaller(self._smallest[outcome][0]) if repr(c) not in tried), None
        ):
            tried.add(repr(case))
            self._fails(case)

    def _fails(self, case: Case) -> bool:
        if monotonic() > self._deadline:
            raise _OutOfTime
        result = self._run(case)
        fails = result.outcome in self._failing
        if fails and not self._cause:
            self._cause = result.causes[0]
            self._deadline = monotonic() + self._profile.shrink_seconds * _HYPOTHESIS_SHARE
        if self._cause and not (fails and result.causes[0] == self._cause):
            return False  # shrinking must not slip to another bug
        kept = self._smallest.get(result.outcome)
        if kept is None or (result.findings and _size(case) < _size(kept[0])):
            self._smallest[result.outcome] = case, result
        return fails


def search_id(dialect: Dialect, stream: bool) -> str:
    """The id of a search's result, whichever case it finds."""
    return Run(Case("properties/conversation", "", []), dialect, stream).id


def _size(case: Case) -> tuple[int, int]:
    return len(list(case.blocks())), len(source(case))
