"""A result's exchanges laid out for a person, with the faulty place marked."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from blockproof.conformance.build import MARKER
from blockproof.conformance.engine.result import KeptExchange, Result, Sent
from blockproof.reference.rules import Finding

Line = tuple[str, bool]
"""Its text, and whether it is marked."""
_Path = tuple[str, ...]

_WIDTH, _LONGEST_LINE, _MOST_LINES = 100, 1200, 400
_NAMES = re.compile(rf"(?:{MARKER.pattern})|\b[a-z]+/[\w.+-]+")  # of a text, or a media type
_OPAQUE = re.compile(r'"([A-Za-z0-9+/=_-]{60,})"')
_ON_THE_REPLY = ("reply.", "usage.", "ending.", "client.crash", "client.raised", "client.timeout")


class Pane(NamedTuple):
    label: str
    lines: list[Line]


def panes(result: Result) -> Iterator[Pane]:
    for exchange in result.exchanges:
        only = result.exchanges[-1].call == 1
        own = [each for each in result.findings if only or (each.request or 1) == exchange.call]
        for label, lines in _panes(exchange, own, result):
            yield Pane(label if only else f"{label}, call {exchange.call}", _bounded(lines))
    if result.request and not result.exchanges:  # all that version 0.1 kept
        yield Pane("Request", body_lines(result.request, result.findings))


def _panes(exchange: KeptExchange, findings: Sequence[Finding], result: Result) -> Iterator[Pane]:
    on_reply = [each for each in findings if each.rule.startswith(_ON_THE_REPLY)]
    on_request = [each for each in findings if each not in on_reply]
    if exchange.given:
        # Content that was lost has no place in the request, only in the call.
        lost = {m for each in on_request if not each.path for m in _NAMES.findall(each.message)}
        lines = exchange.given.split("\n")
        yield Pane(f"Given to the {result.actor}", [(x, any(m in x for m in lost)) for x in lines])
    if exchange.request:
        yield Pane("Request", _message(exchange.request, on_request))
    if exchange.reply:
        odd = on_reply and result.oddity and result.findings[0] in findings
        note = [(f"[scripted: {result.oddity}]", True)] if odd else []
        yield Pane("Reply", _unreturned(_message(exchange.reply, ()), exchange, result) + note)
    if exchange.decoded:
        lines = exchange.decoded.split("\n")
        yield Pane(f"The {result.actor}'s result", [(x, _concerns(x, on_reply)) for x in lines])


def _unreturned(lines: list[Line], exchange: KeptExchange, result: Result) -> list[Line]:
    """Marks a signature or other opaque value of a reply that the last request should have had."""
    last = result.exchanges[-1]
    about = any(each.rule.startswith(("reasoning.", "native.")) for each in result.findings)
    if not (about and last.request and not last.request.shortened and exchange.call < last.call):
        return lines
    body = last.request.body
    return [(x, any(value not in body for value in _OPAQUE.findall(x))) for x, _ in lines]


def _concerns(line: str, findings: Sequence[Finding]) -> bool:
    part = {"finish:": "ending.", "usage: ": "usage."}.get(line[:7], "reply.")
    return any(each.rule.startswith((part, "client.")) for each in findings)


def _message(sent: Sent, findings: Sequence[Finding]) -> list[Line]:
    paths = {each.path.lower().removeprefix("headers.") for each in findings}
    head = [(f"{name}: {value}", name in paths) for name, value in sent.headers.items()]
    notes = [sent.note, sent.shortened and "shortened here; rerun this case alone to see it whole"]
    body = [("", False), *_body(sent.body, findings)] if sent.body else []
    return [(sent.line, False), *head, *body, *((f"[{x}]", False) for x in notes if x)]


def body_lines(text: str, findings: Sequence[Finding]) -> list[Line]:
    return _bounded(_body(text, findings))


def _body(text: str, findings: Sequence[Finding]) -> list[Line]:
    try:
        value = json.loads(text)
        marks = {_existing(value, each.path) for each in findings} - {()}
        return list(_json(value, (), marks, "", ""))
    except (ValueError, RecursionError):
        return [(line, False) for line in text.rstrip("\n").split("\n")]


def _existing(value: Any, path: str) -> _Path:
    """As much of a finding's path as the body has."""
    found: list[str] = []
    for step in re.findall(r"[^.\[\]]+", path):
        if step not in (children := _children(value)):
            break
        found.append(step)
        value = children[step]
    return tuple(found)


def _children(value: Any) -> dict[str, Any]:
    if isinstance(value, list):
        return {str(index): item for index, item in enumerate(value)}
    return value if isinstance(value, dict) else {}


def _json(value: Any, path: _Path, marks: set[_Path], lead: str, tail: str) -> Iterator[Line]:
    """Indented JSON, in which whatever fits on a line and holds no mark stays on one."""
    indent, text = "  " * len(path), json.dumps(value, ensure_ascii=False)
    text = text.encode(errors="backslashreplace").decode()  # half a surrogate pair
    marked = any(path[: len(mark)] == mark for mark in marks)
    holds_mark = any(mark[: len(path)] == path and mark != path for mark in marks)
    children = _children(value)
    if not children or (len(indent + lead + text) <= _WIDTH and not holds_mark):
        yield f"{indent}{lead}{text}{tail}", marked
        return
    yield f"{indent}{lead}{text[0]}", marked
    for number, (name, item) in enumerate(children.items(), 1):
        key = f"{json.dumps(name, ensure_ascii=False)}: " if isinstance(value, dict) else ""
        yield from _json(item, (*path, name), marks, key, "," * (number < len(children)))
    yield f"{indent}{text[-1]}{tail}", marked


def _bounded(lines: list[Line]) -> list[Line]:
    if (extra := len(lines) - _MOST_LINES) > 0:
        middle = lines[_MOST_LINES // 2 : -_MOST_LINES // 2]
        kept = [(f"[{extra} more lines]", False), *[line for line in middle if line[1]][:50]]
        lines = [*lines[: _MOST_LINES // 2], *kept, *lines[-_MOST_LINES // 2 :]]
    half = _LONGEST_LINE // 2
    return [
        (f"{x[:half]} [{len(x) - 2 * half} more characters] {x[-half:]}", marked)
        if len(x) > _LONGEST_LINE + 50
        else (x, marked)
        for x, marked in lines
    ]
