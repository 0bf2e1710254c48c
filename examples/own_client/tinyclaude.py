"""A small Anthropic client, written from scratch on the standard library.

A message is a dict with a role and a list of content blocks, in the API's own form.
"""

import json
import re
import urllib.error
import urllib.request
from hashlib import sha256


class ApiError(Exception):
    pass


class TinyClaude:
    def __init__(self, base_url, api_key):
        self.url = f"{base_url}/v1/messages"
        self.headers = {
            "content-type": "application/json",
            "x-api-key": api_key,
            "anthropic-version": "2023-06-01",
        }

    def chat(self, model, messages, tools=(), stream=False, thinking=None):
        """Send the conversation, and return the assistant's message."""
        body = {"model": model, "max_tokens": 4096, "stream": stream, **history(messages)}
        if tools:
            body["tools"] = [checked_tool(tool) for tool in tools]
        if thinking:
            body["thinking"] = {"type": "enabled", "budget_tokens": thinking}
            body["max_tokens"] += thinking
        request = urllib.request.Request(self.url, json.dumps(body).encode(), self.headers)
        try:
            with urllib.request.urlopen(request, timeout=600) as response:
                return read_stream(response) if stream else json.load(response)
        except urllib.error.HTTPError as error:
            raise ApiError(f"{error.code}: {error.read().decode()}") from None


def checked_tool(tool):
    if tool["input_schema"].keys() & {"anyOf", "oneOf", "allOf"}:
        raise ValueError(f"the schema of {tool['name']} has a combinator at its root")
    return tool


def history(messages):
    """System messages go to their own field, and neighbours of one role become one turn."""
    system, turns = [], []
    for message in messages:
        content = [sendable(block) for block in message["content"] if not is_blank(block)]
        if message["role"] == "system":
            system += content
        elif turns and turns[-1]["role"] == message["role"]:
            turns[-1]["content"] += content
        elif content:
            turns.append({"role": message["role"], "content": content})
    return {"messages": turns, "system": system} if system else {"messages": turns}


def is_blank(block):
    return block["type"] == "text" and not block["text"].strip()


def sendable(block):
    if block["type"] == "tool_use":
        return block | {"id": safe_id(block["id"])}
    if block["type"] == "tool_result":
        content = [inner for inner in block["content"] if not is_blank(inner)]
        content = content or [{"type": "text", "text": "(no output)"}]
        return block | {"tool_use_id": safe_id(block["tool_use_id"]), "content": content}
    return block


def safe_id(id):
    return id if re.fullmatch(r"[a-zA-Z0-9_-]+", id) else sha256(id.encode()).hexdigest()[:32]


def read_stream(response):
    message, fragments = {}, {}
    for line in response:
        if not line.startswith(b"data:"):
            continue
        event = json.loads(line[5:])
        match event["type"]:
            case "message_start":
                message = event["message"]
            case "content_block_start":
                message["content"].append(event["content_block"])
            case "content_block_delta":
                index = event["index"]
                add_delta(
                    message["content"][index], event["delta"], fragments.setdefault(index, [])
                )
            case "message_delta":
                message |= event["delta"]
                message["usage"] |= {key: n for key, n in event["usage"].items() if n is not None}
            case "message_stop":
                return with_arguments(message, fragments)
            case "error":
                raise ApiError(event["error"]["message"])
    raise ApiError("the stream ended before message_stop")


def add_delta(block, delta, fragments):
    if delta["type"] == "input_json_delta":
        fragments.append(delta["partial_json"])
    for field in delta.keys() & {"text", "thinking", "signature"}:
        block[field] = block.get(field, "") + delta[field]


def with_arguments(message, fragments):
    for index, pieces in fragments.items():
        if arguments := "".join(pieces):
            message["content"][index]["input"] = json.loads(arguments)
    return message
