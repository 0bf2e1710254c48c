"""Reads a request and holds it to its dialect's rules."""

import gc
from collections.abc import Sequence

from msgspec import Struct

from blockproof.reference.completion import Completion
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.request import Request, ShapeError
from blockproof.reference.rules import Finding, Level, must, should

UNREADABLE = {
    "body-json": "Send a JSON object, in UTF-8 and with no unpaired surrogate in any string.",
    "shape": "Send each required field, with the type that the API reference gives.",
}
"""The two findings that every dialect has without a rule: nothing else can be judged after them."""
_LARGE_BODY = 2**14


class Inspection(Struct, frozen=True):
    request: Request | None
    """`None` if it could not be read."""
    findings: list[Finding]

    @property
    def rejection(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.level == must), None)


def read_request(dialect: Dialect, http: HttpRequest, issued: Sequence[Completion] = ()) -> Request:
    """Raises `ValueError` if the body is not JSON, and `ShapeError` if it is the wrong JSON."""
    try:
        request = Request(http, parse_json(http.body), issued)
        dialect.read_request(request)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    return request


def inspect(dialect: Dialect, http: HttpRequest, issued: Sequence[Completion] = ()) -> Inspection:
    if len(http.body) < _LARGE_BODY or not gc.isenabled():
        return _inspect(dialect, http, issued)
    # A request has no cycles, and the collector's passes over a long one would double the time.
    gc.disable()
    try:
        return _inspect(dialect, http, issued)
    finally:
        gc.enable()


def _inspect(dialect: Dialect, http: HttpRequest, issued: Sequence[Completion]) -> Inspection:
    vendor = is_vendor(dialect, http.host)
    try:
        request = read_request(dialect, http, issued)
    except ShapeError as error:
        return _unreadable(dialect, "shape", must if vendor else should, error.path, error.problem)
    except ValueError as error:
        return _unreadable(dialect, "body-json", must, "", f"the body is not valid JSON: {error}")
    try:
        findings = [
            rule.finding(violation)
            for rule in dialect.rules
            if vendor or rule.everywhere
            for violation in rule.check(request)
        ]
    except RecursionError:
        return _unreadable(dialect, "body-json", must, "", "the body is nested too deeply")
    return Inspection(request, findings)


def is_vendor(dialect: Dialect, host: str) -> bool:
    """A request with no host is meant for the vendor: it is a bare body, or came to the fake."""
    return not host or any(f".{host}".endswith(f".{own}") for own in dialect.vendor_hosts)


def _unreadable(dialect: Dialect, name: str, level: Level, path: str, message: str) -> Inspection:
    finding = Finding(f"{dialect.name}.{name}", level, path, message, UNREADABLE[name])
    return Inspection(None, [finding])
