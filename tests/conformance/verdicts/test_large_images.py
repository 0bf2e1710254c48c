"""An image that is too large for the provider may be scaled down, and no other."""

import pytest

from blockproof import ImageBlock
from blockproof.conformance.build import image
from blockproof.conformance.cases.case import runs
from blockproof.providers.shared.media import longest_side
from blockproof.reference.registry import get_dialect
from tests.conformance.clients.bug import CASES
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.edits import each
from tests.conformance.clients.running import results_of


def scaled_down(call):
    small = image("scaled", "image/jpeg")
    return each(call, ImageBlock, lambda block: small if longest_side(block) > 100 else block)


@pytest.mark.parametrize(
    ("name", "causes"),
    [
        ("oversized-image", []),
        ("result-oversized-image", []),
        ("oversized-among-many", []),
        ("large-image", ["content.altered"]),
    ],
)
def test_only_an_oversized_image_may_be_replaced(name, causes):
    run = runs([CASES[f"media/{name}"]], [get_dialect("anthropic")])[0]
    [result] = results_of(Changed(scaled_down), [run])
    assert [finding.rule for finding in result.findings] == causes
