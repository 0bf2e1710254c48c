"""Removes known values from text, however they are spelt, cut, masked or split."""

import json
import re
from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from urllib.parse import quote, quote_plus

from blockproof.cassettes.credentials import REDACTED, WORD_START, is_random

_MASKED = re.compile(
    WORD_START + r"(?<!\*)([\w-]*+)(?:\*{2,}+|\.{3,}+|…|\\u2026)([\w-]*)", re.ASCII
)
_CUT = re.compile(r"\*\*|\.\.\.|…|\\u2026")
_DELTA = re.compile(
    r'"(text|content|delta|partial_json|arguments|input|thinking|reasoning\w*|response)"'
    r'\s*:\s*"((?:[^"\\]++|\\.)*+)"'
)
_START = 16


@lru_cache(maxsize=1024)
def _spellings(value: str) -> set[str]:
    raw, escaped = value.encode(errors="replace"), json.dumps(value)[1:-1]
    for_html = re.sub("[&<>]", lambda match: f"\\u{ord(match[0]):04x}", escaped)
    in_json = {escaped, for_html, escaped.replace("/", "\\/"), for_html.replace("=", "\\u003d")}
    in_json |= {json.dumps(value, ensure_ascii=False)[1:-1], json.dumps(escaped)[1:-1]}
    in_json.add(escaped.replace("+", "\\u002B"))
    return {value, quote(raw), quote(raw, safe=""), quote_plus(raw), *in_json}


def _present(text: str, values: Collection[str]) -> list[str]:
    """Longest first, since one may hold another."""
    possible = (value for value in values if len(value) <= len(text))
    found = {each for value in possible for each in _spellings(value) if each in text}
    return sorted(found, key=lambda spelling: (-len(spelling), spelling))


def remove_whole(text: str, values: Collection[str]) -> str:
    for spelling in _present(text, values):
        text = text.replace(spelling, REDACTED)
    return text


def remove_parts(text: str, values: Collection[str]) -> str:
    """Remove each value, whether it is repeated whole, cut short or partly masked."""

    def replace(match: re.Match[str]) -> str:
        head, tail = match.groups()
        echoed = any(value.startswith(head) and value.endswith(tail) for value in values)
        if (head.startswith("sk-") and tail) or (echoed and len(head + tail) >= 3):
            return REDACTED
        cut = match[0][len(head) : len(match[0]) - len(tail)]
        return cut.join(REDACTED if _is_part(side, values) else side for side in (head, tail))

    text = remove_whole(text, values)
    if _CUT.search(text):
        text = _MASKED.sub(replace, text)
    for value in values:
        if len(value) > _START and (start := value[:_START]) in text and "://" not in start:
            text = re.sub(re.escape(start) + r"[\w+/=-]*", REDACTED, text)
    return text


def _is_part(word: str, values: Collection[str]) -> bool:
    return len(word) >= 6 and any(word in value and is_random(value) for value in values)


def remove_split(text: str, values: Collection[str]) -> str:
    """Remove each value that a stream spreads over the same field of several events."""
    fields: defaultdict[str, list[re.Match[str]]] = defaultdict(list)
    for match in _DELTA.finditer(text) if values else ():
        fields[match[1]].append(match)
    edits: dict[int, str] = {}
    for matches in fields.values():
        joined = "".join(match[2] for match in matches)
        if spellings := _present(joined, values):
            places = [at for match in matches for at in range(*match.span(2))]
            for echo in re.finditer("|".join(map(re.escape, spellings)), joined):
                edits |= dict.fromkeys(places[echo.start() : echo.end()], "")
                edits[places[echo.start()]] = REDACTED
    return "".join(edits.get(at, each) for at, each in enumerate(text)) if edits else text
