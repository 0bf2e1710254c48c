"""The summary for a terminal: families against dialects, then failures grouped by cause."""

import json
import sys
from collections.abc import Iterator, Sequence
from io import StringIO

from rich.console import Console
from rich.table import Table
from rich.text import Text

from blockproof.conformance.engine.result import Result, Verdict
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.report.summary import (
    Conclusion,
    by_cause,
    by_client,
    cases_of,
    cell,
    likely_lacking,
    matrix,
    totals,
)
from blockproof.reference.terminal_text import printable

_MOST_LINES = 10
_STYLES = {
    "error": "bold red",
    "failed": "bold red",
    "known": "magenta",
    "warned": "yellow",
    "passed": "green",
    "unsupported": "dim",
}


def show(conclusion: Conclusion, detail: str) -> None:
    text, encoding = summary(conclusion, detail, sys.stdout.isatty()), sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding), end="")


def summary(conclusion: Conclusion, detail: str, colour: bool) -> str:
    """`detail` is what to show of each cause: its `count`, an `example`, or `all` results."""
    out = StringIO()
    console = Console(file=out, force_terminal=colour, width=200, highlight=False)
    clients = by_client(conclusion.results)
    for name, results in clients.items():
        if matrix(results)[0]:
            console.print(_table(name, results), "")
        for line in _findings(results, detail):
            console.print(line, soft_wrap=True)
    closing = [(note, "dim") for note in conclusion.notes]
    for name, results in clients.items():
        bad = any(result.outcome in ("failed", "error") for result in results)
        closing.append((f"{name or 'blockproof'}: {totals(results)}", "red" if bad else "green"))
    for text, style in [*closing, *((problem, "bold red") for problem in conclusion.problems)]:
        console.print(_text(text, style), soft_wrap=True)
    return "".join(f"{line.rstrip()}\n" for line in out.getvalue().splitlines())


def _text(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def _table(name: str, results: Sequence[Result]) -> Table:
    dialects, rows = matrix(results)
    table = Table(box=None, pad_edge=False)
    table.add_column(_text(name[:40]))
    for dialect in dialects:
        table.add_column(_text(dialect), justify="right")
    for family, cells in rows.items():
        texts = [_text(words, _STYLES[outcome]) for outcome, words in map(cell, cells)]
        table.add_row(_text(family), *texts)
    return table


def _findings(results: Sequence[Result], detail: str) -> Iterator[Text]:
    quiet: tuple[Verdict, ...] = ("known", "warned")
    for outcome in quiet:
        yield from _causes(results, outcome, "all" if detail == "all" else "count")
    if detail == "all":
        for result in results:
            if result.outcome == "unsupported":
                yield _text(f"UNSUPPORTED {result.id}  {result.reason}", "dim")
    yield from _causes(results, "failed", detail)
    for result in results:
        if result.outcome == "error" and detail != "count":
            yield Text(f"{format_result(result)}\n")
    if names := likely_lacking(results):
        yield _text("Most cases that need these fail. If the client lacks one, add it to the")
        yield Text.assemble("adapter's `unsupported`: ", _text(json.dumps(names), "bold"), "\n")


def _causes(results: Sequence[Result], outcome: Verdict, detail: str) -> Iterator[Text]:
    groups = by_cause(results, outcome)
    shown = groups if outcome == "failed" or detail == "all" else groups[:_MOST_LINES]
    for cause, own in shown:
        heading = _text(f"{len(own):>4} {outcome}  {cause}", _STYLES[outcome])
        yield Text.assemble(heading, _text(f"  in {cases_of(own, 2)}", "dim"))
        # pytest never saw an entry that matches no case, so it has not printed that one.
        everything = detail == "all" or cause == "baseline.no-such-case"
        for result in own if everything else own[:1] if detail == "example" else ():
            yield Text(f"{format_result(result)}\n")
    if rest := groups[len(shown) :]:
        count = sum(len(own) for _, own in rest)
        yield _text(f"{count:>4} {outcome}  for {len(rest)} more causes", "dim")
    if groups and detail == "count":
        yield Text()
