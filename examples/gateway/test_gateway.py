"""Every route of the example gateway. Pick one with `pytest -k anthropic-to-gemini`."""

from itertools import permutations

import pytest
from gateway import Gateway

from blockproof import GatewaySuite

DIALECTS = ["anthropic", "openai-chat", "openai-responses", "bedrock-converse", "gemini"]


@pytest.fixture(scope="session")
def llm_gateway(gateway_upstream):
    with Gateway(gateway_upstream).server() as server:
        yield server.url


class TestGateway(GatewaySuite):
    routes = list(permutations(DIALECTS, 2))

    def model_name(self, upstream, model):
        return f"{upstream}@{model}"
