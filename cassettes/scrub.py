"""Keeping credentials out of cassettes and reports.

A header keeps its value only if it is known to be harmless, so a gateway's own key header is safe
without being listed. Bodies stay exact, but for the credentials of the exchange itself.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from urllib.parse import quote, quote_plus

from blockproof.cassettes.compression import Decompressor, with_length
from blockproof.cassettes.credentials import (
    KEY_SHAPE,
    PARAMETER,
    REDACTED,
    USERINFO,
    WORD_START,
    body_secrets,
    header_secrets,
    is_credential_name,
    is_credential_parameter,
    url_secrets,
)
from blockproof.cassettes.leaks import find_credentials as find_credentials
from blockproof.cassettes.model import Interaction
from blockproof.reference.http import HttpRequest, HttpResponse

_HARMLESS_HEADER = re.compile(
    r"""
      accept(-.*)? | content-.* | access-control-.* | cache-control | connection | date | etag
    | expires | host | keep-alive | last-modified | location | range | server | user-agent | vary
    | transfer-encoding | retry-after(-ms)? | x-should-retry | .*rate-?limit.* | .*request-?id
    | x-stainless-.* | (anthropic|openai|mcp-protocol)-(beta|version) | openai-processing-ms
    | amz-sdk-request | x-amz-(date|target) | x-amzn-errortype | x-goog-api-client
    | x-amzn-bedrock-(accept|content-type|invocation-latency|.*-token-count)
    | x-goog-upload-(url|status|command|protocol|offset|chunk-granularity|header-content-.*)
    """,
    re.VERBOSE,
)
_ACCOUNT_HEADER = re.compile("organi[sz]ation|project|account|workspace|tenant")
_MASKED = re.compile(
    WORD_START + r"(?<!\*)([\w-]*+)(?:\*{2,}+|\.{3,}+|…|\\u2026)([\w-]*)", re.ASCII
)
_ERROR_LINE = re.compile(r'^.*"(?:error|response\.failed)".*$', re.MULTILINE)
_EVENT_STREAM = "application/vnd.amazon.eventstream"
# Shorter values, such as the key "test", also occur as ordinary words.
_SHORTEST_ECHO = 6
_SHORTEST_IN_CONTENT = 12


class Secret(NamedTuple):
    value: str
    grants_access: bool
    """False for the value of an unknown header or an account id, which content may mention."""


def scrub(interaction: Interaction) -> Interaction:
    """The interaction without credentials. Scrubbing twice changes nothing more."""
    request = interaction.request
    return Interaction(
        scrub_request(request), scrub_response(interaction.response, secrets_of(request))
    )


def redact(text: str) -> str:
    """`text` with key-shaped strings, and credentials in URLs, masked."""
    text = PARAMETER.sub(_redact_parameter, USERINFO.sub("", text))
    return KEY_SHAPE.sub(REDACTED, text)


def secrets_of(request: HttpRequest) -> set[Secret]:
    """What a response to this request must not repeat."""
    _, body = Decompressor().decode_message(request.headers, request.body)
    named = [*url_secrets(request.url), *body_secrets(body)]
    secrets = {Secret(value, True) for _, value in named}
    return secrets.union(_secrets_in(request.headers), _unknown_values(request.headers))


def scrub_request(request: HttpRequest) -> HttpRequest:
    secrets = secrets_of(request)
    headers, body = _scrub_content(request.headers, request.body, secrets, failed=False)
    url = _remove(redact(request.url), _unmistakable(secrets))
    return HttpRequest(request.method, url, headers, body)


def scrub_response(response: HttpResponse, secrets: set[Secret]) -> HttpResponse:
    secrets = secrets | set(_secrets_in(response.headers))
    failed = response.status >= 300
    return HttpResponse(
        response.status, *_scrub_content(response.headers, response.body, secrets, failed)
    )


def _redact_parameter(match: re.Match[str]) -> str:
    return f"{match[1]}={REDACTED}" if is_credential_parameter(match[1]) else match[0]


def _is_harmless(name: str) -> bool:
    return bool(_HARMLESS_HEADER.fullmatch(name)) and not is_credential_name(name)


def _secrets_in(headers: dict[str, str]) -> Iterator[Secret]:
    for name, value in headers.items():
        if is_credential_name(name):
            yield from (Secret(part, True) for part in header_secrets(name, value))
        elif _ACCOUNT_HEADER.search(name):
            yield Secret(value, False)


def _unknown_values(headers: dict[str, str]) -> Iterator[Secret]:
    """A header that we do not know may hold a key, unless its value is words."""
    for name, value in headers.items():
        token = value.removeprefix("Bearer ")
        if not (_is_harmless(name) or " " in token or len(token) < _SHORTEST_IN_CONTENT):
            yield Secret(token, False)


def _unmistakable(secrets: set[Secret]) -> list[str]:
    return [s.value for s in secrets if s.grants_access and len(s.value) >= _SHORTEST_IN_CONTENT]


def _scrub_content(
    headers: dict[str, str], body: bytes, secrets: set[Secret], failed: bool
) -> tuple[dict[str, str], bytes]:
    headers, body = Decompressor().decode_message(headers, body)
    if headers.get("content-type", "").startswith(_EVENT_STREAM):
        clean = b"".join(_scrub_frames(body, secrets, failed))
    else:
        clean = _scrub_body(body, secrets, failed)
    headers = {name: _scrub_header(name, value, secrets) for name, value in headers.items()}
    return headers if clean == body else with_length(headers, clean), clean


def _scrub_header(name: str, value: str, secrets: set[Secret]) -> str:
    if not _is_harmless(name):
        return REDACTED
    if name.startswith(("accept", "content-")) or name in ("host", "user-agent"):
        # A dummy key is often a word of these, such as the name of the server.
        return _remove(value, _unmistakable(secrets))
    return redact(_remove_echoes(value, [secret.value for secret in secrets]))


def _scrub_body(body: bytes, secrets: set[Secret], failed: bool) -> bytes:
    text = body.decode(errors="surrogateescape")
    for name, value in body_secrets(body):
        spellings = "|".join(map(re.escape, _spellings(value)))
        field = rf'(\b{re.escape(name)}(?:"\s*:\s*"|=|>))(?:{spellings})(?=["&<\s]|$)'
        text = re.sub(field, rf"\g<1>{REDACTED}", text)
    if failed:
        text = redact(_remove_echoes(text, [secret.value for secret in secrets]))
    else:
        keys = _unmistakable(secrets)
        # A stream reports errors under status 200.
        text = _ERROR_LINE.sub(lambda line: _remove_masked(line[0], keys), _remove(text, keys))
    return text.encode(errors="surrogateescape")


def _scrub_frames(body: bytes, secrets: set[Secret], failed: bool) -> Iterator[bytes]:
    """AWS event stream frames carry their length and checksums, so a changed one is rebuilt."""
    start = 0
    while 16 <= (size := int.from_bytes(body[start : start + 4])) <= len(body) - start:
        frame = body[start : start + size]
        split = 12 + int.from_bytes(frame[4:8])
        payload = _scrub_body(frame[split:-4], secrets, failed or b":exception" in frame[:split])
        if payload != frame[split:-4]:
            prelude = (split + len(payload) + 4).to_bytes(4) + frame[4:8]
            frame = _checksummed(_checksummed(prelude) + frame[12:split] + payload)
        yield frame
        start += size
    yield _scrub_body(body[start:], secrets, failed)


def _checksummed(data: bytes) -> bytes:
    return data + zlib.crc32(data).to_bytes(4)


def _spellings(value: str) -> set[str]:
    escaped = json.dumps(value)[1:-1]
    raw = value.encode(errors="replace")
    in_json = {escaped, escaped.replace("/", "\\/"), escaped.replace("=", "\\u003d")}
    return {value, quote(raw), quote(raw, safe=""), quote_plus(raw), *in_json}


def _remove(text: str, values: Iterable[str]) -> str:
    spellings = {spelling for value in values for spelling in _spellings(value)}
    for spelling in sorted(spellings, key=lambda spelling: (-len(spelling), spelling)):
        text = text.replace(spelling, REDACTED)
    return text


def _remove_echoes(text: str, values: list[str]) -> str:
    """Remove each value, whether it is repeated whole, cut short or partly masked."""
    values = [value for value in values if len(value) >= _SHORTEST_ECHO and value != REDACTED]
    text = _remove_masked(_remove(text, values), values)
    for value in values:
        if len(value) > 16 and (start := value[:16]) in text and "://" not in start:
            text = re.sub(re.escape(start) + r"[\w+/=-]*", REDACTED, text)
    return text


def _remove_masked(text: str, values: list[str]) -> str:
    def replace(match: re.Match[str]) -> str:
        head, tail = match.groups()
        echoed = any(value.startswith(head) and value.endswith(tail) for value in values)
        key_shaped = head.startswith("sk-") and tail
        return REDACTED if key_shaped or (echoed and len(head + tail) >= 3) else match[0]

    return _MASKED.sub(replace, text)
