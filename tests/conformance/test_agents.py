"""A client that runs the tools itself is judged on every request of its loop."""

import sys
from pathlib import Path

import pytest

from blockproof import ProcessAdapter
from tests.conformance.clients.agent import Agent
from tests.conformance.clients.running import once_each, results_of, with_outcome

FAMILIES = ("tools", "thinking", "endings", "concurrency", "usage", "media")


def chosen(dialect):
    return [run for run in once_each(dialect) if run.case.family in FAMILIES]


@pytest.mark.parametrize("dialect", ["anthropic", "gemini", "openai-chat"])
def test_a_correct_agent_passes(dialect):
    results = results_of(Agent(), chosen(dialect))
    assert with_outcome(results, "failed", "warned") == {}
    assert len(with_outcome(results, "passed")) > 0.75 * len(results)


def test_an_agent_in_another_process_gets_the_same_verdicts(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    runs = [run for run in chosen("anthropic") if run.case.family in ("tools", "media")]
    command = [
        sys.executable,
        "-m",
        "blockproof",
        "adapter",
        "tests.conformance.clients.agent:Agent",
    ]
    with ProcessAdapter(command) as adapter:
        outcomes = [result.outcome for result in results_of(adapter, runs)]
    assert outcomes == [result.outcome for result in results_of(Agent(), runs)]
