"""Settings that keep credentials out of the cassettes that vcrpy records."""

from collections import deque
from typing import Any

from blockproof.cassettes.compression import Decompressor
from blockproof.cassettes.formats import body_bytes, read_headers, read_response
from blockproof.cassettes.scrub import Secret, scrub_request, scrub_response, secrets_of
from blockproof.reference.http import HttpRequest

_REMEMBERED_REQUESTS = 64


def vcr_config(**settings: Any) -> dict[str, Any]:
    """Arguments for `vcr.VCR`, or the value of pytest-recording's `vcr_config` fixture.

    `settings` are passed on. Hooks among them run first, so they see the real values.
    """
    # vcrpy does not show the response hook its request, whose key an error may echo.
    recent: deque[set[Secret]] = deque(maxlen=_REMEMBERED_REQUESTS)

    def remember(request: Any) -> Any:
        secrets = secrets_of(from_vcr_request(request))
        if secrets not in recent.copy():
            recent.append(secrets)
        return request

    def clean_response(response: dict[str, Any]) -> dict[str, Any]:
        return _clean_response(response, set().union(*recent.copy()))

    request_hooks = _hooks(settings.get("before_record_request") or settings.get("before_record"))
    response_hooks = _hooks(settings.get("before_record_response"))
    return settings | {
        "before_record_request": [remember, *request_hooks, _clean_request],
        "before_record_response": [*response_hooks, clean_response],
    }


def from_vcr_request(request: Any) -> HttpRequest:
    """A `vcr.request.Request` as plain data."""
    body = request.body
    if hasattr(body, "read"):
        body = body.read()
    elif hasattr(body, "__next__"):
        body = list(body)
    elif isinstance(body, bytearray | memoryview):
        body = bytes(body)
    headers = read_headers(dict(request.headers))
    return HttpRequest(request.method, request.uri, headers, body_bytes(body))


def _hooks(given: Any) -> list[Any]:
    return [given] if callable(given) else list(given or ())


def _clean_request(request: Any) -> Any:
    original = from_vcr_request(request)
    clean = scrub_request(original)
    body = request.body if clean.body == original.body else clean.body
    headers = _spelled_as(request.headers, clean.headers)
    return type(request)(request.method, clean.url, body, headers)


def _clean_response(response: dict[str, Any], secrets: set[Secret]) -> dict[str, Any]:
    clean = scrub_response(read_response(response, Decompressor()), secrets)
    headers = _spelled_as(response["headers"], clean.headers)
    cleaned = response | {"headers": {name: [value] for name, value in headers.items()}}
    if "content" in response:  # how older vcrpy stored httpx responses
        cleaned["content"] = clean.body
    else:
        cleaned["body"] = {"string": clean.body}
    if "url" in response:  # how it stores aiohttp responses
        cleaned["url"] = scrub_request(HttpRequest("GET", str(response["url"]))).url
    return cleaned


def _spelled_as(original: Any, headers: dict[str, str]) -> dict[str, str]:
    """vcrpy looks some headers up by their recorded spelling."""
    spelling = {str(name).lower(): str(name) for name in original}
    return {spelling.get(name, name): value for name, value in headers.items()}
