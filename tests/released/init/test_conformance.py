"""Runs blockproof's cases against the client in blockproof_adapter.py."""

import pytest
from blockproof_adapter import MyAdapter

from blockproof import ClientSuite


@pytest.fixture(scope="session")
def llm_client():
    return MyAdapter()


class TestMyClient(ClientSuite):
    dialects = MyAdapter.dialects
