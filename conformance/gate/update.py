"""Writes a run into the baseline. What did not run stays, and so do people's reasons."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from itertools import starmap
from pathlib import Path

from msgspec.structs import replace

from blockproof.cassettes.write import locked, replace_file
from blockproof.conformance.engine.result import Result
from blockproof.conformance.gate.baseline import (
    Baseline,
    Scope,
    deciding,
    is_claim,
    mark,
    rules_out,
    upgraded,
)
from blockproof.conformance.gate.baseline_file import (
    Contents,
    Entry,
    Key,
    Record,
    grouped,
    in_catalogue,
    render,
    split,
    target_of,
    with_model,
)
from blockproof.conformance.report.summary import release
from blockproof.reference.rules import must
from blockproof.reference.terminal_text import listed

_MOST_LINES = 20


def update(path: Path, results: Sequence[Result], scope: Scope, strict: bool = False) -> list[str]:
    """Returns lines that say what changed."""
    results = [result for result in results if result.outcome != "error"]
    target = path.resolve()
    with locked(target.parent):
        old = Baseline(path, updating=True)  # read again, since another run may have written it
        clients = {result.client for result in results}
        holders = {key[0] for key in old.contents.known} | {r.client for r in old.contents.records}
        if len(clients) > 1 or any(holders):
            old.contents = _for_each(old.contents, (clients | holders) - {""})
        else:
            results = [replace(result, client="") for result in results]
        new = Contents(_entries(old, results, scope), _records(old, results, scope, strict))
        replace_file(target, [render(new).encode(errors="backslashreplace")])
    declared = {(result.client, result.id) for result in results if result.gap == "declared"}
    return _changes(path.name, old.contents, new, declared)


def _for_each(contents: Contents, clients: set[str]) -> Contents:
    """Give each client its own copy of what held for any."""
    shared = {(c, id): e for (own, id), e in contents.known.items() if not own for c in clients}
    return Contents(
        shared | {key: entry for key, entry in contents.known.items() if key[0]},
        [
            replace(deepcopy(record), client=client)
            for record in contents.records
            for client in ([record.client] if record.client else sorted(clients))
        ],
    )


def _entries(old: Baseline, results: Sequence[Result], scope: Scope) -> dict[Key, Entry]:
    dropped, gone = set(old.unmatched(results, scope)), set(old.gone(results, scope))
    dropped |= {(r.client, id) for r in results for id in (r.id, split(r.id)[0])}
    known = {
        (client, id): entry
        for (client, id), entry in old.contents.known.items()
        if (client, id) not in dropped and (client, target_of(split(id)[1])) not in gone
    }
    reasons = {
        (client, entry.case, _names(entry)): entry.reason
        for (client, _), entry in old.contents.known.items()
        if entry.reason
    }
    for result in results:
        was = old.entry(result)
        if entry := _entry(result, was):
            inherited = reasons.get((result.client, entry.case, _names(entry)), "")
            known[result.client, result.id] = replace(
                entry, reason=was.reason if was else inherited
            )
    return known


def _names(entry: Entry) -> frozenset[str]:
    """The causes without their dialects, so that a reason follows its bug to another host."""
    return frozenset(cause.rpartition(".")[2] for cause in entry.causes)


def _entry(result: Result, was: Entry | None) -> Entry | None:
    entry = Entry(case=split(result.id)[0], suite="" if in_catalogue(result.id) else result.suite)
    if findings := deciding(result):
        return replace(
            entry,
            section="failing",
            causes=tuple(sorted({finding.rule for finding in findings})),
            guard=all(f.level == must and f.blame == "caller" for f in findings),
            warning=findings[0].level != must,
            marks=" ".join(sorted(map(mark, findings))),
        )
    if was and was.warning and any(finding.rule in was.causes for finding in result.findings):
        return was  # it is there for --strict, which this run was without
    if result.outcome == "unsupported":
        kept = result.gap not in ("declared", "repeat") or (was and was.reason)
        return replace(entry, section="unsupported") if kept else None
    return replace(entry, section="refusing") if result.refused else None


def _records(old: Baseline, results: Sequence[Result], scope: Scope, strict: bool) -> list[Record]:
    records, gone = deepcopy(old.contents.records), set(old.gone(results, scope))
    for client in dict.fromkeys(result.client for result in results):
        own = [result for result in results if result.client == client]
        mine = [record for record in records if record.client == client]
        for record in mine:
            lost = {target for holder, target in gone if holder == client}
            record.targets = {s: left for s, t in record.targets.items() if (left := t - lost)}
            record.lacks -= {k for k in record.lacks for r in own if r.judged and rules_out(k, r)}
        current = next((record for record in mine if not upgraded(record)), None)
        if not current:
            records.insert(0, current := Record(client=client, blockproof=release()))
        current.strict |= strict
        _note(current, own, scope)
        for record in filter(upgraded, mine if scope.extent != "part" else ()):
            for place, models in record.also.items():
                current.also.setdefault(place, set()).update(models)
            records.remove(record)
    return sorted(records, key=lambda record: record.client)


def _note(record: Record, results: Sequence[Result], scope: Scope) -> None:
    for result in results:
        case, variant = split(result.id)
        family, _, name = case.partition("/")
        record.cases.setdefault(family, set()).add(name)
        record.lacks |= {result.lacks} - {""}
        if result.judged:
            record.as_text = record.as_text.difference(result.needs).union(result.as_text)
        if scope.borrowed or not is_claim(result):
            place, model = with_model(target_of(variant))
            record.also.setdefault(place, set()).add(model)
        elif not any(target_of(variant) in each for each in record.targets.values()):
            record.targets.setdefault(result.suite, set()).add(target_of(variant))
    own = {with_model(target) for targets in record.targets.values() for target in targets}
    also = {p: {m for m in models if (p, m) not in own} for p, models in record.also.items()}
    record.also = {place: models for place, models in also.items() if models}


def _changes(name: str, old: Contents, new: Contents, declared: set[Key]) -> list[str]:
    """`declared` are the results that need no entry of their own any more, but are as they were."""

    def differs(was: Entry, now: Entry) -> bool:
        return replace(now, on=was.on, client=was.client, marks=was.marks and now.marks) != was

    both = old.known.keys() & new.known.keys()
    folded = {key for key in declared & old.known.keys() if old.known[key].section == "unsupported"}
    kinds: dict[str, Mapping[Key, Entry]] = {
        "added": {key: entry for key, entry in new.known.items() if key not in both},
        "changed": {key: new.known[key] for key in both if differs(old.known[key], new.known[key])},
        "removed": {key: old.known[key] for key in old.known.keys() - both - folded},
    }
    entries = [(kind, entry) for kind, known in kinds.items() for entry in grouped(known)]
    entries.sort(key=lambda each: not each[1].causes)
    lines = [*_claims(old, new, "added"), *_claims(new, old, "removed"), *starmap(_line, entries)]
    if lines[_MOST_LINES:]:
        lines[_MOST_LINES:] = [f"  and {len(lines) - _MOST_LINES} more; see the file's diff"]
    counts = ", ".join(f"{len(known)} {kind}" for kind, known in kinds.items())
    return [f"Wrote {name}: {len(new.known)} results, {counts}.", *lines]


def _line(kind: str, entry: Entry) -> str:
    on = listed(entry.on)
    place = " ".join(filter(None, [entry.client, entry.case, on and f"on {on}"]))
    reason = f" (its reason was: {entry.reason})" * bool(kind == "removed" and entry.reason)
    return f"  {kind} {place}: {', '.join(entry.causes) or entry.section}{reason}"


def _claims(before: Contents, after: Contents, kind: str) -> Iterator[str]:
    """The targets and declared gaps that only `after` has."""

    def claims(contents: Contents, what: str) -> set[str]:
        return {
            f"{record.client} {name}".strip()
            for record in contents.records
            for names in (record.targets.values() if what == "targets" else [record.lacks])
            for name in names
        }

    for what in ("targets", "declared gaps"):
        if names := sorted(claims(after, what) - claims(before, what)):
            yield f"  {kind} {what}: {', '.join(names)}"
