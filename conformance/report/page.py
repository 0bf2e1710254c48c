"""The report as one self-contained page. Its script builds only what is opened."""

from base64 import b64encode
from collections import Counter
from collections.abc import Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import chain, zip_longest
from typing import Any

from jinja2 import Environment
from msgspec import json

from blockproof.cassettes.skipped import describe_skipped
from blockproof.conformance.engine.result import Result
from blockproof.conformance.report import summary
from blockproof.conformance.report.bugs import Bug
from blockproof.conformance.report.failure import labels, where
from blockproof.conformance.report.grouping import target_of
from blockproof.conformance.report.summary import WORST_FIRST, Conclusion, Findings
from blockproof.conformance.report.topics import case_of, explanation
from blockproof.conformance.report.wire import panes
from blockproof.reference.terminal_text import printable

_ROOM = 2_400_000  # bytes for details, so that a page of 20,000 results stays under 5 MB
_MOST_BUGS, _MOST_FINDINGS = 300, 12


def page(conclusion: Conclusion) -> str:
    clients, script = conclusion.clients(), _asset("page.js")
    environment = Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    helpers = (summary.cell, summary.totals, summary.matrix, summary.untested, printable)
    environment.filters |= {each.__name__: each for each in (*helpers, summary.guessed_models)}
    return environment.from_string(_asset("page.html")).render(
        conclusion=conclusion,
        clients=clients,
        skipped=describe_skipped(conclusion.skipped),
        outcomes=WORST_FIRST,
        counts=[Counter(r.outcome for r in each.results if r.gap != "repeat") for each in clients],
        data=_encoded(_data(clients)).decode(),
        style=_asset("page.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return (files(__package__) / name).read_text("utf-8")


def _encoded(value: object) -> bytes:
    return json.encode(value).replace(b"<", rb"\u003c")


def _data(clients: Sequence[Findings]) -> dict[str, Any]:
    """A row is numbers that stand for strings and details, since most of those repeat."""
    owned = [(each.name, r) for each in clients for r in each.results if r.gap != "repeat"]
    numbers = {id(result): number for number, (_, result) in enumerate(owned)}
    bugs = [bug for each in clients for bug in [*each.bugs, *each.advice][:_MOST_BUGS]]
    details, detail_of = _details([result for _, result in owned], bugs)
    strings: dict[str, int] = {}
    rows = []
    for client, result in owned:
        case = case_of(result)
        # The script puts the case back in place of the null character.
        rerun = result.rerun.replace(case, "\0") if case else result.rerun
        texts = case, result.id[len(case) :], result.outcome, client, target_of(result)
        row = [strings.setdefault(text, len(strings)) for text in (*texts, result.model, rerun)]
        rows.append([*row, detail_of.get(id(result), -1)])
    return {
        "strings": list(strings),
        "rows": rows,
        "details": details,
        "bugs": [_bug(bug, numbers) for bug in bugs],
    }


def _bug(bug: Bug, numbers: dict[int, int]) -> dict[str, Any]:
    own = {
        name: getattr(bug, name) for name in ("id", "title", "kind", "why", "fix", "rules", "also")
    }
    return own | {
        "tone": "failed" if bug.fails else "known" if bug.known else "warned",
        "labels": labels(bug),
        "where": where(bug),
        "example": numbers[id(bug.example)],
        "rule": bug.finding.rule,
        "results": [numbers[id(result)] for result in bug.results],
    }


def _details(results: Sequence[Result], bugs: Sequence[Bug]) -> tuple[list[Any], dict[int, int]]:
    """While there is room: each bug's example, then all findings, then all exchanges."""
    by_turns = filter(None, chain(*zip_longest(*(bug.results for bug in bugs))))
    worst_first = sorted(results, key=lambda result: WORST_FIRST.index(result.outcome))
    wanted = chain(
        ((bug.example, True) for bug in bugs),
        ((r, False) for r in worst_first if r.findings or r.reason),
        ((r, True) for r in chain(by_turns, worst_first) if r.exchanges or r.request),
    )
    known: dict[bytes, int] = {}
    details: list[dict[str, Any]] = []
    detail_of, whole, room, misses = {}, set(), _ROOM, 0
    for result, with_wire in wanted:
        if id(result) in whole or (with_wire and misses > 50):
            continue
        text = _encoded(detail := _detail(result, with_wire))
        if text not in known:
            if len(text) > room:
                misses += 1
                continue
            room -= len(text)
            known[text] = len(details)
            details.append(detail)
        detail_of[id(result)] = known[text]
        whole |= {id(result)} if with_wire else set()
    return details, detail_of


def _detail(result: Result, with_wire: bool) -> dict[str, Any]:
    findings = result.findings[:_MOST_FINDINGS]
    why, fix = explanation(findings[0], result) if findings else ("", "")
    shown = ("rule", "level", "blame", "path", "request", "message", "expected", "actual")
    detail = {
        "findings": [{n: v for n in shown if (v := getattr(f, n)) is not None} for f in findings],
        "why": why,
        "fix": fix,
        "reason": result.reason,
        "answer": result.provider_answer,
        "issued": result.issued,
        "resent": result.resent,
        "example": result.example,
        "traceback": with_wire and result.traceback,
        "panes": with_wire and [(label, *_pane(lines)) for label, lines in panes(result)],
        "partial": not with_wire and bool(result.exchanges),
    }
    return {name: value for name, value in detail.items() if value}


def _pane(lines: Sequence[tuple[str, bool]]) -> tuple[list[str], list[int]]:
    return [text for text, _ in lines], [n for n, (_, marked) in enumerate(lines) if marked]
