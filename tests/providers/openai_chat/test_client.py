import pytest

from blockproof.providers.openai_chat import dialect
from blockproof.providers.openai_chat.client import MEDIA_FOLLOW, ChatClient
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import BASE_ENCODERS
from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect, read_request
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json
from tests.providers.openai_chat import samples as wire
from tests.providers.openai_chat.samples import PDF, PNG, USER

HI = Message("user", [TextBlock("Hi")])
IMAGE = ImageBlock(PNG, "image/png")
TOOL = ToolDefinitionBlock("f", "Does it", {"type": "object", "properties": {}})
STRING = {"type": "string"}


def user(*blocks):
    return Message("user", blocks)


def assistant(*blocks):
    return Message("assistant", blocks)


def answer(id, *content, is_error=False):
    return ToolResultBlock(id, content or (TextBlock("ok"),), is_error)


def send(*messages, model="gpt-4o", tools=(), client=None, **options):
    """The body that is sent, which must draw no finding."""
    conversation = Conversation(model, messages or [HI], tools, Options(**options))
    http = dialect.write_request(conversation, api_key="key", client=client)
    assert inspect(dialect, http).findings == []
    return parse_json(http.body)


def read(body):
    return read_request(dialect, HttpRequest("POST", "/v1/chat/completions", {}, dump_json(body)))


def test_text_alone_collapses_to_one_string():
    sent = send(user(TextBlock("a"), TextBlock(""), JsonBlock([1])))
    assert sent == wire.body({"role": "user", "content": "a\n[1]"})


def test_text_beside_media_stays_a_list():
    sent = send(user(TextBlock("a"), IMAGE, FileBlock(PDF, "application/pdf", "a.pdf")))
    assert sent["messages"] == [wire.user({"type": "text", "text": "a"}, wire.image(), wire.file())]


def test_a_text_file_goes_as_text():
    sent = send(user(FileBlock(b"a,b", "text/csv", "t.csv")))
    assert sent["messages"][0]["content"] == "[file: t.csv]\na,b"


def test_each_result_follows_the_calls_and_media_follow_the_last_result():
    sent = send(
        HI,
        assistant(ToolUseBlock("a", "f"), ToolUseBlock("b", "f")),
        user(TextBlock("Hi"), answer("a", TextBlock("ok"), IMAGE)),
        user(answer("b", IMAGE)),
    )
    assert sent["messages"][1:] == [
        wire.calls(wire.call("a"), wire.call("b")),
        wire.result("a"),
        wire.result("b", MEDIA_FOLLOW),
        wire.user(wire.image(), wire.image()),
        USER,
    ]


def test_a_reply_split_over_messages_keeps_its_calls_next_to_their_results():
    first, second = assistant(ToolUseBlock("a", "f")), assistant(ToolUseBlock("b", "f"))
    sent = send(HI, first, assistant(TextBlock("so")), second, user(answer("a"), answer("b")))
    assert sent["messages"][1] == wire.calls(wire.call("a"), wire.call("b"), content="so")


def test_an_error_result_says_so_and_an_empty_one_is_a_string():
    asked = assistant(ToolUseBlock("a", "f"), ToolUseBlock("b", "f"))
    sent = send(HI, asked, user(answer("a", is_error=True), ToolResultBlock("b")))
    assert sent["messages"][2:] == [wire.result("a", "Error:\nok"), wire.result("b", "")]


def test_system_messages_stay_in_place_and_skills_lead():
    sent = send(user(TextBlock("Hi"), SkillBlock("s", "Do")), Message("system", [TextBlock("Now")]))
    assert [(m["role"], m["content"]) for m in sent["messages"]] == [
        ("system", "Skill s:\nDo"),
        ("user", "Hi"),
        ("system", "Now"),
    ]


def test_a_model_without_the_system_role_gets_instructions_from_the_user():
    sent = send(Message("system", [TextBlock("Hi")]), model="o1-mini")
    assert sent["messages"] == [USER]


def test_long_call_ids_are_shortened_alike_and_stay_distinct():
    a, b = "x" * 42 + "a", "x" * 42 + "b"
    sent = send(
        HI, assistant(ToolUseBlock(a, "f"), ToolUseBlock(b, "f")), user(answer(b), answer(a))
    )
    first, second = (call["id"] for call in sent["messages"][1]["tool_calls"])
    assert first != second
    assert [m["tool_call_id"] for m in sent["messages"][2:]] == [second, first]


def test_reasoning_is_not_replayed():
    own, foreign = ThinkingBlock("a", "", dialect.name), ThinkingBlock("b", "sig", "anthropic")
    sent = send(HI, assistant(own, foreign, RedactedThinkingBlock("c", "anthropic")), HI)
    assert sent["messages"] == [USER, USER]


@pytest.mark.parametrize("thought", ["hm", ""])
def test_reasoning_goes_back_to_a_model_that_demands_it(thought):
    blocks = [ThinkingBlock(thought, "", dialect.name)] if thought else []
    asked = assistant(*blocks, ToolUseBlock("a", "f"))
    messages = [HI, asked, user(answer("a"))]
    sent = ChatClient().build_body(Conversation("deepseek-flash", messages, host="deepseek"))
    assert sent["messages"][1] == wire.calls(wire.call(), reasoning_content=thought)


def test_tool_parameters_are_left_out_without_tools():
    assert send(tool_choice="auto", parallel_tool_calls=True) == wire.body()


def test_a_strict_schema_is_made_strict_at_every_depth():
    inner = {"type": "object", "properties": {"x": STRING}}
    rows = {"type": "array", "items": inner}
    schema = {"type": "object", "properties": {"rows": rows}, "required": ["rows"]}
    sent = send(tools=[ToolDefinitionBlock("f", "", schema, strict=True)])
    items = wire.closed(x={"type": ["string", "null"]})
    assert sent["tools"][0]["function"]["parameters"] == wire.closed(rows=rows | {"items": items})
    assert inner == {"type": "object", "properties": {"x": {"type": "string"}}}


def test_an_output_schema_is_strict_only_if_it_already_qualifies():
    loose = {"type": "object", "properties": {"a": STRING}}
    for schema, strict in ((loose, False), (wire.closed(a=STRING), True)):
        output = send(output_schema=schema)["response_format"]["json_schema"]
        assert (output["schema"], output["strict"]) == (schema, strict)


@pytest.mark.parametrize(
    ("model", "options"),
    [
        ("gpt-4o", {"max_tokens": 9, "temperature": 0.0, "top_p": 0.5, "stop": ("x",)}),
        ("gpt-4o", {"stream": True, "store": False, "output_schema": wire.closed()}),
        ("gpt-4o", {"tool_choice": "none", "parallel_tool_calls": False}),
        ("gpt-5-mini", {"force_tool": "f", "thinking": 2048, "effort": "low", "max_tokens": 9}),
        ("gpt-5.6", {"effort": "none"}),
    ],
)
def test_options_are_carried(model, options):
    request = read(send(model=model, tools=[TOOL], **options))
    assert (request.options, request.conversation().tools) == (Options(**options), [TOOL])


def test_a_stream_asks_for_usage():
    assert dialect.target(read(send(stream=True))).usage
    assert not dialect.target(read(wire.body(stream=True))).usage


def test_a_breakpoint_is_marked_only_for_a_model_that_has_them():
    marked = Message("user", [TextBlock("Hi")], "5m")
    assert read(send(marked, model="gpt-5.6")).messages[0].cache == "5m"
    assert send(marked)["messages"] == [USER]


@pytest.mark.parametrize(
    ("messages", "settings", "named"),
    [
        ([user(ImageBlock(b"BM", "image/bmp"))], {}, "ImageBlock"),
        ([user(FileBlock(b"PK", "application/zip"))], {}, "FileBlock"),
        ([HI, assistant(IMAGE)], {}, "ImageBlock"),
        ([user(IMAGE)], {"model": "o3-mini"}, "ImageBlock"),
        ([HI, assistant(ToolUseBlock("a", "f")), HI], {}, "ToolUseBlock"),
        ([user(answer("a"))], {}, "ToolResultBlock"),
        ([user(TextBlock(""))], {}, "no block"),
        ([HI], {"tools": [ToolDefinitionBlock("a.b")]}, "a.b"),
        ([HI], {"tools": [ToolDefinitionBlock("f", "", {"anyOf": []})]}, "anyOf"),
        ([HI], {"tools": [TOOL], "force_tool": "g"}, "force_tool"),
        ([HI], {"tool_choice": "required"}, "tool_choice"),
        ([HI], {"stop": tuple("abcde")}, "stop"),
        ([HI], {"temperature": 3}, "temperature"),
        ([HI], {"max_tokens": 20_000}, "max_tokens"),
        ([HI], {"thinking": 2048}, "reasoning_effort"),
        ([HI], {"model": "gpt-5-mini", "temperature": 0}, "temperature"),
    ],
)
def test_what_cannot_be_carried_is_refused_by_name(messages, settings, named):
    with pytest.raises(Unsupported, match=named):
        send(*messages, **settings)


def test_adding_a_turn_leaves_the_earlier_ones_unchanged():
    history = [HI, assistant(ToolUseBlock("x" * 50, "f")), user(answer("x" * 50, IMAGE))]
    before = send(*history)["messages"]
    assert send(*history, assistant(TextBlock("a")), HI)["messages"][: len(before)] == before


def test_with_only_base_encoders_everything_arrives_as_text():
    class TextOnly(ChatClient):
        def build_encoders(self):
            return BASE_ENCODERS

    history = [user(IMAGE), assistant(ToolUseBlock("a", "f")), user(answer("a"))]
    sent = send(*history, tools=[TOOL], client=TextOnly())
    assert "tools" not in sent
    assert [message["content"] for message in sent["messages"]] == [
        TOOL.render_text(),
        "[image: image/png]",
        "Call a: f({})",
        "Result of call a:\nok",
    ]


def test_an_unmodelled_part_survives_a_round_trip():
    body = wire.body(wire.user({"type": "hologram"}))
    (message,) = read(body).conversation().messages
    assert type(message.blocks[0]) is NativeBlock
    assert ChatClient().build_body(Conversation(body["model"], [message])) == body


def test_the_older_function_form_is_read_as_a_pair():
    asked = {"role": "assistant", "function_call": {"name": "f", "arguments": '{"a": 1}'}}
    request = read(wire.body(USER, asked, {"role": "function", "name": "f", "content": "ok"}))
    (call,), (result,) = request.parts(ToolUseBlock), request.parts(ToolResultBlock)
    assert (call.block.input, result.block) == ({"a": 1}, answer(call.block.id))


def test_a_gateway_cache_marker_on_a_result_keeps_its_lifetime():
    marked = wire.result() | {"cache_control": {"type": "ephemeral", "ttl": "1h"}}
    assert read(wire.body(USER, wire.calls(wire.call()), marked)).messages[2].cache == "1h"
