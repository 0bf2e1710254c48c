"""A faulty client: one change to the reference, and the case and cause that must catch it."""

from collections.abc import Callable
from typing import NamedTuple

from blockproof.conformance.cases.case import Run
from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.reference.registry import get_dialect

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

    @property
    def name(self):
        return self.change.__name__

    @property
    def run(self):
        """Streamed, where the case can be."""
        case, dialect = CASES[self.case], get_dialect(self.dialect)
        return Run(case, dialect, case.modes(dialect)[-1])


def bug(dialect, case, cause, warns=False, report=""):
    """A cause with no full stop in it is one of the dialect's rules."""
    cause = cause if "." in cause else f"{dialect}.{cause}"
    outcome = "warned" if warns else "failed"
    return lambda change: Bug(change, dialect, case, cause, outcome, report)
