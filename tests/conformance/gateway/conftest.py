import pytest

from blockproof.conformance.server.fake import FakeProvider
from tests.conformance.gateway.support import Example


@pytest.fixture(scope="package")
def provider():
    with FakeProvider() as provider:
        yield provider


@pytest.fixture(scope="package")
def example(provider):
    with Example(provider.url).server() as server:
        yield server
