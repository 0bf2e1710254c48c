"""Makes vcrpy compare requests by meaning, and lets it accept a changed one."""

import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, TypeVar

from blockproof.cassettes import misses
from blockproof.cassettes.difference import changes, describe_difference, distance, new_musts
from blockproof.cassettes.meaning import Meaning, meaning_of
from blockproof.cassettes.model import EDITED
from blockproof.cassettes.recording import from_vcr_request
from blockproof.cassettes.scrub import redact
from blockproof.reference.http import HttpRequest
from blockproof.reference.terminal_text import printable

V = TypeVar("V")
_SECTION = re.compile(r"^blockproof:", re.MULTILINE)


def match_by_meaning(vcr: V, ignore: Iterable[str] = (), accept: bool = False) -> V:
    """Make a `vcr.VCR` also compare what requests mean. The matcher's name is `meaning`.

    `ignore` names fields that are not compared. With `accept`, or `BLOCKPROOF_ACCEPT=1`, a changed
    request takes the place of the nearest recorded one, which is then labelled as edited.
    """
    names = (ignore,) if isinstance(ignore, str) else tuple(ignore)

    def read(request: Any) -> Meaning:
        http = from_vcr_request(request)
        coding = http.headers.get("content-encoding", "")
        return _meaning(http.method, http.url, coding, http.body, names)

    def meaning(sent: Any, recorded: Any) -> None:
        """A vcrpy matcher says why it misses by raising."""
        if any(distance(read(recorded), read(sent))):
            raise AssertionError(describe_difference(read(recorded), read(sent)))

    recorder: Any = vcr
    recorder.register_matcher("meaning", meaning)
    recorder.match_on = (*recorder.match_on, "meaning")
    use_cassette = recorder._use_cassette

    # vcrpy has no hook for a request that nothing matches, so its cassettes get a subclass.
    def use_watched_cassette(*args: Any, **settings: Any) -> Any:
        context = use_cassette(*args, **settings)
        accepting = accept or os.environ.get("BLOCKPROOF_ACCEPT") == "1"
        context.cls = _watched(context.cls, read, accepting)
        return context

    recorder._use_cassette = use_watched_cassette
    return vcr


@lru_cache(maxsize=256)
def _meaning(method: str, url: str, coding: str, body: bytes, ignore: tuple[str, ...]) -> Meaning:
    """vcrpy compares each request with every recording, several times over."""
    headers = {"content-encoding": coding} if coding else {}
    return meaning_of(HttpRequest(method, url, headers, body), ignore)


def _watched(base: Any, read: Callable[[Any], Meaning], accepting: bool) -> type:
    def can_play_response_for(cassette: Any, request: Any) -> Any:
        found = base.can_play_response_for(cassette, request)
        if found or not cassette.write_protected or not (sent := cassette.filter_request(request)):
            return found
        now = read(sent)
        candidates = _unplayed_but_for_meaning(cassette, request)
        if not candidates:
            return found
        nearest = min(candidates, key=lambda stored: distance(read(stored), now))
        if accepting and _still_answers(read(nearest), now):
            _edit(cassette, nearest, read(nearest), now)
            return base.can_play_response_for(cassette, request)
        misses.note(str(cassette._path), describe_difference(read(nearest), now))
        return found

    return type(base.__name__, (base,), {"can_play_response_for": can_play_response_for})


def _unplayed_but_for_meaning(cassette: Any, request: Any) -> list[Any]:
    """The recorded requests that have not been played, and that only this matcher turns down."""
    unplayed = {id(each) for i, each in enumerate(cassette.requests) if not cassette.play_counts[i]}
    others = [matcher for matcher in cassette._match_on if matcher.__name__ != "meaning"]
    if len(others) == len(cassette._match_on):
        return []
    from vcr.matchers import requests_match  # type: ignore[import-untyped]

    sent = cassette.filter_request(request)
    return [r for r in cassette.requests if id(r) in unplayed and requests_match(sent, r, others)]


def _still_answers(recorded: Meaning, sent: Meaning) -> bool:
    """A reply cannot stand for one in another form, or for a rejection."""
    same_form = all(
        recorded.facts.get(k) == sent.facts.get(k) for k in ("dialect", "options.stream")
    )
    return same_form and not new_musts(recorded, sent)


def _edit(cassette: Any, stored: Any, recorded: Meaning, sent: Meaning) -> None:
    earlier = filter(None, str(stored.headers.get(EDITED, "")).split(", "))
    changed = (printable(redact(path)) or "the body" for path, *_ in changes(recorded, sent))
    label = ", ".join(dict.fromkeys([*earlier, *changed]))[:400]
    headers = {k: v for k, v in stored.headers.items() if k.lower() != "content-encoding"}
    headers |= {k: str(len(sent.http.body)) for k in headers if k.lower() == "content-length"}
    edited = type(stored)(stored.method, stored.uri, sent.http.body, headers | {EDITED: label})
    vars(stored).update(vars(edited))  # in place, since the cassette holds it in several lists
    _keep_origin(cassette)
    cassette.dirty = True
    print(printable(f"blockproof: edited {cassette._path}: {label}"), file=sys.stderr)


def _keep_origin(cassette: Any) -> None:
    """vcrpy would save the file without the section that says where its replies came from."""
    serializer = cassette._serializer
    if isinstance(serializer, SimpleNamespace) or not os.path.isfile(cassette._path):
        return
    with open(cassette._path, encoding="utf-8-sig", errors="replace") as file:
        text = file.read()
    if _SECTION.search(text):
        kept = {"blockproof": serializer.deserialize(text)["blockproof"]}
        cassette._serializer = SimpleNamespace(serialize=lambda d: serializer.serialize(d | kept))
