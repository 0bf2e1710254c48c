"""Snapshots of a client's requests, kept beside the user's test module by syrupy."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar

import pytest

from blockproof.conformance.adapters.contract import Adapter, AdapterError
from blockproof.conformance.cases.case import Case, Run
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.gate.plugin import BROKEN
from blockproof.conformance.suites.base import Suite, mark, runner_for
from blockproof.conformance.suites.snapshots.steady import snapshot_of
from blockproof.reference.errors import UnknownDialect, Unsupported
from blockproof.reference.http import HttpRequest

if TYPE_CHECKING:
    from syrupy.assertion import SnapshotAssertion

_SHOWN = (
    "content/system-messages",
    "content/skill",
    "content/object",
    "media/pdf-and-image",
    "media/result-image",
    "tools/parallel-results",
    "tools/result-error",
    "thinking/with-text-and-call",
    "thinking/redacted",
    "caching/automatic",
    "schemas/optional-parameter",
    "options/tool-forced",
)


class SnapshotSuite(Suite):
    """Write or accept the snapshots with `pytest --snapshot-update`."""

    cases: ClassVar[Sequence[Case]] = [case for case in CATALOGUE if case.id in _SHOWN]

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if "run" in metafunc.fixturenames:
            parameters = [
                # The id becomes a file name, so it has no slash.
                pytest.param(
                    Run(case, dialect, stream),
                    id=f"{dialect.name}-{case.id.replace('/', '-')}",
                    marks=mark("snapshots", dialect.name),
                )
                for case in self.cases
                for dialect in self.chosen_dialects()
                for stream in case.modes(dialect)[:1]
            ]
            metafunc.parametrize("run", parameters)

    def test_requests(
        self,
        request: pytest.FixtureRequest,
        llm_client: Adapter,
        snapshot: "SnapshotAssertion",
        run: Run,
    ) -> None:
        from syrupy.extensions.json import JSONSnapshotExtension

        assert _requests(request.node, llm_client, run) == snapshot(
            extension_class=JSONSnapshotExtension
        )


def _requests(item: pytest.Item, adapter: Adapter, run: Run) -> Any:
    try:
        runner = runner_for(item, adapter)
        declared, dialect = runner.declared, run.dialect.name
        if declared.dialects is not None and dialect not in declared.dialects:
            raise Unsupported(f"the adapter does not speak {dialect}")
        if reason := declared.refusal(run.dialect, run.case.id, run.case.uses()):
            raise Unsupported(reason)
        runner.smoke_test(run.dialect)
        return snapshot_of(_sent(runner, run), _sent(runner, run))
    except Unsupported as refusal:
        pytest.skip(str(refusal))
    except (AdapterError, UnknownDialect) as error:
        item.config.stash[BROKEN].add(item.parent)
        problem = str(error)
    pytest.fail(problem, pytrace=False)


def _sent(runner: Runner, run: Run) -> list[HttpRequest]:
    """The last request has all of the conversation in it."""
    return [exchange.http for exchange in runner.observe(run)[-1].exchanges]
