"""A cassette as plain data, whatever tool recorded it."""

from pathlib import Path
from typing import Literal

from msgspec import Struct

from blockproof.reference.http import HttpRequest, HttpResponse

Origin = Literal["recorded", "scripted"]

EDITED = "x-blockproof-edited"
"""The request header that lists the fields which were changed after the reply was recorded."""

FORMAT_VERSION = 1
"""The version of the `blockproof` section in the cassettes that we write."""


class Interaction(Struct, frozen=True):
    request: HttpRequest
    response: HttpResponse

    @property
    def answered(self) -> bool:
        """HAR gives an aborted request the status 0 or -1, and a WebSocket 101."""
        return self.response.status >= 200

    @property
    def edited(self) -> bool:
        return EDITED in self.request.headers


class Cassette(Struct, frozen=True):
    path: Path
    interactions: list[Interaction]
    origin: Origin | None = None
    """None for a cassette that another tool wrote."""
    source: str = ""
    """Free text: what served the replies."""


class CassetteError(Exception):
    """A file cannot be read or written as a cassette."""

    def __init__(self, file: str | Path, cause: str) -> None:
        super().__init__(file, cause)
        self.file = str(file)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.file}: {self.cause}"


class NotACassette(CassetteError):
    """Well-formed JSON or YAML of some other kind, such as a bare request body."""

    def __init__(self, file: str | Path, document: object) -> None:
        super().__init__(file, "not a cassette of a known format")
        self.document = document
