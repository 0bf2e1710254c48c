"""Advice becomes a *must* where the recorded provider refused the request in the rule's words."""

import re

from msgspec.structs import replace

from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.inspection import inspect, is_vendor
from blockproof.reference.rules import Finding, must

_MIN_WORDS = 3
"""A shorter wording, such as `Field required`, may be about another place."""


def confirm(findings: list[Finding], dialect: Dialect, response: HttpResponse) -> list[Finding]:
    if response.status != 400 or all(finding.level == must for finding in findings):
        return findings
    answer = _answer(dialect, response)
    return [_confirmed(f) if f.level != must and _quotes(answer, f) else f for f in findings]


def vendor_refusals(
    dialect: Dialect, request: HttpRequest, response: HttpResponse
) -> list[Finding]:
    """The vendor's own rules that another host quoted in refusing, as a proxy for it does."""
    if response.status != 400 or is_vendor(dialect, request.host):
        return []
    answer = _answer(dialect, response)
    own = {rule.id for rule in dialect.rules if not rule.everywhere}
    findings = inspect(dialect, replace(request, url=f"{request.path}?{request.query}")).findings
    return [_confirmed(f) for f in findings if f.rule in own and _quotes(answer, f)]


def _answer(dialect: Dialect, response: HttpResponse) -> str:
    return " ".join(_words(dialect.read_error(response).message))


def _quotes(answer: str, finding: Finding) -> bool:
    words = _words(finding.provider_says)
    return len(words) >= _MIN_WORDS and " ".join(words) in answer


def _words(text: str) -> list[str]:
    """Without punctuation, and without the indexes that differ from one request to the next."""
    return re.findall(r"\w+", re.sub(r"\[\w+\]", "", text.lower()))


def _confirmed(finding: Finding) -> Finding:
    return replace(finding, level=must, message=f"{finding.message} (the recorded answer says so)")
