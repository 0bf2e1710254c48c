"""The suite that wrote these snapshots. Naming the model keeps them as the default moves on."""

import pytest

from blockproof import ReferenceAdapter, SnapshotSuite


class Pinned(ReferenceAdapter):
    models = {"anthropic": "claude-sonnet-4-5"}


@pytest.fixture(scope="session")
def llm_client():
    return Pinned()


class TestRequests(SnapshotSuite):
    dialects = ["anthropic"]
    cases = [case for case in SnapshotSuite.cases if case.family in ("media", "thinking")]
