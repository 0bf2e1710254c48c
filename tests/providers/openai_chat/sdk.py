"""What the official SDK makes of a reply's bytes, with no use of our mapper."""

from functools import cache

import httpx2
import openai
from openai.lib.streaming.chat import ChatCompletionStreamState

from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage

FINISH = {
    "stop": "stop",
    "length": "length",
    "tool_calls": "tool_calls",
    "content_filter": "filtered",
}
_pending = []


@cache
def _client():
    http = httpx2.Client(transport=httpx2.MockTransport(lambda request: _pending.pop()))
    return openai.OpenAI(
        api_key="key", base_url="http://127.0.0.1/v1", http_client=http, max_retries=0
    )


def create(body, stream, status=200):
    content_type = "text/event-stream" if stream else "application/json"
    _pending.append(httpx2.Response(status, headers={"content-type": content_type}, content=body))
    return _client().chat.completions.create(model="gpt-4o", messages=[], stream=stream)


def decode(body: bytes, stream: bool) -> Completion:
    reply = create(body, stream)
    if stream:
        state, counts = ChatCompletionStreamState(), None
        for chunk in reply:
            state.handle_chunk(chunk)
            counts = chunk.usage or counts
        reply = state.current_completion_snapshot
    else:
        counts = reply.usage
    choice = reply.choices[0]
    finish = FINISH.get(choice.finish_reason, "other")
    usage = _usage(counts) if counts else None
    return Completion(_blocks(choice.message), finish, usage, reply.id, reply.model)


def _blocks(message):
    thinking = getattr(message, "reasoning_content", None) or getattr(message, "reasoning", None)
    text = message.content or message.refusal
    return [
        *([ThinkingBlock(thinking, "", "openai-chat")] if thinking else []),
        *([TextBlock(text)] if type(text) is str and text else []),
        *(
            ToolUseBlock.parse(call.id, call.function.name, call.function.arguments)
            for call in message.tool_calls or ()
        ),
    ]


def _usage(counts):
    read = getattr(counts.prompt_tokens_details, "cached_tokens", 0) or 0
    written = getattr(counts.prompt_tokens_details, "cache_write_tokens", 0) or 0
    reasoning = getattr(counts.completion_tokens_details, "reasoning_tokens", 0) or 0
    uncached = counts.prompt_tokens - read - written
    return Usage(uncached, counts.completion_tokens or 0, read, written, reasoning)
