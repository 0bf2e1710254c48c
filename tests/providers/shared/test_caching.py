import pytest

from blockproof.providers.shared.caching import Breakpoint, choose_breakpoints


@pytest.mark.parametrize(
    ("wanted", "chosen"),
    [
        ([], {}),
        ([None, "5m"], {0: "5m", 1: "5m"}),
        (["5m"] * 5, dict.fromkeys([1, 2, 3, 4], "5m")),
        ([None, "5m", "5m", "5m", None], dict.fromkeys([1, 2, 3, 4], "5m")),
        (["5m", "5m", "5m", "5m", None], dict.fromkeys([0, 1, 2, 3], "5m")),
        ([None, "5m", "1h", None], {0: "1h", 1: "1h", 2: "1h", 3: "5m"}),
        (["1h", "5m", "5m", "5m", "5m"], dict.fromkeys([1, 2, 3, 4], "5m")),
    ],
)
def test_at_most_four_are_kept_the_callers_first_and_none_outlives_an_earlier_one(wanted, chosen):
    breakpoints = [Breakpoint(place, ttl) for place, ttl in enumerate(wanted)]
    assert choose_breakpoints(breakpoints) == list(chosen.items())
