"""Rules on the text, images and tool results that Claude is sent."""

from collections.abc import Iterator

from blockproof.providers.shared.claude.fields import path_in
from blockproof.providers.shared.claude.images import image_dimensions as image_dimensions
from blockproof.providers.shared.media import IMAGE_TYPES, sniff
from blockproof.providers.shared.shapes import member
from blockproof.providers.shared.turns import turns
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    NativeBlock,
    TextBlock,
    ToolResultBlock,
)
from blockproof.reference.request import Request, WireMessage
from blockproof.reference.rules import Violation, must, rule, should


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain-aws/pull/590",
    provider_says="text content blocks must contain non-whitespace text",
)
def text_not_blank(request: Request) -> Iterator[Violation]:
    """Leave out text that is only whitespace, unless its turn has other text."""
    if not any(part.block.text.isspace() for part in request.parts(TextBlock)):
        return
    for turn in turns(request):
        texts = {p.path: p.block.text for p in turn.parts if type(p.block) is TextBlock}
        if "".join(texts.values()).isspace():
            alone = len(texts) == len(turn.parts)
            yield Violation(next(iter(texts)), level=None if alone else should)


@rule(
    must,
    evidence="https://github.com/agentjido/req_llm/issues/711",
    provider_says="system: text content blocks must contain non-whitespace text",
)
def system_not_blank(request: Request) -> Iterator[Violation]:
    """Leave out a block of the system prompt that is only whitespace, even beside other text."""
    for part in request.parts(TextBlock):
        if part.path.startswith("system") and part.block.text.isspace():
            yield Violation(part.path)


@rule(
    must,
    evidence="https://github.com/GCWing/OpenBitFun/pull/825",
    provider_says="final assistant content cannot end with trailing whitespace",
)
def prefill_no_trailing_space(request: Request) -> Iterator[Violation]:
    """Strip the whitespace from the end of a final assistant message."""
    if (message := final_assistant(request)) and message.parts:
        part = message.parts[-1]
        if type(part.block) is TextBlock and part.block.text[-1:].isspace():
            yield Violation(part.path, level=None if prefill(request) else should)


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/15746",
    provider_says="Image does not match the provided media type",
)
def image_type_matches(request: Request) -> Iterator[Violation]:
    """Take an image's media type from its bytes, not from its name or label."""
    for part in request.parts(ImageBlock):
        declared, actual = part.block.media_type, sniff(part.block.data)
        if actual and declared in IMAGE_TYPES and actual != declared:
            problem = f"the image is declared as {declared}, but its bytes are {actual}"
            yield Violation(path_in(part, "image.format", "source.media_type"), problem)


@rule(
    must,
    evidence="https://github.com/jlevy/markform/issues/153",
    provider_says="content cannot be empty if `is_error` is true",
)
def error_result_not_empty(request: Request) -> Iterator[Violation]:
    """Give a failed call's result some text, and keep the flag."""
    for part in request.parts(ToolResultBlock):
        empty = all(block == TextBlock("") for block in part.block.content)
        failed = part.raw.get("is_error") or member(part.raw, "toolResult").get("status") == "error"
        if empty and failed and not part.raw.get("content"):
            yield Violation(path_in(part, "toolResult.content", "content"))


@rule(
    must,
    evidence="https://github.com/vellum-ai/vellum-assistant/pull/18387",
    provider_says="all content must be type `text` if `is_error` is true",
)
def error_result_is_text(request: Request) -> Iterator[Violation]:
    """Keep only text in a failed call's result, and put its media after the results."""
    for part in request.parts(ToolResultBlock):
        for inner in part.inner if part.block.is_error else ():
            if isinstance(inner.block, ImageBlock | FileBlock):
                yield Violation(inner.path)


def final_assistant(request: Request) -> WireMessage | None:
    return next((message for message in request.messages[-1:] if message.role == "assistant"), None)


def prefill(request: Request) -> WireMessage | None:
    """A final assistant message for the model to continue. A paused turn is not one."""
    message = final_assistant(request)
    if not message or not message.raw["content"] or request.continues:
        return None
    paused = any(type(part.block) is NativeBlock for part in turns(request)[-1].parts)
    return None if paused else message
