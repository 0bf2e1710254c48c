"""Runs one case against one adapter."""

import pytest

from blockproof.conformance.cases.case import Run
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.registry import get_dialect
from tests.conformance.clients.bug import CASES


@pytest.fixture(scope="module")
def judge():
    def judge(adapter, case, dialect="anthropic", stream=False, host="", **options):
        run = Run(CASES[case], get_dialect(dialect, host), stream)
        return Runner(adapter, provider, **options).run(run)

    with FakeProvider() as provider:
        yield judge
