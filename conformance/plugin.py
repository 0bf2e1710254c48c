"""The pytest plugin. It loads in every run once installed, so it imports nothing heavy."""

from collections.abc import Generator
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from blockproof.conformance.server.scripted import ScriptedProvider

RESULT = pytest.StashKey[dict[str, Any]]()
"""On an item: its result as plain data, which crosses from xdist workers with the report."""
BROKEN = pytest.StashKey[set[object]]()
"""On the config: the suites whose set-up failed, and need not say so again."""


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("blockproof")
    group.addoption("--blockproof-strict", action="store_true", help="Fail on warnings too.")
    group.addoption(
        "--blockproof-timeout",
        type=float,
        default=10.0,
        metavar="SECONDS",
        help="How long one call may take (default: 10).",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "blockproof(family, dialect): a conformance case.")
    config.stash[BROKEN] = set()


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
        from blockproof.conformance.suites.base import setup_failed

        report.longrepr = setup_failed(item, call.excinfo.value) or report.longrepr
    if RESULT in item.stash:
        vars(report)["blockproof"] = item.stash[RESULT]
        del item.stash[RESULT]
    return report


@pytest.fixture
def fake_provider() -> Generator["ScriptedProvider", None, None]:
    """A strict fake provider at `fake_provider.url`. Script it with `.reply("text")`."""
    from blockproof.conformance.server.scripted import ScriptedProvider

    with ScriptedProvider() as provider:
        yield provider
