"""Faults of the baseline, shown with LiteLLM alone, in the pinned release."""

import os

import pytest

from tests.libraries import canned
from tests.libraries.stub import having, serving

for table in [
    "MODEL_COST_MAP",
    "ANTHROPIC_BETA_HEADERS",
    "AUTOROUTER_PRESETS",
    "BLOG_POSTS",
    "POLICY_TEMPLATES",
]:
    os.environ[f"LITELLM_LOCAL_{table}"] = "True"
litellm = pytest.importorskip("litellm")

MODELS = {
    "anthropic": "anthropic/claude-sonnet-4-5",
    "bedrock": "bedrock/converse/us.anthropic.claude-sonnet-4-5-20250929-v1:0",
    "chat": "openai/gpt-4o",
    "responses": "openai/responses/gpt-5",
    "gemini": "gemini/gemini-2.5-flash",
}
AWS = {"aws_access_key_id": "id", "aws_secret_access_key": "key", "aws_region_name": "us-east-1"}
HI = {"role": "user", "content": "Hi"}
STRING = {"type": "string"}
MARKER = {"cache_control": {"type": "ephemeral"}}
TEXT = {"type": "text", "text": "Read this"}
IMAGE = {"type": "image_url", "image_url": {"url": "data:image/png;base64,iVBORw0KGgo="}}
COUNTS = {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}
RESPONSE = {"id": "resp_1", "object": "response", "created_at": 1, "model": "gpt-5", "output": []}
COMPLETED = RESPONSE | {"status": "completed", "usage": COUNTS}


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server


@pytest.fixture
def ask(server):
    def ask(provider, messages=(HI,), model=None, **options):
        options |= AWS if provider == "bedrock" else {"api_key": "dummy"}
        model, messages = model or MODELS[provider], list(messages)
        reply = litellm.completion(model, messages, api_base=server.url, max_retries=0, **options)
        if options.get("stream"):
            reply = litellm.stream_chunk_builder(list(reply), messages)
        return reply.choices[0]

    return ask


@pytest.fixture
def sent(server, ask):
    return lambda *arguments, **options: server.request_of(ask, *arguments, **options)


def tools(schema, **fields):
    return [{"type": "function", "function": {"name": "f", "parameters": schema, **fields}}]


def loop(*ids, name="f", result=None):
    function = {"name": name, "arguments": "{}"}
    calls = [{"id": id, "type": "function", "function": function} for id in ids]
    results = [{"role": "tool", "tool_call_id": id, "content": result or id} for id in ids]
    return [HI, {"role": "assistant", "content": None, "tool_calls": calls}, *results]


def with_file(media_type, **fields):
    file = {"type": "file", "file": {"file_data": f"data:{media_type};base64,JVBERg=="}, **fields}
    return [{"role": "user", "content": [TEXT, file]}]


def converse(server, *content, stop):
    counts = {"inputTokens": 1, "outputTokens": 1, "totalTokens": 2}
    message = {"role": "assistant", "content": content}
    server.whole({"output": {"message": message}, "stopReason": stop, "usage": counts})


def thought(text):
    return {"reasoningContent": {"reasoningText": {"text": text, "signature": f"signed-{text}"}}}


def candidate(*parts, **fields):
    counts = {"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2}
    content = {"content": {"role": "model", "parts": parts}} if parts else {}
    return {"candidates": [content | fields], "usageMetadata": counts}


@pytest.mark.parametrize("provider", ["anthropic", "chat", "gemini"])
def test_an_empty_stream_is_a_clean_stop(server, ask, provider):
    server.sse()
    assert ask(provider, stream=True).finish_reason == "stop"


def test_a_bedrock_stream_cut_at_its_start_is_a_clean_stop(server, ask):
    canned.converse(stop=None)(server)
    assert ask("bedrock", stream=True).finish_reason == "stop"


def test_anthropic_is_sent_plain_text_as_a_base64_document(sent):
    source = sent("anthropic", with_file("text/csv"))["messages"][0]["content"][1]["source"]
    assert (source["type"], source["media_type"]) == ("base64", "text/csv")


def test_anthropic_is_not_told_that_a_tool_is_strict(sent):
    schema = having(q=STRING) | {"required": ["q"], "additionalProperties": False}
    assert "strict" not in sent("anthropic", tools=tools(schema, strict=True))["tools"][0]


@pytest.mark.parametrize("provider", ["anthropic", "bedrock"])
def test_the_properties_under_a_root_all_of_are_lost(sent, provider):
    schema = {"type": "object", "allOf": [having(city=STRING), having(street=STRING)]}
    assert "city" not in str(sent(provider, tools=tools(schema)))


@pytest.mark.parametrize("provider", ["anthropic", "bedrock"])
def test_reasoning_between_calls_is_gathered_at_the_front(server, ask, sent, provider):
    a, b = ({"toolUse": {"toolUseId": id, "name": "f", "input": {}}} for id in "ab")
    converse(server, thought("first"), a, thought("second"), b, stop="tool_use")
    history = [HI, ask("bedrock").message, *loop("a", "b")[2:]]
    thinking = {"type": "enabled", "budget_tokens": 1024}
    body = sent(provider, history, tools=tools(having()), thinking=thinking)
    assert "second" in str(body["messages"][1]["content"][1])


def test_bedrock_is_sent_a_cache_point_after_a_text_document(sent):
    points = [{"location": "message", "index": -1}]
    body = sent("bedrock", with_file("text/plain"), cache_control_injection_points=points)
    document, point = body["messages"][0]["content"][1:]
    assert (document["document"]["format"], list(point)) == ("txt", ["cachePoint"])


def test_bedrock_is_sent_a_cache_point_after_reasoning(server, ask, sent):
    converse(server, thought("first"), {"text": "one"}, thought("second"), stop="end_turn")
    message = ask("bedrock").message.model_dump(exclude_none=True) | MARKER
    content = sent("bedrock", [HI, message, HI])["messages"][1]["content"]
    assert [next(iter(block)) for block in content[-2:]] == ["reasoningContent", "cachePoint"]


def test_bedrock_loses_the_breakpoint_of_empty_text(sent):
    message = {"role": "user", "content": [TEXT, {"type": "text", "text": "", **MARKER}]}
    assert "cachePoint" not in str(sent("bedrock", [message]))


def test_bedrock_makes_a_block_of_each_piece_of_redacted_reasoning(server, ask):
    canned.converse_redacted("QUJD", "REVG")(server)
    blocks = ask("bedrock", stream=True).message.thinking_blocks
    assert [block["data"] for block in blocks] == ["QUJD", "REVG"]


def test_bedrock_reports_a_server_run_call_as_the_callers(server, ask):
    canned.converse_server_call()(server)
    assert (
        ask("bedrock", stream=True).message.tool_calls[0].function.name == "nova_code_interpreter"
    )


def test_bedrock_reports_a_malformed_call_as_a_clean_stop(server, ask):
    converse(server, {"text": "Let me"}, stop="malformed_tool_use")
    assert ask("bedrock").finish_reason == "stop"


@pytest.mark.parametrize(("provider", "name"), [("chat", "files.read"), ("bedrock", "x" * 80)])
def test_a_forbidden_tool_name_in_history_is_sent_as_it_is(sent, provider, name):
    assert name in str(sent(provider, loop("a", name=name), tools=tools(having()))["messages"])


def test_gemini_hides_truncation_behind_a_call(server, ask):
    server.whole(candidate({"functionCall": {"name": "f", "args": {}}}, finishReason="MAX_TOKENS"))
    assert ask("gemini").finish_reason == "tool_calls"


def test_gemini_streams_a_malformed_call_as_a_clean_stop(server, ask):
    server.sse(candidate(finishReason="MALFORMED_FUNCTION_CALL"))
    assert ask("gemini", stream=True).finish_reason == "stop"


def test_gemini_is_sent_media_beside_parallel_responses(sent):
    parts = sent("gemini", loop("a", "b", result=[TEXT, IMAGE]))["contents"][2]["parts"]
    assert [next(iter(part)) for part in parts] == ["function_response", "inline_data"] * 2


def test_gemini_is_sent_results_out_of_order_with_nothing_to_pair_them(sent):
    *start, a, b = loop("a", "b")
    parts = sent("gemini", [*start, b, a])["contents"][2]["parts"]
    assert [part["function_response"] for part in parts] == [
        {"name": "f", "response": {"content": id}} for id in "ba"
    ]


def test_gemini_loses_the_signature_of_streamed_text_before_a_call(server, ask, sent):
    call = {"functionCall": {"name": "f", "args": {}}, "thoughtSignature": "Y2FsbA=="}
    text = {"text": "Let me look", "thoughtSignature": "dGV4dA=="}
    server.sse(candidate(text), candidate(call, finishReason="STOP"))
    model = "gemini/gemini-3-flash-preview"
    message = ask("gemini", model=model, stream=True).message
    result = {"role": "tool", "tool_call_id": message.tool_calls[0].id, "content": "ok"}
    assert "dGV4dA==" not in str(sent("gemini", [HI, message, result], model))


@pytest.mark.parametrize(
    ("given", "wrong"),
    [
        ({"type": "integer", "enum": [1, 2]}, {"type": "integer"}),
        ({"oneOf": [having(a=STRING), having(b=STRING)]}, {}),
        ({"$ref": "#/$defs/City", "description": "Home"}, STRING),
    ],
)
def test_gemini_is_sent_a_schema_that_says_less(sent, given, wrong):
    body = sent("gemini", tools=tools(having(x=given) | {"$defs": {"City": STRING}}))
    assert body["tools"][0]["function_declarations"][0]["parameters"]["properties"]["x"] == wrong


@pytest.mark.parametrize("provider", ["chat", "responses"])
def test_an_array_is_sent_without_items(sent, provider):
    body = sent(provider, tools=tools(having(values={"type": "array"})))
    assert "'values': {'type': 'array'}" in str(body["tools"])


def test_chat_is_sent_a_long_foreign_id(sent):
    assert sent("chat", loop("x" * 86))["messages"][2]["tool_call_id"] == "x" * 86


def test_chat_loses_a_streamed_refusal(server, ask):
    canned.chat_refusal()(server)
    assert "I decline" not in repr(ask("chat", stream=True))


def test_responses_loses_a_whole_refusal(server, ask):
    content = [{"type": "refusal", "refusal": "I decline"}]
    item = {"type": "message", "id": "msg_1", "role": "assistant", "content": content}
    server.whole(COMPLETED | {"output": [item | {"status": "completed"}]})
    assert "I decline" not in repr(ask("responses"))


def test_responses_raises_on_an_empty_argument_delta(server, ask):
    delta = {"item_id": "fc_1", "output_index": 0, "delta": ""}
    server.sse({"type": "response.function_call_arguments.delta", **delta})
    with pytest.raises(Exception, match="Invalid function argument delta"):
        ask("responses", stream=True)


def test_responses_skips_a_corrupt_event(server, ask):
    delta = {"type": "response.output_text.delta", "item_id": "m", "output_index": 0}
    server.sse(
        delta | {"content_index": 0, "delta": "Do"},
        '{"type": "response.output_text.delta", "delta": " not',
        delta | {"content_index": 0, "delta": " go"},
        {"type": "response.completed", "response": COMPLETED},
    )
    choice = ask("responses", stream=True)
    assert (choice.message.content, choice.finish_reason) == ("Do go", "stop")


def test_responses_is_sent_a_file_without_a_name(sent):
    file = sent("responses", with_file("application/pdf"))["input"][0]["content"][1]
    assert set(file) == {"type", "file_data"}


def test_responses_is_left_to_make_a_loose_tool_strict(sent):
    assert sent("responses", tools=tools(having(q=STRING)))["tools"][0]["strict"] is None


def test_code_execution_beside_functions_lacks_the_flag_that_gemini_requires(sent):
    offered = [*tools(having(id=STRING)), {"code_execution": {}}]
    assert "toolConfig" not in sent("gemini", model="gemini/gemini-3.8-flash", tools=offered)


def test_a_boolean_schema_for_items_crashes_on_gemini(ask):
    with pytest.raises(litellm.APIConnectionError, match="'bool' object has no attribute"):
        ask("gemini", tools=tools(having(values={"type": "array", "items": True})))


def test_openrouters_signatures_do_not_go_back_where_it_reads_them(server, ask, sent):
    details = [{"type": "reasoning.text", "text": "thought", "signature": "AAAA"}]
    message = {"role": "assistant", "content": "answer", "reasoning_details": details}
    choice = {"index": 0, "message": message, "finish_reason": "stop"}
    server.whole({"id": "gen-1", "created": 1, "model": "m", "choices": [choice]})
    model = "openrouter/anthropic/claude-sonnet-4.6"
    said = ask("chat", model=model).message
    assert "reasoning_details" not in sent("chat", [HI, said, HI], model=model)["messages"][1]
