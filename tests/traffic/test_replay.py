"""The reference against real traffic."""

from collections import Counter

from blockproof.conformance.adapters.reference import ReferenceAdapter
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.conformance.suites.replay.recordings import Recording
from blockproof.conformance.suites.replay.runner import replay
from blockproof.reference.registry import recognise


def test_the_reference_replays_nine_in_ten_and_fails_none(traffic):
    with FakeProvider() as provider:
        runner = Runner(ReferenceAdapter(), provider)
        results = [
            (item.response.status, replay(runner, Recording(f"{name}:{i}", dialect, 0, 0), item))
            for name, i, item in traffic
            if (dialect := recognise(item.request))
        ]
    assert [(r.id, r.causes) for _, r in results if r.outcome == "failed"] == []
    accepted = [result for status, result in results if status == 200]
    left = Counter(result.reason for result in accepted if not result.judged)
    print(f"\nReplayed {len(accepted) - left.total()} of {len(accepted)} accepted interactions.")
    print(*(f"{count:5} {reason}" for reason, count in left.most_common()), sep="\n")
    assert left.total() <= 0.1 * len(accepted)
