"""For rules: a recording is weaker evidence than a live request.

Its recorder may have scrubbed it, and the provider may have been more lenient on that day.
"""

import re

from blockproof.reference.request import Request
from blockproof.reference.rules import Level, should

_WORDS = "redacted|scrubbed|filtered|masked|truncated"
_SCRUBBED_TEXT = re.compile(_WORDS.encode(), re.IGNORECASE)
_SCRUBBED_ID = re.compile(rf"{_WORDS}|[<\[{{*]|xxxx|00000000|\.\.\.", re.IGNORECASE)


def unless_recorded(request: Request) -> Level | None:
    """The level of a violation that is only advice in a cassette."""
    return should if request.http.domain else None


def unless_scrubbed(request: Request) -> Level | None:
    """The level of a violation that a recorder would cause by replacing text."""
    return unless_recorded(request) if _SCRUBBED_TEXT.search(request.http.body) else None


def is_scrubbed(request: Request, id: str) -> bool:
    """Whether a recorder seems to have replaced this id, and so perhaps made two ids equal."""
    return bool(request.http.domain and _SCRUBBED_ID.search(id))
