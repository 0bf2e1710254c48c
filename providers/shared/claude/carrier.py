"""Lets a rule of Claude's be declared once, and checked on each API that carries Claude."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from functools import partial, update_wrapper
from types import ModuleType
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from blockproof.reference.request import Request
from blockproof.reference.rules import Level, Rule, RuleTest, Violation, rule

Marker = tuple[str, Any]
"""A cache marker's path, and its `ttl` as sent."""


class Carrier(ABC):
    """Where one API keeps Claude's settings. A path that starts with a dot is within a part."""

    dialect: ClassVar[str]
    signature: ClassVar[str]
    redacted: ClassVar[str]
    tool_schema: ClassVar[str]
    tool_choice: ClassVar[str]
    temperature: ClassVar[str]
    top_p: ClassVar[str]

    @abstractmethod
    def is_claude(self, request: Request) -> bool: ...

    @abstractmethod
    def takes_budget(self, request: Request) -> bool: ...

    @abstractmethod
    def thinking(self, request: Request) -> tuple[str, dict[str, Any]]:
        """The path and value of the thinking settings."""

    @abstractmethod
    def betas(self, request: Request) -> str | None:
        """The beta features asked for; `None` if a recorder may have removed them."""

    @abstractmethod
    def top_k(self, request: Request) -> str:
        """The path of `top_k`; empty if it is not set."""

    @abstractmethod
    def output_schema(self, request: Request) -> str:
        """The path of the output schema; empty if there is none."""

    @abstractmethod
    def markers(self, request: Request) -> list[Marker]:
        """In the order tools, system, messages."""

    def rules_in(self, *modules: ModuleType) -> tuple[Rule, ...]:
        found = (each for m in modules for each in vars(m).values() if type(each) is ClaudeRule)
        rules = (
            each.declare(update_wrapper(partial(each.check, self), each.check)) for each in found
        )
        return tuple(replace(each, id=f"{self.dialect}.{each.id}") for each in rules)


ClaudeCheck = Callable[[Carrier, Request], Iterable[Violation]]


class ClaudeRule(Struct, frozen=True):
    declare: Callable[[RuleTest], Rule]
    check: ClaudeCheck


def claude_rule(
    level: Level, *, evidence: str, provider_says: str = ""
) -> Callable[[ClaudeCheck], ClaudeRule]:
    """As `rule`, for a check that also takes the carrier."""
    return partial(ClaudeRule, rule(level, evidence=evidence, provider_says=provider_says))
