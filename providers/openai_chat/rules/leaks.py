"""Rules on what belongs to another dialect, and is known to be refused."""

from collections.abc import Iterator

from blockproof.reference.blocks import NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_FOREIGN_PARTS = frozenset(
    {"tool_use", "tool_result", "thinking", "redacted_thinking", "image", "document"}
    | {"input_text", "output_text", "input_image", "input_file", "function_call", "reasoning"}
)
_FOREIGN = frozenset(
    {"system", "thinking", "top_k", "stop_sequences", "output_config", "anthropic_version"}
    | {"input", "instructions", "max_output_tokens", "reasoning", "text", "previous_response_id"}
    | {"contents", "generationConfig", "inferenceConfig", "toolConfig", "maxTokens", "topP"}
    | {"extra_body", "extra_headers", "api_key", "base_url", "timeout", "max_retries"}
)


@rule(must, evidence="https://github.com/langchain-ai/langchainjs/pull/9972")
def no_foreign_part(request: Request) -> Iterator[Violation]:
    """Translate another API's blocks: calls go in tool_calls, and results in tool messages."""
    for part in request.parts(NativeBlock):
        if (kind := part.raw["type"]) in _FOREIGN_PARTS:
            yield Violation(f"{part.path}.type", f"{kind!r} is a block of another API")


@rule(
    must,
    evidence="https://github.com/nashsu/llm_wiki/issues/336",
    provider_says="Unrecognized request argument supplied",
)
def no_foreign_parameter(request: Request) -> Iterator[Violation]:
    """Leave out parameters that belong to another API or to the client library."""
    for name in request.unknown:
        if name in _FOREIGN:
            # Another vendor's model may stand behind a gateway that takes them.
            level = (
                None
                if request.spec.vendor == "openai" and request.body[name] is not None
                else should
            )
            yield Violation(name, f"Unrecognized request argument supplied: {name}", level=level)
