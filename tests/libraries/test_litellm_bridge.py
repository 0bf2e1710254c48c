"""litellm's bridge from Anthropic Messages to Chat, judged as a gateway."""

from importlib.metadata import version
from importlib.util import find_spec

import pytest

from blockproof.conformance.server.fake import FakeProvider
from blockproof.conformance.suites.gateway.cases import CASES
from blockproof.conformance.suites.gateway.front import Gateway
from blockproof.conformance.suites.gateway.route import Route
from blockproof.conformance.suites.gateway.runner import GatewayRunner
from tests.libraries.litellm_bridge import bridge

pytestmark = pytest.mark.skipif(not find_spec("litellm"), reason="litellm is not installed")

ROUTES = [Route.named("anthropic", "openai-chat", host) for host in ("openai", "compatible")]
FAULTY_RELEASE = "1.115.1"


@pytest.fixture(scope="module")
def run_case():
    """On the first of the routes that has the case."""
    streamed = {r.case.id: r for route in ROUTES[::-1] for r in route.runs(CASES) if r.stream}

    def run_case(id):
        gateway, run = Gateway(url=server.url), streamed[id]
        return GatewayRunner(gateway, run.route, provider, 30, "openai/{}".format).run(run)

    with FakeProvider() as provider, bridge(provider.url) as server:
        yield run_case


@pytest.mark.parametrize(
    "case",
    [
        "content/system",
        "media/image",
        "tools/parallel-results",
        "tools/no-arguments",
        "usage/cache-read",
        "endings/length",
        "endings/cut-in-text",
        "gateway/reasoning-first",
        "concurrency/calls",
    ],
)
def test_what_the_bridge_does_right_passes(run_case, case):
    assert run_case(case).outcome == "passed"


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("assembly/interleaved-calls", "stream.arguments"),
        ("endings/empty-stream", "ending.cut-as-complete"),
        ("media/text-file", "content.media-lost"),
        ("media/result-pdf", "openai-chat.image-format"),
        ("options/serial-calls", "options.lost"),
    ],
)
def test_the_faults_of_one_release_are_found(run_case, case, cause):
    if version("litellm") != FAULTY_RELEASE:
        pytest.skip(f"these are the faults of litellm {FAULTY_RELEASE}")
    result = run_case(case)
    assert (result.outcome, result.causes[0]) == ("failed", cause)
