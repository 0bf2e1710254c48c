"""Quirks: surprising ways in which a real server writes a reply. A case asks for one by name."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion


class Quirk(Struct, frozen=True):
    """It applies in each mode that it has a function for; `completion` serves both."""

    completion: Callable[[Completion], Completion] | None = None
    """Changes what is said. The client is then expected to decode the changed reply."""
    stream: Callable[[list[Frame]], list[Frame]] | None = None
    """Changes only how it is written."""
    whole: Callable[[Any], Any] | None = None
    """The same, for the JSON body of a reply that is not streamed."""
    compatible: bool = False
    """True if only hosts that imitate the dialect do this. Failing it is then a *should*."""

    def applies(self, stream: bool) -> bool:
        return bool(self.completion or (self.stream if stream else self.whole))
