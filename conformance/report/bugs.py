"""Groups a client's findings into bugs: one mistake, however many runs, rules and dialects show it.

Findings of one topic and subject are a group. Two groups are one bug if most results of the
smaller show the larger too, as a rule's rejection does with the check that explains it, or if the
larger is the same mistake on ordinary input.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from blockproof.conformance.engine.result import Change, Result, fails
from blockproof.conformance.report.topics import (
    Topic,
    case_of,
    explanation,
    subject_of,
    title_of,
    topic_of,
)
from blockproof.reference.rules import Finding, must

Kind = Literal["fault", "guard", "baseline", "advice"]
_KINDS: tuple[Kind, ...] = ("fault", "guard", "baseline", "advice")
_CHANGES: tuple[Change, ...] = ("regression", "new", "stale", "")
_HARMS = ("loss", "crash", "rejection", "figures")
_FEWEST_FOR_EVERYWHERE = 20


class Sighting(NamedTuple):
    result: Result
    finding: Finding
    topic: Topic

    @property
    def kind(self) -> Kind:
        if self.finding.rule.startswith("baseline."):
            return "baseline"
        if self.finding.level != must:
            return "advice"
        return "guard" if self.finding.blame == "caller" else "fault"

    @property
    def known(self) -> bool:
        return self.result.outcome == "known" or self.finding.rule in self.result.excused

    @property
    def fails(self) -> bool:
        """Whether it is what fails its result."""
        if self.result.outcome != "failed" or self.known:
            return False
        decisive = (f for f in self.result.findings if f.rule not in self.result.excused)
        guards = self.result.guards
        return fails(self.finding, guards) or not any(fails(f, guards) for f in decisive)


class Bug(Struct, kw_only=True):
    id: str
    """The same in the next run, and fit for a file's name."""
    title: str
    kind: Kind
    harm: str
    why: str
    fix: str
    fails: bool
    known: bool
    """The baseline has all of it."""
    change: Change
    rules: list[str]
    results: list[Result]
    example: Result
    finding: Finding
    """The one in `example` that shows it."""
    since: Literal["", "new", "unchanged", "fixed", "not run"] = ""
    """In a comparison with an earlier run."""

    @property
    def targets(self) -> list[str]:
        return sorted({target_of(result) for result in self.results} - {""})

    @property
    def cases(self) -> list[str]:
        return list(dict.fromkeys(map(case_of, self.results)))


class _Key(NamedTuple):
    apart: str
    """Advice and the baseline's own findings never join a fault or a missing guard."""
    topic: str
    subject: str


def target_of(result: Result) -> str:
    """The dialect, with its host where the result's id names one."""
    named = result.host and f":{result.host}" in result.id.rpartition("[")[2]
    return f"{result.dialect} on {result.host}" if named else result.dialect


def bugs_of(results: Sequence[Result]) -> list[Bug]:
    """Those of one client, worst first."""
    groups: dict[_Key, list[Sighting]] = {}
    for result in results:
        for key, sighting in _sightings(result):
            groups.setdefault(key, []).append(sighting)
    judged = Counter(target_of(result) for result in results if result.judged)
    joined = _joined(groups, judged)
    bugs = sorted((_bug(keys, groups) for keys in joined), key=_rank)
    met = Counter[str]()
    for bug in bugs:
        met[bug.id] += 1
        bug.id += f"-{met[bug.id]}" if met[bug.id] > 1 else ""
    return bugs


def compare(bugs: Sequence[Bug], results: Sequence[Result], earlier: Sequence[Result]) -> list[Bug]:
    """Mark each bug new or unchanged, and return those that only the earlier run has."""

    def marks(bug: Bug) -> set[object]:
        own = {(r.id, f.rule) for r in bug.results for f in r.findings if f.rule in bug.rules}
        return {bug.id, *own}

    before = [bug for bug in bugs_of(earlier) if bug.kind in ("fault", "guard")]
    then, now = (set[object]().union(*map(marks, each)) for each in (before, bugs))
    for bug in bugs:
        if bug.kind in ("fault", "guard"):
            bug.since = "unchanged" if marks(bug) & then else "new"
    judged = {result.id for result in results if result.judged}
    gone = [bug for bug in before if not marks(bug) & now]
    for bug in gone:
        bug.since = "fixed" if any(result.id in judged for result in bug.results) else "not run"
    return gone


def _sightings(result: Result) -> Iterator[tuple[_Key, Sighting]]:
    findings = result.findings
    if not findings and result.outcome in ("failed", "known", "warned"):
        level = "should" if result.outcome == "warned" else must
        findings = [Finding(result.outcome, level, "", result.reason or "no cause was recorded")]
    broken = any(fails(finding) and finding.rule not in result.excused for finding in findings)
    for finding in findings:
        sighting = Sighting(result, finding, topic_of(finding, result))
        apart = sighting.kind if sighting.kind in ("advice", "baseline") else ""
        if not (broken and apart == "advice"):  # beside a fault, it is mostly a consequence
            subject = subject_of(sighting.topic, finding, result)
            yield _Key(apart, sighting.topic.id, subject), sighting


def _joined(groups: dict[_Key, list[Sighting]], judged: Counter[str]) -> list[list[_Key]]:
    # What the baseline excuses must not swallow what it does not, so the two never meet here.
    runs = {key: {(id(s.result), s.known) for s in own} for key, own in groups.items()}
    places = {key: Counter(target_of(r) for r in _results(own)) for key, own in groups.items()}
    everywhere = {
        key
        for key, own in places.items()
        if any(n >= _FEWEST_FOR_EVERYWHERE and n > judged[at] / 2 for at, n in own.items())
    }
    in_run: dict[tuple[int, bool], list[_Key]] = {}
    bug_of: dict[_Key, list[_Key]] = {}
    for key in sorted(groups, key=lambda key: (-len(runs[key]), key)):
        met = Counter(other for run in runs[key] for other in in_run.get(run, ()))
        # A wrong default is in nearly every run, so to meet it there says nothing.
        hosts = [
            other
            for other, count in met.most_common()
            if other.apart == key.apart
            and count * 2 >= len(runs[key])
            and (other not in everywhere or key in everywhere)
        ]
        bug_of[key] = bug_of[hosts[0]] if hosts else []
        bug_of[key].append(key)
        for run in runs[key]:
            in_run.setdefault(run, []).append(key)
    for key in groups:
        plain = key._replace(subject="")
        if plain in groups and places[key].keys() & places[plain].keys():
            _unite(bug_of, plain, key)
    return list({id(keys): keys for keys in bug_of.values()}.values())


def _unite(bug_of: dict[_Key, list[_Key]], first: _Key, second: _Key) -> None:
    if bug_of[first] is not bug_of[second]:
        bug_of[first] += bug_of[second]
        bug_of |= dict.fromkeys(bug_of[second], bug_of[first])


def _results(sightings: Sequence[Sighting]) -> list[Result]:
    return list({id(each.result): each.result for each in sightings}.values())


def _bug(keys: list[_Key], groups: dict[_Key, list[Sighting]]) -> Bug:
    def standing(each: Sighting) -> tuple[bool, bool, int, int]:
        change = _CHANGES.index(each.result.change)
        return not each.fails, each.known, change, _KINDS.index(each.kind)

    def telling(key: _Key) -> tuple[object, ...]:
        """A check says what the client did, where a rule says only what came of it."""
        own = groups[key]
        share = len(own) * 2 < max(len(groups[other]) for other in keys)
        return min(map(standing, own)), share, own[0].topic.harm == "rejection", bool(key.subject)

    lead = min(keys, key=telling)
    example = min(groups[lead], key=lambda each: (standing(each), _size(each.result)))
    sightings = [each for key in keys for each in groups[key]]
    result, finding, topic = example
    why, fix = explanation(finding, result)
    subjects = [key.subject for key in keys if key.topic == lead.topic]
    return Bug(
        id=re.sub(r"[^a-z0-9]+", "-", " ".join(lead).partition(" (")[0].lower())[:80].strip("-"),
        title=title_of(topic, finding) + _qualifier(topic, subjects),
        kind=example.kind,
        harm=topic.harm,
        why=why,
        fix=fix,
        fails=example.fails,
        known=example.known,
        change="" if example.known else result.change,
        rules=list(dict.fromkeys([finding.rule, *(each.finding.rule for each in sightings)])),
        results=_results(sightings),
        example=result,
        finding=finding,
    )


def _qualifier(topic: Topic, subjects: Sequence[str]) -> str:
    if not all(subjects):
        return ""
    listed = ", ".join(subjects[:2]) + (f" and {len(subjects) - 2} more" if subjects[2:] else "")
    return {"reply": ", given ", "place": ": that of the "}.get(topic.by, ": ") + listed


def _size(result: Result) -> tuple[bool, int, int, str]:
    sketch = not result.exchanges or any(
        e.request and e.request.shortened for e in result.exchanges
    )
    size = sum(len(each.given) + len(each.decoded) for each in result.exchanges)
    # An example in which nothing at all was said is the smallest, but shows least.
    bare = any(each.decoded.startswith("no blocks") for each in result.exchanges)
    return sketch, len(result.causes) + bare, size or len(result.request), result.id


def _rank(bug: Bug) -> tuple[object, ...]:
    standing = not bug.fails, bug.known, _CHANGES.index(bug.change) if bug.fails else 0
    return *standing, _KINDS.index(bug.kind), _HARMS.index(bug.harm), -len(bug.results), bug.id
