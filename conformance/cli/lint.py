"""`blockproof lint`: check cassettes and request bodies."""

import argparse
import json
import os
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from msgspec import to_builtins

from blockproof.cassettes.limits import MAX_FILE_BYTES
from blockproof.conformance.cli import UsageError
from blockproof.conformance.lint import File, Linted, LintReport, find_files, lint_file
from blockproof.reference.registry import get_dialect
from blockproof.reference.rules import must, should
from blockproof.reference.terminal_text import printable, progress

_FILES_PER_WORKER = 150
_MOST_WORKERS = 4
_MOST_PER_RULE = 3
_LONGEST_LINE = 400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths", nargs="+", metavar="PATH", help="a cassette, a folder, a JSON body, or - for stdin"
    )
    add("--dialect", metavar="D", help="the dialect of bare bodies (default: what each resembles)")
    add("--json", type=Path, metavar="F", help="also write the report to this file")
    add("--strict", action="store_true", help="fail on should findings too")


def run(args: argparse.Namespace) -> int:
    report = _lint(args)
    if not report.files and not report.unreadable:
        raise UsageError(f"found no cassette or request body in {', '.join(args.paths)}")
    for each in report.unreadable:
        print(printable(f"blockproof lint: {each.file}: {each.cause}"), file=sys.stderr)
    if args.json:
        args.json.parent.mkdir(parents=True, exist_ok=True)
        args.json.write_text(json.dumps(to_builtins(report), indent=2) + "\n")
    for result in report.results:
        for line in _describe(result):
            print(printable(line))
    print(_summary(report))
    return 2 if report.unreadable else int(not report.passed(args.strict))


def _lint(args: argparse.Namespace) -> LintReport:
    report, dialect = LintReport(), get_dialect(args.dialect) if args.dialect else None
    if "-" in args.paths:
        report.add_data(sys.stdin.buffer.read(MAX_FILE_BYTES + 1), "<stdin>", dialect)
    files = find_files(path for path in args.paths if path != "-")
    for number, part in enumerate(_lint_each(files, args.dialect), 1):
        progress(f"Linting file {number} of {len(files)}")
        report.extend(part)
    progress("")
    return report


def _lint_each(files: list[File], dialect: str | None) -> Iterator[LintReport]:
    """In order, and in several processes where there are enough files to pay for them."""
    lint_one = partial(lint_file, dialect=dialect)
    workers = min(len(files) // _FILES_PER_WORKER, os.cpu_count() or 1, _MOST_WORKERS)
    if workers < 2:
        yield from map(lint_one, files)
        return
    from concurrent.futures import ProcessPoolExecutor

    ignore_interrupt = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, initializer=ignore_interrupt) as pool:
        yield from pool.map(lint_one, files, chunksize=20)


def _describe(result: Linted) -> Iterator[str]:
    if not result.findings:
        return
    facts = ", ".join(str(fact) for fact in (result.dialect, result.status) if fact)
    yield f"{result.file} #{result.interaction} ({facts})"
    seen: Counter[str] = Counter()
    for finding in sorted(result.findings, key=lambda finding: finding.level):
        seen[finding.rule] += 1
        if seen[finding.rule] <= _MOST_PER_RULE:
            place = f"  at {finding.path}" if finding.path else ""
            yield f"  {finding.level:<6} {finding.rule}{place}"[:_LONGEST_LINE]
            if finding.message != finding.fix:
                yield f"         {finding.message}"[:_LONGEST_LINE]
            yield f"         Fix: {finding.fix}"
    for rule, count in seen.items():
        if count > _MOST_PER_RULE:
            yield f"  and {count - _MOST_PER_RULE} more of {rule}"
    yield ""


def _summary(report: LintReport) -> str:
    levels = Counter(finding.level for finding in report.findings)
    requests = _count(sum(bool(result.dialect) for result in report.results), "request")
    found = f"{levels[must]} must, {levels[should]} should"
    unreadable = f"; {_count(len(report.unreadable), 'file')} unreadable" * bool(report.unreadable)
    return f"{requests} in {_count(report.files, 'file')}: {found}{unreadable}"


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
