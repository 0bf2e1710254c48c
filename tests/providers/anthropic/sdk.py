"""The official SDK as an independent decoder of reply bytes."""

from functools import cache

import anthropic
import httpx2

from blockproof.reference.blocks import (
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage

REQUEST = {"model": "any", "max_tokens": 16, "messages": [{"role": "user", "content": "Hi"}]}
FINISHES = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "tool_use": "tool_calls",
    "refusal": "filtered",
    "pause_turn": "paused",
    "compaction": "paused",
    "schema_enforcement_failed": "error",
}
_replies = []


@cache
def _client():
    http = httpx2.Client(transport=httpx2.MockTransport(lambda _: _replies.pop()))
    return anthropic.Anthropic(
        api_key="key", base_url="http://127.0.0.1", http_client=http, max_retries=0
    )


def message(body, stream, status=200):
    """The SDK's own object for these bytes."""
    headers = {"content-type": "text/event-stream" if stream else "application/json"}
    _replies.append(httpx2.Response(status, headers=headers, content=body))
    if not stream:
        return _client().messages.create(**REQUEST)
    with _client().messages.stream(**REQUEST) as events:
        return events.get_final_message()


def decode(body, stream):
    reply = message(body, stream)
    blocks = [block for raw in reply.content if (block := _block(raw))]
    finish = FINISHES.get(reply.stop_reason, "other")
    return Completion(blocks, finish, _usage(reply.usage), reply.id, reply.model, reply.stop_reason)


def _block(raw):
    match raw.type:
        case "text" if raw.text:
            return TextBlock(raw.text)
        case "tool_use":
            return ToolUseBlock(raw.id, raw.name, raw.input)
        case "thinking":
            return ThinkingBlock(raw.thinking, raw.signature, "anthropic")
        case "redacted_thinking":
            return RedactedThinkingBlock(raw.data, "anthropic")
    return None


def _usage(usage):
    details = usage.output_tokens_details
    return Usage(
        usage.input_tokens,
        usage.output_tokens,
        usage.cache_read_input_tokens or 0,
        usage.cache_creation_input_tokens or 0,
        details.thinking_tokens if details else 0,
    )
