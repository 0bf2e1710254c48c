"""The summary as Markdown, for a CI job's page."""

import re
from collections.abc import Iterator, Sequence

from blockproof.conformance.engine.result import Result, Verdict
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.report.summary import (
    Conclusion,
    by_cause,
    by_client,
    cases_of,
    cell,
    matrix,
    totals,
)
from blockproof.reference.terminal_text import printable


def markdown(conclusion: Conclusion) -> str:
    parts = [f"# blockproof: {'passed' if conclusion.passed else 'failed'}"]
    parts += map(_code, conclusion.problems)
    for name, results in by_client(conclusion.results).items():
        parts += [f"## {_code(name or 'set-up')}", totals(results), "\n".join(_table(results))]
        parts += [_fenced(result) for result in results if result.outcome == "error"]
        for cause, own in by_cause(results, "failed"):
            parts += [f"### {len(own)} failed: {_code(cause)}", _code(cases_of(own))]
            parts.append(_fenced(own[0]))
        parts += [_list(results, "known"), _list(results, "warned")]
    return "\n\n".join(filter(None, parts)) + "\n"


def _table(results: Sequence[Result]) -> Iterator[str]:
    dialects, rows = matrix(results)
    if dialects:
        yield _row(["Family", *map(_code, dialects)])
        yield _row(["---", *["--:"] * len(dialects)])
    for family, cells in rows.items():
        words = [f"**{text}**" if worst == "failed" else text for worst, text in map(cell, cells)]
        yield _row([_code(family), *words])


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(each.replace("|", r"\x7c") for each in cells) + " |"


def _list(results: Sequence[Result], outcome: Verdict) -> str:
    return "\n".join(
        f"- {len(own)} {outcome}: {_code(cause)} in {_code(cases_of(own))}"
        for cause, own in by_cause(results, outcome)
    )


def _code(text: str) -> str:
    """Inside a code span, nothing becomes a link, a mention or markup."""
    return "`" + printable(text).replace("`", r"\x60") + "`"


def _fenced(result: Result) -> str:
    text = format_result(result)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"
