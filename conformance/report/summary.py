"""What every report is made from: for each client its bugs, its counts and what was not tested."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import UTC, datetime
from functools import cache

from msgspec import Struct, field

from blockproof.cassettes.skipped import Skipped
from blockproof.conformance.engine.result import Result, Verdict
from blockproof.conformance.report.bugs import Bug, bugs_of, compare
from blockproof.conformance.report.grouping import target_of
from blockproof.conformance.report.topics import case_of
from blockproof.reference.terminal_text import count, listed

WORST_FIRST: tuple[Verdict, ...] = ("error", "failed", "known", "warned", "passed", "unsupported")
_NOUNS = {"fault": "fault", "guard": "missing guard", "baseline": "baseline change"}


@cache
def release() -> str:
    from importlib.metadata import version

    return version("blockproof")


class About(Struct, kw_only=True, frozen=True):
    """One run behind a report."""

    command: str = ""
    filter: str = ""
    """What left cases out, if anything did."""
    baseline: str = ""
    date: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    version: str = field(default_factory=release)

    def facts(self) -> str:
        named = {"only": self.filter, "baseline": self.baseline}
        more = [f"{label} {text}" for label, text in named.items() if text]
        return ", ".join([self.date, f"blockproof {self.version}", *more])


class Findings(Struct):
    """All that a report says of one client."""

    name: str
    results: list[Result]
    bugs: list[Bug]
    """With the advice that fails a strict run."""
    advice: list[Bug]
    gone: list[Bug]
    """In a comparison, the bugs that only the earlier run has."""

    def headline(self) -> str:
        since = Counter(bug.since for bug in (*self.bugs, *self.gone))
        regressions = sum(bug.fails and bug.change == "regression" for bug in self.bugs)
        kinds = Counter(_NOUNS.get(bug.kind, "note") for bug in self.bugs if not bug.known)
        known = sum(bug.known for bug in self.bugs)
        clean = "no bugs" if any(result.judged for result in self.results) else "nothing judged"
        if clean == "no bugs" and any(result.outcome == "error" for result in self.results):
            clean = "not all was judged"
        parts = [
            regressions and count(regressions, "regression"),
            ", ".join(count(n, noun) for noun, n in kinds.items()) or ("" if known else clean),
            known and f"{count(known, 'known bug')} in the baseline",
            ", ".join(f"{since[s]} {s}" for s in ("new", "fixed", "unchanged") if since[s]),
            len(self.advice) and count(len(self.advice), "note"),
        ]
        return "; ".join(part for part in parts if isinstance(part, str) and part)


class Conclusion(Struct):
    results: list[Result]
    problems: list[str] = []
    """What fails the run, other than a result."""
    notes: list[str] = []
    about: list[About] = []
    skipped: list[Skipped] = []
    """What a replay passed over."""
    wire: bool = False
    """Whether the terminal shows every exchange."""
    earlier: list[Result] | None = None
    """The results of a run to compare with."""

    @property
    def passed(self) -> bool:
        return not self.problems and all(r.outcome not in ("failed", "error") for r in self.results)

    def clients(self) -> list[Findings]:
        named = by_client(self.results)
        return [self._findings(name, results, len(named) == 1) for name, results in named.items()]

    def _findings(self, name: str, results: list[Result], alone: bool) -> Findings:
        bugs, gone = bugs_of(results), []
        if self.earlier is not None:
            before = grouped(self.earlier, lambda result: result.client)
            own = self.earlier if alone and len(before) == 1 else before.get(results[0].client, [])
            gone = compare(bugs, results, own)
            bugs.sort(key=lambda bug: bug.since != "new")
        advice = [bug for bug in bugs if bug.kind == "advice" and not bug.fails]
        bugs = [bug for bug in bugs if bug.kind != "advice" or bug.fails]
        return Findings(name, results, bugs, advice, gone)


def grouped(results: Iterable[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups: dict[str, list[Result]] = {}
    for result in results:
        groups.setdefault(key(result), []).append(result)
    return groups


def by_client(results: Iterable[Result]) -> dict[str, list[Result]]:
    named = grouped(results, lambda r: f"{r.client} {r.client_version}".strip())
    return dict(sorted(named.items()))


def is_untested(result: Result) -> bool:
    return result.outcome == "unsupported" and result.gap != "repeat"


def untested(results: Sequence[Result]) -> Iterator[str]:
    """Each reason why runs were not judged, the commonest first."""
    gaps = [result for result in results if is_untested(result)]
    if lacks := Counter(result.lacks for result in gaps if result.lacks):
        names = [f"{name} ({number})" for name, number in lacks.most_common()]
        yield f"{count(lacks.total(), 'run')}: the adapter declares unsupported {listed(names, 8)}"
    reasons = grouped((r for r in gaps if not r.lacks), lambda r: r.reason.partition("\n")[0][:160])
    for reason, own in sorted(reasons.items(), key=lambda group: -len(group[1])):
        cases = listed(list(dict.fromkeys(map(case_of, own))), 1)
        yield f"{count(len(own), 'run')}: {reason or 'no reason was given'} ({cases})"


def guessed_models(results: Sequence[Result]) -> Iterator[str]:
    guesses = {r.model: r.model_like for r in results if r.model_like is not None and r.judged}
    for model, like in guesses.items():
        judged = f"was judged like {like}, and its limits only warn" if like else "has no limits"
        yield f"The model {model} is in no table, so it {judged}."


def matrix(results: Sequence[Result]) -> tuple[list[str], dict[str, list[list[Result]]]]:
    """The families, and for each dialect and host its results in each of them."""
    placed = [r for r in results if r.dialect and r.outcome != "error" and r.gap != "repeat"]
    families = sorted({result.family for result in placed})
    rows = {
        name: grouped(own, lambda r: r.family) for name, own in grouped(placed, target_of).items()
    }
    return families, {name: [rows[name].get(f, []) for f in families] for name in sorted(rows)}


def cell(results: Sequence[Result]) -> tuple[Verdict, str]:
    """The worst outcome, and a few words such as `3/40 failed`. The total has untested runs too."""
    counts = Counter(result.outcome for result in results)
    worst: Verdict = next((outcome for outcome in WORST_FIRST if counts[outcome]), "unsupported")
    if worst == "unsupported" or (worst == "passed" and counts["unsupported"] > counts[worst]):
        return "unsupported", f"{counts['unsupported']}/{len(results)} untested" if results else "-"
    share = "" if counts[worst] == len(results) and worst == "passed" else f"/{len(results)}"
    return worst, f"{counts[worst]}{share} {worst}"


def totals(results: Sequence[Result]) -> str:
    counts = Counter(result.outcome for result in results if result.gap != "repeat")
    return ", ".join(f"{counts[outcome]} {outcome}" for outcome in WORST_FIRST if counts[outcome])
