"""What the official SDK makes of a reply's bytes, without our mapper."""

from functools import cache

import httpx
import ollama

from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage

_answers = []


@cache
def _client():
    return ollama.Client(
        "http://127.0.0.1", transport=httpx.MockTransport(lambda _: _answers.pop())
    )


def decode(body: bytes, stream: bool, status: int = 200) -> Completion:
    """The SDK keeps no id of a call."""
    _answers[:] = [httpx.Response(status, content=body)]
    reply = _client().chat("any", [], stream=stream)
    chunks = list(reply) if stream else [reply]
    thinking = "".join(chunk.message.thinking or "" for chunk in chunks)
    text = "".join(chunk.message.content or "" for chunk in chunks)
    calls = [
        ToolUseBlock("", call.function.name, dict(call.function.arguments))
        for chunk in chunks
        for call in chunk.message.tool_calls or ()
    ]
    blocks = [ThinkingBlock(thinking)] * bool(thinking) + [TextBlock(text)] * bool(text) + calls
    last = chunks[-1]
    finish = "tool_calls" if calls and last.done_reason == "stop" else last.done_reason
    return Completion(blocks, finish, Usage(last.prompt_eval_count or 0, last.eval_count or 0))
