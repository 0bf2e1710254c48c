"""What Claude needs of the turns that are written for it, in the form of either API."""

from blockproof.reference.client import Wire

NO_ANSWER = "(no answer)"
"""Follows reasoning that led nowhere, since a turn may not end on it."""
MOVED = "(attached below)"
"""Stands in a result whose whole content had to go after the results."""


def put_text_before_calls(content: list[Wire]) -> None:
    """Text that follows the last call moves to just before it, in place."""
    calls = [i for i, b in enumerate(content) if _kind(b) in ("toolUse", "tool_use")]
    for last in calls[-1:]:
        content[last:] = sorted(content[last:], key=lambda block: "text" not in block)


def loop_lacks_thinking(turns: list[Wire]) -> bool:
    """Whether there is an open tool loop, and it did not start with reasoning."""
    opening = "thinking"
    for turn in reversed(turns):
        kinds = list(map(_kind, turn["content"]))
        if turn["role"] == "assistant":
            opening = kinds[0]
        elif turn["role"] == "user" and not {*kinds} <= {"tool_result", "toolResult"}:
            break
    return opening not in ("thinking", "redacted_thinking", "reasoningContent")


def _kind(block: Wire) -> str:
    return str(block.get("type") or next(iter(block), ""))
