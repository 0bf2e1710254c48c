"""Compares requests by meaning, and says in a few lines how two differ."""

from functools import lru_cache
from typing import Any, TypeVar

from blockproof.cassettes.meaning import Meaning, meaning_of
from blockproof.cassettes.recording import from_vcr_request
from blockproof.cassettes.scrub import redact
from blockproof.reference.excerpts import excerpts
from blockproof.reference.http import HttpRequest

V = TypeVar("V")
_SHOWN = 4


def differing(recorded: Meaning, sent: Meaning) -> list[str]:
    """The places at which they differ."""
    return [place for place in recorded | sent if recorded.get(place) != sent.get(place)]


def describe_difference(recorded: Meaning, sent: Meaning) -> str:
    places, lines = differing(recorded, sent), []
    for place in places[:_SHOWN]:
        was, now = excerpts(*(redact(each.get(place, "nothing")) for each in (recorded, sent)))
        lines += [f"{redact(place)!r:.200}", f"  recorded  {was}", f"  sent      {now}"]
    more = len(places) - _SHOWN
    return "\n".join([*lines, f"and {more} more"] if more > 0 else lines)


def match_by_meaning(vcr: V) -> V:
    """Make a `vcr.VCR` also compare what requests mean. The matcher's name is `meaning`."""
    recorder: Any = vcr
    recorder.register_matcher("meaning", meaning)
    recorder.match_on = (*recorder.match_on, "meaning")
    return vcr


def meaning(sent: Any, recorded: Any) -> None:
    """A vcrpy matcher, which says why it misses by raising."""
    requests = map(from_vcr_request, (recorded, sent))
    was, now = (_meaning(http.method, http.url, http.body) for http in requests)
    if was != now:
        raise AssertionError(describe_difference(was, now))


@lru_cache(maxsize=256)
def _meaning(method: str, url: str, body: bytes) -> Meaning:
    """vcrpy compares each request with every recording, several times over."""
    return meaning_of(HttpRequest(method, url, {}, body))
