"""Reading, checking and translating requests."""

import json

import llm_rosetta

from benchmarks.measure import Row, side_by_side
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import all_dialects, get_dialect
from blockproof.reference.request import Request

CHAT, ANTHROPIC = get_dialect("openai-chat"), get_dialect("anthropic")


def chat_body(count):
    """An agent's history: question, call, result and answer, over and over."""
    messages = []
    for i in range(count // 4):
        function = {"name": "lookup", "arguments": json.dumps({"query": f"topic {i}"})}
        call = {"id": f"call_{i}", "type": "function", "function": function}
        messages += [
            {"role": "assistant", "content": None, "tool_calls": [call]},
            {"role": "tool", "tool_call_id": call["id"], "content": f"Result {i}. " * 10},
            {"role": "assistant", "content": f"Answer {i}. " * 10},
            {"role": "user", "content": f"Question {i}? " * 5},
        ]
    tool = {"name": "lookup", "parameters": {"type": "object", "properties": {}}}
    tools = [{"type": "function", "function": tool}]
    first = {"role": "user", "content": "Begin."}
    return {"model": "m", "max_tokens": 99, "messages": [first, *messages], "tools": tools}


def conversation(body):
    request = Request(HttpRequest("POST", "/v1/chat/completions"), body)
    CHAT.read_request(request)
    return request.conversation()


def rows(folder):
    client = ANTHROPIC.client()
    for count in (200, 2000):
        body = chat_body(count)
        times = side_by_side(
            lambda body=body: client.build_body(conversation(body)),
            lambda body=body: llm_rosetta.convert(body, "anthropic", "openai_chat"),
            rounds=41,
        )
        yield Row(f"Chat request to Anthropic, {count:,} messages", *times, "llm-rosetta", 1 / 3)

    for dialect in all_dialects():
        sizes = (
            dialect.write_request(conversation(chat_body(n)), "", "key") for n in (10_000, 1000)
        )
        works = [lambda http=http, dialect=dialect: inspect(dialect, http) for http in sizes]
        yield Row(
            f"Check 10,000 {dialect.name} messages", *side_by_side(*works, rounds=9), "1,000", 12
        )
