"""Answers requests from cassettes, by meaning. It never goes to the network."""

import sys
import threading
from collections.abc import Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from blockproof.cassettes.difference import describe_difference, distance
from blockproof.cassettes.meaning import Meaning, meaning_of
from blockproof.cassettes.model import Cassette, CassetteError
from blockproof.cassettes.read import read_all
from blockproof.conformance.server.http import Handler, Outgoing, plain_error
from blockproof.conformance.server.recorded import recorded_reply
from blockproof.conformance.server.script import error_reply
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.registry import recognise
from blockproof.reference.terminal_text import printable


class _Entry(Struct):
    """A request, and each response that was recorded for it."""

    name: str
    meaning: Meaning
    responses: list[HttpResponse] = []
    served: int = 0


class Playback:
    def __init__(self, ignore: Sequence[str] = ()) -> None:
        self._ignore = ignore
        self._by_url: dict[str, dict[object, _Entry]] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return sum(map(len, self._by_url.values()))

    def add(self, cassette: Cassette) -> None:
        for index, interaction in enumerate(cassette.interactions):
            if not interaction.answered:
                continue
            meaning = meaning_of(interaction.request, self._ignore)
            entries = self._by_url.setdefault(meaning.http.url.partition("?")[0], {})
            entry = entries.setdefault(_key(meaning), _Entry(f"{cassette.path}:{index}", meaning))
            entry.responses.append(interaction.response)

    def __call__(self, http: HttpRequest) -> Outgoing:
        """A request that was recorded several times gets its responses in turn, round and round."""
        meaning_at = cache(lambda url: meaning_of(replace(http, url=url), self._ignore))
        # Recordings of the very same path are tried first.
        urls = sorted(self._by_url, key=lambda url: not url.endswith(http.path))
        for url in urls:
            if entry := self._by_url[url].get(_key(meaning_at(_as_if_sent_to(url, http)))):
                return self._serve(entry)
        pairs = (
            (entry, meaning_at(_as_if_sent_to(url, http)))
            for url in urls
            for entry in self._by_url[url].values()
        )
        nearest, sent = min(pairs, key=lambda pair: distance(pair[0].meaning, pair[1]))
        if not (difference := describe_difference(nearest.meaning, sent)):
            return self._serve(nearest)
        message = f"No recording matches this request. The nearest is {nearest.name}:\n{difference}"
        dialect = recognise(sent.http) or recognise(http)
        return error_reply(dialect, Error(404, message)) if dialect else plain_error(404, message)

    def _serve(self, entry: _Entry) -> Outgoing:
        with self._lock:
            response = entry.responses[entry.served % len(entry.responses)]
            entry.served += 1
        return recorded_reply(response, recognise(entry.meaning.http))


def _key(meaning: Meaning) -> object:
    return frozenset(meaning.facts.items()), *sorted(finding.rule for finding in meaning.musts)


def _as_if_sent_to(recorded: str, http: HttpRequest) -> str:
    """A bare path does not tell the host, so it takes the base URL of a recording."""
    path = HttpRequest("", recorded).path
    url = recorded if path.endswith(http.path) else recorded.removesuffix(path) + http.path
    return f"{url}?{http.query}" if http.query else url


def playback_handler(paths: Sequence[str], ignore: Sequence[str] = ()) -> Handler:
    """A broken file is named on stderr. Raises `CassetteError` if nothing is left to serve."""
    playback, errors = Playback(ignore), []
    for read in read_all(paths):
        if isinstance(read, CassetteError):
            errors.append(read)
        else:
            playback.add(read)
    if not playback:
        raise errors[0] if errors else CassetteError(", ".join(paths), "holds no interaction")
    for error in errors:
        print(printable(f"unreadable: {error}"), file=sys.stderr)
    return playback
