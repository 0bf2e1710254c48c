"""`GatewaySuite` as its users meet it."""

import json
import shutil

import pytest

from tests.conformance.gateway.support import EXAMPLE

ONE_CASE = """
import pytest
from gateway import Gateway
from blockproof import GatewaySuite

@pytest.fixture(scope="session")
def llm_gateway(gateway_upstream):
    with Gateway(gateway_upstream).server() as server:
        yield server.url

class TestGateway(GatewaySuite):
    routes = [("anthropic", "openai-chat")]
    cases = GatewaySuite.cases[:1]

    def model_name(self, upstream, model):
        return f"{upstream}@{model}"
"""


@pytest.fixture
def project(pytester):
    shutil.copy(EXAMPLE / "gateway.py", pytester.path)
    return pytester


def test_the_example_runs_and_is_reported_by_route(project):
    shutil.copy(EXAMPLE / "test_gateway.py", project.path)
    with (project.path / "test_gateway.py").open("a") as file:  # the rest is slow to collect
        file.write('    cases = [c for c in GatewaySuite.cases if c.id == "tools/round-trip"]\n')
    chosen = "tools/round-trip and anthropic-to-gemini"
    project.runpytest("-k", chosen, "--blockproof-json=r.json").assert_outcomes(passed=2)
    last = json.loads((project.path / "r.json").read_text())["results"][-1]
    assert last["id"].startswith("tools/round-trip[anthropic-to-gemini-")
    assert last["dialect"] == "anthropic-to-gemini"


@pytest.mark.parametrize(
    ("old", "new", "outcomes"),
    [
        ("yield server.url", 'yield {("anthropic", "openai-chat"): server.url}', {"passed": 2}),
        ("cases =", 'unsupported = ["stream"]\n    cases =', {"passed": 1, "skipped": 1}),
    ],
)
def test_urls_by_route_and_unsupported_cases(project, old, new, outcomes):
    project.makepyfile(ONE_CASE.replace(old, new))
    project.runpytest().assert_outcomes(**outcomes)


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ("def llm_gateway", "def other", "No `llm_gateway` fixture"),
        ("yield server.url", "yield 4000", "llm_gateway gives 4000"),
        ('[("anthropic", "openai-chat")]', '("anthropic", "openai-chat")', "List pairs"),
        ('"openai-chat")]', '"opnai")]', "opnai"),
        ("{upstream}@", "gemini@", "the gateway spoke gemini"),
        ("{upstream}@", "", "did not reach the fake provider"),
    ],
)
def test_a_miswired_gateway_is_reported_once_with_a_hint(project, old, new, hint):
    project.makepyfile(ONE_CASE.replace(old, new))
    result = project.runpytest()
    outcomes = result.parseoutcomes()
    assert outcomes.get("failed", 0) + outcomes.get("errors", 0) == 1
    assert hint in result.stdout.str()
