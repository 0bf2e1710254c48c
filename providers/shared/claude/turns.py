"""Puts the blocks of a turn, in the form of either API, where Claude takes them."""

from blockproof.reference.client import Wire

NO_ANSWER = "(no answer)"
"""Follows reasoning that led nowhere, since a turn may not end on it."""
MOVED = "(attached below)"
"""Stands in a result whose whole content had to go after the results."""


def put_text_before_calls(content: list[Wire]) -> None:
    """Text that follows the last call moves to just before it, in place."""
    calls = [i for i, b in enumerate(content) if "toolUse" in b or b.get("type") == "tool_use"]
    for last in calls[-1:]:
        content[last:] = sorted(content[last:], key=lambda block: "text" not in block)
