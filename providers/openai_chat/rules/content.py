"""Rules on messages and what they hold."""

import re
from collections.abc import Iterator

from blockproof.providers.openai_chat.wire import SDK, UNSIGNED
from blockproof.providers.shared.openai_hosts import chat_service
from blockproof.providers.shared.signatures import altered_seals
from blockproof.reference.blocks import RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_ROLES = frozenset({"system", "developer", "user", "assistant", "tool", "function"})
_STANDS_FOR_CONTENT = ("tool_calls", "function_call", "audio", "refusal")
_BAD_NAME = re.compile(r"[\s<|\\/>]")


@rule(must, evidence=SDK, code="empty_array")
def messages_not_empty(request: Request) -> Iterator[Violation]:
    """Send at least one message."""
    if not request.messages:
        yield Violation("messages", "the list of messages is empty")


@rule(must, evidence=SDK)
def role_valid(request: Request) -> Iterator[Violation]:
    """Use the role system, developer, user, assistant or tool."""
    for message in request.messages:
        if message.raw["role"] not in _ROLES:
            yield Violation(f"{message.path}.role", f"{message.raw['role']!r:.60} is not a role")


@rule(
    must,
    evidence="https://github.com/run-llama/llama_index/issues/17555",
    provider_says="Invalid value for 'content': expected a string, got null",
)
def content_present(request: Request) -> Iterator[Violation]:
    """Give content to every message without calls, if only an empty string."""
    for message in request.messages:
        raw = message.raw
        if raw.get("content") is None and raw["role"] != "function":
            excused = raw["role"] == "assistant" and any(map(raw.get, _STANDS_FOR_CONTENT))
            if not excused:
                yield Violation(f"{message.path}.content")


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchainjs/pull/11419",
    provider_says="Invalid 'messages[N].content': empty array",
    code="empty_array",
)
def content_not_empty(request: Request) -> Iterator[Violation]:
    """Send null beside calls and an empty string elsewhere, never an empty list."""
    for message in request.messages:
        if message.raw.get("content") == []:
            # The reports are of assistant messages, with calls too. A system message passed:
            # https://github.com/openai/openai-python/issues/1812
            level = None if message.role == "assistant" else should
            yield Violation(f"{message.path}.content", "content is an empty list", level=level)


@rule(
    must,
    evidence="https://github.com/jekalmin/extended_openai_conversation/issues/251",
    provider_says="Invalid 'messages[N].name': string does not match pattern",
)
def author_name(request: Request) -> Iterator[Violation]:
    """Keep white space, slashes and angle brackets out of a message's name."""
    for message in request.messages:
        name = message.raw.get("name")
        if name and message.raw["role"] != "tool" and _BAD_NAME.search(name):
            yield Violation(f"{message.path}.name")


@rule(
    should,
    evidence="https://github.com/NousResearch/hermes-agent/issues/15353",
    provider_says="The reasoning_content in the thinking mode must be passed back to the API",
    everywhere=True,
)
def reasoning_echoed(request: Request) -> Iterator[Violation]:
    """For this model, send reasoning_content back on each message with calls, even when empty."""
    direct = chat_service(request.host).reasoning == "reasoning_content"
    if (
        "echoes-reasoning" in request.spec.traits
        and direct
        and request.spec.thinks(request.options)
    ):
        level = None
        for message in reversed(request.messages):
            raw = message.raw
            level = should if raw["role"] == "user" else level  # finished turns have passed
            if raw.get("tool_calls") and raw.get("reasoning_content") is None:
                yield Violation(f"{message.path}.reasoning_content", level=level)


@rule(
    must,
    evidence="https://github.com/earendil-works/pi/pull/7745",
    everywhere=True,
    needs=[ThinkingBlock, RedactedThinkingBlock],
)
def signature_unaltered(request: Request) -> Iterator[Violation]:
    """Send the signatures in `reasoning_details` and `extra_content` back unchanged."""
    for kind in (ThinkingBlock, RedactedThinkingBlock):
        yield from (v for v in altered_seals(request, kind, "") if v.actual != UNSIGNED)
