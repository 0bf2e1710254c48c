"""Runs cases in this process, without a pytest test for each."""

from collections import defaultdict

from blockproof.conformance.cases.case import runs
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.registry import get_dialect


def results_of(adapter, chosen, timeout=10):
    with FakeProvider() as provider:
        runner = Runner(adapter, provider, timeout)
        return [runner.run(run) for run in chosen]


def catalogue_on(dialect):
    return runs(CATALOGUE, [get_dialect(dialect)])


def once_each(dialect):
    """Each case in one mode, by turns where it has two."""
    by_case = defaultdict(list)
    for run in catalogue_on(dialect):
        by_case[run.case.id].append(run)
    return [modes[i % len(modes)] for i, modes in enumerate(by_case.values())]


def with_outcome(results, *outcomes):
    return {r.id: r.findings or r.reason for r in results if r.outcome in outcomes}
