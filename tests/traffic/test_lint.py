"""The rules against what real providers accepted and rejected. They never see the answer."""

from collections import Counter

import pytest

from blockproof.cassettes.model import Interaction
from blockproof.conformance.lint import lint_interaction
from blockproof.reference.http import HttpResponse


@pytest.fixture(scope="module")
def judged(traffic):
    """(recorded status, result) for each request of a known dialect that has a body."""
    results = (
        (
            item.response.status,
            lint_interaction(Interaction(item.request, HttpResponse(0)), name, i),
        )
        for name, i, item in traffic
        if item.request.body and not item.edited
    )
    return [(status, result) for status, result in results if result.dialect]


def musts(result):
    return [finding.rule for finding in result.findings if finding.level == "must"]


def test_nothing_that_was_accepted_draws_a_must(judged):
    accepted = [result for status, result in judged if status == 200]
    wrong = [(r.file, r.interaction, musts(r)) for r in accepted if musts(r)]
    excused = [r for r in accepted if any("recorder changed" in f.message for f in r.findings)]
    advised = [result for result in accepted if result.findings]
    print(f"\n{len(accepted)} accepted requests: {len(wrong)} with a must, ", end="")
    print(f"{len(excused)} more that a recorder changed, {len(advised)} with any finding.")
    print("By host:", dict(Counter(result.host for result in accepted).most_common()))
    assert wrong == []
    assert len(advised) < 0.05 * len(accepted)


def test_a_good_part_of_the_rejections_is_flagged(judged):
    """Many have a cause that no request shows, such as a bad key or a file that is gone."""
    rejected = [result for status, result in judged if status == 400]
    flagged = sum(bool(musts(result)) for result in rejected)
    print(f"\n{len(rejected)} requests answered with 400: {flagged} with a must.")
    print(
        *(f"  not flagged: {r.file} #{r.interaction}" for r in rejected if not musts(r)), sep="\n"
    )
    assert flagged >= len(rejected) / 3
