"""A fake provider on loopback, for the tests that talk to one."""

import pytest

from blockproof.conformance.server.fake import FakeProvider, Session


@pytest.fixture(scope="module")
def provider():
    with FakeProvider() as provider:
        yield provider


@pytest.fixture
def session(provider):
    with provider.serve(Session()) as session:
        yield session
