"""What the official SDK makes of a reply's bytes, without our mapper."""

import json
from functools import cache

import httpx2
from google import genai
from google.genai import types

from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage

_FINISHES = {
    "STOP": "stop",
    "MAX_TOKENS": "length",
    "SAFETY": "filtered",
    "RECITATION": "filtered",
    "PROHIBITED_CONTENT": "filtered",
    "MODEL_ARMOR": "filtered",
    "MALFORMED_FUNCTION_CALL": "error",
    "UNEXPECTED_TOOL_CALL": "error",
    "CONTINUATION": "paused",
}
_answers = []


@cache
def _client():
    transport = httpx2.MockTransport(lambda request: _answers.pop())
    options = types.HttpOptions(
        base_url="http://127.0.0.1",
        httpx_client=httpx2.Client(transport=transport),
        retry_options=types.HttpRetryOptions(attempts=1),
    )
    return genai.Client(api_key="key", vertexai=False, http_options=options)


def _chunks(body, stream, status):
    if stream and body.lstrip().startswith(b"["):  # the SDK itself only asks for SSE
        body = b"".join(b"data: %b\n\n" % json.dumps(c).encode() for c in json.loads(body))
    _answers[:] = [httpx2.Response(status, content=body)]
    models, ask = _client().models, {"model": "gemini-2.5-flash", "contents": "Hello"}
    return (
        list(models.generate_content_stream(**ask)) if stream else [models.generate_content(**ask)]
    )


def decode(body: bytes, stream: bool, status: int = 200) -> Completion:
    """A call that has no id on the wire has an empty one."""
    chunks = _chunks(body, stream, status)
    candidates = [chunk.candidates[0] for chunk in chunks if chunk.candidates]
    parts = [part for c in candidates if c.content for part in c.content.parts or ()]
    thinking = "".join(part.text or "" for part in parts if part.thought)
    text = "".join(part.text or "" for part in parts if not part.thought)
    calls = [
        ToolUseBlock(call.id or "", call.name, call.args or {})
        for part in parts
        if (call := part.function_call)
    ]
    blocks = [ThinkingBlock(thinking)] * bool(thinking) + [TextBlock(text)] * bool(text) + calls
    words = [c.finish_reason.value for c in candidates if c.finish_reason]
    finish = _FINISHES.get(words[-1], "other") if words else "other"
    if any(chunk.prompt_feedback and chunk.prompt_feedback.block_reason for chunk in chunks):
        finish = "filtered"
    return Completion(
        blocks, "tool_calls" if calls and finish == "stop" else finish, _usage(chunks)
    )


def _usage(chunks):
    reports = [chunk.usage_metadata for chunk in chunks if chunk.usage_metadata]
    counts = next((r for r in reversed(reports) if r.prompt_token_count is not None), None)
    if counts is None:
        return None
    cached, thoughts = counts.cached_content_token_count or 0, counts.thoughts_token_count or 0
    prompt = counts.prompt_token_count + (counts.tool_use_prompt_token_count or 0)
    output = (counts.candidates_token_count or 0) + thoughts
    return Usage(prompt - cached, output, cache_read=cached, reasoning=thoughts)
