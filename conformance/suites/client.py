"""The catalogue of cases, against the client behind the `llm_client` fixture."""

from collections.abc import Sequence
from typing import ClassVar

import pytest

from blockproof.conformance.case import Case, Run, runs
from blockproof.conformance.cases import CATALOGUE
from blockproof.conformance.checks.base import Judge
from blockproof.conformance.contract import Adapter
from blockproof.conformance.suites.base import Suite, judge_client, mark


class ClientSuite(Suite):
    cases: ClassVar[Sequence[Case]] = CATALOGUE
    """Add your own with `cases = [*ClientSuite.cases, Case(...)]`."""
    checks: ClassVar[Sequence[Judge]] = ()
    """Checks of your own, run on every turn of every case."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "run" in metafunc.fixturenames:
            chosen = runs(self.cases, self.chosen_dialects())
            metafunc.parametrize("run", [_parameter(run) for run in chosen])

    def test_case(self, request: pytest.FixtureRequest, llm_client: Adapter, run: Run) -> None:
        judge_client(
            request.node,
            llm_client,
            run.id,
            run.dialect,
            lambda runner: runner.run(run, self.checks),
        )


def _parameter(run: Run) -> object:
    id = f"{run.case.id}-{run.dialect.name}-{run.mode}"
    return pytest.param(run, id=id, marks=mark(run.case.family, run.dialect.name))
