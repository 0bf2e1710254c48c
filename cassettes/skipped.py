"""What a command passed over, and why."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec import Struct

OTHER_FILE = "not a cassette"
CLOSED_FOLDER = "folder that is entered only when named"
OTHER_CALL = "unknown endpoint"
NO_BODY = "request body not recorded"
_EXAMPLES = 3


class Skipped(Struct, frozen=True):
    file: str
    reason: str
    interaction: int | None = None
    """`None` for a whole file or folder."""
    endpoint: str = ""


def describe_skipped(skipped: Iterable[Skipped]) -> list[str]:
    """A line for each reason, with its count and its commonest endpoints or first files."""
    reasons: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for each in skipped:
        reasons[each.reason][each.endpoint or each.file] += 1
    lines = []
    for reason, places in reasons.items():
        shown = [place[:120] for place, _ in places.most_common(_EXAMPLES)]
        more = ", ..." * (len(places) > _EXAMPLES)
        lines.append(f"Skipped {places.total()}, {reason}: {', '.join(shown)}{more}")
    return lines
