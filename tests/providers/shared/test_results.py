"""What the reference clients do with the blocks inside a tool result."""

import pytest

from blockproof import TextBlock, ToolResultBlock
from blockproof.reference.registry import get_dialect


@pytest.mark.parametrize("name", ["anthropic", "ollama", "openai-chat", "openai-responses"])
def test_empty_text_in_a_result_is_left_out(name):
    encode, said = get_dialect(name).client().encode_block, TextBlock("noon")
    padded = ToolResultBlock("a", (TextBlock(""), said))
    assert encode(padded) == encode(ToolResultBlock("a", (said,)))
