"""Runs suite classes under pytest for a command, apart from the user's own pytest set-up."""

import argparse
import re
import shlex
import sys
import time
import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pytest

from blockproof.cassettes.credentials import WITHHELD
from blockproof.cassettes.masking import masked
from blockproof.conformance.adapters.contract import Adapter
from blockproof.conformance.adapters.declared import Declared, targets
from blockproof.conformance.cli import UsageError
from blockproof.conformance.gate.baseline import Scope
from blockproof.conformance.gate.plugin import COMMAND, CONCLUSION, REPORTS, SCOPE
from blockproof.conformance.report.terminal import show
from blockproof.conformance.suites.base import VERDICT_OPTIONS, Suite, flags
from blockproof.reference.terminal_text import printable, progress

MISTAKE = pytest.StashKey[str]()
"""On the config: why a worker could not load the client."""
_ISOLATED = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_ADDOPTS": "", "PYTEST_PLUGINS": ""}
_MODULE = "suite"
# Each of these would cost time in every test.
_UNUSED = "cacheprovider doctest faulthandler legacypath logging pastebin setuponly setupplan"
_UNUSED += " stepwise subtests threadexception tmpdir unittest unraisableexception warnings"


def add_session_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-k", dest="keyword", metavar="EXPR", help="Only cases whose id matches, as in pytest.")
    add("-x", dest="exitfirst", action="store_true", help="Stop at the first failure.")
    add("-v", dest="verbose", action="store_true", help="Show every result that did not pass.")
    add("--strict", action="store_true", help="Fail on warnings too.")
    add("--guards", action="store_true", help="Fail on missing guards too.")
    add("--wire", action="store_true", help="Show each exchange, also for a pass.")
    add("--save", metavar="FOLDER", help="Write a report and a cassette for each bug.")
    add("--pdb", action="store_true", help="Open the debugger where the client first raises.")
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
    declared = Declared.by(adapter)

    class Own:
        @pytest.fixture(scope="session")
        @staticmethod
        def llm_client() -> Adapter:
            return adapter

    hosts = declared.hosts or [f"{d.host.name}/{d.name}" for d in targets(declared.dialects, None)]
    own = {
        "dialects": declared.dialects,
        "hosts": hosts,
        "command": command,
    }
    return type(base.__name__, (Own, base), own | attributes)


def run_suites(
    suites: Sequence[type[Suite]],
    args: argparse.Namespace,
    scope: Scope | None = None,
    inputs: Sequence[str | Path] = (),
) -> int:
    """Print the summary and return the exit status.

    Without a `scope`, the command may have left cases out, whose baseline entries must stay.
    `inputs` are the files that it read, which no report may replace.
    """
    _check(args, inputs)
    terminal = _Terminal(args, scope or Scope("part"))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="blockproof-")))
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        for name, value in _ISOLATED.items():
            patch.setenv(name, value)
        stack.callback(sys.modules.pop, _MODULE, None)
        (folder / "pytest.ini").write_text("[pytest]\njunit_suite_name = blockproof\n")
        (folder / f"{_MODULE}.py").touch()
        status = pytest.main(_pytest_arguments(folder, args), [Supplier(suites, args), terminal])
    if terminal.config and MISTAKE in terminal.config.stash:
        raise UsageError(terminal.config.stash[MISTAKE])
    terminal.show()
    if status == pytest.ExitCode.INTERRUPTED and not (terminal.crashes or terminal.stopped):
        return 130
    return 2 if status == pytest.ExitCode.USAGE_ERROR else min(int(status), 1)


def _check(args: argparse.Namespace, inputs: Sequence[str | Path]) -> None:
    if args.update_baseline and not args.baseline:
        raise UsageError("Name the baseline to update: --baseline FILE.")
    if not re.fullmatch(r"auto|\d{1,3}", workers(args) or "0"):
        raise UsageError(f"-n takes a number of processes or `auto`, not {args.workers!r}.")
    if workers(args) and args.pdb:
        raise UsageError("--pdb needs the client in this process. Leave out -n.")
    if outputs := {f"--{k}": path for k in (*REPORTS, "junit") if (path := getattr(args, k))}:
        from blockproof.cassettes.outputs import check_outputs

        paths = {option: Path(path).expanduser() for option, path in outputs.items()}
        commands = filter(None, _given(args, ["cmd", "gateway"]).values())
        programs = [word for command in commands for word in shlex.split(str(command))]
        check_outputs(paths, [args.baseline, *programs, *inputs], appended=["--markdown"])


def workers(args: argparse.Namespace) -> str:
    """What `-n` says, unless the run stays in this process."""
    given = vars(args).get("workers")
    return "" if given in (None, "0", "1") else str(given)


def _given(args: argparse.Namespace, names: Sequence[str]) -> dict[str, object]:
    return {name: vars(args).get(name.replace("-", "_")) for name in names}


def _pytest_arguments(folder: Path, args: argparse.Namespace) -> list[str]:
    own = [*VERDICT_OPTIONS, "update-baseline", "wire", "save", "pdb", *REPORTS]
    plugins = ["blockproof.conformance.gate.plugin", *(f"no:{name}" for name in _UNUSED.split())]
    plugins += ["xdist.plugin", f"{__package__}.worker"] if workers(args) else []
    return [
        str(folder / f"{_MODULE}.py"),
        *("-c", str(folder / "pytest.ini"), "--noconftest"),
        *(word for plugin in plugins for word in ("-p", plugin)),
        *("--assert=plain", "--import-mode=importlib"),
        *flags("--blockproof-", _given(args, own)),
        *([f"-k {args.keyword}"] if args.keyword else []),
        *([f"--junitxml={args.junit}"] if args.junit else ["-p", "no:junitxml"]),
        *([f"-n{args.workers}"] if workers(args) else []),
        *(["-x"] if args.exitfirst else []),
        *(["-s"] if args.pdb else []),
    ]


class Supplier:
    """Hands pytest the suites."""

    def __init__(self, suites: Sequence[type[Suite]], args: argparse.Namespace) -> None:
        # `-k` also matches a class's name, so that must not look like any case.
        self.suites = {f"Test{n or ''}": suite for n, suite in enumerate(suites)}
        options = flags("--", _given(args, VERDICT_OPTIONS))
        for suite in suites:
            suite.command = ["blockproof", *suite.command, *options]

    def pytest_configure(self, config: pytest.Config) -> None:
        """A client's warnings are not shown. pytest would set this up again for each test."""
        stack = ExitStack()
        config.add_cleanup(stack.close)
        stack.enter_context(warnings.catch_warnings(record=True))

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Module):
            vars(collector.obj).update(self.suites)

    def pytest_itemcollected(self, item: pytest.Item) -> None:
        """Nothing shows where a test is defined, and pytest would look that up for each."""
        item.location = (f"{_MODULE}.py", 0, item.name)


class _Terminal:
    """Stands in for pytest's terminal."""

    def __init__(self, args: argparse.Namespace, scope: Scope) -> None:
        self.args, self.scope = args, scope
        self.config: pytest.Config | None = None
        self.crashes: list[str] = []
        self.stopped = False
        self.total = self.done = self.failed = 0
        self.shown_at = 0.0

    @pytest.hookimpl(trylast=True)
    def pytest_configure(self, config: pytest.Config) -> None:
        self.config = config
        config.stash[SCOPE], config.stash[COMMAND] = self.scope, ["blockproof", *self.args.argv]
        # Their options stay, since `breakpoint()` and xdist read them.
        for name in ("terminalreporter", "pdbinvoke"):
            if config.pluginmanager.has_plugin(name):
                config.pluginmanager.unregister(name=name)

    @pytest.hookimpl(optionalhook=True)
    def pytest_configure_node(self, node: Any) -> None:
        node.workerinput.update(arguments=vars(self.args), withheld=sorted(WITHHELD))

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: Sequence[str]) -> None:
        self.total = len(ids)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self.total = len(session.items)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.crashes.append(report.longreprtext)

    def pytest_internalerror(self, excrepr: object) -> bool:
        self.crashes.append(str(excrepr))
        return True

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if report.failed and vars(report).get("blockproof") is None:
            self.crashes.append(f"ERROR {report.nodeid}\n{report.longreprtext}")
        self.failed += report.failed
        self.stopped |= report.failed and self.args.exitfirst  # xdist calls that an interrupt
        self.done += report.when == "teardown"
        if time.monotonic() - self.shown_at > 0.1:
            self.shown_at = time.monotonic()
            progress(f"{self.done}/{self.total} runs, {self.failed} failed")

    def pytest_exception_interact(self, call: pytest.CallInfo[None]) -> None:
        if self.args.pdb and call.excinfo and isinstance(error := call.excinfo.value, Exception):
            import pdb

            progress("")
            print(*getattr(error, "__notes__", [])[-1:])
            pdb.post_mortem(call.excinfo.tb)
            pytest.exit("Stopped at the first exception.", pytest.ExitCode.TESTS_FAILED)

    def show(self) -> None:
        progress("")
        conclusion = self.config and self.config.stash.get(CONCLUSION, None)
        for crash in self.crashes if self.args.verbose else self.crashes[:1]:
            print(*map(printable, masked(crash).splitlines()), sep="\n", file=sys.stderr)
        if conclusion:
            if self.crashes:
                conclusion.problems.append(f"{len(self.crashes)} tests crashed; see above.")
            show(conclusion, "all" if self.args.verbose else "example")
