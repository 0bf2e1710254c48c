"""Rules on what belongs to another dialect, or to a stream, and is known to be refused."""

import re
from collections.abc import Iterator

from blockproof.providers.shared.claude import SDK_TYPES
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule

_FIELDS = re.compile(
    r"frequency_penalty|presence_penalty|logit_bias|logprobs|max_completion_tokens|n|seed|stop"
    r"|max_output_tokens|parallel_tool_calls|reasoning_effort|response_format|stream_options|user"
    r"|functions|generationConfig|inferenceConfig|toolConfig"
    r"|messages\[\d+\]\.(name|tool_calls|tool_call_id|function_call|reasoning_content)"
    r"|tools\[\d+\]\.(parameters|function)"
)
_STREAM_FIELDS = re.compile(r"messages\[\d+\]\.content\[\d+\]\.(index|partial_json)")
_BLOCKS = (
    "function_call",
    "function_call_output",
    "image_url",
    "input_audio",
    "input_file",
    "input_image",
    "input_text",
    "output_text",
    "reasoning",
)


@rule(
    must,
    evidence="https://github.com/microsoft/autogen/issues/3034",
    provider_says="Extra inputs are not permitted",
)
def no_foreign_field(request: Request) -> Iterator[Violation]:
    """Translate another API's field, or leave it out."""
    return (Violation(path) for path in request.unknown if _FIELDS.fullmatch(path))


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain/issues/31208",
    provider_says="Extra inputs are not permitted",
)
def no_stream_field(request: Request) -> Iterator[Violation]:
    """Remove what was used to assemble a streamed block before sending the block back."""
    return (Violation(path) for path in request.unknown if _STREAM_FIELDS.fullmatch(path))


@rule(must, evidence=SDK_TYPES, provider_says="Input tag does not match any of the expected tags")
def no_foreign_type(request: Request) -> Iterator[Violation]:
    """Translate OpenAI's blocks and function tools into Anthropic's own."""
    for part in request.parts(NativeBlock):
        if part.raw["type"] in _BLOCKS:
            yield Violation(f"{part.path}.type", f"{part.raw['type']!r} is OpenAI's block type")
    for i, tool in enumerate(request.body.get("tools") or ()):
        if tool.get("type") == "function":
            yield Violation(f"tools[{i}].type", "'function' is OpenAI's tool type")
