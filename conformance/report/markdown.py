"""The summary as Markdown, for a CI job's page."""

import re
from collections.abc import Iterable, Iterator, Sequence

from blockproof.cassettes.skipped import describe_skipped
from blockproof.conformance.engine.result import Result
from blockproof.conformance.report.bugs import Bug
from blockproof.conformance.report.failure import bug_lines, format_result, labels, safe, where
from blockproof.conformance.report.summary import (
    Conclusion,
    Findings,
    cell,
    guessed_models,
    matrix,
    totals,
    untested,
)
from blockproof.reference.terminal_text import printable

HEADING = "# blockproof: "
_PLAIN = re.compile(r"(?:[A-Za-z0-9 ,'();-]|[.:](?= |$))*")


def markdown(conclusion: Conclusion) -> str:
    parts = [HEADING + ("passed" if conclusion.passed else "failed")]
    parts += map(code, conclusion.problems)
    parts += [f"{code(about.command)} ({code(about.facts())})" for about in conclusion.about]
    parts += [part for client in conclusion.clients() for part in _client(client)]
    parts += map(code, describe_skipped(conclusion.skipped))
    return "\n\n".join(filter(None, parts)) + "\n"


def _client(client: Findings) -> Iterator[str]:
    results = client.results
    yield from (f"## {code(client.name or 'set-up')}", totals(results), f"**{client.headline()}**")
    yield from (fenced(format_result(result)) for result in results if result.outcome == "error")
    for number, bug in enumerate((bug for bug in client.bugs if not bug.known), 1):
        kind = ["missing guard"] * (bug.kind == "guard")
        yield f"### {number}. {words(bug.title)}"
        yield ", ".join([*labels(bug), *kind, code(where(bug))])
        yield fenced(safe(line[2:] for line in bug_lines(bug, True)))
    yield _list("Known", map(_line, (bug for bug in client.bugs if bug.known)))
    yield _list("Only in the earlier run", (f"{bug.since}: {_line(bug)}" for bug in client.gone))
    yield _list("Advice", map(_line, client.advice))
    yield "\n".join(_table(results))
    yield _list("Not tested", map(words, [*untested(results), *guessed_models(results)]))


def _line(bug: Bug) -> str:
    return f"{words(bug.title)} ({code(where(bug))})"


def _list(title: str, items: Iterable[str]) -> str:
    lines = "\n".join(f"- {item}" for item in items)
    return lines and f"### {title}\n\n{lines}"


def _table(results: Sequence[Result]) -> Iterator[str]:
    families, rows = matrix(results)
    if families:
        yield _row(["Family", *map(code, rows)])
        yield _row(["---", *["--:"] * len(rows)])
    for family, cells in zip(families, zip(*rows.values(), strict=True), strict=True):
        texts = [f"**{text}**" if worst == "failed" else text for worst, text in map(cell, cells)]
        yield _row([code(family), *texts])


def _row(cells: Sequence[str]) -> str:
    return "| " + " | ".join(each.replace("|", r"\x7c") for each in cells) + " |"


def words(text: str) -> str:
    """As prose if nothing in it could be markup."""
    return text if _PLAIN.fullmatch(text) else code(text)


def code(text: str) -> str:
    """Inside a code span, nothing becomes a link, a mention or markup."""
    return "`" + printable(text).replace("`", r"\x60") + "`"


def fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text}\n{fence}"
