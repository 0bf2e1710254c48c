"""Rules on reasoning: Claude's, which Bedrock passes on, and Bedrock's own."""

from collections.abc import Iterator

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.models import family_of
from blockproof.providers.bedrock_converse.reader import EXTRA, claude_thinking
from blockproof.providers.bedrock_converse.wire import member
from blockproof.providers.shared import claude, signatures
from blockproof.reference.blocks import NativeBlock, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_TEXT = ".reasoningContent.reasoningText"


@rule(
    must,
    evidence="https://github.com/deepset-ai/haystack-core-integrations/issues/2146",
    provider_says="Expected `thinking` or `redacted_thinking`, but found `tool_use`",
)
def tool_turn_starts_with_thinking(request: Request) -> Iterator[Violation]:
    """Replay the signed reasoning ahead of the calls that it led to."""
    if _budget(request) is not None:
        yield from claude.loop_without_thinking(request)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/25005",
    provider_says="thinking.signature: Field required",
)
def thinking_signed(request: Request) -> Iterator[Violation]:
    """Send Claude reasoning with its signature; send unsigned reasoning as text, or not at all."""
    if family_of(request.model).claude:
        yield from claude.unsigned_thinking(request, f"{_TEXT}.signature")


@rule(
    must,
    evidence="https://github.com/anthropics/anthropic-sdk-python/issues/1598",
    provider_says="Invalid `signature` in `thinking` block",
)
def signature_unaltered(request: Request) -> Iterator[Violation]:
    """Keep the signature on its block and send it back unchanged."""
    return signatures.altered_seals(request, ThinkingBlock, f"{_TEXT}.signature")


@rule(must, evidence="https://github.com/langchain-ai/langchain-aws/pull/1299")
def redacted_unaltered(request: Request) -> Iterator[Violation]:
    """Join the pieces of redacted content as bytes, and send it back encoded once."""
    field = ".reasoningContent.redactedContent"
    return signatures.altered_seals(request, RedactedThinkingBlock, field)


@rule(
    must,
    evidence="https://github.com/eclipse-theia/theia/issues/18044",
    provider_says="each thinking block must contain thinking",
)
def thinking_unedited(request: Request) -> Iterator[Violation]:
    """Send signed reasoning back with exactly the text that it came with."""
    return signatures.edited_thinking(request)


@rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/pull/4922",
    provider_says="blocks in the latest assistant message cannot be modified",
)
def thinking_in_order(request: Request) -> Iterator[Violation]:
    """Replay every reasoning block of the latest turn, in its order."""
    return signatures.rearranged_reasoning(request)


@rule(must, evidence=wire.SERVICE_MODEL)
def reasoning_has_member(request: Request) -> Iterator[Violation]:
    """Nest text and signature under `reasoningText`; only a stream's deltas have them bare."""
    for part in request.parts(NativeBlock):
        reasoning = part.raw.get("reasoningContent")
        if type(reasoning) is dict and reasoning.keys() <= {"text", "signature", "reasoningText"}:
            problem = "it must set one of: reasoningText, redactedContent"
            yield Violation(f"{part.path}.reasoningContent", problem)


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain-aws/issues/401",
    provider_says="User messages cannot contain reasoning content.",
)
def reasoning_replayable(request: Request) -> Iterator[Violation]:
    """Send reasoning only in assistant turns, and to DeepSeek R1 not at all."""
    replays = family_of(request.model).replays_reasoning
    any_sent = bool(request.parts(ThinkingBlock)) or bool(request.parts(RedactedThinkingBlock))
    for message in request.messages if any_sent else ():
        for part in message.parts if message.role == "user" or not replays else ():
            if type(part.block) in claude.REASONING:
                yield Violation(part.path)


@rule(
    must,
    evidence="https://github.com/themaximalist/llm.js/issues/30",
    provider_says="budget_tokens: Input should be greater than or equal to 1024",
)
def budget_minimum(request: Request) -> Iterator[Violation]:
    """Give enabled thinking a `budget_tokens` of at least 1024."""
    path, config = claude_thinking(request.body)
    if family_of(request.model).claude and config.get("type") == "enabled":
        if "budget_tokens" not in config:
            yield Violation(f"{path}.budget_tokens", "Field required")
        yield from claude.small_budget(_budget(request), f"{path}.budget_tokens")


@rule(must, evidence="https://github.com/BerriAI/litellm/issues/9001")
def budget_below_max_tokens(request: Request) -> Iterator[Violation]:
    """Raise `maxTokens` above the thinking budget, which counts toward it."""
    if "interleaved-thinking" not in str(member(request.body, EXTRA).get("anthropic_beta")):
        yield from claude.budget_over_limit(request, _budget(request), "inferenceConfig.maxTokens")


@rule(must, evidence="https://github.com/google/adk-docs/pull/2241")
def budget_thinking_supported(request: Request) -> Iterator[Violation]:
    """Ask a newer Claude for adaptive thinking, and one before 3.7 for none."""
    if _budget(request) is not None and family_of(request.model).thinking != "budget":
        yield Violation(claude_thinking(request.body)[0], "this model takes no thinking budget")


@rule(
    must,
    evidence="https://github.com/mastra-ai/mastra/issues/7507",
    provider_says="Thinking may not be enabled when tool_choice forces tool use.",
)
def thinking_no_forced_tool(request: Request) -> Iterator[Violation]:
    """Leave the choice of tool to Claude while it has a thinking budget."""
    if _budget(request) is not None:
        yield from claude.forced_while_thinking(request, "toolConfig.toolChoice")


@rule(
    must,
    evidence="https://github.com/MartialBE/one-hub/issues/529",
    provider_says="`temperature` may only be set to 1 when thinking is enabled",
)
def thinking_temperature(request: Request) -> Iterator[Violation]:
    """Leave out the temperature while Claude thinks."""
    if family_of(request.model).claude:
        yield from claude.temperature_while_thinking(request, "inferenceConfig.temperature")


@rule(should, evidence="Anthropic's guide to extended thinking")
def thinking_sampling(request: Request) -> Iterator[Violation]:
    """Keep `topP` at 0.95 or more while Claude thinks."""
    if family_of(request.model).claude:
        yield from claude.top_p_while_thinking(request, "inferenceConfig.topP")


def _budget(request: Request) -> int | None:
    """The budget, if Claude is given one."""
    _, config = claude_thinking(request.body)
    budget = config.get("budget_tokens") if config.get("type") == "enabled" else None
    return budget if type(budget) is int and family_of(request.model).claude else None
