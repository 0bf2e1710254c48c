"""Rules on cache markers."""

from collections.abc import Iterator

from blockproof.providers.anthropic.request_reader import marker
from blockproof.providers.shared import claude
from blockproof.providers.shared.claude import SDK_TYPES
from blockproof.providers.shared.claude.caching_rules import markers
from blockproof.reference.blocks import TextBlock, ToolResultBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule


@rule(must, evidence=SDK_TYPES)
def cache_marker_valid(request: Request) -> Iterator[Violation]:
    """Write a marker as `{"type": "ephemeral"}`, with a `ttl` of `5m` or `1h` if any."""
    for path, found, _ in markers(request):
        if found.get("type") != "ephemeral":
            yield Violation(f"{path}.type", "Input should be 'ephemeral'")
        if found.get("ttl") not in (None, "5m", "1h"):
            yield Violation(f"{path}.ttl", "Input should be '5m' or '1h'")


@rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/pull/3967",
    provider_says="thinking.cache_control: Extra inputs are not permitted",
    needs=claude.REASONING,
)
def cache_not_on_thinking(request: Request) -> Iterator[Violation]:
    """Put the marker on the nearest block that is not thinking."""
    for kind in claude.REASONING:
        for part in request.parts(kind):
            if marker(part):
                yield Violation(f"{part.path}.cache_control")


@rule(
    must,
    evidence="https://github.com/askalf/dario/issues/1066",
    provider_says="cache_control cannot be set for empty text blocks",
)
def cache_not_on_empty_text(request: Request) -> Iterator[Violation]:
    """Put the marker on a block that has content."""
    for part in request.parts(TextBlock):
        if not part.block.text and marker(part):
            yield Violation(f"{part.path}.cache_control")


@rule(
    must,
    evidence="public reports of Anthropic's answer, and a published probe of 2026-11-11",
    provider_says="cache_control may not be specified within `tool_result.content`.",
)
def cache_not_in_result(request: Request) -> Iterator[Violation]:
    """Put the marker on the tool result itself. Inside it, only the last block may have one."""
    for result in request.parts(ToolResultBlock):
        yield from (Violation(f"{p.path}.cache_control") for p in result.inner[:-1] if marker(p))
