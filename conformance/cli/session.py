"""Runs suite classes under pytest for a command, apart from the user's own pytest set-up."""

import argparse
import os
import shutil
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import pytest

from blockproof.conformance.adapters.contract import Adapter, AdapterError, Declared, targets
from blockproof.conformance.cli import UsageError
from blockproof.conformance.gate.baseline import Scope
from blockproof.conformance.gate.plugin import CONCLUSION, REPORTS, SCOPE
from blockproof.conformance.report.secrets import masked
from blockproof.conformance.report.terminal import show
from blockproof.conformance.suites.base import Suite
from blockproof.reference.terminal_text import printable, progress

_ISOLATED = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
_MODULE = "suite"


def add_session_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-k", dest="keyword", metavar="EXPR", help="Only cases whose id matches, as in pytest.")
    add("-x", dest="exitfirst", action="store_true", help="Stop at the first failure.")
    add("-v", dest="verbose", action="store_true", help="Show every result that did not pass.")
    add("--strict", action="store_true", help="Fail on warnings too.")
    add("--guards", action="store_true", help="Fail on missing guards too.")
    add("--timeout", type=float, metavar="S", help="Seconds that one call may take (default: 10).")
    add("--baseline", metavar="F", help="Fail only on what differs from this file.")
    add("--update-baseline", action="store_true", help="Write the baseline.")
    for kind, text in REPORTS.items():
        add(f"--{kind}", metavar="F", help=text)
    add("--junit", metavar="F", help="Write JUnit XML.")


def suite_for(
    base: type[Suite], adapter: Adapter, command: Sequence[str], **attributes: object
) -> type[Suite]:
    """A subclass that tests this adapter, on the dialects that it speaks unless told others.

    `command` is what follows `blockproof` to run it again.
    """
    try:
        declared = Declared.by(adapter)
    except AdapterError as error:
        raise UsageError(str(error)) from error

    @pytest.fixture
    def llm_client(self: Suite) -> Adapter:
        return adapter

    hosts = declared.hosts or [f"{d.host.name}/{d.name}" for d in targets(declared.dialects, None)]
    own = {
        "dialects": declared.dialects,
        "hosts": hosts,
        "command": command,
        "llm_client": llm_client,
    }
    return type(base.__name__, (base,), own | attributes)


def run_suites(
    suites: Sequence[type[Suite]], args: argparse.Namespace, scope: Scope | None = None
) -> int:
    """Print the summary and return the exit status.

    Without a `scope`, the command may have left cases out, whose baseline entries must stay.
    """
    if args.update_baseline and not args.baseline:
        raise UsageError("Name the baseline to update: --baseline FILE.")
    for suite in suites:
        flags = _flags(args, "--", ["strict", "guards", "timeout", "baseline"])
        suite.command = [*_program(), *suite.command, *flags]
    # `-k` also matches a class's name, so that must not look like any case.
    session = _Session(
        {f"Test{n or ''}": suite for n, suite in enumerate(suites)}, scope or Scope("part")
    )
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="blockproof-")))
        stack.enter_context(patch.dict(os.environ, _ISOLATED))
        stack.callback(sys.modules.pop, _MODULE, None)
        (folder / "pytest.ini").write_text("[pytest]\njunit_suite_name = blockproof\n")
        (folder / f"{_MODULE}.py").touch()
        status = pytest.main(_pytest_arguments(folder, args), [session])
    session.show(args.verbose)
    if status == pytest.ExitCode.INTERRUPTED and not session.crashes:
        return 130
    return 2 if status == pytest.ExitCode.USAGE_ERROR else min(int(status), 1)


def _program() -> list[str]:
    """How to start this copy again, which need not be the one on PATH."""
    found = shutil.which("blockproof")
    beside = found and Path(found).parent == Path(sys.executable).parent
    return ["blockproof"] if beside else [sys.executable, "-m", "blockproof"]


def _flags(args: argparse.Namespace, prefix: str, names: Sequence[str]) -> list[str]:
    values = {prefix + name: getattr(args, name.replace("-", "_")) for name in names}
    given = {flag: v for flag, v in values.items() if v is not None and v is not False}
    return [flag if value is True else f"{flag}={value}" for flag, value in given.items()]


def _pytest_arguments(folder: Path, args: argparse.Namespace) -> list[str]:
    own = ["strict", "guards", "timeout", "baseline", "update-baseline", *REPORTS]
    return [
        str(folder / f"{_MODULE}.py"),
        *("-c", str(folder / "pytest.ini"), "--noconftest"),
        *(
            "-p",
            "blockproof.conformance.gate.plugin",
            "-p",
            "no:cacheprovider",
            "-p",
            "no:terminal",
        ),
        *("--assert=plain", "--import-mode=importlib"),
        *_flags(args, "--blockproof-", own),
        *([f"-k {args.keyword}"] if args.keyword else []),
        *([f"--junitxml={args.junit}"] if args.junit else []),
        *(["-x"] if args.exitfirst else []),
    ]


class _Session:
    """Hands pytest the suites, and stands in for its terminal."""

    def __init__(self, suites: Mapping[str, type[Suite]], scope: Scope) -> None:
        self.suites = suites
        self.scope = scope
        self.config: pytest.Config | None = None
        self.crashes: list[str] = []
        self.total = self.done = self.failed = 0
        self.shown_at = 0.0

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self.config = session.config
        self.config.stash[SCOPE] = self.scope

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            vars(collector.obj).update(self.suites)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """Let `-k` take an id as the reports print it."""
        parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
        item.extra_keyword_matches.update(each.id for each in parameters if hasattr(each, "id"))
        for mark in item.iter_markers("blockproof"):
            item.extra_keyword_matches.add(mark.kwargs["family"])

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.total = len(session.items)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.crashes.append(report.longreprtext)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and "blockproof" not in vars(report):
            self.crashes.append(f"ERROR {report.nodeid}\n{report.longreprtext}")
        self.failed += report.failed
        self.done += report.when == "teardown"
        if time.monotonic() - self.shown_at > 0.1:
            self.shown_at = time.monotonic()
            progress(f"{self.done}/{self.total} cases, {self.failed} failed")

    def show(self, verbose: bool) -> None:
        progress("")
        conclusion = self.config and self.config.stash.get(CONCLUSION, None)
        for crash in self.crashes if verbose else self.crashes[:1]:
            print(*map(printable, masked(crash).splitlines()), sep="\n", file=sys.stderr)
        if conclusion:
            if self.crashes:
                conclusion.problems.append(f"{len(self.crashes)} tests crashed; see above.")
            show(conclusion, "all" if verbose else "example")
