"""The errors that the reference raises. Each says whose fault it is."""


class Unsupported(Exception):
    """The client cannot carry this input, and says so before sending anything."""


class DecodeError(ValueError):
    """The reply is malformed, out of order, too large or cut short. The message says where."""


class ProviderError(Exception):
    """The provider reported a failure, as an HTTP status or inside a stream."""

    def __init__(self, status: int, message: str, type: str = "") -> None:
        super().__init__(f"{status} {type}: {message}" if type else f"{status}: {message}")
        self.status = status
        self.message = message
        self.type = type


class UnknownDialect(ValueError):
    """No installed dialect has this name."""
