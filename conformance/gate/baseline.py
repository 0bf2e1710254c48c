"""The baseline: what is known to fail or to be unsupported, so that only a change fails a run.

An entry excuses exactly the results and causes that it names. Whatever has no entry must pass.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.checks.base import Check
from blockproof.conformance.engine.result import Result, verdict
from blockproof.conformance.report.files import save
from blockproof.reference.rules import Finding, must

VERSION = 1
NO_SUCH_CASE = Check("baseline.no-such-case", must, "Update the baseline.")
NOW_PASSES = Check("baseline.now-passes", must, "Update the baseline to keep it so.")
NOW_UNSUPPORTED = Check(
    "baseline.now-unsupported", must, "If that is intended, update the baseline."
)

Scope = Literal["part", "suites", "all"]
"""What ran: some cases, some whole suites, or everything."""
Key = tuple[str, str]
"""A client's name, empty for any client, and a result's id."""

_WHOLE_CATALOGUE = "ClientSuite"  # the command line runs the suite under its own name


class BaselineError(Exception):
    """The file cannot be used."""


class Entry(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True, frozen=True):
    client: str = ""
    suite: str = ""
    """Only for a case outside the catalogue, whose existence only its suite can confirm."""
    case: str
    on: tuple[str, ...] = ()
    causes: tuple[str, ...] = ()
    """Empty where the case is unsupported."""
    warning: bool = False
    """The causes are only warnings, which fail under --strict."""
    reason: str = ""


class _File(Struct, forbid_unknown_fields=True):
    version: int
    failing: list[Entry] = []
    unsupported: list[Entry] = []


class Baseline:
    def __init__(self, path: Path, known: dict[Key, Entry], updating: bool) -> None:
        self.path = path
        self.known = known
        self.updating = updating

    @classmethod
    def read(cls, path: Path, updating: bool = False) -> "Baseline":
        try:
            return cls(path, _parse(path.read_text("utf-8-sig")), updating)
        except FileNotFoundError as error:
            if updating:
                return cls(path, {}, updating)
            raise BaselineError(
                f"There is no baseline at {path}. Write one with --update-baseline, "
                "or under pytest with --blockproof-update-baseline."
            ) from error
        except (ValueError, msgspec.ValidationError, RecursionError) as error:
            raise BaselineError(f"Cannot use the baseline {path}: {error}") from error

    def judge(self, result: Result) -> Result:
        """The result as the gate sees it: known, failed for a change, or as it was."""
        entry = self.known.get((result.client, result.id)) or self.known.get(("", result.id))
        if result.outcome == "failed":
            excused = entry.causes if entry and entry.warning <= _only_warns(result) else ()
            new = [cause for cause in result.causes if cause not in excused]
            if self.updating or not new:
                return replace(result, outcome="known", reason=entry.reason if entry else "")
            if entry and entry.causes:
                findings = sorted(result.findings, key=lambda finding: finding.rule not in new)
                reason = f"The baseline has this failure, but not for {', '.join(new)}."
                return replace(result, findings=findings, reason=reason)
        elif not self.updating and (change := _change(result, entry)):
            return replace(result, outcome="failed", findings=[change], why="", fix="")
        return result

    def orphans(self, results: Sequence[Result], scope: Scope) -> list[Result]:
        """A failure for each entry that matches no case."""
        message = f"{self.path.name} has an entry for it, but there is no such case to run."
        finding = NO_SUCH_CASE.at("", message)
        sole = results[0].client if len({result.client for result in results}) == 1 else ""
        return [
            Result(id=id, dialect="", outcome="failed", findings=[finding], client=client or sole)
            for client, id in self._unmatched(results, scope)
        ]

    def update(self, results: Sequence[Result], scope: Scope) -> str:
        """Write what ran, keep the rest and every reason, and say what changed."""
        gone = self._unmatched(results, scope)
        known = {key: entry for key, entry in self.known.items() if key not in gone}
        clients = {r.client for r in results if r.outcome != "error"}
        clients |= {client for client, _ in self.known if client}
        named = len(clients) > 1 or any(client for client, _ in self.known)
        if named:
            shared = {(c, id): e for (own, id), e in known.items() if not own for c in clients}
            known = shared | {key: entry for key, entry in known.items() if key[0]}
        before = dict(known)
        reasons = {(c, e.case, e.causes): e.reason for (c, _), e in known.items() if e.reason}
        for result in results:
            key = (result.client if named else "", result.id)
            old = known.get(key)
            if result.outcome in ("known", "unsupported"):
                new = _entry(result)
                inherited = reasons.get((key[0], new.case, new.causes), "")
                known[key] = replace(new, reason=old.reason if old else inherited)
            elif old and result.outcome != "error" and _change(result, old):
                del known[key]
        save(self.path, _format(known))
        added, removed = len(known.keys() - before), len(before.keys() - known) + len(gone)
        return f"Wrote {self.path.name}: {len(known)} results, {added} added, {removed} removed."

    def _unmatched(self, results: Sequence[Result], scope: Scope) -> list[Key]:
        ran = {(client, r.id) for r in results for client in ("", r.client)}
        suites = {(client, s) for r in results for client in ("", r.client) for s in ("", r.suite)}

        def unmatched(client: str, id: str, entry: Entry) -> bool:
            case, variant = _split(id)
            if not entry.suite and variant not in _catalogue().get(case, ()):
                return True
            if scope == "all":
                return (client, "") in suites
            return scope == "suites" and (client, entry.suite or _WHOLE_CATALOGUE) in suites

        return [key for key, e in self.known.items() if key not in ran and unmatched(*key, e)]


def _change(result: Result, entry: Entry | None) -> Finding | None:
    """How a result that did not fail differs from its entry."""
    if result.outcome == "unsupported" and (not entry or entry.causes):
        return NOW_UNSUPPORTED.at("", "It is unsupported now, so it is no longer judged.")
    if not entry or not result.judged or (entry.warning and set(result.causes) & set(entry.causes)):
        return None
    was = f"fails for {', '.join(entry.causes)}" if entry.causes else "is unsupported"
    return NOW_PASSES.at("", f"It passes now, but the baseline says that it {was}.")


def _entry(result: Result) -> Entry:
    case, variant = _split(result.id)
    suite = "" if variant in _catalogue().get(case, ()) else result.suite
    causes = tuple(sorted(result.causes))
    return Entry(case=case, suite=suite, causes=causes, warning=_only_warns(result))


def _only_warns(result: Result) -> bool:
    return verdict(result.findings) == "warned"


def _split(id: str) -> tuple[str, str]:
    match = re.fullmatch(r"(.*)\[([^\[\]]+)\]", id, re.DOTALL)
    return (match[1], match[2]) if match else (id, "")


@cache
def _catalogue() -> dict[str, dict[str, str]]:
    """For each case, its variants and their dialects."""
    from blockproof.conformance.cases.case import runs
    from blockproof.conformance.cases.catalogue import CATALOGUE
    from blockproof.reference.registry import all_dialects

    cases: dict[str, dict[str, str]] = {}
    for run in runs(CATALOGUE, all_dialects()):
        cases.setdefault(run.case.id, {})[_split(run.id)[1]] = run.dialect.name
    return cases


def _parse(text: str) -> dict[Key, Entry]:
    data = json.loads(text, object_pairs_hook=_unique)
    if isinstance(data, dict) and (version := data.get("version", VERSION)) != VERSION:
        raise ValueError(f"it has version {version!r}, not {VERSION}. Upgrade blockproof.")
    file = msgspec.convert(data, _File)
    for entry in file.failing:
        if not entry.causes:
            raise ValueError(f"the failing entry for {entry.case!r} needs its `causes`.")
    known: dict[Key, Entry] = {}
    for entry in [*file.failing, *(replace(each, causes=()) for each in file.unsupported)]:
        for id in _ids(entry):
            if known.setdefault((entry.client, id), entry) != entry:
                raise ValueError(f"two entries cover {id!r}. Remove one.")
    return known


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A bad merge can repeat a key, and the next update would lose its first value."""
    for name, count in Counter(name for name, _ in pairs).items():
        if count > 1:
            raise ValueError(f"it has `{name}` twice in one object.")
    return dict(pairs)


def _ids(entry: Entry) -> Iterator[str]:
    """A dialect's name stands for each mode that the case has on it."""
    variants = _catalogue().get(entry.case, {})
    for name in entry.on or [""]:
        for variant in [v for v, dialect in variants.items() if dialect == name] or [name]:
            yield f"{entry.case}[{variant}]" if variant else entry.case


def _format(known: dict[Key, Entry]) -> str:
    """One line for each entry, so that a diff shows one line for each change."""
    groups: dict[tuple[Entry, bool], set[str]] = {}
    for (client, id), entry in known.items():
        variant = _split(id)[1]
        group = replace(entry, client=client, case=_split(id)[0], on=()), bool(variant)
        groups.setdefault(group, set()).add(variant)
    entries = [replace(entry, on=_shorten(entry.case, on)) for (entry, _), on in groups.items()]
    entries.sort(key=lambda entry: (entry.client, entry.case, entry.on))
    sections = [f'  "version": {VERSION}']
    for name, failing in (("failing", True), ("unsupported", False)):
        lines = ",\n".join(_line(entry) for entry in entries if bool(entry.causes) == failing)
        sections.append(f'  "{name}": [\n{lines}\n  ]' if lines else f'  "{name}": []')
    return "{\n" + ",\n".join(sections) + "\n}\n"


def _shorten(case: str, on: set[str]) -> tuple[str, ...]:
    variants = _catalogue().get(case, {})
    partial = {dialect for variant, dialect in variants.items() if variant not in on}
    short = {v if variants.get(v) in partial else variants.get(v, v) for v in on}
    return tuple(sorted(short - {""}))


def _line(entry: Entry) -> str:
    fields = msgspec.to_builtins(entry) | ({"reason": entry.reason} if entry.causes else {})
    return f"    {json.dumps(fields, ensure_ascii=False)}"
