"""For rules: a recording is weaker evidence than a live request.

Its recorder may have scrubbed it, and the provider may have been more lenient on that day.
"""

import re

from blockproof.reference.request import Request
from blockproof.reference.rules import Level, should

_SCRUBBED = re.compile(r"[<\[{*]|redact|scrub|filter|mask|xxxx|\.\.\.", re.IGNORECASE)


def unless_recorded(request: Request) -> Level | None:
    """The level of a violation that is only advice in a cassette."""
    return should if request.http.host else None


def is_scrubbed(request: Request, id: str) -> bool:
    """Whether a recorder seems to have replaced this id, and so perhaps made two ids equal."""
    return bool(request.http.host and _SCRUBBED.search(id))
