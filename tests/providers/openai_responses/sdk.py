"""What the official SDK makes of a reply, with none of our mapper involved."""

from functools import cache

import httpx2
import openai

from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage

_REASONS = {"max_output_tokens": "length", "content_filter": "filtered"}
_pending = []


@cache
def _client():
    http = httpx2.Client(transport=httpx2.MockTransport(lambda request: _pending.pop()))
    return openai.OpenAI(api_key="k", base_url="http://127.0.0.1", http_client=http, max_retries=0)


def answering(body, stream, status=200):
    """The SDK's Responses resource, whose next request gets this answer."""
    headers = {"content-type": "text/event-stream" if stream else "application/json"}
    _pending[:] = [httpx2.Response(status, headers=headers, content=body)]
    return _client().responses


def decode(body: bytes, stream: bool) -> Completion:
    responses = answering(body, stream)
    if stream:
        with responses.stream(model="m", input="") as events:
            response, items = _final(list(events))
    else:
        response = responses.create(model="m", input="")
        items = response.output
    if response.error:
        raise RuntimeError(response.error.message)
    blocks = [block for item in items for block in _blocks(item)]
    finish = "tool_calls" if any(type(block) is ToolUseBlock for block in blocks) else "stop"
    if response.status in ("incomplete", "queued", "in_progress"):
        finish = _REASONS.get(getattr(response.incomplete_details, "reason", ""), "other")
    return Completion(blocks, finish, _usage(response.usage), response.id, response.model)


def _final(events):
    for event in events:
        if event.type == "error":
            raise RuntimeError(event.message)
    if events[-1].type not in ("response.completed", "response.incomplete", "response.failed"):
        raise RuntimeError("the stream has no terminal event")
    # The server encrypts reasoning anew for the terminal event, so take items as each one ended.
    done = {e.output_index: e.item for e in events if e.type == "response.output_item.done"}
    return events[-1].response, [done[i] for i in sorted(done)] or events[-1].response.output


def _blocks(item):
    if item.type == "message":
        texts = (part.refusal if part.type == "refusal" else part.text for part in item.content)
        yield from (TextBlock(text) for text in texts if text)
    elif item.type == "function_call":
        yield ToolUseBlock.parse(item.call_id, item.name, item.arguments)
    elif item.type == "reasoning":
        text = "\n\n".join(part.text for part in (*item.summary, *(item.content or ())))
        yield ThinkingBlock(text, item.encrypted_content or "", "openai-responses", item.id)


def _usage(counts):
    if counts is None:
        return None
    read = getattr(counts.input_tokens_details, "cached_tokens", 0) or 0
    written = getattr(counts.input_tokens_details, "cache_write_tokens", 0) or 0
    reasoning = getattr(counts.output_tokens_details, "reasoning_tokens", 0) or 0
    uncached = counts.input_tokens - read - written
    return Usage(uncached, counts.output_tokens, read, written, reasoning)
