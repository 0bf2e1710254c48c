"""`blockproof report`: JSON reports, perhaps from separate environments, as one."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from blockproof.cassettes.outputs import check_outputs
from blockproof.conformance.cli import UsageError
from blockproof.conformance.gate.plugin import REPORTS
from blockproof.conformance.report.files import read_report, write_report
from blockproof.conformance.report.saving import save_bugs
from blockproof.conformance.report.summary import Conclusion
from blockproof.conformance.report.terminal import show


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("reports", nargs="+", type=Path, metavar="REPORT", help="From --json.")
    add("--against", action="append", type=Path, metavar="REPORT", help="Compare with this run.")
    add("-v", dest="verbose", action="store_true", help="Show every result that did not pass.")
    add("--save", type=Path, metavar="FOLDER", help="Write a report and a cassette for each bug.")
    for kind, text in REPORTS.items():
        add(f"--{kind}", type=Path, metavar="F", help=text)


def run(args: argparse.Namespace) -> int:
    targets = {kind: path for kind in REPORTS if (path := getattr(args, kind))}
    outputs = {f"--{kind}": path for kind, path in targets.items()}
    check_outputs(outputs, [*args.reports, *(args.against or ())], ["--markdown"])
    merged = _merged(args.reports)
    merged.earlier = _merged(args.against).results if args.against else None
    if not merged.problems and not any(r.judged or r.outcome == "error" for r in merged.results):
        merged.problems.append("Nothing was judged: the reports hold no result that was.")
    for kind, path in targets.items():
        write_report(kind, path, merged)
        merged.notes.append(f"Wrote {path}")
    if args.save:
        merged.notes.append(save_bugs(args.save, merged))
    show(merged, "all" if args.verbose else "example")
    return 0 if merged.passed else 1


def _merged(paths: Sequence[Path]) -> Conclusion:
    try:
        reports = [read_report(path) for path in paths]
    except ValueError as error:
        raise UsageError(str(error)) from error
    # Where two reports have the same result, the later one is the rerun.
    latest = {(r.client, r.client_version, r.suite, r.id): r for x in reports for r in x.results}
    problems = [problem for each in reports for problem in each.problems]
    about = list(dict.fromkeys(about for each in reports for about in each.about))
    skipped = [one for each in reports for one in each.skipped]
    return Conclusion(list(latest.values()), problems, about=about, skipped=skipped)
