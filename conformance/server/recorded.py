"""Puts a recorded response back on the wire."""

import re
from collections.abc import Iterator

from blockproof.conformance.server.framing import Framing, by_event, split_at
from blockproof.conformance.server.http import Outgoing
from blockproof.reference.codecs.eventstream import EVENT_STREAM
from blockproof.reference.codecs.sse import SSE
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpResponse

_OF_THE_CONNECTION = frozenset(
    {"connection", "keep-alive", "transfer-encoding", "content-length", "upgrade", "te", "trailer"}
    | {"host", "expect", "proxy-authorization", "proxy-connection"}
)
_EVENT_END = re.compile(rb"\r\n\r\n|\n\n|\r\r")


def end_to_end(headers: dict[str, str]) -> dict[str, str]:
    """The headers that describe the message, and not the connection that carried it."""
    return {name: value for name, value in headers.items() if name not in _OF_THE_CONNECTION}


def recorded_reply(
    response: HttpResponse, dialect: Dialect | None, framing: Framing = by_event
) -> Outgoing:
    headers = end_to_end(response.headers)
    headers.pop("content-encoding", None)  # cassettes are read decompressed
    content_type = dialect.content_type_of(response) if dialect else response.content_type
    if content_type != response.content_type:
        headers["content-type"] = content_type
    ends = list(_event_ends(response.body, content_type))
    body = framing(split_at(response.body, ends)) if ends else response.body
    return Outgoing(response.status, headers, body)


def _event_ends(body: bytes, content_type: str) -> Iterator[int]:
    if content_type == SSE.content_type:
        yield from (match.end() for match in _EVENT_END.finditer(body))
    elif content_type.endswith("ndjson"):
        yield from (match.end() for match in re.finditer(b"\n", body))
    elif content_type == EVENT_STREAM.content_type:
        at = 0
        while size := int.from_bytes(body[at : at + 4]):
            at += size
            yield at
