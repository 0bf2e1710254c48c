"""Hand-written streams for the stub server. Each is a function that sets the stub's answer."""

import json
from operator import methodcaller

CLAUDE = "claude-sonnet-4-5"
BEDROCK_CLAUDE = "us.anthropic.claude-sonnet-4-5-20250929-v1:0"


def sse(*events):
    return methodcaller("sse", *events)


def anthropic(*blocks, stop="end_turn"):
    message = {"id": "msg_1", "role": "assistant", "content": [], "model": CLAUDE}
    usage = {"usage": {"input_tokens": 1, "output_tokens": 1}}
    events = [{"type": "message_start", "message": message | usage}]
    for index, block in enumerate(blocks):
        events.append({"type": "content_block_start", "index": index, "content_block": block})
        events.append({"type": "content_block_stop", "index": index})
    end = [{"type": "message_delta", "delta": {"stop_reason": stop}} | usage]
    return sse(*events, *([*end, {"type": "message_stop"}] if stop else ()))


def chat(delta, finish="stop"):
    choice = {"index": 0, "delta": delta, "finish_reason": finish}
    return sse({"id": "chatcmpl-1", "created": 1, "model": "gpt-4o", "choices": [choice]})


def responses(*events, status="completed"):
    response = {"id": "resp_1", "created_at": 1, "model": "gpt-5", "output": []}
    end = {"type": f"response.{status}", "response": response | {"status": status}}
    return sse({"type": "response.created", "response": response}, *events, *([end] * bool(status)))


def gemini(*parts, finish="STOP"):
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish}
    return sse(json.dumps({"candidates": [candidate]}, ensure_ascii=False))


def converse(*events, stop="end_turn"):
    """Each event is a name and a payload."""
    end = [("messageStop", {"stopReason": stop})] if stop else []
    return methodcaller("converse", ("messageStart", {"role": "assistant"}), *events, *end)


def converse_delta(**delta):
    return "contentBlockDelta", {"contentBlockIndex": 0, "delta": delta}


def converse_call(**fields):
    use = {"toolUseId": "t1", **fields}
    return "contentBlockStart", {"contentBlockIndex": 0, "start": {"toolUse": use}}


def converse_server_call():
    start = converse_call(name="nova_code_interpreter", type="server_tool_use")
    return converse(start, converse_delta(toolUse={"input": '{"snippet": "6 * 7"}'}))


def converse_redacted(*pieces):
    return converse(*(converse_delta(reasoningContent={"redactedContent": p}) for p in pieces))


def chat_refusal():
    opening = {"role": "assistant", "content": None, "refusal": ""}
    steps = [(opening, None), ({"refusal": "I decline"}, None), ({}, "stop")]
    choices = [{"index": 0, "delta": delta, "finish_reason": finish} for delta, finish in steps]
    head = {"id": "chatcmpl-1", "object": "chat.completion.chunk", "created": 1, "model": "gpt-4o"}
    return sse(*(head | {"choices": [choice]} for choice in choices), "[DONE]")
