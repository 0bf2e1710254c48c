"""The fake provider on its own: every valid request gets the same text, and none is kept."""

from collections.abc import Callable
from copy import copy
from functools import cache, lru_cache

from msgspec.structs import replace

from blockproof.cassettes.scrub import request_line
from blockproof.conformance.server.fake import PLAIN_TEXT, Exchange, Session, not_found, target_of
from blockproof.conformance.server.framing import one_chunk
from blockproof.conformance.server.http import Outgoing
from blockproof.conformance.server.script import Script, render
from blockproof.reference.blocks import TextBlock
from blockproof.reference.dialect import Dialect
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import Inspection, inspect
from blockproof.reference.reply_writer import Target
from blockproof.reference.request import Request
from blockproof.reference.rules import must


class PlainSession(Session):
    def __init__(
        self,
        text: str = PLAIN_TEXT,
        events: int = 0,
        log: Callable[[str], None] = lambda line: None,
        host: str = "",
    ) -> None:
        """With `events`, the text comes that many times, each in a delta of its own."""
        super().__init__(host=host)
        script = Script(reply=[TextBlock(text * (events or 1))], framing=one_chunk)
        self._script = replace(script, piece=len(text)) if events else script
        self._log = log
        self._reply = lru_cache(maxsize=64)(self._render)

    def stray(self, http: HttpRequest) -> Outgoing:
        self._log(f"404 {request_line(http)}")
        return not_found(http)

    def inspect(self, dialect: Dialect, http: HttpRequest) -> Inspection:
        return inspect(_without_advice(dialect), http)

    def keep(self, exchange: Exchange) -> None:
        if error := exchange.rejection:
            self._log(f"{error.status} {request_line(exchange.http)}: {error.message}")

    def answer(self, exchange: Exchange, request: Request) -> Outgoing:
        target = target_of(exchange.dialect, request)
        # With no echo of the request in it, one reply serves many.
        form = target.model, target.stream, target.content_type, target.usage
        return self._reply(exchange.dialect, form, len(request.messages))

    def _render(self, dialect: Dialect, form: tuple[str, bool, str, bool], turn: int) -> Outgoing:
        target = Target(*form)
        # Ids differ from turn to turn, since a history that repeats one is rejected.
        completion = self._script.issue(dialect, target.model, str(turn))
        return render(self._script, completion, dialect, target)


@cache
def _without_advice(dialect: Dialect) -> Dialect:
    """Nobody reads the findings here, so only the rules that reject are worth their time."""
    quick = copy(dialect)
    quick.rules = [rule for rule in dialect.rules if rule.level == must]
    return quick
