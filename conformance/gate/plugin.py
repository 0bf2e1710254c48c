"""The pytest plugin. It loads in every run once installed, so it imports nothing heavy."""

from collections.abc import Generator, Sequence
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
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

REPORTS = {
    "json": "Write the results as JSON.",
    "html": "Write one self-contained page.",
    "markdown": "Write a summary for a CI job.",
}


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("blockproof").addoption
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


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "blockproof(family, dialect): a conformance case.")
    config.stash[BROKEN] = set()
    asked = any(
        config.getoption(f"--blockproof-{name}")
        for name in ("baseline", "update-baseline", *REPORTS)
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

    def pytest_deselected(self, items: Sequence[pytest.Item]) -> None:
        self.complete &= not any(item.get_closest_marker("blockproof") for item in items)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        self.complete &= report.passed

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if (result := vars(report).get("blockproof")) is not None:
            self.results += result
            self.asked = True
        elif not report.passed and "blockproof" in report.keywords:
            self.complete = False

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        option = session.config.option
        idle = option.collectonly or getattr(option, "setuponly", False)
        if (self.results or self.asked or SCOPE in session.config.stash) and not idle:
            from blockproof.conformance.gate.session import finish

            session.config.stash[CONCLUSION] = finish(session, self.results, self.complete)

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


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item: pytest.Item) -> None:
    if item.parent in item.config.stash[BROKEN]:
        pytest.skip("blockproof: the adapter is broken; see the first error")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item, call: pytest.CallInfo[None]
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    if (
        call.when == "setup"
        and call.excinfo
        and report.failed
        and item.get_closest_marker("blockproof")
    ):
        from blockproof.conformance.gate.fixtures import setup_failed

        report.longrepr = setup_failed(item, call.excinfo.value) or report.longrepr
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
