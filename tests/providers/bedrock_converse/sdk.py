"""What boto3 makes of a reply. Its HTTP layer is replaced, so nothing is sent anywhere."""

import base64
import io
import os
from functools import cache
from unittest import mock

import boto3
from botocore.awsrequest import AWSResponse
from botocore.config import Config
from urllib3 import HTTPResponse

from blockproof.reference.blocks import (
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.events import Usage

NAME = "bedrock-converse"
FINISH = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "tool_use": "tool_calls",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "content_filtered": "filtered",
    "guardrail_intervened": "filtered",
    "malformed_model_output": "error",
    "malformed_tool_use": "error",
}


@cache
def client():
    with mock.patch.dict(os.environ, AWS_EC2_METADATA_DISABLED="true"):
        return boto3.Session("dummy", "dummy", region_name="us-east-1").client(
            "bedrock-runtime",
            endpoint_url="http://127.0.0.1",
            config=Config(retries={"total_max_attempts": 1}),
        )


def call(body, stream, status=200, headers=None):
    """boto3's own result for this response."""

    def answer(request, **_):
        raw = HTTPResponse(io.BytesIO(body), preload_content=False)
        return AWSResponse(request.url, status, headers or {}, raw)

    client().meta.events.register("before-send", answer)
    try:
        return (client().converse_stream if stream else client().converse)(modelId="a.model")
    finally:
        client().meta.events.unregister("before-send", answer)


def decode(body: bytes, stream: bool) -> Completion:
    reply = call(body, stream)
    if stream:
        reply = _gather(reply["stream"])
    blocks = [block for raw in reply["output"]["message"]["content"] if (block := _block(raw))]
    counts = reply.get("usage")
    usage = counts and Usage(
        counts["inputTokens"],
        counts["outputTokens"],
        counts.get("cacheReadInputTokens", 0),
        counts.get("cacheWriteInputTokens", 0),
    )
    reason = reply["stopReason"]
    return Completion(blocks, FINISH.get(reason, "other"), usage, raw_finish=reason)


def _gather(events):
    """boto3 does not accumulate a stream, so this builds the whole reply from its events."""
    reply, content = {}, {}
    for event in events:
        reply |= event.get("messageStop", {}) | event.get("metadata", {})
        if start := event.get("contentBlockStart"):
            content[start["contentBlockIndex"]] = start["start"]
        if piece := event.get("contentBlockDelta"):
            _merge(content.setdefault(piece["contentBlockIndex"], {}), piece["delta"])
    for block in content.values():
        reasoning = block.get("reasoningContent")
        if reasoning is not None and "redactedContent" not in reasoning:
            block["reasoningContent"] = {"reasoningText": {"text": ""} | reasoning}
    return reply | {"output": {"message": {"content": list(content.values())}}}


def _merge(block, delta):
    for key, value in delta.items():
        if isinstance(value, dict):
            _merge(block.setdefault(key, {}), value)
        elif key != "toolResult":
            block[key] = block[key] + value if key in block else value


def _block(raw):
    cited = raw.get("citationsContent", {}).get("content", [])
    if text := raw.get("text") or "".join(piece["text"] for piece in cited):
        return TextBlock(text)
    if (use := raw.get("toolUse")) and use.get("type") != "server_tool_use":
        build = ToolUseBlock if isinstance(use.get("input"), dict) else ToolUseBlock.parse
        return build(use["toolUseId"], use["name"], use.get("input"))
    reasoning = raw.get("reasoningContent", {})
    if thought := reasoning.get("reasoningText"):
        return ThinkingBlock(thought["text"], thought.get("signature", ""), NAME)
    if blob := reasoning.get("redactedContent"):
        return RedactedThinkingBlock(base64.b64encode(blob).decode(), NAME)
    return None
