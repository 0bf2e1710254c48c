"""Rules on messages and their text."""

from collections.abc import Iterator

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.models import family_of
from blockproof.providers.shared.recordings import unless_recorded
from blockproof.providers.shared.turns import turns
from blockproof.providers.shared.windows import overflow
from blockproof.reference.blocks import (
    NativeBlock,
    TextBlock,
)
from blockproof.reference.request import Request, WireMessage
from blockproof.reference.rules import Violation, must, rule, should

_MAX_MESSAGES = 100_000
_MAX_TEXT_BYTES = 9_000_000


@rule(must, evidence=wire.SDK_TYPES, provider_says="messages: at least one message is required")
def message_count(request: Request) -> Iterator[Violation]:
    """Send at least one user or assistant message, and at most 100,000 messages."""
    count = len(request.body["messages"])
    if count > _MAX_MESSAGES:
        yield Violation("messages", f"there are {count} messages")
    elif not request.continues and all(m.role == "system" for m in request.messages):
        yield Violation("messages", level=should if count else None)


@rule(
    must,
    evidence="https://github.com/pydantic/pydantic-ai/pull/1027",
    provider_says="all messages must have non-empty content except for the optional final "
    "assistant message",
)
def message_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a message that has no content, such as an empty reply."""
    for message in request.messages:
        empty = message.role != "system" and not message.raw["content"]
        if empty and message is not _final_assistant(request):
            yield Violation(f"{message.path}.content")


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/5576",
    provider_says="text content blocks must be non-empty",
)
def text_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a text block that has no text."""
    for part in request.parts(TextBlock):
        if not part.block.text and type(part.raw) is dict:
            # The report does not reach the text inside a tool result.
            nested = part.path.count(".content[") > 1
            yield Violation(part.path, level=unless_recorded(request) if nested else None)


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain-aws/pull/590",
    provider_says="text content blocks must contain non-whitespace text",
)
def text_not_blank(request: Request) -> Iterator[Violation]:
    """Leave out text that is only whitespace, unless its message has other text."""
    if not any(part.block.text.isspace() for part in request.parts(TextBlock)):
        return
    for turn in turns(request):
        texts = {p.path: p.block.text for p in turn.parts if type(p.block) is TextBlock}
        if "".join(texts.values()).isspace():
            alone = len(texts) == len(turn.parts)
            yield Violation(next(iter(texts)), level=None if alone else should)


@rule(
    must,
    evidence="https://github.com/GCWing/OpenBitFun/pull/825",
    provider_says="final assistant content cannot end with trailing whitespace",
)
def prefill_no_trailing_space(request: Request) -> Iterator[Violation]:
    """Strip the whitespace from the end of a final assistant message."""
    message = _final_assistant(request)
    for part in message.parts[-1:] if message else ():
        if type(part.block) is TextBlock and part.block.text[-1:].isspace():
            yield Violation(part.path, level=None if _prefill(request) else should)


@rule(
    must,
    evidence="https://github.com/Kilo-Org/kilocode/pull/8262",
    provider_says="This model does not support assistant message prefill. The conversation must "
    "end with a user message.",
)
def prefill_supported(request: Request) -> Iterator[Violation]:
    """End the conversation with a user message on Claude 4.6 and later."""
    if (message := _prefill(request)) and not family_of(request.model).prefill:
        yield Violation(message.path)


@rule(
    must,
    evidence="https://github.com/anthropics/claude-agent-sdk-typescript/issues/350",
    provider_says='Unexpected role "system". The Messages API accepts a top-level `system` '
    'parameter, not "system" as an input message role.',
)
def system_role_supported(request: Request) -> Iterator[Violation]:
    """Put system text in the top-level `system`. Only the newest models take it as a message."""
    for message in () if family_of(request.model).system_turns else request.messages:
        if message.role == "system" and message.path != "system":
            yield Violation(f"{message.path}.role")


@rule(must, evidence=wire.SDK_TYPES)
def block_in_role(request: Request) -> Iterator[Violation]:
    """Keep calls and thinking in assistant messages, results and images in user messages."""
    for message in request.messages:
        refused = wire.REFUSED_BLOCKS[message.role]
        for part in message.parts:
            if type(part.raw) is dict and part.raw["type"] in refused:
                problem = f"a {message.role} message cannot hold this {part.raw['type']} block"
                # The types forbid an image only in system content.
                doubtful = message.role == "assistant" and part.raw["type"] == "image"
                yield Violation(part.path, problem, level=should if doubtful else None)


@rule(must, evidence="recorded traffic", provider_says="prompt is too long")
def prompt_fits(request: Request) -> Iterator[Violation]:
    """Shorten the conversation to fit the model's context window."""
    window = family_of(request.model).context
    if not window or len(request.http.body) < window or request.body.get("context_management"):
        return
    if (size := sum(len(part.block.text) for part in request.parts(TextBlock))) > _MAX_TEXT_BYTES:
        yield Violation("messages", f"too many total text bytes: {size} > {_MAX_TEXT_BYTES}")
    else:
        yield from overflow(request, window, "messages")


def _final_assistant(request: Request) -> WireMessage | None:
    return next((message for message in request.messages[-1:] if message.role == "assistant"), None)


def _prefill(request: Request) -> WireMessage | None:
    """A final assistant message for the model to continue. A paused turn is not one."""
    message = _final_assistant(request)
    if not message or not message.raw["content"] or request.continues:
        return None
    paused = any(type(part.block) is NativeBlock for part in turns(request)[-1].parts)
    return None if paused else message
