"""A faulty client: one change to the reference, and the case and cause that must catch it."""

from collections.abc import Callable
from typing import NamedTuple

from blockproof.conformance.cases.case import Run
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.reference.registry import all_targets
from tests.conformance.clients.changed import Changed

ANTHROPIC, BEDROCK, GEMINI = "anthropic", "bedrock-converse", "gemini"
CHAT, RESPONSES = "openai-chat", "openai-responses"
CASES = {case.id: case for case in CATALOGUE}


class Bug(NamedTuple):
    change: Callable
    dialect: str
    case: str
    cause: str
    outcome: str
    report: str
    """A public report of this bug in a real client."""
    blame: str
    kind: type

    def adapter(self):
        return self.kind(self.change)

    @property
    def name(self):
        return self.change.__name__

    @property
    def run(self):
        """Streamed, where the case can be, and on the first host that has the case."""
        case = CASES[self.case]
        name, _, host = self.dialect.partition(":")
        fitting = (t for t in all_targets() if t.name == name and host in ("", t.host.name))
        dialect = next(target for target in fitting if case.modes(target))
        return Run(case, dialect, case.modes(dialect)[-1])


def bug(dialect, case, cause, warns=False, report="", guard=False, adapter=Changed):
    """A cause with no full stop is a rule of the dialect. `dialect:host` picks a host."""
    cause = cause if "." in cause else f"{dialect.partition(':')[0]}.{cause}"
    outcome = "warned" if warns or guard else "failed"
    return lambda change: Bug(
        change, dialect, case, cause, outcome, report, "caller" if guard else "client", adapter
    )
