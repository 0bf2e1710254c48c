"""Go's httprr traces: a line with two sizes, then a request and a response as on the wire."""

import re
from collections.abc import Iterator
from typing import Any

MAGIC = b"httprr trace v"
_SIZES = re.compile(rb"\s*(\d{1,12}) (\d{1,12})\r?\n")
_HEAD_END = re.compile(rb"\r?\n\r?\n")
_CHUNK = re.compile(rb"\s*([0-9a-fA-F]{1,12})(?:;[^\n]*)?\r?\n")


def load_trace(data: bytes) -> dict[str, Any]:
    """The trace in vcrpy's layout. Raises ValueError with the cause."""
    first, _, records = data.partition(b"\n")
    if first.rstrip() != MAGIC + b"1":
        raise ValueError("is an httprr trace of a version other than 1")
    if first.endswith(b"\r"):
        raise ValueError(
            "its line ends were changed to CRLF, so the sizes in this httprr trace no longer "
            "hold; mark it `-text` in .gitattributes"
        )
    return {"interactions": list(_entries(records))}


def _entries(data: bytes) -> Iterator[dict[str, Any]]:
    at = 0
    while sizes := _SIZES.match(data, at):
        middle = sizes.end() + int(sizes[1])
        at = middle + int(sizes[2])
        if at > len(data):
            raise ValueError("the last record of this httprr trace is cut short")
        (method, url), request = _message(data[sizes.end() : middle])
        (_, status), response = _message(data[middle:at])
        yield {
            "request": request | {"method": method, "url": url},
            "response": response | {"status": status},
        }
    if data[at:].strip():
        raise ValueError("a record of this httprr trace does not start with its two sizes")


def _message(wire: bytes) -> tuple[list[str], dict[str, Any]]:
    """The first two words, and the headers and body."""
    head, *rest = _HEAD_END.split(wire, 1)
    first, *lines = head.decode("latin-1").split("\n")
    words, body = first.split()[:2], b"".join(rest)
    if len(words) < 2:
        raise ValueError("a record of this httprr trace is not an HTTP message")
    fields = (line.partition(":") for line in lines)
    headers = [(name.lower(), value.strip()) for name, _, value in fields]
    if ("transfer-encoding", "chunked") in headers:
        body = b"".join(_chunks(body))
    return words, {"headers": headers, "body": body}


def _chunks(body: bytes) -> Iterator[bytes]:
    at = 0
    while (line := _CHUNK.match(body, at)) and (size := int(line[1], 16)):
        at = line.end() + size
        yield body[line.end() : at]
    if not line:  # a scrubber changed the body, and left the sizes as they were
        yield body[at:]
