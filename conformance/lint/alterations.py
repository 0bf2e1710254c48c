"""A recording is not always what was sent. What its recorder visibly changed is never a *must*."""

import re
from typing import Any

from msgspec.structs import replace

from blockproof.cassettes.model import Interaction
from blockproof.reference.http import HttpRequest
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.rules import Finding, must, should

_WORDS = "redacted|scrubbed|filtered|truncated|omitted|elided|masked|removed|stripped|placeholder"
_STAND_IN = re.compile(
    rf"<[A-Z][A-Z0-9_ -]{{2,60}}>|\*{{3}}|\b(?:{_WORDS.upper()})\b"
    rf"|(?i:[<\[({{][\w .:-]{{0,40}}(?:{_WORDS})[\w .:-]{{0,40}}[>\])}}]|^(?:{_WORDS})$)"
)
_SHORT = 120
_STEP = re.compile(r"\[(\d+)\]|([^.\[]+)")


def excuse(findings: list[Finding], interaction: Interaction) -> list[Finding]:
    """The findings, with a *should* for each *must* that the recorder may have caused."""
    if all(finding.level != must for finding in findings):
        return findings
    request = interaction.request
    try:
        body = parse_json(request.body)
    except (ValueError, RecursionError):
        resized = _sent_size(request) != len(request.body)
        changed = resized or _STAND_IN.search(request.body.decode(errors="replace"))
        return [_softened(finding) if changed else finding for finding in findings]
    if interaction.response.status == 400:  # the provider agrees that something is wrong
        return findings
    # Storing JSON in another layout changes its size too, but not by this much.
    shortened = _sent_size(request) > 3 * len(request.body) + 1000
    return [
        _softened(finding) if _altered(_value_at(body, finding.path), shortened) else finding
        for finding in findings
    ]


def _sent_size(request: HttpRequest) -> int:
    stated = request.headers.get("content-length", "")
    return int(stated) if re.fullmatch(r"[0-9]{1,15}", stated) else len(request.body)


def _value_at(value: Any, path: str) -> Any:
    try:
        for index, key in _STEP.findall(path):
            value = value[key or int(index)]
    except (LookupError, TypeError, ValueError):
        return None
    return value


def _altered(value: Any, shortened: bool) -> bool:
    if type(value) is str:
        return shortened or bool(
            _STAND_IN.search(value[:_SHORT]) or _STAND_IN.search(value[-_SHORT:])
        )
    # Of an object, only a field that is nothing but a stand-in counts: prose may mention one.
    fields = value.values() if type(value) is dict else ()
    return any(type(field) is str and _STAND_IN.fullmatch(field) for field in fields)


def _softened(finding: Finding) -> Finding:
    if finding.level != must:
        return finding
    return replace(finding, level=should, message=f"{finding.message} (the recorder changed this)")
