"""A client's bugs: one entry for each mistake, however many runs, rules and dialects show it."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from blockproof.conformance.engine.result import Change, Result
from blockproof.conformance.report.grouping import (
    Grouping,
    Key,
    Kind,
    Sighting,
    results_of,
    target_of,
)
from blockproof.conformance.report.topics import (
    case_of,
    cause_of,
    error_named,
    explanation,
    title_of,
)
from blockproof.reference.rules import Finding
from blockproof.reference.terminal_text import listed

_KINDS: tuple[Kind, ...] = ("fault", "guard", "baseline", "advice")
_CHANGES: tuple[Change, ...] = ("regression", "new", "stale", "")
_HARMS = ("loss", "crash", "rejection", "figures")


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
    also: list[str]
    """The titles of what else it seems to cause."""
    results: list[Result]
    passed_on: int
    """In how many of a fault's results it is only a missing guard."""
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


def bugs_of(results: Sequence[Result]) -> list[Bug]:
    """Those of one client, worst first."""
    bugs = sorted(map(_bug, Grouping(results).joined()), key=_rank)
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


def _bug(groups: dict[Key, list[Sighting]]) -> Bug:
    keys = list(groups)

    def standing(each: Sighting) -> tuple[bool, bool, int, int]:
        change = _CHANGES.index(each.result.change)
        return not each.fails, each.known, change, _KINDS.index(each.kind)

    def telling(key: Key) -> tuple[object, ...]:
        """A check says what the client did, where a rule says only what came of it."""
        own = groups[key]
        share = len(own) * 2 < max(len(groups[other]) for other in keys)
        return min(map(standing, own)), share, own[0].topic.harm == "rejection", bool(key.subject)

    lead = min(keys, key=telling)
    example = min(groups[lead], key=lambda each: (standing(each), _size(each)))
    sightings = [each for key in keys for each in groups[key]]
    result, finding, topic = example
    own = {id(each.result) for each in sightings}
    blamed = {id(each.result) for each in sightings if each.kind == "fault"}
    why, fix = explanation(finding, result)
    subjects = [key.subject for key in keys if key.topic == lead.topic]

    def apart(key: Key) -> bool:
        return key.topic != lead.topic or (topic.by == "error" and key != lead)

    return Bug(
        id=re.sub(r"[^a-z0-9]+", "-", re.sub(r" \(.*\)", "", " ".join(lead)).lower())[:80].strip(
            "-"
        ),
        title=_title(example, subjects),
        kind=example.kind,
        harm=topic.harm,
        why=why,
        fix=fix,
        fails=example.fails,
        known=example.known,
        change="" if example.known else result.change,
        rules=list(dict.fromkeys([finding.rule, *(each.finding.rule for each in sightings)])),
        also=list(
            dict.fromkeys(_title(groups[key][0], [key.subject]) for key in keys if apart(key))
        ),
        results=results_of(sightings),
        passed_on=len(own - blamed) if example.kind == "fault" else 0,
        example=result,
        finding=finding,
    )


def _title(sighting: Sighting, subjects: Sequence[str]) -> str:
    topic, title = sighting.topic, title_of(sighting.topic, sighting.finding)
    title = title.replace("The client", f"The {sighting.result.actor}")
    if topic.by == "error":
        subjects = [error_named(sighting.finding, sighting.result)]
    subjects = list(dict.fromkeys(subjects))
    named = listed(subjects, 2)
    if named in topic.titles:
        return topic.titles[named]
    if "{}" in topic.title:
        return title.format(f" {named}" * all(subjects))
    return title + (f" ({named})" if topic.by == "reply" else f": {named}") * all(subjects)


def _size(sighting: Sighting) -> tuple[bool, bool, int, int, str]:
    result = sighting.result
    follows = cause_of(sighting.finding, result) is not sighting.finding
    sketch = not result.exchanges or any(
        e.request and e.request.shortened for e in result.exchanges
    )
    size = sum(len(each.given) + len(each.decoded) for each in result.exchanges)
    # An example in which nothing at all was said is the smallest, but shows least.
    bare = any(each.decoded.startswith("no blocks") for each in result.exchanges)
    return follows, sketch, len(result.causes) + bare, size or len(result.request), result.id


def _rank(bug: Bug) -> tuple[object, ...]:
    standing = not bug.fails, bug.known, _CHANGES.index(bug.change) if bug.fails else 0
    return *standing, _KINDS.index(bug.kind), _HARMS.index(bug.harm), -len(bug.results), bug.id
