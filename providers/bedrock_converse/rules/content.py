"""Rules on turns, and on the text that they hold."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared.claude.content_rules import final_assistant
from blockproof.reference.blocks import NativeBlock, TextBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_FOREIGN_TYPES = (
    "text", "image", "image_url", "document", "file", "tool_use", "tool_result", "thinking",
    "redacted_thinking", "input_text", "output_text",
)  # fmt: skip


@rule(
    must,
    evidence="https://github.com/deepgram/deepgram-python-sdk/issues/760",
    provider_says="A conversation must start with a user message. Try again with a conversation "
    "that starts with a user message.",
)
def user_first(request: Request) -> Iterator[Violation]:
    """Start with a user message. Only some models, such as Claude, take an assistant turn first."""
    if ":prompt/" in request.model or request.body.get("promptVariables"):
        return  # a stored prompt brings the first messages
    first = next((message for message in request.messages if message.role != "system"), None)
    if first is None:
        yield Violation("messages", "there is no user or assistant message")
    elif first.role != "user" and not wire.to_claude(request):
        yield Violation(first.path, level=None if request.spec.has("user-first") else should)


@rule(
    should,
    evidence="https://github.com/langchain-ai/langchain-aws/issues/130",
    provider_says="A conversation must alternate between user and assistant roles",
)
def roles_alternate(request: Request) -> Iterator[Violation]:
    """Merge consecutive messages of one role. Bedrock used to refuse them."""
    for before, message in pairwise(request.messages):
        if before.role == message.role != "system":
            yield Violation(message.path, f"this is a second {message.role} message in a row")


@rule(
    must,
    evidence="https://github.com/i-am-bee/beeai-framework/issues/753",
    provider_says="The model requires the last turn in the conversation to be a user message",
)
def user_last(request: Request) -> Iterator[Violation]:
    """End with a user message: this model cannot continue an assistant turn."""
    if not request.spec.prefill and (last := final_assistant(request)):
        yield Violation(last.path)


@rule(should, evidence=wire.SERVICE_MODEL)
def system_role_leading(request: Request) -> Iterator[Violation]:
    """Put the system prompt in `system`. A system message is for later in a conversation."""
    for raw in (request.body.get("messages") or ())[:1]:
        if raw["role"] == "system":
            yield Violation("messages[0].role", "the first message has the role system")


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain/issues/26968",
    provider_says="The content field in the Message object is empty. Add a ContentBlock object "
    "to the content field and try again.",
)
def content_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a message that has no content."""
    for message in request.messages:
        if not message.parts and message.path != "system" and not message.raw["content"]:
            final = message is final_assistant(request)  # Claude itself allows that one
            yield Violation(f"{message.path}.content", level=should if final else None)


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain-aws/issues/403",
    provider_says="The text field in the ContentBlock object is blank. Add text to the text "
    "field, and try again.",
)
def text_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a text block that has no text."""
    for part in request.parts(TextBlock):
        if not part.block.text and ".toolResult." not in part.path:
            yield Violation(f"{part.path}.text")


@rule(must, evidence=wire.SERVICE_MODEL)
def block_has_member(request: Request) -> Iterator[Violation]:
    """Name a block by its one key, as in `{"toolUse": ...}`, and only where that key is allowed."""
    for part in request.parts(NativeBlock):
        members = _members_at(part.path)
        keys = {key for key, value in part.raw.items() if value is not None}
        if not keys.isdisjoint(members):
            continue
        if part.raw.get("type") in _FOREIGN_TYPES:
            yield Violation(part.path, f"a block of type {part.raw['type']!r} is another API's")
        elif keys <= {*wire.BLOCKS, "json"} and keys != {"cachePoint"}:
            yield Violation(part.path, f"it must set one of: {', '.join(members)}")


def _members_at(path: str) -> dict[str, Any]:
    if path.startswith("system"):
        return wire.SYSTEM_BLOCKS
    return wire.RESULT_BLOCKS if ".toolResult." in path else wire.BLOCKS
