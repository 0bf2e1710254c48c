"""Rules on what a message holds."""

from collections.abc import Iterator

from blockproof.providers.shared.signatures import altered_seals
from blockproof.providers.shared.turns import orphan_results, unanswered_calls
from blockproof.reference.blocks import TextBlock, ThinkingBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/5576",
    provider_says="text content blocks must be non-empty",
)
def text_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a text block that has no text."""
    for part in request.parts(TextBlock):
        if not part.block.text and type(part.raw) is dict:
            yield Violation(part.path)


@rule(
    must,
    evidence="https://github.com/letta-ai/letta/issues/3308",
    provider_says="`tool_use` ids were found without `tool_result` blocks immediately after",
)
def call_answered(request: Request) -> Iterator[Violation]:
    """Answer every call in the next message, with an error result if need be."""
    return unanswered_calls(request)


@rule(
    must,
    evidence="https://github.com/cline/cline/pull/7225",
    provider_says="unexpected `tool_use_id` found in `tool_result` blocks",
)
def result_has_call(request: Request) -> Iterator[Violation]:
    """Keep, trim and rename a call and its result together."""
    return orphan_results(request)


@rule(
    must,
    evidence="https://github.com/anthropics/anthropic-sdk-python/issues/1598",
    provider_says="Invalid `signature` in `thinking` block",
)
def signature_unaltered(request: Request) -> Iterator[Violation]:
    """Keep the signature on its block and send it back unchanged."""
    return altered_seals(request, ThinkingBlock, ".signature")
