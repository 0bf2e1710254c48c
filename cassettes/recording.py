"""Settings that keep credentials out of the cassettes that vcrpy records."""

import inspect
from typing import Any

from blockproof.cassettes.compression import Decompressor
from blockproof.cassettes.formats import body_bytes, read_headers, read_response
from blockproof.cassettes.scrub import Scrubber
from blockproof.reference.http import HttpRequest

_CALLERS = 4


def vcr_config(**settings: Any) -> dict[str, Any]:
    """Arguments for `vcr.VCR`, or the value of pytest-recording's `vcr_config` fixture.

    `settings` are passed on. Hooks among them run first, so they see the real values.
    """
    # vcrpy does not show the response hook its request, whose key an error may echo.
    scrubber = Scrubber()

    def remember(request: Any) -> Any:
        scrubber.learn_environment()
        for each in _unfiltered(request):
            scrubber.request(from_vcr_request(each))
        return request

    # Closures, since pytest-recording copies the settings, and all must share the scrubber.
    def clean_request(request: Any) -> Any:
        return _clean_request(scrubber, request)

    def clean_response(response: dict[str, Any]) -> dict[str, Any]:
        return _clean_response(scrubber, response)

    request_hooks = _hooks(settings.get("before_record_request") or settings.get("before_record"))
    response_hooks = _hooks(settings.get("before_record_response"))
    return settings | {
        "before_record_request": [remember, *request_hooks, clean_request],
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


def _unfiltered(request: Any) -> list[Any]:
    """The request, and the one that it is a copy of.

    vcrpy applies `filter_headers` and its like before any hook, wherever the user sets them. The
    request as it was sent, whose key an error may echo, is then held only by the hook's callers.
    """
    found, frame = {id(request): request}, inspect.currentframe()
    for _ in range(_CALLERS):
        frame = frame and frame.f_back
        if frame and type(held := frame.f_locals.get("request")) is type(request):
            found[id(held)] = held
    return list(found.values())


def _clean_request(scrubber: Scrubber, request: Any) -> Any:
    original = from_vcr_request(request)
    clean = scrubber.request(original)
    body = request.body if clean.body == original.body else clean.body
    headers = _spelled_as(request.headers, clean.headers)
    return type(request)(request.method, clean.url, body, headers)


def _clean_response(scrubber: Scrubber, response: dict[str, Any]) -> dict[str, Any]:
    clean = scrubber.response(read_response(response, Decompressor()))
    headers = _spelled_as(response["headers"], clean.headers)
    cleaned = response | {"headers": {name: [value] for name, value in headers.items()}}
    if "content" in response:  # how older vcrpy stored httpx responses
        cleaned["content"] = clean.body
    else:
        cleaned["body"] = {"string": clean.body}
    if isinstance(status := response.get("status"), dict) and status.get("message"):
        cleaned["status"] = status | {"message": scrubber.text(status["message"])}
    if "url" in response:  # how it stores aiohttp responses
        cleaned["url"] = scrubber.request(HttpRequest("GET", str(response["url"]))).url
    return cleaned


def _spelled_as(original: Any, headers: dict[str, str]) -> dict[str, str]:
    """vcrpy looks some headers up by their recorded spelling."""
    spelling = {str(name).lower(): str(name) for name in original}
    return {spelling.get(name, name): value for name, value in headers.items()}
