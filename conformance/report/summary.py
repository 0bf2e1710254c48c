"""What every report is made from: counts, the matrix, and results grouped by cause."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import chain

from msgspec import Struct

from blockproof.conformance.engine.result import Result, Verdict

WORST_FIRST: tuple[Verdict, ...] = ("error", "failed", "known", "warned", "passed", "unsupported")


class Conclusion(Struct):
    results: list[Result]
    problems: list[str] = []
    """What fails the run, other than a result."""
    notes: list[str] = []

    @property
    def passed(self) -> bool:
        return not self.problems and all(r.outcome not in ("failed", "error") for r in self.results)


def grouped(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def by_client(results: Iterable[Result]) -> dict[str, list[Result]]:
    named = grouped(results, lambda r: f"{r.client} {r.client_version}".strip())
    return dict(sorted(named.items()))


def by_cause(results: Iterable[Result], outcome: Verdict) -> list[tuple[str, list[Result]]]:
    """Results under their most telling cause, the commonest first, each led by its plainest."""
    chosen = sorted((r for r in results if r.outcome == outcome), key=lambda r: len(r.findings))
    groups = grouped(chosen, lambda result: next(iter(result.causes), outcome))
    return sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))


def likely_lacking(results: Sequence[Result]) -> list[str]:
    """Capabilities whose cases mostly fail while others pass: the client may not have them."""
    failures = [r.needs for r in results if r.outcome == "failed" and r.needs]
    passes = [r.needs for r in results if r.outcome == "passed"]
    failed, passed = Counter(chain(*failures)), Counter(chain(*passes))
    # A failure counts only against the one of its needs that passes least often.
    blamed = Counter(min(needs, key=lambda n: passed[n] / failed[n]) for needs in failures)
    return sorted(name for name in blamed if passed[name] < min(blamed[name], len(passes)))


def matrix(results: Sequence[Result]) -> tuple[list[str], dict[str, list[list[Result]]]]:
    """The dialects, and for each family its results on each of them."""
    placed = [result for result in results if result.dialect and result.outcome != "error"]
    dialects = sorted({result.dialect for result in placed})
    families = sorted(grouped(placed, lambda result: result.family).items())
    return dialects, {
        family: [[result for result in own if result.dialect == name] for name in dialects]
        for family, own in families
    }


def cell(results: Sequence[Result]) -> tuple[Verdict, str]:
    """The worst outcome, and a few words such as `3/40 failed`."""
    counts = Counter(result.outcome for result in results)
    worst: Verdict = next((outcome for outcome in WORST_FIRST if counts[outcome]), "unsupported")
    if worst == "unsupported":
        return worst, "unsupported" if results else "-"
    judged = sum(result.judged for result in results)
    return worst, f"{judged} passed" if worst == "passed" else f"{counts[worst]}/{judged} {worst}"


def totals(results: Sequence[Result]) -> str:
    counts = Counter(result.outcome for result in results)
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in WORST_FIRST if counts[outcome])


def cases_of(results: Sequence[Result], most: int = 3) -> str:
    cases = list(dict.fromkeys(result.id.partition("[")[0] for result in results))
    return ", ".join(cases[:most]) + (f" and {len(cases) - most} more" if cases[most:] else "")
