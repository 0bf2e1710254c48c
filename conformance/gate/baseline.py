"""Holds results against a baseline, so that only a change fails a run.

An entry excuses exactly the results and findings that it names. Whatever has no entry must pass.
"""

import re
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.checks.base import Check
from blockproof.conformance.engine.result import Change, Result
from blockproof.conformance.gate.baseline_file import (
    FORMAT_1,
    Contents,
    Entry,
    Key,
    Record,
    catalogue,
    in_catalogue,
    in_format_1,
    is_deep,
    parse,
    split,
    target_of,
)
from blockproof.conformance.report.summary import release
from blockproof.reference.errors import SetupError
from blockproof.reference.registry import dialect_names, places
from blockproof.reference.rules import Finding, must

_IF_INTENDED = "If that is intended, update the baseline."
NO_SUCH_CASE = Check("baseline.no-such-case", must, "Update the baseline.")
NOW_PASSES = Check("baseline.now-passes", must, "Update the baseline to keep it so.")
NOW_REFUSES = Check("baseline.now-refuses", must, _IF_INTENDED)
NOW_UNSUPPORTED = Check("baseline.now-unsupported", must, _IF_INTENDED)
TARGET_GONE = Check("baseline.target-gone", must, _IF_INTENDED)

_WHOLE_CATALOGUE = "ClientSuite"  # the command line runs the suite under its own name
# These checks name what was lost in words of their own. Other messages may quote the client.
_STEADY = ("content.", "options.", "reasoning.", "results.", "tools.")


class Scope(Struct, frozen=True):
    """What a run took in."""

    extent: Literal["part", "suites", "all"]
    """Some cases, some whole suites, or everything."""
    borrowed: bool = False
    """Its hosts or models came from options, and not from the client."""
    claimed: frozenset[str] | None = None
    """The clients' own targets, where they are known even if no case ran on them."""


class Baseline:
    def __init__(self, path: Path, updating: bool = False) -> None:
        """Raises `SetupError` if the file cannot be used."""
        self.path, self.updating = path, updating
        try:
            self.contents = parse(path.read_text("utf-8-sig"))
        except FileNotFoundError as error:
            if not updating:
                raise SetupError(
                    f"There is no baseline at {path}. Write one with --update-baseline, "
                    "or under pytest with --blockproof-update-baseline."
                ) from error
            self.contents = Contents()
        except (ValueError, RecursionError, OSError) as error:
            raise SetupError(f"Cannot use the baseline {path}: {error}") from error

    def judge(self, result: Result) -> Result:
        """The result as the gate sees it: known, failed for a change, or as it was."""
        if result.outcome == "error" or result.gap == "repeat":
            return result
        entry, record = self.entry(result), self.record(result.client, result.id)
        if self.updating:
            return _known(result, entry)
        if result.outcome == "unsupported":
            return self._unsupported(result, entry, record)
        if record and not upgraded(record) and (kinds := set(result.as_text) - record.as_text):
            words = f"It writes as text now what it used to send: {', '.join(sorted(kinds))}."
            return _changed(result, NOW_UNSUPPORTED.at("", words), "regression")
        if deciding(result):
            return self._failing(result, entry, record)
        if result.refused and record and record.blockproof != FORMAT_1 and not entry:
            finding = NOW_REFUSES.at("", "The client refuses this now, and it used to send it.")
            return _changed(result, finding, "regression")
        if was := self._outgrown(result, entry, record):
            finding = NOW_PASSES.at("", f"It passes now, but the baseline says that it {was}.")
            return _changed(result, finding, "stale")
        return result

    def entry(self, result: Result) -> Entry | None:
        """An entry without `on` holds for every run of its case."""
        keys = ((c, id) for id in (result.id, split(result.id)[0]) for c in (result.client, ""))
        return next(filter(None, map(self.contents.known.get, keys)), None)

    def records(self, client: str) -> list[Record]:
        return [record for record in self.contents.records if record.client in (client, "")]

    def record(self, client: str, id: str) -> Record | None:
        """The record of the last update that ran this; none if it is new."""
        return next((record for record in self.records(client) if record.has(id)), None)

    def _lacked(self, result: Result) -> str:
        lacks = (key for record in self.records(result.client) for key in sorted(record.lacks))
        return next((key for key in lacks if rules_out(key, result)), "")

    def _unsupported(self, result: Result, entry: Entry | None, record: Record | None) -> Result:
        if entry.section == "unsupported" if entry else self._lacked(result):
            return result
        if not entry and not record:
            return replace(result, change="new")
        words = f"It is unsupported now, so it is no longer judged: {result.reason}"
        return _changed(replace(result, reason=""), NOW_UNSUPPORTED.at("", words), "regression")

    def _failing(self, result: Result, entry: Entry | None, record: Record | None) -> Result:
        new = _unexcused(result, entry, record)
        if not new:
            return _known(result, entry)
        findings = sorted(result.findings, key=lambda finding: finding not in new)
        rules = ", ".join(dict.fromkeys(finding.rule for finding in new))
        if entry and entry.causes:
            more = "this loss under " * all(finding.rule in entry.causes for finding in new)
            reason = f"The baseline has this failure, but not for {more}{rules}."
            excused = [c for c in entry.causes if all(f.rule != c for f in new)]
            result = replace(result, findings=findings, reason=reason, excused=excused)
        unjudged = not entry and self._lacked(result)
        if unjudged or not any(_was_checked(result, finding, entry, record) for finding in new):
            return replace(result, change="new")
        if result.outcome == "warned":
            result = replace(result, reason="The client had this guard when the baseline was made.")
        return replace(result, outcome="failed", change="regression")

    def _outgrown(self, result: Result, entry: Entry | None, record: Record | None) -> str:
        """What the baseline still says of a result that is sound now."""
        if not entry:
            return f"lacks {key!r}" if (key := self._lacked(result)) else ""
        if entry.causes:
            softened = entry.warning or upgraded(record)
            warns = softened and any(finding.rule in entry.causes for finding in result.findings)
            return "" if warns else f"fails for {', '.join(entry.causes)}"
        if result.refused and (entry.section == "refusing" or upgraded(record)):
            return ""
        return "is refused" if entry.section == "refusing" else "is unsupported"

    def missing(self, results: Sequence[Result], scope: Scope) -> list[Result]:
        """A failure for each target that is gone, and each entry that matches no case."""
        sole = results[0].client if len({result.client for result in results}) == 1 else ""

        def failure(key: Key, finding: Finding, change: Change) -> Result:
            blank = Result(id=key[1], dialect="", outcome="failed", client=key[0] or sole)
            return _changed(blank, finding, change)

        gone = set(self.gone(results, scope))
        lost = TARGET_GONE.at("", "The baseline was made with it, and the client no longer has it.")
        words = f"{self.path.name} has an entry for it, but there is no such case to run."
        return [failure((c, f"targets/{t}"), lost, "regression") for c, t in sorted(gone)] + [
            failure((client, id), NO_SUCH_CASE.at("", words), "stale")
            for client, id in self.unmatched(results, scope)
            if (client, target_of(split(id)[1])) not in gone and not self.retired(client, id)
        ]

    def notes(self, results: Sequence[Result], scope: Scope) -> Iterator[str]:
        """What a person needs to know before updating."""
        counts = Counter((result.change, result.outcome == "failed") for result in results)
        words: dict[tuple[Change, bool], str] = {
            ("regression", True): "regressed",
            ("new", True): "failed in cases or checks that are new to it",
            ("new", False): "are new to it and do not fail",
            ("stale", True): "have an entry that no longer holds",
        }
        if said := [f"{counts[kind]} {text}" for kind, text in words.items() if counts[kind]]:
            yield f"Results against {self.path.name}: {'; '.join(said)}."
        if retired := sum(self.retired(*key) for key in self.unmatched(results, scope)):
            yield f"{retired} entries are for runs that blockproof has dropped or moved."
        met = (self.record(result.client, result.id) for result in results)
        if old := next((record for record in met if record and upgraded(record)), None):
            yield (
                f"blockproof {old.blockproof} made the baseline, with other checks and models. To "
                "be sure of what regressed, update it on the commit that it was made for."
            )

    def retired(self, client: str, id: str) -> bool:
        """Whether an upgrade took the case away, or moved it to another host."""
        case, variant = split(id)
        record = self.record(client, id)
        if not record or not upgraded(record) or in_catalogue(id):
            return False
        if self.contents.known[client, id].suite:
            return False
        spelt = target_of(variant) in dialect_names()
        return record.blockproof != FORMAT_1 or (spelt and in_format_1("cases", case))

    def gone(self, results: Sequence[Result], scope: Scope) -> Iterator[tuple[str, str]]:
        """Each client's own targets on which it no longer runs."""
        for record in self.contents.records if not scope.borrowed else ():
            own = [r for r in results if record.client in ("", r.client) and is_claim(r)]
            suites = {result.suite for result in own}
            present = {target_of(split(result.id)[1]) for result in own}
            for suite, targets in record.targets.items() if own else ():
                whole = scope.extent == "all" or _WHOLE_CATALOGUE in (suite, *suites)
                if scope.extent != "part" and (whole or suite in suites):
                    yield from ((record.client, target) for target in targets - present)
                elif scope.claimed is not None:
                    yield from ((record.client, t) for t in targets.difference(scope.claimed))

    def unmatched(self, results: Sequence[Result], scope: Scope) -> list[Key]:
        """The entries that a run of this scope would have met, if their cases were there."""
        ran = {(c, id) for r in results for c in ("", r.client) for id in (r.id, split(r.id)[0])}
        suites = {(client, s) for r in results for client in ("", r.client) for s in ("", r.suite)}

        def unmatched(client: str, id: str, entry: Entry) -> bool:
            _, variant = split(id)
            if not entry.suite and not in_catalogue(id):
                return True
            borrowed = any(record.borrows(target_of(variant)) for record in self.records(client))
            if not entry.suite and (borrowed or is_deep(id)):
                return False
            if scope.extent == "all":
                return (client, "") in suites
            return scope.extent == "suites" and (client, entry.suite or _WHOLE_CATALOGUE) in suites

        known = self.contents.known.items()
        return [key for key, entry in known if key not in ran and unmatched(*key, entry)]


def upgraded(record: Record | None) -> bool:
    return record is not None and record.blockproof != release()


def is_claim(result: Result) -> bool:
    """Whether it shows a dialect and host that the client has: a catalogue's run, on no model."""
    case, variant = split(result.id)
    usual = case in catalogue() and not catalogue()[case].deep
    return usual and bool(variant) and variant.count(":") < 2


def rules_out(key: str, result: Result) -> bool:
    """Whether this entry of an adapter's `unsupported` would make the result a declared gap."""
    only, _, name = key.rpartition(":")
    here = not only or only in places(result.dialect, result.host)
    matches = name in result.needs or fnmatchcase(split(result.id)[0], name)
    return key == result.lacks or (here and matches)


def deciding(result: Result) -> list[Finding]:
    """The findings that a baseline keeps: faults and missing guards, or advice where it fails."""
    musts = [finding for finding in result.findings if finding.level == must]
    return musts or result.findings * (result.outcome in ("failed", "known"))


def mark(finding: Finding) -> str:
    """Numbers, ids and places in the request are left out, since a harmless change moves them."""
    words = finding.message if finding.rule.startswith(_STEADY) else ""
    if finding.path.startswith("reply.") and not finding.rule.endswith("-id"):
        words = f"{finding.path} {finding.actual}"
    words = re.sub(r"\b[^\W\d]*+\d\w*", "", words)
    digest = zlib.crc32(f"{finding.rule} {finding.blame} {words}".encode(errors="replace"))
    return f"{digest:08x}"[:4]


def _unexcused(result: Result, entry: Entry | None, record: Record | None) -> list[Finding]:
    findings = deciding(result)
    if not entry or (entry.warning and findings[0].level == must):
        return findings
    new = [finding for finding in findings if finding.rule not in entry.causes]
    if upgraded(record):
        # Another release has other words, and may have renamed a cause.
        rules, vanished = {f.rule for f in new}, set(entry.causes) - {f.rule for f in findings}
        unheard = not any(_was_checked(result, f, entry, record) for f in new)
        if new and not (unheard and len(rules) <= len(vanished)):
            return new
        return findings[len(entry.marks.split()) :] if entry.marks else []
    if new or not entry.marks:
        return new
    extra = Counter(map(mark, findings)) - Counter(entry.marks.split())
    return [finding for finding in findings if mark(finding) in extra]


def _was_checked(
    result: Result, finding: Finding, entry: Entry | None, record: Record | None
) -> bool:
    """Whether the run that made the baseline would have failed for this."""
    if not record:
        return entry is not None
    if upgraded(record) and entry and entry.section == "unsupported":
        return False
    if finding.level != must:
        return record.strict or bool(entry and entry.warning)
    if record.blockproof != FORMAT_1:
        return True
    case = split(result.id)[0]
    heard = in_format_1("causes", finding.rule) or case not in catalogue()
    return heard and not in_format_1("advice", case)


def _known(result: Result, entry: Entry | None) -> Result:
    """A missing guard that only warns stays a warning."""
    if not deciding(result):
        return result
    outcome = "known" if result.outcome == "failed" else result.outcome
    excused = list(dict.fromkeys(finding.rule for finding in deciding(result)))
    return replace(result, outcome=outcome, reason=entry.reason if entry else "", excused=excused)


def _changed(result: Result, finding: Finding, change: Change) -> Result:
    return replace(result, outcome="failed", findings=[finding], why="", fix="", change=change)
