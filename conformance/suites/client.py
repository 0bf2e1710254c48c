"""The catalogue of cases, against the client behind the `llm_client` fixture."""

from collections.abc import Sequence
from typing import ClassVar

import pytest

from blockproof.conformance.adapters.contract import Adapter
from blockproof.conformance.cases.case import Case, Run, runs
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.checks.base import Judge
from blockproof.conformance.suites.base import Suite, judge_client, mark
from blockproof.reference.registry import all_dialects


class ClientSuite(Suite):
    cases: ClassVar[Sequence[Case]] = CATALOGUE
    """Add your own with `cases = [*ClientSuite.cases, Case(...)]`."""
    checks: ClassVar[Sequence[Judge]] = ()
    """Checks of your own, run on every turn of every case."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "run" in metafunc.fixturenames:
            _require_sound(self.cases)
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


def _require_sound(cases: Sequence[Case]) -> None:
    """A mistake in a case of the user's must not pass as a case with nothing to run."""
    ids: set[str] = set()
    for case in cases if cases is not CATALOGUE else ():
        if case.id in ids:
            pytest.fail(f"Two cases have the id {case.id!r}.", pytrace=False)
        ids.add(case.id)
        if not case.turns or not any(map(case.modes, all_dialects())):
            advice = "Check its turns, needs, model, quirk and finish_word."
            pytest.fail(f"The case {case.id!r} runs on no dialect. {advice}", pytrace=False)


def _parameter(run: Run) -> object:
    id = f"{run.case.id}-{run.dialect.name}-{run.mode}"
    return pytest.param(run, id=id, marks=mark(run.case.family, run.dialect.name))
