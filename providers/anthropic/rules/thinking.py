"""Rules on thinking, beyond those that hold for Claude on any API."""

from collections.abc import Iterator

from blockproof.providers.anthropic.models import family_of
from blockproof.providers.anthropic.reader import setting
from blockproof.providers.shared.turns import turns
from blockproof.reference.blocks import (
    ThinkingBlock,
)
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should


@rule(
    must,
    evidence="https://github.com/askalf/dario/pull/273",
    provider_says="adaptive thinking is not supported on this model",
)
def adaptive_thinking_supported(request: Request) -> Iterator[Violation]:
    """Before Claude 4.6, turn thinking on with the type `enabled` and a budget."""
    if (
        setting(request.body, "thinking", "type") == "adaptive"
        and not family_of(request.model).adaptive_thinking
    ):
        yield Violation("thinking.type")


@rule(should, evidence="https://github.com/SWE-agent/mini-swe-agent/pull/708")
def thinking_not_last(request: Request) -> Iterator[Violation]:
    """Leave out an assistant turn that was cut short while it was still thinking."""
    for turn in turns(request) if request.parts(ThinkingBlock) else ():
        if turn.parts and type(turn.parts[-1].block) is ThinkingBlock:
            yield Violation(turn.parts[-1].path, "the turn ends on a thinking block")
