"""Rules on messages and their text."""

from collections.abc import Iterator

from blockproof.providers.anthropic import wire
from blockproof.providers.shared.claude import SDK_TYPES
from blockproof.providers.shared.claude.content_rules import final_assistant, prefill
from blockproof.providers.shared.claude.fields import VERSIONING, is_new_version
from blockproof.providers.shared.model_rules import overflow
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import TextBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_MAX_MESSAGES = 100_000
_MAX_TEXT_BYTES = 9_000_000


@rule(must, evidence=SDK_TYPES, provider_says="messages: at least one message is required")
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
        if empty and message is not final_assistant(request):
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
            yield Violation(part.path, level=should if nested else None)


@rule(
    must,
    evidence="https://github.com/Kilo-Org/kilocode/pull/8262",
    provider_says="This model does not support assistant message prefill. The conversation must "
    "end with a user message.",
)
def prefill_supported(request: Request) -> Iterator[Violation]:
    """End the conversation with a user message on Claude 4.6 and later, or while thinking."""
    if (message := prefill(request)) and not request.spec.prefill:
        yield Violation(message.path)
    # Reports of this rejection are from 2025; its twin, for a tool loop, has since been lifted.
    elif message and request.options.thinking and type(message.parts[0].block) is TextBlock:
        yield Violation(message.path, "the turn does not start with thinking", level=should)


@rule(
    must,
    evidence="https://github.com/anthropics/claude-agent-sdk-typescript/issues/350",
    provider_says='Unexpected role "system". The Messages API accepts a top-level `system` '
    'parameter, not "system" as an input message role.',
)
def system_role_supported(request: Request) -> Iterator[Violation]:
    """Put system text in the top-level `system`. Only the newest models take it as a message."""
    if request.spec.has("system-apart"):
        for message in request.messages:
            if message.role == "system" and message.path != "system":
                yield Violation(f"{message.path}.role")


@rule(
    must,
    evidence="https://github.com/LeenHawk/gproxy/issues/209",
    provider_says="role 'system' must follow a 'user' message, and precede an 'assistant' message "
    "or end the array",
)
def system_role_placed(request: Request) -> Iterator[Violation]:
    """Put the first system prompt in `system`, and a later one right after a user's message."""
    if request.spec.has("system-apart"):
        return
    may_follow, waiting = request.continues, ""
    for message in request.messages:
        if message.role != "system":
            if waiting and message.role == "user":
                yield Violation(waiting, "a user message follows this system message")
            ran = any("tool_use_id" in member(part.raw) for part in message.parts[-1:])
            may_follow, waiting = message.role == "user" or ran, ""
        elif message.parts and message.path != "system":
            waiting = f"{message.path}.role" if may_follow else ""
            if not may_follow:
                yield Violation(f"{message.path}.role", "this follows no user message")


@rule(must, evidence=SDK_TYPES)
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
    window = request.spec.context
    if not window or len(request.http.body) < window or request.body.get("context_management"):
        return
    if (size := sum(len(part.block.text) for part in request.parts(TextBlock))) > _MAX_TEXT_BYTES:
        yield Violation("messages", f"too many total text bytes: {size} > {_MAX_TEXT_BYTES}")
    else:
        yield from overflow(request, window, "messages")


@rule(must, evidence=VERSIONING)
def content_in_version(request: Request) -> Iterator[Violation]:
    """From API version 2026-10-21, send no assistant's document and no citations on user text."""
    if is_new_version(request):
        for message in request.messages:
            for part in message.parts:
                raw = member(part.raw)
                if message.role == "assistant" and raw.get("type") == "document":
                    yield Violation(part.path, "an assistant message cannot hold a document")
                texts = raw["content"] if raw.get("type") == "search_result" else [raw]
                cited = any(
                    t.get("type") == "text" and t.get("citations") for t in map(member, texts)
                )
                if message.role == "user" and cited:
                    yield Violation(part.path, "text in a user message cannot have citations")
