"""`blockproof report`: JSON reports, perhaps from separate environments, as one."""

import argparse
from pathlib import Path

from blockproof.conformance.cli import UsageError
from blockproof.conformance.gate.plugin import REPORTS
from blockproof.conformance.report.files import read_report, write_report
from blockproof.conformance.report.summary import Conclusion
from blockproof.conformance.report.terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reports", nargs="+", type=Path, metavar="REPORT", help="From --json.")
    for kind, text in REPORTS.items():
        parser.add_argument(f"--{kind}", type=Path, metavar="F", help=text)


def run(args: argparse.Namespace) -> int:
    targets = {kind: path for kind in REPORTS if (path := getattr(args, kind))}
    if {path.resolve() for path in targets.values()} & {path.resolve() for path in args.reports}:
        raise UsageError("That would overwrite one of the reports. Name another file.")
    try:
        reports = [read_report(path) for path in args.reports]
    except ValueError as error:
        raise UsageError(str(error)) from error
    # Where two reports have the same result, the later one is the rerun.
    latest = {(r.client, r.client_version, r.suite, r.id): r for x in reports for r in x.results}
    merged = Conclusion(list(latest.values()), [p for each in reports for p in each.problems])
    if not merged.problems and not merged.results:
        merged.problems.append("Nothing was judged: the reports hold no results.")
    for kind, path in targets.items():
        write_report(kind, path, merged)
        merged.notes.append(f"Wrote {path}")
    show(merged, "count" if targets else "example")
    return 0 if targets or merged.passed else 1
