"""A recording is not always what was sent. What its recorder visibly changed is never a *must*.

Only the request is looked at, so a finding's level does not depend on the recorded answer.
"""

import json
import re
from typing import Any

from msgspec.structs import replace

from blockproof.cassettes.fields import MISSING, leaves, value_at
from blockproof.reference.http import HttpRequest
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.rules import Finding, must, should

_WORDS = "redacted|scrubbed|filtered|truncated|omitted|elided|masked|removed|stripped|placeholder"
_STAND_IN = re.compile(
    rf"<[A-Z][A-Z0-9_ -]{{2,60}}>|\*{{3}}|\b(?:{_WORDS.upper()})\b"
    rf"|(?i:[<\[({{][\w .:-]{{0,40}}(?:{_WORDS})[\w .:-]{{0,40}}[>\])}}]|^(?:{_WORDS})$)"
)
# An id or a payload is not prose, so less is needed to tell a stand-in there.
_OPAQUE_STAND_IN = re.compile(
    rf"{_WORDS}|<[\w -]+>|[{{$]\{{|\*\*|x{{8}}|(?:^|[_-])x{{3,}}$|0{{8}}(?:-|$)|\.\.\.|…", re.I
)
_ID = re.compile(r"(?:^|\.|_)id$|Id$")
_PAYLOAD = re.compile(
    r"(?:data|bytes|url|signature|encrypted_?content|redacted_?content|images\[\d+\])$", re.I
)
# What a changed field can explain, by the words in a rule's name.
_ABOUT_IDS = re.compile(r"\bids?\b|call|result|answer|pair|output|response")
_ABOUT_PAYLOADS = re.compile(
    r"image|media|file|pdf|document|audio|video|base64|data|bytes|sign|redacted|encrypted"
)
_ABOUT_PROSE = re.compile("json-mode")
_SHORT = 120


def excuse(findings: list[Finding], request: HttpRequest) -> list[Finding]:
    """The findings, with a *should* for each *must* that the recorder may have caused."""
    findings = [finding for finding in findings if not finding.is_about_header]
    if all(finding.level != must for finding in findings):
        return findings
    try:
        body = parse_json(request.body)
        # The roomiest layout that clients commonly send. A recorder may store another.
        size = len(request.body), len(json.dumps(body)), len(json.dumps(body, indent=2))
    except (ValueError, RecursionError):
        resized = _sent_size(request) != len(request.body)
        changed = resized or _STAND_IN.search(request.body.decode(errors="replace"))
        return [_softened(finding) if changed else finding for finding in findings]
    sent = _sent_size(request)
    cut = sent not in size and sent > 1.02 * max(size[:2]) + 32
    gutted = sent > 3 * len(request.body) + 1000
    return [
        _softened(finding)
        if finding.level == must and _altered(finding, body, cut, gutted)
        else finding
        for finding in findings
    ]


def _sent_size(request: HttpRequest) -> int:
    stated = request.headers.get("content-length", "")
    return int(stated) if re.fullmatch(r"[0-9]{1,15}", stated) else len(request.body)


def _altered(finding: Finding, body: Any, cut: bool, gutted: bool) -> bool:
    """`cut` if the body is somewhat shorter than was sent, and `gutted` if it is far shorter."""
    value, name = value_at(body, finding.path), finding.rule.rpartition(".")[2]
    if value is MISSING:
        return False
    if type(value) is str and (gutted or _shows(_STAND_IN, value)):
        return True
    for path, leaf in leaves(value, finding.path):
        if type(leaf) is not str:
            continue
        if _ID.search(path) and (leaf is value or _ABOUT_IDS.search(name)):
            altered = _shows(_OPAQUE_STAND_IN, leaf)
        elif _PAYLOAD.search(path) and (leaf is value or _ABOUT_PAYLOADS.search(name)):
            altered = cut or _shows(_OPAQUE_STAND_IN, leaf)
        else:  # prose may mention a stand-in, so only a field that is nothing else counts
            own_field = path.rpartition(".")[0] == finding.path
            altered = bool((own_field or _ABOUT_PROSE.search(name)) and _STAND_IN.fullmatch(leaf))
        if altered:
            return True
    return False


def _shows(stand_in: re.Pattern[str], text: str) -> bool:
    return bool(stand_in.search(text[:_SHORT]) or stand_in.search(text[-_SHORT:]))


def _softened(finding: Finding) -> Finding:
    if finding.level != must:
        return finding
    return replace(finding, level=should, message=f"{finding.message} (the recorder changed this)")
