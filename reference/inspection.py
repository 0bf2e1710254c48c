"""Reads a request and holds it to its dialect's rules."""

from collections.abc import Sequence
from copy import copy

from msgspec import Struct
from msgspec.structs import replace

from blockproof.reference.completion import Completion
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.models import Model
from blockproof.reference.registry import locate
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.request import Request, ShapeError
from blockproof.reference.rules import Finding, Level, must, should

UNREADABLE = {
    "body-json": "Send a JSON object, in UTF-8 and with no unpaired surrogate in any string.",
    "shape": "Send each required field, with the type that the API reference gives.",
}
"""The two findings that every dialect has without a rule: nothing else can be judged after them."""


class Inspection(Struct, frozen=True):
    request: Request | None
    """`None` if it could not be read."""
    findings: list[Finding]

    @property
    def rejection(self) -> Finding | None:
        return next((finding for finding in self.findings if finding.level == must), None)


def read_request(dialect: Dialect, http: HttpRequest, issued: Sequence[Completion] = ()) -> Request:
    """Raises `ValueError` if the body is not JSON, and `ShapeError` if it is the wrong JSON."""
    dialect = locate(dialect, http)
    try:
        request = Request(http, parse_json(http.body), issued)
        request.host, request.settings = dialect.host.name, dialect.settings
        if unwrap := dialect.service.unwrap:
            request.body = unwrap(request.sent, http)
        dialect.read_request(request)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    request.spec = dialect.spec(request.model)
    return request


def inspect(dialect: Dialect, http: HttpRequest, issued: Sequence[Completion] = ()) -> Inspection:
    """Judge a request on the host that its URL names; with a bare path, on the dialect's host."""
    dialect = locate(dialect, http)
    try:
        request = read_request(dialect, http, issued)
    except ShapeError as error:
        level = must if dialect.service.strict or not http.domain else should
        return _unreadable(dialect, "shape", level, error.path, error.problem)
    except ValueError as error:
        return _unreadable(dialect, "body-json", must, "", f"the body is not valid JSON: {error}")
    try:
        findings = _findings(dialect, request)
        if request.spec.guessed and any(finding.level == must for finding in findings):
            findings = _doubted(findings, dialect, request)
    except RecursionError:
        return _unreadable(dialect, "body-json", must, "", "the body is nested too deeply")
    return Inspection(request, findings)


def _findings(dialect: Dialect, request: Request) -> list[Finding]:
    lacks = request.signs().isdisjoint
    return [
        rule.finding(violation)
        for rule in dialect.rules
        if not (rule.needs and lacks(rule.needs))
        for violation in rule.check(request)
    ]


def _doubted(findings: list[Finding], dialect: Dialect, request: Request) -> list[Finding]:
    """What only the stand-in's limits forbid is advice, since the model itself may allow it."""
    general = copy(request)
    general.spec, general.derived = Model(vendor=request.spec.vendor), {}
    certain = {(f.rule, f.path) for f in _findings(dialect, general) if f.level == must}
    note = f" (if this model is like {request.spec.name})"
    return [
        replace(finding, level=should, message=finding.message + note)
        if finding.level == must and (finding.rule, finding.path) not in certain
        else finding
        for finding in findings
    ]


def _unreadable(dialect: Dialect, name: str, level: Level, path: str, message: str) -> Inspection:
    finding = Finding(f"{dialect.name}.{name}", level, path, message, UNREADABLE[name])
    return Inspection(None, [finding])
