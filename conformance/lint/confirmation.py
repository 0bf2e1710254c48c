"""Advice becomes a *must* where the recorded provider refused the request in the rule's words."""

import re

from msgspec.structs import replace

from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpResponse
from blockproof.reference.rules import Finding, must

_MIN_WORDS = 3
"""A shorter wording, such as `Field required`, may be about another place."""


def confirm(findings: list[Finding], dialect: Dialect, response: HttpResponse) -> list[Finding]:
    if response.status != 400 or all(finding.level == must for finding in findings):
        return findings
    answer = " ".join(_words(dialect.read_error(response).message))
    return [_confirmed(f) if f.level != must and _quotes(answer, f) else f for f in findings]


def _quotes(answer: str, finding: Finding) -> bool:
    words = _words(finding.provider_says)
    return len(words) >= _MIN_WORDS and " ".join(words) in answer


def _words(text: str) -> list[str]:
    """Without punctuation, and without the indexes that differ from one request to the next."""
    return re.findall(r"\w+", re.sub(r"\[\w+\]", "", text.lower()))


def _confirmed(finding: Finding) -> Finding:
    return replace(finding, level=must, message=f"{finding.message} (the recorded answer says so)")
