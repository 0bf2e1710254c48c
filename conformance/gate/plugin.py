"""The pytest plugin. It loads in every run once installed, so it imports nothing heavy."""

import sys
from collections.abc import Generator, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from blockproof.cassettes.skipped import Skipped
    from blockproof.conformance.gate.baseline import Baseline, Scope
    from blockproof.conformance.report.summary import Conclusion
    from blockproof.conformance.server.scripted import ScriptedProvider

RESULT = pytest.StashKey[list[dict[str, Any]]]()
"""On an item: its results as plain data, which cross from xdist workers with the report.

There are none for a dialect that the client does not speak.
"""
BROKEN = pytest.StashKey[set[object]]()
"""On the config: the suites whose set-up failed, and need not say so again."""
BASELINE: "pytest.StashKey[Baseline]" = pytest.StashKey()
CONCLUSION: "pytest.StashKey[Conclusion]" = pytest.StashKey()
SCOPE: "pytest.StashKey[Scope]" = pytest.StashKey()
"""On the config: set only by the command line, which knows whether it left cases out."""
SKIPPED: "pytest.StashKey[list[Skipped]]" = pytest.StashKey()
"""On the config: the recorded traffic that a replay passed over."""
COMMAND = pytest.StashKey[list[str]]()
"""On the config: the command line of `blockproof`, if that started the run."""
_SHELTER = pytest.StashKey[ExitStack]()

REPORTS = {
    "json": "Write the results as JSON.",
    "html": "Write one self-contained page.",
    "markdown": "Write a summary for a CI job.",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("blockproof").addoption
    for name in ("host", "model"):
        words = f"This {name} in place of the adapter's; may repeat."
        add(f"--blockproof-{name}", action="append", default=[], metavar="NAME", help=words)
    add("--blockproof-deep", action="store_true", help="Run the whole matrix of cases and models.")
    add("--blockproof-pdb", action="store_true", dest="usepdb", help="The same as --pdb.")
    add("--blockproof-save", metavar="FOLDER", help="Write a report and a cassette for each bug.")
    add("--blockproof-strict", action="store_true", help="Fail on warnings too.")
    add("--blockproof-guards", action="store_true", help="Fail on missing guards too.")
    add("--blockproof-wire", action="store_true", help="Show each exchange, also for a pass.")
    add(
        "--blockproof-timeout",
        type=float,
        default=10.0,
        metavar="SECONDS",
        help="How long one call may take (default: 10).",
    )
    add(
        "--blockproof-profile",
        choices=("quick", "deep"),
        default="quick",
        help="PropertySuite: a few seeded conversations (quick), or many new ones (deep).",
    )
    add("--blockproof-baseline", metavar="FILE", help="Fail only on what differs from this file.")
    add("--blockproof-update-baseline", action="store_true", help="Write the baseline.")
    for kind, text in REPORTS.items():
        add(f"--blockproof-{kind}", metavar="FILE", help=text)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, args: list[str]
) -> Generator[None, None, None]:
    if not any(argument.startswith("--blockproof-") for argument in args):
        return (yield)
    from blockproof.conformance.gate.exits import EXITED, no_silent_exit

    stack = ExitStack()
    early_config.add_cleanup(stack.close)
    stack.enter_context(no_silent_exit())
    try:
        return (yield)
    except SystemExit as error:
        raise pytest.UsageError(f"blockproof: {error!r} in a conftest. {EXITED}") from error


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "blockproof(family, dialect): a conformance case.")
    config.stash[BROKEN] = set()
    asked = any(
        config.getoption(f"--blockproof-{name}")
        for name in ("baseline", "update-baseline", "host", "model", "save", *REPORTS)
    )
    if asked or not 0 < config.getoption("--blockproof-timeout") < 1e6:
        from blockproof.conformance.gate.session import prepare

        prepare(config)
    if not hasattr(config, "workerinput"):
        config.pluginmanager.register(Gatherer(asked))


class Gatherer:
    """Takes results from test reports, which is all that xdist's main process sees."""

    def __init__(self, asked: bool) -> None:
        self.asked = asked
        self.results: list[dict[str, Any]] = []
        self.complete = True
        self.collected = False
        self.finished = 0
        self.skipped = ""
        """Why the first test of a suite that gave no result was skipped."""
        self.unreported = False
        """Whether a suite that has no results, such as the snapshots, ran a test."""

    def pytest_deselected(self, items: Sequence[pytest.Item]) -> None:
        self.complete &= not any(item.get_closest_marker("blockproof") for item in items)

    def pytest_runtestloop(self, session: pytest.Session) -> None:
        self.collected = any(item.get_closest_marker("blockproof") for item in session.items)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.complete &= report.passed

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.finished += report.when == "teardown"
        if (results := vars(report).get("blockproof", False)) is False:
            return
        self.results += results or []
        self.complete &= results is not None or report.passed
        if report.skipped and not results and isinstance(report.longrepr, tuple):
            self.skipped = self.skipped or report.longrepr[2]
        self.unreported |= results is None and not report.skipped
        self.asked |= results is not None

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        option = session.config.option
        idle = option.collectonly or getattr(option, "setuponly", False)
        idle |= session.exitstatus == pytest.ExitCode.USAGE_ERROR and not self.results
        unjudged = (self.collected or self.skipped) and not self.unreported
        if (self.asked or unjudged or SCOPE in session.config.stash) and not idle:
            from blockproof.conformance.gate.session import finish

            session.config.stash[CONCLUSION] = finish(session, self)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(
        self, terminalreporter: Any, config: pytest.Config
    ) -> Generator[None, None, None]:
        yield  # pytest's list of failures would push the summary off the screen
        if conclusion := config.stash.get(CONCLUSION, None):
            from blockproof.conformance.report.terminal import summary

            # pytest has printed each failure already, unless it was told not to.
            detail = "example" if config.option.tbstyle == "no" else "count"
            terminalreporter.section("blockproof")
            terminalreporter.write(summary(conclusion, detail, terminalreporter.hasmarkup))


def pytest_exception_interact(call: pytest.CallInfo[Any], report: pytest.CollectReport) -> None:
    """A mistake in a file of the user's, such as the model file, needs no traceback."""
    errors = sys.modules.get("blockproof.reference.errors")
    if call.when == "collect" and errors and call.excinfo:
        own = call.excinfo.errisinstance(errors.SetupError)
        report.longrepr = str(call.excinfo.value) if own else report.longrepr


def printed_ids(item: pytest.Item) -> list[str]:
    """The test's id as the reports print it, if its suite has one."""
    parameters = item.callspec.params.values() if hasattr(item, "callspec") else ()
    return [each.id for each in parameters if hasattr(each, "id")]


def pytest_itemcollected(item: pytest.Item) -> None:
    """Let `-k` take a family, or an id as the reports print it."""
    if item.config.option.keyword and (marker := item.get_closest_marker("blockproof")):
        item.extra_keyword_matches.update(printed_ids(item), [marker.kwargs.get("family", "")])


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(
    item: pytest.Item, nextitem: pytest.Item | None
) -> Generator[None, object, object]:
    """A suite's tests and their fixtures see no real key. The user's other tests do."""
    stash = item.config.stash
    if _SHELTER not in stash and item.get_closest_marker("blockproof"):
        from blockproof.conformance.adapters.environment import go_offline
        from blockproof.conformance.gate.exits import no_silent_exit

        stash[_SHELTER] = stack = ExitStack()
        item.config.add_cleanup(stack.close)
        stack.callback(go_offline())
        stack.enter_context(no_silent_exit())
    try:
        return (yield)
    finally:
        if _SHELTER in stash and not (nextitem and nextitem.get_closest_marker("blockproof")):
            stash[_SHELTER].close()
            del stash[_SHELTER]


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.parent in item.config.stash[BROKEN]:
        pytest.skip("blockproof: the adapter is broken; see the first error")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if misses := sys.modules.get("blockproof.cassettes.misses"):
        misses.explain(report, call)
    if (report.passed and call.when != "call") or not item.get_closest_marker("blockproof"):
        return report
    if call.when == "setup" and call.excinfo and report.failed:
        from blockproof.conformance.gate.fixtures import setup_failed

        report.longrepr = setup_failed(item, call.excinfo.value) or report.longrepr
    vars(report)["blockproof"] = None  # it is a suite's test, if one with no result
    if RESULT in item.stash:
        vars(report)["blockproof"] = result = item.stash[RESULT]
        del item.stash[RESULT]
        if call.when == "call" and (crash := getattr(report.longrepr, "reprcrash", None)):
            # On CI, pytest's closing list would repeat the whole message.
            rules = dict.fromkeys(f["rule"] for each in result for f in each["findings"])
            crash.message = ", ".join(rules) or "the adapter is broken"
    return report


@pytest.fixture
def fake_provider() -> Generator["ScriptedProvider", None, None]:
    """A strict fake provider at `fake_provider.url`. Script it with `.reply("text")`."""
    from blockproof.conformance.server.scripted import ScriptedProvider

    with ScriptedProvider() as provider:
        yield provider


@pytest.fixture(scope="session")
def gateway_upstream(request: pytest.FixtureRequest) -> str:
    """For `GatewaySuite`: the URL to give a gateway as its provider's, in every dialect."""
    from blockproof.conformance.gate.fixtures import provider_for

    return provider_for(request.config).url
