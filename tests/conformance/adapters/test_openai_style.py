import pytest

from blockproof import Call, Message
from blockproof.conformance.adapters.openai_style import (
    openai_messages,
    openai_options,
    openai_reply,
)
from blockproof.conformance.build import tool
from blockproof.reference.blocks import (
    FileBlock,
    NativeBlock,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Options
from blockproof.reference.errors import Unsupported
from blockproof.reference.events import Usage


def call(*messages, tools=(), **options):
    return Call("m", messages, tools, Options(**options), base_url="", dialect="openai-chat")


def test_nothing_is_repaired_on_the_way():
    use = ToolUseBlock("a.1:0", "f", unparsed='{"cut')
    answer = Message("user", [ToolResultBlock(use.id), TextBlock("")])
    function = {"name": "f", "arguments": '{"cut'}
    calls = [{"id": "a.1:0", "type": "function", "function": function}]
    assert openai_messages(call(Message("assistant", [use]), answer)) == [
        {"role": "assistant", "content": None, "tool_calls": calls},
        {"role": "tool", "tool_call_id": "a.1:0", "content": ""},
        {"role": "user", "content": ""},
    ]


def test_the_clients_own_message_is_handed_back():
    own = object()
    assert openai_messages(call(Message("assistant", [TextBlock("x")], native=own))) == [own]


def test_an_unnamed_file_gets_the_name_that_chat_requires():
    [message] = openai_messages(call(Message("user", [FileBlock(b"%PDF", "application/pdf")])))
    assert message["content"][0]["file"] == {
        "file_data": "data:application/pdf;base64,JVBERg==",
        "filename": "file.pdf",
    }


def test_a_native_block_is_refused():
    with pytest.raises(Unsupported):
        openai_messages(call(Message("assistant", [NativeBlock("anthropic", {"type": "x"})])))


def test_only_options_that_are_set_are_given_and_zero_is_set():
    assert openai_options(call()) == {}
    assert openai_options(call(temperature=0, store=False)) == {"temperature": 0, "store": False}


def test_a_forced_tool_is_named():
    options = openai_options(call(tools=[tool("f")], force_tool="f"))
    assert options["tool_choice"] == {"type": "function", "function": {"name": "f"}}
    assert [each["function"]["name"] for each in options["tools"]] == ["f"]


def test_a_refusal_is_text_and_keeps_the_clients_finish_reason():
    message = {"content": None, "refusal": "No"}
    usage = {"prompt_tokens": 9, "completion_tokens": 2, "prompt_tokens_details": None}
    reply = openai_reply(
        {"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage}
    )
    assert (reply.blocks, reply.finish, reply.usage) == ([TextBlock("No")], "stop", Usage(9, 2))
    assert reply.native is message
