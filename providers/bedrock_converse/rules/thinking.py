"""Rules on reasoning, beyond those that hold for Claude on any API."""

from collections.abc import Iterator

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared import claude
from blockproof.reference.blocks import NativeBlock, ThinkingBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule

NEEDS = (NativeBlock, *claude.REASONING)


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
    replays = not request.spec.has("forgets-reasoning")
    for message in request.messages:
        for part in message.parts:
            if type(part.block) in claude.REASONING and (message.role == "user" or not replays):
                yield Violation(part.path)


@rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/issues/5217",
    provider_says="This model doesn't support the reasoningContent.reasoningText field.",
)
def reasoning_field_supported(request: Request) -> Iterator[Violation]:
    """Send a signature only to Claude, and to GPT no reasoning but its own redacted kind."""
    traits = request.spec.traits
    for part in request.parts(ThinkingBlock):
        path = f"{part.path}.reasoningContent.reasoningText"
        if "no-thinking" in traits:
            yield Violation(f"{path}.text")
        elif part.block.signature and "no-signatures" in traits:
            yield Violation(f"{path}.signature")
