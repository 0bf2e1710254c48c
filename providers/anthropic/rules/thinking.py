"""Rules on the thinking setting, and on thinking that is sent back."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.models import family_of
from blockproof.providers.anthropic.reader import setting
from blockproof.providers.shared import claude, signatures
from blockproof.providers.shared.turns import turns
from blockproof.reference.blocks import (
    RedactedThinkingBlock,
    ThinkingBlock,
)
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_BUDGET = "thinking.budget_tokens"


@rule(
    must,
    evidence="https://github.com/askalf/dario/pull/273",
    provider_says="adaptive thinking is not supported on this model",
)
def adaptive_thinking_supported(request: Request) -> Iterator[Violation]:
    """Before Claude 4.6, turn thinking on with the type `enabled` and a budget."""
    if _mode(request) == "adaptive" and not family_of(request.model).adaptive_thinking:
        yield Violation("thinking.type")


@rule(must, evidence="https://github.com/google/adk-docs/pull/2241")
def budget_thinking_supported(request: Request) -> Iterator[Violation]:
    """Use adaptive thinking from Claude Opus 4.7 on, and no thinking before Claude 3.7."""
    if _mode(request) == "enabled" and not family_of(request.model).budget_thinking:
        yield Violation("thinking.type", "this model takes no thinking budget")


@rule(must, evidence=wire.SDK_TYPES)
def budget_matches_mode(request: Request) -> Iterator[Violation]:
    """Send `budget_tokens` with the thinking type `enabled`, and with no other."""
    budget = setting(request.body, "thinking", "budget_tokens")
    if _mode(request) == "enabled" and budget is None:
        yield Violation(_BUDGET, "Field required")
    elif _mode(request) in ("adaptive", "disabled") and budget is not None:
        yield Violation(_BUDGET, "this type of thinking has no budget", level=should)


@rule(
    must,
    evidence="https://github.com/themaximalist/llm.js/issues/30",
    provider_says="budget_tokens: Input should be greater than or equal to 1024",
)
def budget_minimum(request: Request) -> Iterator[Violation]:
    """Give thinking a budget of at least 1024 tokens."""
    return claude.small_budget(_budget(request), _BUDGET)


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/9001",
    provider_says="`max_tokens` must be greater than `thinking.budget_tokens`",
)
def budget_below_max_tokens(request: Request) -> Iterator[Violation]:
    """Raise `max_tokens` above the thinking budget, which counts toward it."""
    headers = request.http.headers
    if "interleaved-thinking" not in headers.get("anthropic-beta", ""):
        # Interleaving lifts the limit, and a recording may have lost the header that asks for it.
        doubtful = request.body.get("tools") and "anthropic-version" not in headers
        for found in claude.budget_over_limit(request, _budget(request), _BUDGET):
            yield replace(found, level=should if doubtful else None)


@rule(
    must,
    evidence="https://github.com/mastra-ai/mastra/issues/7507",
    provider_says="Thinking may not be enabled when tool_choice forces tool use.",
)
def thinking_no_forced_tool(request: Request) -> Iterator[Violation]:
    """With a thinking budget, leave the tool choice automatic or use an output schema."""
    if _mode(request) == "enabled":
        yield from claude.forced_while_thinking(request, "tool_choice")


@rule(
    must,
    evidence="https://github.com/MartialBE/one-hub/issues/529",
    provider_says="`temperature` may only be set to 1 when thinking is enabled",
)
def thinking_temperature(request: Request) -> Iterator[Violation]:
    """Leave out `temperature` while thinking is on."""
    return claude.temperature_while_thinking(request, "temperature")


@rule(should, evidence="Anthropic's guide to extended thinking")
def thinking_sampling(request: Request) -> Iterator[Violation]:
    """While thinking is on, leave out `top_k` and keep `top_p` at 0.95 or more."""
    yield from claude.top_p_while_thinking(request, "top_p")
    if request.options.thinking and request.body.get("top_k") is not None:
        yield Violation("top_k", "top_k is set while thinking is on")


@rule(
    must,
    evidence="https://github.com/deepset-ai/haystack-core-integrations/issues/2146",
    provider_says="Expected `thinking` or `redacted_thinking`, but found `tool_use`",
)
def tool_turn_starts_with_thinking(request: Request) -> Iterator[Violation]:
    """Send the reply's thinking back ahead of its calls, even when it has no text."""
    if _mode(request) == "enabled" and not request.continues:
        yield from claude.loop_without_thinking(request)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/25005",
    provider_says="thinking.signature: Field required",
)
def thinking_signed(request: Request) -> Iterator[Violation]:
    """Keep the signature with its thinking. Send unsigned thinking as text, or leave it out."""
    return claude.unsigned_thinking(request, ".signature")


@rule(
    must,
    evidence="https://github.com/anthropics/anthropic-sdk-python/issues/1598",
    provider_says="Invalid `signature` in `thinking` block",
)
def signature_unaltered(request: Request) -> Iterator[Violation]:
    """Keep the signature on its block and send it back unchanged."""
    return signatures.altered_seals(request, ThinkingBlock, ".signature")


@rule(must, evidence=wire.SDK_TYPES, provider_says="Invalid `data` in `redacted_thinking` block")
def redacted_unaltered(request: Request) -> Iterator[Violation]:
    """Send redacted thinking back with its data unchanged."""
    yield from signatures.altered_seals(request, RedactedThinkingBlock, ".data")
    for part in request.parts(RedactedThinkingBlock):
        if not part.block.data:
            yield Violation(f"{part.path}.data", "the data is empty")


@rule(
    must,
    evidence="https://github.com/eclipse-theia/theia/issues/18044",
    provider_says="each thinking block must contain thinking",
)
def thinking_unedited(request: Request) -> Iterator[Violation]:
    """Send thinking back with the text that was signed: not blanked, trimmed or merged."""
    return signatures.edited_thinking(request)


@rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/pull/4922",
    provider_says="`thinking` or `redacted_thinking` blocks in the latest assistant message "
    "cannot be modified",
)
def thinking_in_order(request: Request) -> Iterator[Violation]:
    """Keep every thinking and redacted block of the latest turn, in the order given."""
    return signatures.rearranged_reasoning(request)


@rule(should, evidence="https://github.com/SWE-agent/mini-swe-agent/pull/708")
def thinking_not_last(request: Request) -> Iterator[Violation]:
    """Leave out an assistant turn that was cut short while it was still thinking."""
    for turn in turns(request) if request.parts(ThinkingBlock) else ():
        if turn.parts and type(turn.parts[-1].block) is ThinkingBlock:
            yield Violation(turn.parts[-1].path, "the turn ends on a thinking block")


def _mode(request: Request) -> Any:
    return setting(request.body, "thinking", "type")


def _budget(request: Request) -> int | None:
    return (
        setting(request.body, "thinking", "budget_tokens") if _mode(request) == "enabled" else None
    )
