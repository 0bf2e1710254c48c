"""The errors that the reference raises. Each says whose fault it is."""

import re
from collections.abc import Collection

_OVERFLOW = (
    r"(?i)(prompt|input) is too long|input token count.* exceeds|context_length_exceeded"
    r"|maximum (context|prompt) length|exceeds the (context window|available context)"
    r"|longer than the model's context|more than max tokens allowed"
    r"|input tokens exceeded|exceeded model token limit|exceed context limit"
    r"|range of input length|prompt exceeds max length|context window exceeds limit"
)


def is_retryable(status: int) -> bool:
    """Whether the same request may succeed later. Bedrock's 424 is a failure of the model."""
    return status in (408, 409, 424, 429) or status >= 500


class Unsupported(Exception):
    """The client cannot carry this input, and says so before sending anything."""


class DecodeError(ValueError):
    """The reply is malformed, out of order, too large or cut short. The message says where."""


class ProviderError(Exception):
    """The provider reported a failure, as an HTTP status or inside a stream."""

    def __init__(
        self, status: int, message: str, type: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(f"{status} {type}: {message}" if type else f"{status}: {message}")
        self.status = status
        self.message = message
        self.type = type
        self.retry_after = retry_after

    @property
    def retryable(self) -> bool:
        """Whether the same request may succeed later."""
        return is_retryable(self.status) and self.type != "insufficient_quota"

    @property
    def overflow(self) -> bool:
        """Whether the prompt is too long for the model."""
        return not self.retryable and bool(re.search(_OVERFLOW, f"{self.type} {self.message}"))


class ConnectionFailed(ConnectionError):
    """The provider could not be reached, or did not answer in time."""


class SetupError(ValueError):
    """A name or a file that the user gave cannot be used. The message has the choices."""


class UnknownDialect(SetupError):
    """No installed dialect has this name."""


def choices(name: object, known: Collection[str]) -> str:
    """The end of a message about a name that is not among those known."""
    from difflib import get_close_matches

    hint = "".join(f"Did you mean {n!r}? " for n in get_close_matches(str(name), known, 1, 0.5))
    return f"{hint}Choose from: {', '.join(known)}."
