"""For rules: what Claude asks of thinking and cache markers, whichever API carries the request.

These find the violations; each dialect gives the rule its name, wording and models. Paths are
arguments, since the APIs keep the same settings in different places.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from blockproof.providers.shared.caching import MAX_BREAKPOINTS
from blockproof.providers.shared.turns import open_turns
from blockproof.reference.blocks import RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation

MIN_BUDGET = 1024
MIN_THINKING_TOP_P = 0.95
REASONING = (ThinkingBlock, RedactedThinkingBlock)
Marker = tuple[str, Any]
"""A cache marker's path and its `ttl` as sent. Give them in the order tools, system, messages."""


def loop_without_thinking(request: Request) -> Iterator[Violation]:
    """An open tool loop that does not begin with reasoning. Ask only if a budget is set.

    Later steps of the loop need none: without interleaving, Claude thinks only before the first.
    """
    for turn in open_turns(request)[:1]:
        if turn.parts and type(turn.parts[0].block) not in REASONING:
            yield Violation(turn.parts[0].path, "the open tool turn does not start with thinking")


def unsigned_thinking(request: Request, field: str) -> Iterator[Violation]:
    """`field` leads from a part's path to its signature."""
    for part in request.parts(ThinkingBlock):
        if not part.block.signature:
            yield Violation(part.path + field, "this thinking has no signature")


def small_budget(budget: int | None, path: str) -> Iterator[Violation]:
    if budget is not None and budget < MIN_BUDGET:
        yield Violation(path, f"the budget is {budget}, and the least is {MIN_BUDGET}")


def budget_over_limit(request: Request, budget: int | None, path: str) -> Iterator[Violation]:
    limit = request.options.max_tokens
    if budget is not None and limit is not None and budget >= limit:
        yield Violation(path, f"the budget is {budget}, and the whole reply may have {limit}")


def forced_while_thinking(request: Request, path: str) -> Iterator[Violation]:
    """Ask only if a budget is set: adaptive thinking allows a forced tool."""
    if request.options.force_tool or request.options.tool_choice == "required":
        yield Violation(path, "a tool is forced while thinking is on")


def temperature_while_thinking(request: Request, path: str) -> Iterator[Violation]:
    options = request.options
    if options.thinking and options.temperature not in (None, 1):
        yield Violation(path, f"the temperature is {options.temperature} while thinking is on")


def top_p_while_thinking(request: Request, path: str) -> Iterator[Violation]:
    options = request.options
    if options.thinking and options.top_p is not None and options.top_p < MIN_THINKING_TOP_P:
        yield Violation(path, f"top_p is {options.top_p} while thinking is on")


def excess_markers(markers: Sequence[Marker]) -> Iterator[Violation]:
    if len(markers) > MAX_BREAKPOINTS:
        message = f"the request has {len(markers)} cache markers, and may have {MAX_BREAKPOINTS}"
        yield Violation(markers[MAX_BREAKPOINTS][0], message)


def misordered_markers(markers: Sequence[Marker]) -> Iterator[Violation]:
    short = ""
    for path, ttl in markers:
        if ttl != "1h":
            short = short or path
        elif short:
            yield Violation(path, f"a one-hour marker follows the five-minute one at {short}")
