"""The ollama SDK against the fake provider, on loopback."""

import ollama
import pytest

from blockproof.conformance.server.script import Fault, Script
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock

HELLO = [{"role": "user", "content": "Hello"}]
pytestmark = pytest.mark.parametrize("stream", [False, True])


def ask(session, stream, messages=HELLO, model="qwen3.5", **fields):
    client = ollama.Client(session.base_url, trust_env=False)
    reply = client.chat(model, messages, stream=stream, **fields)
    return [chunk.message for chunk in (reply if stream else [reply])]


def test_it_reads_a_reply_and_its_next_request_is_accepted(session, stream):
    reply = [ThinkingBlock("Hm"), TextBlock("Looking it up"), ToolUseBlock("", "a", {"x": 1})]
    session.scripts.append(Script(reply=reply))
    said = ask(session, stream, think=True)
    assert "".join(message.thinking or "" for message in said) == "Hm"
    assert "".join(message.content for message in said) == "Looking it up"
    [calling] = [message for message in said if message.tool_calls]
    assert calling.tool_calls[0].function.arguments == {"x": 1}
    ask(session, stream, [*HELLO, calling, {"role": "tool", "content": "2", "tool_name": "a"}])
    assert [exchange.findings for exchange in session.exchanges] == [[], []]


def test_it_raises_its_own_error_on_a_rejection(session, stream):
    with pytest.raises(ollama.ResponseError, match="does not support thinking") as raised:
        ask(session, stream, model="llama3.1", think=True)
    assert raised.value.status_code == 400


def test_it_raises_its_own_error_on_a_failure(session, stream):
    session.scripts.append(Script(fault=Fault("event" if stream else "status", message="no room")))
    with pytest.raises(ollama.ResponseError, match="no room"):
        ask(session, stream)
