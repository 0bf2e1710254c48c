"""The fake provider on its own: every valid request gets the same text, and none is kept."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from blockproof.conformance.server.fake import PLAIN_TEXT, not_found, rejection
from blockproof.conformance.server.framing import one_chunk
from blockproof.conformance.server.http import Handler, Outgoing
from blockproof.conformance.server.script import Script, error_reply, render
from blockproof.reference.blocks import TextBlock
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import recognise
from blockproof.reference.reply_writer import Target

_LONGEST_MODEL = 256


def plain_handler(
    text: str = PLAIN_TEXT, events: int = 0, log: Callable[[str], None] = lambda line: None
) -> Handler:
    """With `events`, the text comes that many times, each in a delta of its own."""
    script = Script(reply=[TextBlock(text)], framing=one_chunk)
    if events:
        script = replace(script, reply=[TextBlock(text * events)], piece=len(text))

    @lru_cache(maxsize=64)
    def reply(dialect: Dialect, target: Target, turn: int) -> Outgoing:
        # Ids differ from turn to turn, since a history that repeats one is rejected.
        return render(script, script.issue(dialect, target.model, str(turn)), dialect, target)

    def handle(http: HttpRequest) -> Outgoing:
        dialect = recognise(http)
        if dialect is None:
            log(f"404 {http.method} {http.path}")
            return not_found(http)
        inspection = inspect(dialect, http)
        if finding := inspection.rejection:
            error = rejection(dialect, finding)
            log(f"{error.status} {http.method} {http.path}: {error.message}")
            return error_reply(dialect, error)
        assert inspection.request  # only a must finding leaves it unread
        target = dialect.target(inspection.request)
        if len(target.model) > _LONGEST_MODEL:  # each event may repeat it
            target = replace(target, model=target.model[:_LONGEST_MODEL])
        return reply(dialect, target, len(inspection.request.messages))

    return handle
