import json

import pytest
from msgspec.structs import replace

from blockproof.providers.gemini import dialect
from blockproof.providers.gemini.client import GeminiClient
from blockproof.providers.gemini.signatures import PLACEHOLDER
from blockproof.reference.blocks import (
    FileBlock,
    ImageBlock,
    JsonBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.dialect import opaque
from blockproof.reference.encoders import BASE_ENCODERS
from blockproof.reference.errors import Unsupported
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect, read_request
from blockproof.reference.registry import get_dialect

OLD, THREE = "gemini-2.5-flash-lite", "gemini-3-flash-preview"
SIGNATURE = opaque("signature")
BARE = ThinkingBlock("", SIGNATURE, "gemini")
PNG = ImageBlock(b"\x89PNG\r\n\x1a\n", "image/png")
PNG_PART = {"inlineData": {"mimeType": "image/png", "data": "iVBORw0KGgo="}}
TEXT = TextBlock("Hello")
A, B = ToolUseBlock("1", "a", {"x": 1}), ToolUseBlock("2", "b")
TOOL = ToolDefinitionBlock("a", "Does a.", {"type": "object", "propertyNames": {"pattern": "x"}})


def user(*blocks):
    return Message("user", list(blocks))


def assistant(*blocks):
    return Message("assistant", list(blocks))


def result(call, *content, is_error=False):
    return ToolResultBlock(call.id, content or (JsonBlock({"ok": 1}),), is_error)


def chat(*messages, model=OLD, tools=(), **options):
    return Conversation(model, [user(TEXT), *messages], list(tools), Options(**options), "google")


def sent(conversation, client=None):
    http = dialect.write_request(conversation, api_key="key", client=client)
    assert inspect(dialect, http).findings == []
    return json.loads(http.body)


def parts(conversation):
    return [content["parts"] for content in sent(conversation)["contents"]][1:]


def read(body):
    http = HttpRequest("POST", dialect.path(OLD, False), {}, json.dumps(body).encode())
    return read_request(dialect, http)


def test_system_text_and_skills_become_the_instruction():
    body = sent(chat(Message("system", [TextBlock("Be brief")]), user(SkillBlock("s", "Do it"))))
    assert body == {
        "systemInstruction": {"parts": [{"text": "Skill s:\nDo it"}, {"text": "Be brief"}]},
        "contents": [{"role": "user", "parts": [{"text": "Hello"}]}],
    }


def test_empty_text_leaves_no_part_and_no_content():
    assert parts(chat(assistant(TextBlock("")), user(TEXT))) == [[{"text": "Hello"}]]


def test_an_image_is_labelled_by_its_bytes():
    assert parts(chat(user(replace(PNG, media_type="image/jpg")))) == [[PNG_PART]]


def test_a_signature_goes_on_the_part_it_came_on():
    thought = ThinkingBlock("Hm", SIGNATURE, "gemini")
    assert parts(chat(assistant(thought, BARE, TEXT, BARE), user(TEXT)))[0] == [
        {"text": "Hm", "thought": True, "thoughtSignature": SIGNATURE},
        {"text": "Hello", "thoughtSignature": SIGNATURE},
        {"text": "", "thoughtSignature": SIGNATURE},
    ]


def test_parallel_calls_share_a_content_and_so_do_their_results():
    history = assistant(BARE, A), assistant(B), user(result(A), TEXT), user(result(B))
    calls, responses, text = parts(chat(*history, model=THREE))
    assert [part.get("thoughtSignature") for part in calls] == [SIGNATURE, None]
    assert [part["functionResponse"]["name"] for part in responses] == ["a", "b"]
    assert text == [{"text": "Hello"}]


def test_results_of_one_function_follow_the_order_of_its_calls():
    again = replace(A, id="3")
    responses = parts(chat(assistant(A, again), user(result(again), result(A))))[1]
    assert [part["functionResponse"]["id"] for part in responses] == ["1", "3"]


@pytest.mark.parametrize(("model", "signature"), [(THREE, PLACEHOLDER), (OLD, None)])
def test_foreign_signatures_are_never_sent(model, signature):
    foreign = ThinkingBlock("Hm", SIGNATURE, "anthropic"), RedactedThinkingBlock("x", "anthropic")
    text, call = parts(chat(assistant(*foreign, A), user(result(A)), model=model))[0]
    assert (text, call.get("thoughtSignature")) == ({"text": "Hm"}, signature)


@pytest.mark.parametrize(
    ("block", "body"),
    [
        (result(A, TEXT), {"output": "Hello"}),
        (result(A, TEXT, is_error=True), {"error": "Hello"}),
        (result(A, TEXT, JsonBlock(1)), {"output": ["Hello", 1]}),
        (result(A, JsonBlock({"n": 1})), {"n": 1}),
        (result(A, JsonBlock({"error": "data"})), {"output": {"error": "data"}}),
        (ToolResultBlock("1"), {"output": ""}),
    ],
)
def test_a_response_body_is_always_an_object(block, body):
    assert parts(chat(assistant(A), user(block)))[1][0]["functionResponse"]["response"] == body


def test_result_media_is_nested_only_from_gemini_3():
    history = assistant(A, B), user(result(A, PNG), result(B))
    assert parts(chat(*history))[2] == [PNG_PART]
    assert parts(chat(*history, model=THREE))[1][0]["functionResponse"]["parts"] == [PNG_PART]


def test_adding_a_turn_keeps_the_earlier_ones():
    history = [assistant(A), user(result(A, PNG)), user(TEXT), assistant(TEXT), user(TEXT)]
    whole = parts(chat(*history, model=THREE))
    for count in (2, 3):
        earlier = parts(chat(*history[:count], model=THREE))
        assert earlier == whole[: len(earlier)]


def test_a_request_reads_back_as_it_was_given():
    native = FileBlock(b"", "audio/wav", url="gs://a/b")
    conversation = chat(
        user(PNG, FileBlock(b"%PDF-1", "application/pdf"), native),
        assistant(ThinkingBlock("Hm", "", "gemini"), TEXT, BARE, A, B),
        user(result(A, JsonBlock({"error": "no"}), is_error=True), result(B, JsonBlock({}), PNG)),
        model=THREE,
        tools=[TOOL],
        stream=True,
        max_tokens=9,
        temperature=0,
        top_p=0.5,
        stop=("x",),
        thinking=2000,
        tool_choice="required",
        force_tool="a",
        output_schema={"type": "object"},
        store=False,
    )
    inspection = inspect(dialect, dialect.write_request(conversation, api_key="key"))
    assert (inspection.request.conversation(), inspection.findings) == (conversation, [])


@pytest.mark.parametrize(
    ("conversation", "named"),
    [
        (chat(user(FileBlock(b"PK", "application/zip"))), "FileBlock"),
        (chat(Message("system", [PNG])), "ImageBlock"),
        (chat(assistant(A)), "ToolUseBlock"),
        (Conversation(OLD, [assistant(A), user(result(A))]), "ToolUseBlock"),
        (Conversation(OLD, [user(TextBlock(""))]), "no block"),
        (chat(assistant(ThinkingBlock("", "not base64!"))), "ThinkingBlock"),
        (chat(tools=[ToolDefinitionBlock("a b")]), "ToolDefinitionBlock"),
        (chat(tools=[TOOL], parallel_tool_calls=False), "parallel_tool_calls"),
        (chat(tools=[TOOL], output_schema={"type": "object"}), "output_schema"),
        (chat(tools=[TOOL], force_tool="b"), "force_tool"),
        (chat(temperature=3), "temperature"),
        (chat(stop=tuple("abcdef")), "stop"),
        (chat(thinking=10**6), "thinking"),
    ],
)
def test_what_cannot_be_carried_is_refused_by_name(conversation, named):
    with pytest.raises(Unsupported, match=named):
        dialect.write_request(conversation)


def test_with_the_base_encoders_everything_is_text():
    class TextOnly(GeminiClient):
        def build_encoders(self):
            return BASE_ENCODERS

    body = sent(chat(assistant(BARE, A), user(result(A, PNG)), tools=[TOOL]), TextOnly())
    assert body["systemInstruction"] == {"parts": [{"text": TOOL.render_text()}]}
    assert [list(p) for content in body["contents"] for p in content["parts"]] == [["text"]] * 3


def test_responses_without_ids_pair_by_name_and_then_by_order():
    calls = [{"function_call": {"name": name}} for name in "aab"]
    responses = [{"function_response": {"name": name, "response": {}}} for name in "baa"]
    request = read({"contents": [{"role": "model", "parts": calls}, {"parts": responses}]})
    first, second, third = (part.block.id for part in request.parts(ToolUseBlock))
    assert len({first, second, third}) == 3
    assert [p.block.call_id for p in request.parts(ToolResultBlock)] == [third, first, second]


def test_a_lone_object_is_read_as_a_list_of_one():
    [part] = read({"contents": {"parts": {"text": "Hello"}}}).messages[0].parts
    assert (part.path, part.block) == ("contents.parts", TEXT)


def test_a_placeholder_is_not_read_as_thinking():
    part = {"functionCall": {"name": "a"}, "thoughtSignature": PLACEHOLDER}
    assert not read({"contents": {"role": "model", "parts": part}}).parts(ThinkingBlock)


def test_the_vendors_schema_form_is_read_as_json_schema():
    own = {"type": "ARRAY", "min_items": "1", "items": {"type": "STRING", "nullable": True}}
    parameters = {"type": "OBJECT", "properties": {"nullable": own}}
    [tool] = read(
        {"tools": {"function_declarations": {"name": "a", "parameters": parameters}}}
    ).tools
    assert tool.block.schema["properties"] == {
        "nullable": {"type": "array", "minItems": 1, "items": {"type": ["string", "null"]}}
    }


@pytest.mark.parametrize(
    ("path", "ours"),
    [
        ("/models/m:generateContent", True),
        ("/v1/projects/p/locations/l/publishers/google/models/m%3AstreamGenerateContent", True),
        ("/v1beta/models/m:batchGenerateContent", False),
        ("/v1beta/models/m:countTokens", False),
        ("/v1internal:generateContent", False),
    ],
)
def test_only_generation_is_recognised(path, ours):
    assert dialect.recognises(HttpRequest("POST", path)) == ours


def test_a_signature_finds_its_call_in_the_next_assistant_message():
    messages = [
        Message("user", [TextBlock("question")]),
        Message("assistant", [ThinkingBlock("", SIGNATURE, dialect.name)]),
        Message("assistant", [ToolUseBlock("a", "lookup")]),
        Message("user", [ToolResultBlock("a")]),
    ]
    [part] = GeminiClient().build_body(Conversation(THREE, messages))["contents"][1]["parts"]
    assert (part["functionCall"]["name"], part["thoughtSignature"]) == ("lookup", SIGNATURE)


@pytest.mark.parametrize(
    ("model", "effort", "config"),
    [
        (THREE, "minimal", {"includeThoughts": True, "thinkingLevel": "MINIMAL"}),
        ("gemini-4-neon", "xhigh", {"includeThoughts": True, "thinkingLevel": "XHIGH"}),
        (OLD, "low", {"includeThoughts": True, "thinkingBudget": 2048}),
        (OLD, "none", {"thinkingBudget": 0}),
    ],
)
def test_an_effort_becomes_a_level_or_a_budget(model, effort, config):
    assert sent(chat(model=model, effort=effort))["generationConfig"] == {"thinkingConfig": config}


@pytest.mark.parametrize(
    "conversation",
    [
        chat(model="gemini-3.8-flash", effort="minimal"),
        chat(model="gemini-2.5-pro", effort="none"),
        chat(assistant(TEXT), model="gemini-3.8-flash"),
        chat(server_tools=("tool_search",)),
        chat(tools=[TOOL], server_tools=("web_search",)),
    ],
)
def test_what_the_model_lacks_is_refused(conversation):
    with pytest.raises(Unsupported):
        dialect.write_request(conversation)


@pytest.mark.parametrize("host", ["google", "vertex"])
def test_server_tools_efforts_and_linked_media_read_back(host):
    media = [
        ImageBlock(b"", "image/png", url="https://example.com/a.png"),
        FileBlock(b"", "video/mp4", file_id="https://generativelanguage.googleapis.com/v1/files/a"),
        FileBlock(b"RIFF", "audio/wav"),
    ]
    options = {"effort": "low", "server_tools": ("web_search", "web_fetch", "code_execution")}
    hosted = get_dialect("gemini", host)
    given = chat(user(*media), model=THREE, tools=[TOOL], store=False, **options)
    inspection = inspect(hosted, hosted.write_request(given, api_key="key"))
    assert inspection.findings == []
    read = inspection.request.conversation()
    assert read.messages == given.messages
    assert {name: getattr(read.options, name) for name in options} == options
    assert read.options.store is (False if host == "google" else None)


def test_a_result_that_holds_a_reference_goes_as_text():
    body = sent(chat(assistant(A), user(result(A, JsonBlock({"$ref": "#/a"}))), model=THREE))
    response = body["contents"][2]["parts"][0]["functionResponse"]["response"]
    assert response == {"output": '{"$ref":"#/a"}'}
