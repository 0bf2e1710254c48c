"""The adapter: it translates between blockproof's blocks and TinyClaude's, and repairs nothing."""

from base64 import b64encode

import pytest
from tinyclaude import TinyClaude

import blockproof as bp


class TinyClaudeAdapter:
    name = "tinyclaude"
    # TinyClaude has no way to express these, so their cases are skipped.
    unsupported = [
        *("file", "strict", "cache", "cache-markers", "output-schema", "max-tokens", "stop"),
        *("temperature", "top-p", "tool-choice", "force-tool", "parallel-tool-calls"),
        *("effort", "server-tools", "media-links"),
    ]

    def send(self, call):
        # The client's own messages go back to it as they are, or its bugs would stay hidden.
        messages = [
            m.native or {"role": m.role, "content": [to_client(block) for block in m.blocks]}
            for m in call.messages
        ]
        tools = [
            {"name": t.name, "description": t.description, "input_schema": t.schema}
            for t in call.tools
        ]
        client = TinyClaude(call.base_url, call.api_key)
        answer = client.chat(
            call.model, messages, tools, call.options.stream, call.options.thinking
        )
        counts = answer["usage"]
        usage = bp.Usage(
            input=counts["input_tokens"],
            output=counts["output_tokens"],
            cache_read=counts.get("cache_read_input_tokens", 0),
            cache_write=counts.get("cache_creation_input_tokens", 0),
        )
        blocks = [block for raw in answer["content"] if (block := from_client(raw))]
        return bp.Reply(blocks, answer["stop_reason"], usage, native=answer)


def to_client(block):
    match block:
        case bp.ImageBlock(data, media_type):
            source = {"type": "base64", "media_type": media_type, "data": b64encode(data).decode()}
            return {"type": "image", "source": source}
        case bp.ToolUseBlock(id, name, input):
            return {"type": "tool_use", "id": id, "name": name, "input": input}
        case bp.ToolResultBlock(id, content, failed):
            content = [to_client(inner) for inner in content]
            return {
                "type": "tool_result",
                "tool_use_id": id,
                "content": content,
                "is_error": failed,
            }
        case bp.ThinkingBlock():
            raise bp.Unsupported("TinyClaude has no form for reasoning that it did not receive")
    return {"type": "text", "text": bp.render_text(block)}


def from_client(raw):
    match raw["type"]:
        case "text":
            return bp.TextBlock(raw["text"])
        case "thinking":
            return bp.ThinkingBlock(raw["thinking"])
        case "tool_use":
            return bp.ToolUseBlock(raw["id"], raw["name"], raw["input"])


@pytest.fixture(scope="session")
def llm_client():
    return TinyClaudeAdapter()
