import json

import pytest

from blockproof.providers.openai_responses import dialect
from blockproof.providers.openai_responses.client import ResponsesClient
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
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect, read_request

IMAGE = ImageBlock(b"\x89PNG\r\n\x1a\n0000", "image/png")
PDF = FileBlock(b"%PDF-1.4", "application/pdf", "a.pdf")
SCHEMA = {"type": "object", "properties": {"a": {"type": "string"}}}
TOOL = ToolDefinitionBlock("look", "Looks.", SCHEMA)
CALL = ToolUseBlock("call_1", "look", {"a": "x"})
RESULT = ToolResultBlock("call_1", (TextBlock("seen"),))
THINKING = ThinkingBlock("Hm.", "sealed", dialect.name, "rs_1")
HI = TextBlock("Hi")


def user(*blocks, cache=None):
    return Message("user", blocks, cache)


def assistant(*blocks):
    return Message("assistant", blocks)


def send(*messages, model="gpt-5.2", tools=(), client=None, **options):
    """The request as the provider reads it, which must draw no finding."""
    conversation = Conversation(model, messages, tools, Options(**options))
    inspection = inspect(dialect, dialect.write_request(conversation, "", "key", client))
    assert inspection.findings == []
    return inspection.request


def blocks_of(request):
    return [(m.role, part.block) for m in request.messages for part in m.parts]


def kinds(request):
    return [item.get("type") or item["role"] for item in request.body["input"]]


def received(body, issued=()):
    http = HttpRequest("POST", "/v1/responses", {}, json.dumps({"model": "m", **body}).encode())
    return read_request(dialect, http, issued)


def test_every_native_kind_arrives_unchanged_and_in_order():
    result = ToolResultBlock("call_1", (TextBlock("seen"), IMAGE, PDF))
    search = NativeBlock(dialect.name, {"type": "web_search_call", "id": "ws_1"})
    linked = ImageBlock(b"", "", file_id="file-1")
    messages = [
        Message("system", [TextBlock("Be brief.")]),
        user(HI, IMAGE, PDF, linked),
        assistant(THINKING, search, CALL, TextBlock("One moment.")),
        user(result, TextBlock("And this.")),
    ]
    request = send(*messages, tools=[TOOL])
    assert blocks_of(request) == [(m.role, block) for m in messages for block in m.blocks]
    assert [tool.block for tool in request.tools] == [TOOL]


def test_a_call_is_sent_without_an_item_id():
    item = send(user(HI), assistant(CALL), user(RESULT)).body["input"][1]
    assert item == {
        "type": "function_call",
        "call_id": "call_1",
        "name": "look",
        "arguments": '{"a":"x"}',
    }


def test_reasoning_has_a_summary_even_when_it_is_empty():
    silent = ThinkingBlock("", "sealed", dialect.name, "rs_1")
    item = send(user(HI), assistant(silent, HI), user(HI)).body["input"][1]
    assert item == {"id": "rs_1", "type": "reasoning", "summary": [], "encrypted_content": "sealed"}


def test_reasoning_known_only_by_id_needs_storage():
    history = user(HI), assistant(ThinkingBlock("Hm.", "", dialect.name, "rs_1"), HI), user(HI)
    assert kinds(send(*history, store=False)) == ["user", "assistant", "user"]
    stored = dialect.client().build_body(Conversation("gpt-5", history, (), Options(store=True)))
    assert stored["input"][1]["id"] == "rs_1"


def test_with_storage_on_sealed_reasoning_goes_without_its_id():
    item = send(user(HI), assistant(THINKING, HI), user(HI), store=True).body["input"][1]
    assert (item.get("id"), item["encrypted_content"]) == (None, "sealed")


def test_a_reasoning_id_from_a_compatible_host_is_left_out():
    thinking = ThinkingBlock("Hm.", "sealed", dialect.name, "fa6f3a83")
    assert "id" not in send(user(HI), assistant(thinking, HI), user(HI)).body["input"][1]


def test_reasoning_that_led_to_nothing_is_left_out():
    assert kinds(send(user(HI), assistant(THINKING), user(HI))) == ["user", "user"]


def test_history_from_another_provider_is_made_fit():
    foreign = ThinkingBlock("Hm.", "theirs", "anthropic"), RedactedThinkingBlock("x", "anthropic")
    call = ToolUseBlock("x" * 80, "look")
    request = send(user(HI), assistant(*foreign, call), user(ToolResultBlock(call.id)))
    _, thought, sent, result = (block for _, block in blocks_of(request))
    assert (thought, result.call_id) == (TextBlock("Hm."), sent.id)
    assert b"theirs" not in request.http.body


def test_a_failed_result_says_so_in_its_text():
    failed = ToolResultBlock("call_1", (JsonBlock({"code": 4}),), is_error=True)
    result = blocks_of(send(user(HI), assistant(CALL), user(failed)))[-1][1]
    assert result.content == (TextBlock("Error:"), TextBlock('{"code":4}'))


def test_skills_and_definitions_are_gathered_from_anywhere():
    request = send(user(HI, SkillBlock("tidy", "Be tidy."), TOOL))
    assert kinds(request) == ["system", "user"]
    assert request.body["tools"][0]["strict"] is False


def test_a_strict_tool_gets_a_closed_schema():
    tool = send(user(HI), tools=[ToolDefinitionBlock("look", "", SCHEMA, strict=True)]).tools[0]
    assert tool.block.schema["additionalProperties"] is False


def test_a_file_without_a_name_gets_one():
    part = send(user(FileBlock(PDF.data, PDF.media_type))).body["input"][0]["content"][0]
    assert part["filename"] == "file.pdf"


@pytest.mark.parametrize(
    "options",
    [
        {"stream": True, "max_tokens": 16, "temperature": 0, "top_p": 0.5},
        {"thinking": 2048, "tool_choice": "required", "parallel_tool_calls": False},
        {"force_tool": "look", "output_schema": SCHEMA},
    ],
)
@pytest.mark.parametrize("store", [True, False])
def test_options_arrive(options, store):
    request = send(user(HI), tools=[TOOL], store=store, **options)
    assert request.options == Options(
        store=store, effort="low" if "thinking" in options else None, **options
    )


def test_encrypted_reasoning_is_asked_only_of_a_model_that_reasons():
    assert send(user(HI), model="gpt-5").body["include"] == ["reasoning.encrypted_content"]
    assert "include" not in send(user(HI), model="gpt-4.1").body


@pytest.mark.parametrize(("model", "cache"), [("gpt-5.6-sol", "5m"), ("gpt-5", None)])
def test_a_breakpoint_goes_to_a_model_that_takes_it(model, cache):
    assert send(user(HI, cache="5m"), model=model).messages[0].cache == cache


@pytest.mark.parametrize(
    ("messages", "settings", "named"),
    [
        ([user(HI)], {"stop": ("x",)}, "option stop"),
        ([user(HI)], {"max_tokens": 15}, "max_tokens"),
        ([user(HI)], {"temperature": 3}, "temperature"),
        ([user(HI)], {"temperature": 0.5, "model": "gpt-5"}, "temperature"),
        ([user(HI)], {"thinking": 2048, "model": "gpt-4.1"}, "effort"),
        ([user(HI)], {"force_tool": "other", "tools": [TOOL]}, "force_tool"),
        ([user(HI)], {"tool_choice": "required"}, "tool_choice"),
        ([user(HI)], {"tools": [ToolDefinitionBlock("a.b")]}, "ToolDefinitionBlock"),
        ([user(IMAGE)], {"model": "o3-mini"}, "ImageBlock"),
        ([user(FileBlock(b"ID3", "audio/mpeg"))], {}, "FileBlock"),
        ([user(HI), assistant(IMAGE)], {}, "ImageBlock"),
        ([user(HI), assistant(CALL)], {}, "ToolUseBlock"),
        ([assistant(NativeBlock(dialect.name, {"type": "item_reference"}))], {}, "NativeBlock"),
        ([user(TextBlock(""))], {}, "no block"),
        ([user(TextBlock("a" * (10 * 2**20 + 1)))], {}, "the limit is"),
    ],
)
def test_what_cannot_be_carried_is_named(messages, settings, named):
    with pytest.raises(Unsupported, match=named):
        send(*messages, **settings)


def test_adding_a_turn_leaves_the_earlier_bytes_alone():
    turns = [user(HI), assistant(THINKING, CALL), user(RESULT), assistant(HI), user(HI)]
    earlier, later = (send(*turns[:n], tools=[TOOL]).http.body for n in (3, 5))
    assert later.startswith(earlier.removesuffix(b"]}"))


def test_with_only_the_base_encoders_everything_arrives_as_text():
    class TextOnly(ResponsesClient):
        def build_encoders(self):
            return BASE_ENCODERS

    messages = user(IMAGE, PDF), assistant(THINKING, CALL), user(RESULT)
    request = send(*messages, tools=[TOOL], client=TextOnly())
    assert [type(block) for _, block in blocks_of(request)] == [TextBlock] * 5


def test_references_resolve_to_the_blocks_that_were_issued():
    reply = dialect.issue(Completion([ThinkingBlock("Hm."), TextBlock(""), HI, CALL]), "seed")
    ids = [item["id"] for item in dialect.write_body([reply])["output"]]
    items = [{"type": "reasoning", "id": ids[0], "summary": []}, {"id": ids[1]}]
    items.append({"type": "item_reference", "id": ids[2]})
    expected = [("assistant", block) for block in (reply.blocks[0], HI, CALL)]
    assert blocks_of(received({"input": items}, [reply])) == expected


def test_instructions_and_a_plain_string_are_messages():
    request = received({"instructions": "Be brief.", "input": "Hi", "conversation": "conv_1"})
    assert blocks_of(request) == [("system", TextBlock("Be brief.")), ("user", HI)]
    assert request.continues


def test_a_tool_with_no_strict_flag_is_strict():
    assert received({"tools": [{"type": "function", "name": "a"}]}).tools[0].block.strict


@pytest.mark.parametrize(
    ("method", "path", "ours"),
    [
        ("POST", "/openai/responses?api-version=1", True),
        ("POST", "/v1/responses/input_tokens", False),
        ("GET", "/v1/responses", False),
    ],
)
def test_only_creating_a_response_is_recognised(method, path, ours):
    assert dialect.recognises(HttpRequest(method, path)) is ours


def test_audio_goes_as_a_data_url_to_a_model_that_hears():
    speech = FileBlock(b"RIFF", "audio/wav")
    request = send(user(speech), model="gpt-6.3-astra")
    assert request.body["input"][0]["content"] == [
        {"type": "input_audio", "audio_url": "data:audio/wav;base64,UklGRg=="}
    ]
    assert request.messages[0].parts[0].block == speech
