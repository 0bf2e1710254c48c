"""The catalogue of cases, against the client behind the `llm_client` fixture."""

from collections.abc import Sequence
from typing import ClassVar

import pytest

from blockproof.conformance.adapters.contract import Adapter, Declared, targets
from blockproof.conformance.cases.case import Case, Run, runs
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.checks.base import Judge
from blockproof.conformance.engine.result import Result
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.suites.base import Suite, judge_client, mark
from blockproof.reference.registry import all_targets


class ClientSuite(Suite):
    """Subclass this, with a name that starts with `Test`, beside an `llm_client` fixture."""

    cases: ClassVar[Sequence[Case]] = CATALOGUE
    """Add your own with `cases = [*ClientSuite.cases, Case(...)]`."""
    checks: ClassVar[Sequence[Judge]] = ()
    """Checks of your own, run on every turn of every case."""

    models: ClassVar[Sequence[str]] = ()
    """Runs the cases with each of these models, in place of the ones that they would get."""

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "run" in metafunc.fixturenames:
            _require_sound(self.cases)
            metafunc.parametrize("run", [_parameter(run) for run in self._collected()])

    def test_case(self, request: pytest.FixtureRequest, llm_client: Adapter, run: Run) -> None:
        def work(runner: Runner) -> list[Result]:
            return [runner.run(each, self.checks) for each in self._on_hosts(run, runner.declared)]

        judge_client(request.node, llm_client, run.id, run.dialect, work)

    def _collected(self) -> list[Run]:
        """The adapter's hosts are not known yet. So unless the suite names hosts, there is one test
        for each case, dialect and mode that any host has, and it runs on all of the adapter's.
        """
        chosen = self.chosen_dialects()
        if self.hosts is not None:
            return runs(self.cases, chosen, self.models)
        everywhere = [t for d in chosen for t in all_targets() if t.name == d.name]
        found: dict[object, Run] = {}
        for case in self.cases:
            for dialect in everywhere:
                if (case.id, dialect.name, False, "") not in found:
                    for run in runs([case], [dialect], self.models):
                        found.setdefault((case.id, dialect.name, run.stream, run.model), run)
        return list(found.values())

    def _on_hosts(self, run: Run, declared: Declared) -> list[Run]:
        if self.hosts is not None:
            return [run]
        dialects = targets([run.dialect.name], declared.hosts)
        return [r for r in runs([run.case], dialects, [run.model]) if r.stream == run.stream]


def _require_sound(cases: Sequence[Case]) -> None:
    """A mistake in a case of the user's must not pass as a case with nothing to run."""
    ids: set[str] = set()
    for case in cases if cases is not CATALOGUE else ():
        if case.id in ids:
            pytest.fail(f"Two cases have the id {case.id!r}.", pytrace=False)
        ids.add(case.id)
        if not case.turns or not any(map(case.modes, all_targets())):
            advice = "Check its turns, needs, model, quirk and finish_word."
            pytest.fail(f"The case {case.id!r} runs on no dialect. {advice}", pytrace=False)


def _parameter(run: Run) -> object:
    id = f"{run.case.id}-{run.variant}"
    return pytest.param(run, id=id, marks=mark(run.case.family, run.dialect.name))
