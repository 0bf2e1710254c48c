import copy

import msgspec
import pytest

from blockproof.providers.anthropic import dialect
from blockproof.providers.anthropic.client import AnthropicClient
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
from blockproof.reference.completion import Completion
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import BASE_ENCODERS
from blockproof.reference.errors import Unsupported
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import get_dialect

PNG = b"\x89PNG\r\n\x1a\n"
MODEL = "claude-haiku-4-5"
MARKER = {"type": "ephemeral"}
TOOL = ToolDefinitionBlock("f", "Does it.", {"type": "object", "properties": {}})
CALL = ToolUseBlock("a", "f", {"x": 1})
SIGNED = ThinkingBlock(" Hmm\n", "c2ln+/==", "anthropic")


def says(role):
    def message(*blocks, cache=None):
        return Message(role, [TextBlock(b) if isinstance(b, str) else b for b in blocks], cache)

    return message


system, user, assistant = map(says, ("system", "user", "assistant"))
HI = user("Hi")


def text(words):
    return {"type": "text", "text": words}


def write(*messages, model=MODEL, tools=(), client=None, **options):
    conversation = Conversation(model, messages, tools, Options(**options))
    return dialect.write_request(conversation, api_key="key", client=client)


def send(*messages, **settings):
    """The body, which must draw no finding."""
    inspection = inspect(dialect, write(*messages, **settings))
    assert inspection.findings == []
    return inspection.request.body


def said(*blocks):
    return send(HI, assistant(*blocks), user("Go on"))["messages"][1]["content"]


def answered(result):
    return send(HI, assistant(CALL), user(result))["messages"][2]["content"][0]


def test_system_messages_and_skills_become_the_system_blocks():
    body = send(system("One"), user("Hi", SkillBlock("s", "Do.")), system("Two"))
    assert body["system"] == [text("Skill s:\nDo."), text("One"), text("Two")]
    assert body["messages"] == [{"role": "user", "content": [text("Hi")]}]


@pytest.mark.parametrize("messages", [[HI], [system(""), HI], [system(" "), HI]])
def test_without_system_text_there_is_no_system_key(messages):
    assert "system" not in send(*messages)


def test_parallel_results_share_one_turn_ahead_of_other_content():
    results = [user(ToolResultBlock("b")), user("Also"), user(ToolResultBlock("a"))]
    turns = send(HI, assistant(CALL, ToolUseBlock("b", "f")), *results)["messages"]
    assert [block.get("tool_use_id") for block in turns[2]["content"]] == ["b", "a", None]
    assert len(turns) == 3


def test_empty_text_and_empty_messages_are_left_out():
    assert said("", "Yes") == [text("Yes")]
    turns = send(HI, assistant(""), assistant("\n"), user("Again"))["messages"]
    assert turns == [{"role": "user", "content": [text("Hi"), text("Again")]}]


def test_whitespace_between_texts_is_kept():
    assert said("One.", " ", "Two.") == [text("One."), text(" "), text("Two.")]


@pytest.mark.parametrize("content", [(), (TextBlock(""),)])
def test_an_empty_result_gets_a_space_and_keeps_its_error_flag(content):
    wire = answered(ToolResultBlock("a", content, is_error=True))
    assert (wire["content"], wire["is_error"]) == ([text(" ")], True)
    assert "is_error" not in answered(ToolResultBlock("a", content))


def test_a_result_carries_text_images_and_files():
    content = (JsonBlock([1]), ImageBlock(PNG, "image/png"), FileBlock(b"a,b", "text/csv", "t.csv"))
    first, image, document = answered(ToolResultBlock("a", content))["content"]
    assert (first, image["type"], document["title"]) == (text("[1]"), "image", "t.csv")
    assert document["source"] == {"type": "text", "media_type": "text/plain", "data": "a,b"}


def test_reasoning_is_replayed_unchanged_and_in_place():
    empty, redacted = ThinkingBlock("", "s2", "anthropic"), RedactedThinkingBlock("x=", "anthropic")
    assert said(SIGNED, "One", empty, redacted, "Two") == [
        {"type": "thinking", "thinking": " Hmm\n", "signature": "c2ln+/=="},
        text("One"),
        {"type": "thinking", "thinking": "", "signature": "s2"},
        {"type": "redacted_thinking", "data": "x="},
        text("Two"),
    ]


@pytest.mark.parametrize(("signature", "provider"), [("", "anthropic"), ("sig", "gemini")])
def test_unsigned_or_foreign_thinking_becomes_text_or_is_left_out(signature, provider):
    assert said(ThinkingBlock("Hmm", signature, provider), "Yes") == [text("Hmm"), text("Yes")]
    assert said(ThinkingBlock("", signature, provider), "Yes") == [text("Yes")]


def test_caching_marks_the_last_system_block_and_the_last_user_turn():
    messages = [system("A", "B"), HI, assistant("Yes"), user("C", "D"), assistant("So")]
    before = copy.deepcopy(messages)
    body = send(*messages, cache=True)
    blocks = [*body["system"], *(b for turn in body["messages"] for b in turn["content"])]
    marked = {block["text"]: block["cache_control"] for block in blocks if "cache_control" in block}
    assert marked == {"B": MARKER, "D": MARKER}
    assert messages == before
    assert b"cache_control" not in write(*messages).body


@pytest.mark.parametrize("messages", [[assistant("So")], [HI, assistant("So"), user("")]])
def test_caching_marks_nothing_when_the_last_user_turn_is_missing_or_empty(messages):
    assert b"cache_control" not in write(*messages, cache=True).body


def test_a_marker_does_not_change_the_callers_native_block():
    block = NativeBlock("anthropic", {"type": "container_upload", "file_id": "f"})
    assert send(user(block), cache=True)["messages"][0]["content"][0]["cache_control"] == MARKER
    assert "cache_control" not in block.data


def test_a_native_blocks_marker_is_read_back_as_the_messages():
    message = user(
        NativeBlock("anthropic", {"type": "container_upload", "file_id": "f"}), cache="1h"
    )
    assert inspect(dialect, write(message)).request.conversation().messages == [message]


def test_the_callers_markers_win_and_there_are_at_most_four():
    own = [user(f"Part {i}", cache="1h" if i == 1 else "5m") for i in range(4)]
    body = send(system("A"), *own, HI, cache=True)
    hour = MARKER | {"ttl": "1h"}
    markers = [block.get("cache_control") for block in body["messages"][0]["content"]]
    assert (body["system"], markers) == ([text("A")], [hour, hour, MARKER, MARKER, None])


def test_a_marker_lands_on_a_call_and_never_on_thinking():
    body = send(
        HI, assistant(CALL, RedactedThinkingBlock("x"), cache="5m"), user(ToolResultBlock("a"))
    )
    assert [b.get("cache_control") for b in body["messages"][1]["content"]] == [MARKER, None, None]


def test_a_turn_never_ends_on_thinking():
    body = send(HI, assistant(RedactedThinkingBlock("x")), HI)
    assert [b["type"] for b in body["messages"][1]["content"]] == ["redacted_thinking", "text"]


def test_tools_are_gathered_and_stream_eagerly_only_on_request():
    eager = ToolDefinitionBlock("g", eager_input_streaming=True)
    body = send(user("Hi", eager), tools=[TOOL])
    assert body["tools"] == [
        {"name": "f", "description": "Does it.", "input_schema": TOOL.schema},
        {
            "name": "g",
            "description": "",
            "input_schema": TOOL.schema,
            "eager_input_streaming": True,
        },
    ]
    assert body["messages"][0]["content"] == [text("Hi")]


def test_an_image_is_base64_with_the_type_that_its_bytes_show():
    source = send(user(ImageBlock(PNG, "image/jpg")))["messages"][0]["content"][0]["source"]
    assert source == {"type": "base64", "media_type": "image/png", "data": "iVBORw0KGgo="}


def test_a_call_has_its_input_as_an_object():
    turns = send(HI, assistant(CALL), user(ToolResultBlock("a")))["messages"]
    assert turns[1]["content"] == [{"type": "tool_use", "id": "a", "name": "f", "input": {"x": 1}}]


def test_a_foreign_id_is_rewritten_in_call_and_result():
    turns = send(HI, assistant(ToolUseBlock("f.a:0", "f")), user(ToolResultBlock("f.a:0")))[
        "messages"
    ]
    assert turns[1]["content"][0]["id"] == turns[2]["content"][0]["tool_use_id"] != "f.a:0"


def test_equal_input_gives_equal_bytes_and_earlier_turns_stay():
    start = [HI, assistant(SIGNED, ToolUseBlock("a.b", "f")), user(ToolResultBlock("a.b"))]
    assert write(*start).body == write(*start).body
    assert send(*start, assistant("Done"), HI)["messages"][:3] == send(*start)["messages"]


@pytest.mark.parametrize(
    "options",
    [
        {"stream": True, "temperature": 0, "stop": ("END",), "tool_choice": "none"},
        {"top_p": 0.5, "force_tool": "f", "parallel_tool_calls": False},
        {"thinking": 2000, "tool_choice": "auto", "parallel_tool_calls": True},
        {"output_schema": {"type": "object", "additionalProperties": False}},
    ],
)
def test_options_are_read_back_as_given(options):
    request = inspect(dialect, write(HI, tools=[TOOL], max_tokens=3000, **options)).request
    assert request.options == Options(max_tokens=3000, **options)


def test_strict_schemas_are_closed_in_a_copy():
    tool = msgspec.structs.replace(TOOL, strict=True)
    assert send(HI, tools=[tool])["tools"][0]["input_schema"]["additionalProperties"] is False
    assert "additionalProperties" not in tool.schema


@pytest.mark.parametrize(
    ("settings", "kind"),
    [
        ({"model": MODEL}, "enabled"),
        ({"model": "claude-opus-4-7"}, "adaptive"),
        ({"model": "claude-opus-4-6", "tool_choice": "required"}, "adaptive"),
    ],
)
def test_thinking_takes_the_form_that_the_model_accepts(settings, kind):
    assert send(HI, tools=[TOOL], thinking=2000, **settings)["thinking"]["type"] == kind


def test_thinking_waits_until_a_tool_loop_that_began_without_it_is_over():
    result = user(ToolResultBlock("a"))
    assert "thinking" not in send(HI, assistant(CALL), result, thinking=1024)
    assert "thinking" in send(HI, assistant(CALL), result, assistant("Done"), HI, thinking=1024)
    assert "thinking" in send(HI, assistant(SIGNED, CALL), result, thinking=1024)


def test_a_tool_change_stays_among_the_messages():
    change = system(NativeBlock("anthropic", {"type": "tool_removal", "tool": {}}))
    turns = send(HI, change, model="claude-opus-4-8")["messages"]
    assert [turn["role"] for turn in turns] == ["user", "system"]


SEARCH = NativeBlock("anthropic", {"type": "server_tool_use", "id": "s", "name": "n", "input": {}})
BOUNDED = {"type": "object", "properties": {"a": {"type": "integer", "minimum": 1}}}


def test_a_paused_turn_is_sent_back_even_to_a_model_without_prefill():
    turns = send(HI, assistant(SEARCH), model="claude-opus-4-7", thinking=1024)["messages"]
    assert turns[1]["content"] == [SEARCH.data]


@pytest.mark.parametrize(
    ("messages", "settings", "named"),
    [
        ([system("Only")], {}, "no block"),
        ([HI, assistant(CALL), HI], {}, "ToolUseBlock 'a'"),
        ([HI, assistant(SEARCH), HI], {}, "server call 's'"),
        ([user(ToolResultBlock("a"))], {}, "ToolResultBlock 'a'"),
        ([user(ImageBlock(b"BM", "image/bmp"))], {}, "ImageBlock"),
        ([user(FileBlock(b"PK", "application/zip"))], {}, "FileBlock"),
        ([system(ImageBlock(PNG, "image/png")), HI], {}, "image block"),
        ([user("\ud83d")], {}, "surrogate"),
        ([HI, assistant("Well ")], {}, "whitespace"),
        ([HI, assistant("Well")], {"model": "claude-sonnet-4-6"}, "for this model"),
        ([HI], {"tools": [ToolDefinitionBlock("a.b")]}, "'a.b'"),
        ([HI], {"tools": [ToolDefinitionBlock("f", "", {"anyOf": []})]}, "anyOf"),
        ([HI], {"output_schema": BOUNDED}, "minimum"),
        ([HI], {"tools": [TOOL], "force_tool": "g"}, "force_tool"),
        ([HI], {"tools": [TOOL], "force_tool": "f", "thinking": 1024}, "forced"),
        ([HI], {"thinking": 100}, "budget"),
        ([HI], {"thinking": 1024, "max_tokens": 1024}, "budget"),
        ([HI], {"thinking": 1024, "temperature": 0.5}, "temperature"),
        ([HI], {"temperature": 1.5}, "temperature"),
        ([HI], {"temperature": 0.5, "top_p": 0.5}, "top_p"),
        ([HI], {"temperature": 0.5, "model": "claude-opus-4-7"}, "temperature"),
        ([HI], {"max_tokens": 100_000}, "max_tokens"),
        ([HI], {"stop": ("\n",)}, "stop"),
    ],
)
def test_what_the_provider_would_reject_is_refused_by_name(messages, settings, named):
    with pytest.raises(Unsupported, match=named):
        write(*messages, **settings)


def test_with_only_the_base_encoders_it_is_a_text_only_client():
    class TextOnly(AnthropicClient):
        def build_encoders(self):
            return BASE_ENCODERS

    messages = [
        user(ImageBlock(PNG, "image/png")),
        assistant(SIGNED, CALL),
        user(ToolResultBlock("a")),
    ]
    body = send(*messages, tools=[TOOL], client=TextOnly())
    assert body["system"] == [text(TOOL.render_text())]
    assert [[b["type"] for b in turn["content"]] for turn in body["messages"]] == [["text"]] * 3
    assert "tools" not in body


@pytest.mark.parametrize(
    ("body", "signs"),
    [
        ({"model": MODEL, "max_tokens": 1, "messages": []}, 3),
        ({"model": "other", "messages": [{"content": [{"type": "tool_result"}]}]}, 2),
        ({"model": "other", "messages": [], "tools": [{"input_schema": {}}]}, 2),
        ({"messages": [{"role": "user", "content": [{"text": "Hi"}]}], "system": []}, 0),
        ({"contents": []}, 0),
    ],
)
def test_a_bare_body_is_known_by_its_model_blocks_and_tools(body, signs):
    assert dialect.resemblance(body) == signs


@pytest.mark.parametrize(
    ("model", "options", "thinking", "effort"),
    [
        ("claude-opus-4-7", {"effort": "max"}, {"type": "adaptive"}, "max"),
        ("claude-opus-4-7", {"thinking": 31_999}, {"type": "adaptive"}, "high"),
        ("claude-opus-5", {"effort": "none"}, {"type": "disabled"}, None),
        ("claude-sonnet-5-5", {"effort": "none"}, {"type": "between_tools"}, None),
        (MODEL, {"effort": "low"}, {"type": "enabled", "budget_tokens": 2048}, None),
    ],
)
def test_an_effort_and_a_budget_stand_in_for_each_other(model, options, thinking, effort):
    body = send(HI, model=model, **options)
    assert (body["thinking"], body.get("output_config", {}).get("effort")) == (thinking, effort)


def test_server_tools_and_links_read_back_and_a_cloud_refuses_them():
    image = ImageBlock(b"", "", file_id="file_1")
    paper = FileBlock(b"", "application/pdf", "a", url="https://example.com/a.pdf")
    tools = ("web_search", "web_fetch", "code_execution", "tool_search")
    request = inspect(dialect, write(user(image, paper), server_tools=tools)).request
    assert request.conversation().messages == [user(image, paper)]
    assert request.options.server_tools == tools
    for message, options in [(user(paper), Options()), (HI, Options(server_tools=tools))]:
        with pytest.raises(Unsupported, match="this host"):
            get_dialect("anthropic", "bedrock").write_request(
                Conversation(MODEL, [message], (), options)
            )


def test_a_client_call_moves_behind_a_finished_server_call():
    said = assistant(CALL, *dialect.server_runs["web_search"]("seed", False))
    turns = send(HI, said, user(ToolResultBlock("a", (TextBlock("ok"),))))["messages"]
    kinds = [block["type"] for block in turns[1]["content"]]
    assert kinds == ["server_tool_use", "web_search_tool_result", "tool_use"]


def test_a_server_call_behind_a_client_call_is_issued_without_its_result():
    search, found = dialect.server_runs["web_search"]("seed", False)
    assert dialect.issue(Completion([CALL, search, found]), "seed").blocks == [CALL, search]
    assert dialect.issue(Completion([search, found, CALL]), "seed").blocks == [search, found, CALL]


def test_unsigned_thinking_alone_is_encoded_as_text():
    assert dialect.client().encode_block(ThinkingBlock("x")) == text("x")


def test_a_result_inside_an_assistant_message_gets_a_turn_of_its_own():
    turns = send(HI, assistant(CALL, ToolResultBlock("a", (TextBlock("ok"),)), "Done"), HI)[
        "messages"
    ]
    assert [turn["role"] for turn in turns] == ["user", "assistant", "user", "assistant", "user"]


def test_the_blocks_of_a_result_go_through_the_clients_own_encoders():
    class Client(dialect.client):
        def build_encoders(self):
            return {**super().build_encoders(), ImageBlock: BASE_ENCODERS[ImageBlock]}

    wire = Client().encode_block(ToolResultBlock("a", (ImageBlock(PNG, "image/png"),)))
    assert wire["content"] == [text("[image: image/png]")]


@pytest.mark.parametrize(
    ("model", "last"), [("claude-sonnet-5-5", "system"), ("claude-sonnet-5", "user")]
)
def test_later_system_text_leaves_the_prompt_alone_where_thinking_is_bound_to_it(model, last):
    body = send(HI, assistant(SIGNED, "Hello"), system("Be brief"), HI, model=model)
    assert (body["messages"][-1]["role"], "system" in body) == (last, last == "user")
