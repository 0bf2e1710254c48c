"""Answers requests from cassettes, by meaning. It never goes to the network."""

import sys
import threading
from collections.abc import Sequence
from contextlib import suppress

from msgspec import Struct

from blockproof.cassettes.matching import describe_difference, differing
from blockproof.cassettes.meaning import Meaning, meaning_of
from blockproof.cassettes.model import Cassette, CassetteError
from blockproof.cassettes.read import read_all
from blockproof.cassettes.scrub import scrub_request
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
    def __init__(self) -> None:
        self._entries: dict[frozenset[tuple[str, str]], _Entry] = {}
        self._lock = threading.Lock()

    def __len__(self) -> int:
        return len(self._entries)

    def add(self, cassette: Cassette) -> None:
        for index, interaction in enumerate(cassette.interactions):
            if not interaction.answered:
                continue
            meaning = meaning_of(interaction.request)
            entry = _Entry(f"{cassette.path}:{index}", meaning)
            entry = self._entries.setdefault(frozenset(meaning.items()), entry)
            entry.responses.append(interaction.response)

    def __call__(self, http: HttpRequest) -> Outgoing:
        """A request that was recorded several times gets its responses in turn, round and round."""
        dialect, meaning = recognise(http), meaning_of(http)
        if frozenset(meaning.items()) not in self._entries:
            with suppress(ValueError):  # it was recorded without the credentials in its body
                meaning = meaning_of(scrub_request(http))
        if entry := self._entries.get(frozenset(meaning.items())):
            with self._lock:
                response = entry.responses[entry.served % len(entry.responses)]
                entry.served += 1
            return recorded_reply(response, dialect)
        nearest = min(self._entries.values(), key=lambda each: _distance(each.meaning, meaning))
        difference = describe_difference(nearest.meaning, meaning)
        message = f"No recording matches this request. The nearest is {nearest.name}:\n{difference}"
        return error_reply(dialect, Error(404, message)) if dialect else plain_error(404, message)


def _distance(recorded: Meaning, sent: Meaning) -> tuple[bool, int]:
    return recorded.get("dialect") != sent.get("dialect"), len(differing(recorded, sent))


def playback_handler(paths: Sequence[str]) -> Handler:
    """A broken file is named on stderr. Raises `CassetteError` if nothing is left to serve."""
    playback, errors = Playback(), []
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
