"""Faults of the baseline, shown with LangChain alone, in the pinned releases."""

import os
from functools import reduce
from operator import add

import pytest

from tests.libraries import canned
from tests.libraries.stub import having, serving

os.environ["LANGSMITH_TRACING"] = "false"
lc = pytest.importorskip("langchain_core.messages")

LONG_ID = "call_" + "x" * 80
STRING = {"type": "string"}
UNTYPED_ARRAY = having(values={"type": "array"})
ALL_OF = {"type": "object", "allOf": [having(id=STRING), having(name=STRING)]}
TEXT = {"type": "text", "text": "Read this"}


@pytest.fixture(scope="module")
def server():
    with serving() as server:
        yield server


@pytest.fixture(scope="module")
def model(server):
    from boto3 import Session
    from langchain_anthropic import ChatAnthropic
    from langchain_aws import ChatBedrockConverse
    from langchain_google_genai import ChatGoogleGenerativeAI
    from langchain_openai import ChatOpenAI

    to = {"base_url": server.url, "api_key": "dummy", "max_retries": 0}
    aws = Session("id", "key", region_name="us-east-1")
    client = aws.client("bedrock-runtime", endpoint_url=server.url)
    return {
        "anthropic": ChatAnthropic(model="claude-haiku-4-5", **to),
        "chat": ChatOpenAI(model="gpt-4o", **to),
        "responses": ChatOpenAI(model="gpt-4.1", use_responses_api=True, **to),
        "gemini": ChatGoogleGenerativeAI(model="gemini-3-flash-preview", vertexai=False, **to),
        "bedrock": ChatBedrockConverse(
            model="us.anthropic.claude-sonnet-4-5-20250929-v1:0",
            client=client,
            bedrock_client=client,
            region_name="us-east-1",
        ),
    }


@pytest.fixture
def sent(server, model):
    def sent(provider, messages="Hi", schema=None):
        tools = [{"name": "f", "description": "F", "parameters": schema}]
        chat = model[provider] if schema is None else model[provider].bind_tools(tools)
        return server.request_of(chat.invoke, messages)

    return sent


def streamed(model):
    return reduce(add, model.stream("Hi"))


def loop(id="t1", name="f", content="", result="ok", **fields):
    call = lc.AIMessage(content, tool_calls=[{"id": id, "name": name, "args": {}}])
    return ["Hi", call, lc.ToolMessage(result, tool_call_id=id, **fields)]


def file(name="a", mime_type="application/pdf"):
    return {"type": "file", "base64": "JVBERg==", "mime_type": mime_type, "name": name}


def reasoning(provider):
    metadata = {"output_version": "v1", "model_provider": provider}
    block = {"type": "reasoning", "reasoning": "Hm"}
    return ["Hi", lc.AIMessage([block], response_metadata=metadata), "Go on"]


def test_anthropic_is_sent_csv_as_a_base64_document(sent):
    body = sent("anthropic", [lc.HumanMessage([TEXT, file(mime_type="text/csv")])])
    source = body["messages"][0]["content"][1]["source"]
    assert (source["type"], source["media_type"]) == ("base64", "text/csv")


def test_anthropic_is_sent_an_empty_error_result(sent):
    result = sent("anthropic", loop(result="", status="error"))["messages"][2]["content"][0]
    assert result["is_error"]
    assert not result["content"]


def test_anthropic_is_sent_its_own_blank_reply(sent):
    body = sent("anthropic", ["Hi", lc.AIMessage("\n\n"), "Go on"])
    assert body["messages"][1]["content"] == "\n\n"


def test_anthropic_is_sent_unsigned_thinking(sent):
    body = sent("anthropic", reasoning("anthropic"))
    assert body["messages"][1]["content"] == [{"type": "thinking", "thinking": "Hm"}]


def test_anthropic_loses_the_breakpoint_of_a_call_or_of_empty_text(sent):
    marker = {"cache_control": {"type": "ephemeral"}}
    use = {"type": "tool_use", "id": "t1", "name": "f", "input": {}}
    assert "cache_control" not in str(sent("anthropic", loop(content=[use | marker])))
    empty = lc.HumanMessage([TEXT, {"type": "text", "text": "", **marker}])
    assert "cache_control" not in str(sent("anthropic", [empty]))


def test_anthropic_loses_input_counts_that_come_only_at_the_start(server, model):
    usage = {"input_tokens": 113, "output_tokens": 1}
    message = {"id": "m", "role": "assistant", "model": "m", "content": [], "usage": usage}
    server.sse(
        {"type": "message_start", "message": message},
        {
            "type": "message_delta",
            "delta": {"stop_reason": "end_turn"},
            "usage": {"output_tokens": 4},
        },
        {"type": "message_stop"},
    )
    assert streamed(model["anthropic"]).usage_metadata["input_tokens"] == 0


@pytest.mark.parametrize("provider", ["anthropic", "bedrock", "chat", "responses"])
def test_a_combinator_stays_at_the_root_of_a_schema(sent, provider):
    assert str(ALL_OF) in str(sent(provider, schema=ALL_OF))


def test_claude_is_sent_an_empty_schema_without_a_type(sent):
    assert sent("anthropic", schema={})["tools"][0]["input_schema"] == {}
    tool = sent("bedrock", schema={})["toolConfig"]["tools"][0]
    assert tool["toolSpec"]["inputSchema"] == {"json": {}}


@pytest.mark.parametrize("provider", ["chat", "responses", "gemini"])
def test_an_array_is_sent_without_items(sent, provider):
    tools = str(sent(provider, schema=UNTYPED_ARRAY)["tools"]).lower()
    assert "'values': {'type': 'array'}" in tools


@pytest.mark.parametrize("provider", ["bedrock", "chat", "responses"])
def test_a_long_foreign_id_is_sent_whole(sent, provider):
    assert LONG_ID in str(sent(provider, loop(LONG_ID), having()))


def test_bedrock_is_sent_documents_with_bad_names_and_no_text(sent):
    body = sent("bedrock", [lc.HumanMessage([file("a.pdf"), file("a.pdf")])])
    assert [each["document"]["name"] for each in body["messages"][0]["content"]] == ["a.pdf"] * 2


def test_bedrock_crashes_on_its_own_call_without_arguments(server, model):
    canned.converse(canned.converse_call(name="now"), stop="tool_use")(server)
    history = ["Hi", streamed(model["bedrock"]), lc.ToolMessage("noon", tool_call_id="t1")]
    with pytest.raises(KeyError, match="input"):
        model["bedrock"].invoke(history)


def test_bedrock_cannot_join_redacted_reasoning(server, model):
    canned.converse_redacted("QUJD", "REVG")(server)
    with pytest.raises(TypeError, match="redacted_content"):
        streamed(model["bedrock"])


def test_bedrock_streams_a_server_run_call_as_the_callers(server, model):
    canned.converse_server_call()(server)
    assert [call["args"] for call in streamed(model["bedrock"]).tool_calls] == [
        {"snippet": "6 * 7"}
    ]


def test_bedrock_is_sent_a_server_run_call_as_an_ordinary_one(server, model, sent):
    use = {"toolUseId": "t1", "name": "nova_code_interpreter", "input": {}}
    message = {"role": "assistant", "content": [{"toolUse": use | {"type": "server_tool_use"}}]}
    counts = {"inputTokens": 1, "outputTokens": 1, "totalTokens": 2}
    ending = {"stopReason": "end_turn", "usage": counts, "metrics": {"latencyMs": 1}}
    server.whole({"output": {"message": message}, **ending})
    body = sent("bedrock", ["Hi", model["bedrock"].invoke("Hi"), "Go on"], having())
    assert body["messages"][1]["content"] == [{"toolUse": use}]


def test_gemini_loses_a_system_message_that_is_not_first(sent):
    body = sent("gemini", ["Hi", lc.AIMessage("Hello"), lc.SystemMessage("Be brief"), "Go on"])
    assert "Be brief" not in str(body)


def test_gemini_returns_a_cut_stream(server, model):
    server.sse({"candidates": [{"content": {"role": "model", "parts": [{"text": "The ans"}]}}]})
    assert streamed(model["gemini"]).text == "The ans"


def test_gemini_is_sent_results_out_of_order_with_nothing_to_pair_them(sent):
    calls = [{"id": id, "name": "f", "args": {"q": id}} for id in "ab"]
    results = [lc.ToolMessage(id, tool_call_id=id) for id in "ba"]
    body = sent("gemini", ["Hi", lc.AIMessage("", tool_calls=calls), *results])
    assert [part["functionResponse"] for part in body["contents"][2]["parts"]] == [
        {"name": "f", "response": {"output": id}} for id in "ba"
    ]


@pytest.mark.parametrize(
    ("given", "key", "wrong"),
    [
        ({"type": "object"}, "type", "STRING"),
        ({"type": ["array", "null"], "items": STRING}, "type", "STRING"),
        ({"oneOf": [having(a=STRING), having(b=STRING)]}, "type", "STRING"),
        ({"const": "city"}, "enum", None),
        (having(a=STRING, b=STRING) | {"required": ["a"]}, "required", ["a", "b"]),
    ],
)
def test_gemini_is_sent_a_schema_that_says_something_else(sent, given, key, wrong):
    function = sent("gemini", schema=having(x=given))["tools"][0]["functionDeclarations"][0]
    assert function["parameters"]["properties"]["x"].get(key) == wrong


def test_chat_is_sent_a_foreign_tool_name(sent):
    call = sent("chat", loop(name="files.read"))["messages"][1]["tool_calls"][0]
    assert call["function"]["name"] == "files.read"


def test_chat_is_sent_an_empty_list_for_a_turn_of_foreign_reasoning(sent):
    assert sent("chat", reasoning("anthropic"))["messages"][1]["content"] == []


def test_chat_is_sent_an_image_in_a_tool_message(sent):
    image = {"type": "image", "base64": "iVBORw==", "mime_type": "image/png"}
    message = sent("chat", loop(result=[image]))["messages"][2]
    assert (message["role"], message["content"][0]["type"]) == ("tool", "image_url")


def test_chat_loses_the_text_of_a_streamed_refusal(server, model):
    canned.chat_refusal()(server)
    assert "I decline" not in repr(streamed(model["chat"]))


def test_streamed_reasoning_that_was_not_asked_for_goes_back_behind_empty_text(server, model, sent):
    thinking = {"type": "thinking", "thinking": "", "signature": ""}
    deltas = [
        {"type": "thinking_delta", "thinking": "Hm"},
        {"type": "signature_delta", "signature": "c2ln"},
    ]
    usage = {"input_tokens": 1, "output_tokens": 1}
    server.sse(
        {"type": "message_start", "message": {"model": "m", "content": [], "usage": usage}},
        {"type": "content_block_start", "index": 0, "content_block": thinking},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}},
        {"type": "content_block_delta", "index": 1, "delta": {"type": "text_delta", "text": "Hi"}},
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}, "usage": usage},
        {"type": "message_stop"},
    )
    body = sent("anthropic", ["Hi", streamed(model["anthropic"]), "More"])
    assert body["messages"][1]["content"][0] == {"type": "text", "text": ""}


def test_anthropics_redacted_thinking_is_sent_to_chat(server, model, sent):
    redacted = {"type": "redacted_thinking", "data": "AAAA"}
    usage = {"input_tokens": 1, "output_tokens": 1}
    server.whole({"id": "msg_1", "role": "assistant", "content": [redacted], "usage": usage})
    history = ["Hi", model["anthropic"].invoke("Hi"), "Go on"]
    assert sent("chat", history)["messages"][1]["content"][0]["type"] == "redacted_thinking"


def test_bedrocks_redacted_reasoning_cannot_go_to_anthropic_or_be_saved(server, model):
    from langchain_core.load import dumps

    canned.converse_redacted("QUFBQQ==")(server)
    message = streamed(model["bedrock"])
    assert "not_implemented" in dumps(message)
    with pytest.raises(TypeError, match="bytes is not JSON serializable"):
        model["anthropic"].invoke(["Hi", message, "Go on"])


def test_the_callers_own_message_is_stripped_in_place(sent):
    prefill = lc.AIMessage("The answer is ")
    sent("bedrock", ["Hi", prefill])
    assert prefill.content == "The answer is"


def test_a_temperature_is_dropped_for_a_model_that_takes_it(server):
    from langchain_openai import ChatOpenAI

    chat = ChatOpenAI(model="gpt-5.4-mini", temperature=0.25, base_url=server.url, api_key="dummy")
    assert "temperature" not in server.request_of(chat.invoke, "Hi")


def test_an_mp3_is_labelled_mpeg_for_chat(sent):
    audio = {"type": "audio", "base64": "SUQz", "mime_type": "audio/mpeg"}
    [part] = sent("chat", [lc.HumanMessage([audio])])["messages"][0]["content"]
    assert part["input_audio"]["format"] == "mpeg"


def test_ollama_gets_no_nested_properties(server):
    from langchain_ollama import ChatOllama

    tool = {"name": "f", "description": "F", "parameters": having(home=having(city=STRING))}
    chat = ChatOllama(model="qwen3.5", base_url=server.url).bind_tools([tool])
    assert "city" not in str(server.request_of(chat.invoke, "Hi")["tools"])
