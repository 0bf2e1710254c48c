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

from blockproof.cassettes.limits import MAX_FILE_BYTES, read_at_most
from blockproof.cassettes.outputs import check_outputs
from blockproof.cassettes.skipped import describe_skipped
from blockproof.conformance.cli import UsageError
from blockproof.conformance.lint import File, Linted, LintReport, find_files, lint_file
from blockproof.reference.registry import all_dialects, get_dialect
from blockproof.reference.rules import must, should
from blockproof.reference.terminal_text import count, printable, progress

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
    check_outputs({"--json": args.json}, args.paths)
    report = _lint(args)
    for each in report.unreadable:
        print(printable(f"blockproof lint: {each.file}: {each.cause}"), file=sys.stderr)
    if args.json:
        args.json.write_text(json.dumps(to_builtins(report), indent=2) + "\n")
    for result in report.results:
        for line in _describe(result):
            print(printable(line))
    for line in describe_skipped(report.skipped):
        print(printable(line))
    print(_summary(report), flush=True)
    if not report.requests and not report.unreadable:
        paths = ", ".join(args.paths)
        raise UsageError(f"nothing to lint: no request of a known dialect is in {paths}")
    return 2 if report.unreadable else int(not report.passed(args.strict))


def _lint(args: argparse.Namespace) -> LintReport:
    report, dialect = LintReport(), get_dialect(args.dialect) if args.dialect else None
    if "-" in args.paths:
        report.add_data(read_at_most(sys.stdin.buffer.read, MAX_FILE_BYTES + 1), "<stdin>", dialect)
    files = find_files((path for path in args.paths if path != "-"), report.skipped)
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

    all_dialects()  # where workers are forked, they and the summary then share one import
    ignore_interrupt = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(workers, initializer=ignore_interrupt) as pool:
        yield from pool.map(lint_one, files, chunksize=20)


def _describe(result: Linted) -> Iterator[str]:
    if not result.findings:
        return
    usual = not result.dialect or result.host == get_dialect(result.dialect).host.name
    target = result.dialect if usual else f"{result.dialect} on {result.host}"
    facts = ", ".join(
        str(fact) for fact in (target, result.status, "edited" * result.edited) if fact
    )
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
    for rule, number in seen.items():
        if number > _MOST_PER_RULE:
            yield f"  and {number - _MOST_PER_RULE} more of {rule}"
    yield ""


def _summary(report: LintReport) -> str:
    levels = Counter(finding.level for finding in report.findings)
    requests = count(report.requests, "request")
    found = f"{levels[must]} must, {levels[should]} should"
    unreadable = f"; {count(len(report.unreadable), 'file')} unreadable" * bool(report.unreadable)
    skipped = f"; {len(report.skipped)} skipped" * bool(report.skipped)
    return f"{requests} in {count(report.files, 'file')}: {found}{unreadable}{skipped}"
