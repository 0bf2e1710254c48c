"""Faults of the baseline, shown with Pydantic AI alone. A fix makes its test fail."""

import asyncio
from base64 import b64encode

import pytest

from tests.libraries import canned, stub

direct = pytest.importorskip("pydantic_ai.direct")
parts = pytest.importorskip("pydantic_ai.messages")

QUESTION = parts.ModelRequest([parts.UserPromptPart("question")])
LONG_ID = "call_" + "x" * 80


def model(dialect, url):
    import boto3
    from pydantic_ai.models import anthropic, bedrock, openai
    from pydantic_ai.providers.anthropic import AnthropicProvider
    from pydantic_ai.providers.bedrock import BedrockProvider
    from pydantic_ai.providers.openai import OpenAIProvider

    if dialect == "anthropic":
        provider = AnthropicProvider(base_url=url, api_key="dummy")
        return anthropic.AnthropicModel(canned.CLAUDE, provider=provider)
    if dialect == "converse":
        session = boto3.Session("dummy", "dummy", region_name="us-east-1")
        provider = BedrockProvider(
            bedrock_client=session.client("bedrock-runtime", endpoint_url=url)
        )
        return bedrock.BedrockConverseModel(canned.BEDROCK_CLAUDE, provider=provider)
    kind = openai.OpenAIChatModel if dialect == "chat" else openai.OpenAIResponsesModel
    return kind("gpt-4o", provider=OpenAIProvider(base_url=url, api_key="dummy"))


@pytest.fixture
def ask():
    """Returns the request's body and the response."""

    async def stream(dialect, messages, parameters):
        async with direct.model_request_stream(
            model(dialect, server.url), messages, model_request_parameters=parameters
        ) as events:
            async for _ in events:
                pass
        return events.get()

    def ask(dialect, *history, reply=None, name="lookup", schema=None):
        from pydantic_ai.models import ModelRequestParameters
        from pydantic_ai.tools import ToolDefinition

        plain = [{"content": "answer"}] if dialect == "chat" else []
        answer = reply or getattr(canned, dialect)(*plain)
        answer(server)
        tool = ToolDefinition(name=name, parameters_json_schema=schema or {"type": "object"})
        parameters = ModelRequestParameters(function_tools=[tool])
        response = asyncio.run(stream(dialect, [QUESTION, *history], parameters))
        return server.bodies[-1], response

    with stub.serving() as server:
        yield ask


def loop(*before, name="lookup", id="call_1", content="found", **flags):
    return (
        parts.ModelResponse([*before, parts.ToolCallPart(name, {}, id)]),
        parts.ModelRequest([parts.ToolReturnPart(name, content, id, **flags)]),
    )


@pytest.mark.parametrize(
    ("dialect", "reply"),
    [
        ("chat", canned.chat({"content": "half an"}, finish=None)),
        ("converse", canned.converse(canned.converse_delta(text="half an"), stop=None)),
    ],
    ids=["chat", "converse"],
)
def test_a_cut_stream_is_reported_as_complete(ask, dialect, reply):
    _, response = ask(dialect, reply=reply)
    assert (response.text, response.state) == ("half an", "complete")


def test_only_the_last_piece_of_redacted_reasoning_is_kept(ask):
    pieces = ({"redactedContent": b64encode(piece).decode()} for piece in (b"AAAA", b"BBBB"))
    reply = canned.converse(*(canned.converse_delta(reasoningContent=each) for each in pieces))
    assert [part.signature for part in ask("converse", reply=reply)[1].parts] == ["BBBB"]


@pytest.mark.parametrize("dialect", ["anthropic", "converse"])
def test_a_blank_reply_is_sent_back(ask, dialect):
    body, _ = ask(dialect, parts.ModelResponse([parts.TextPart("\n\n")]), QUESTION)
    assert [block["text"] for block in body["messages"][1]["content"]] == ["\n\n"]


def test_empty_text_beside_a_call_is_sent_to_bedrock(ask):
    body, _ = ask("converse", *loop(parts.TextPart("")))
    assert body["messages"][1]["content"][0] == {"text": ""}


def test_an_empty_result_is_sent_to_anthropic_as_empty_text(ask):
    body, _ = ask("anthropic", *loop(content=""))
    assert body["messages"][2]["content"][0]["content"] == [{"type": "text", "text": ""}]


def test_an_empty_error_is_sent_to_bedrock(ask):
    body, _ = ask("converse", *loop(content="", outcome="failed"))
    result = body["messages"][2]["content"][0]["toolResult"]
    assert (result["status"], result["content"]) == ("error", [{"text": ""}])


@pytest.mark.parametrize("dialect", ["chat", "responses", "converse"])
def test_a_long_foreign_call_id_is_sent_as_it_is(ask, dialect):
    assert LONG_ID in str(ask(dialect, *loop(id=LONG_ID))[0])


def test_a_forbidden_name_in_history_is_sent_to_chat(ask):
    body, _ = ask("chat", *loop(name="files.read"))
    assert body["messages"][1]["tool_calls"][0]["function"]["name"] == "files.read"


def test_a_name_over_the_limit_in_history_is_sent_to_bedrock(ask):
    body, _ = ask("converse", *loop(name="x" * 74))
    assert body["messages"][1]["content"][0]["toolUse"]["name"] == "x" * 74


@pytest.mark.parametrize("dialect", ["anthropic", "chat", "responses", "converse"])
def test_a_combinator_at_the_root_of_a_schema_is_sent(ask, dialect):
    schema = {"type": "object", "anyOf": [{"required": ["id"]}, {"required": ["name"]}]}
    assert "'anyOf': [{'required': ['id']" in str(ask(dialect, schema=schema)[0])


@pytest.mark.parametrize("dialect", ["chat", "responses"])
def test_an_array_without_items_is_sent(ask, dialect):
    schema = {"type": "object", "properties": {"values": {"type": "array"}}}
    assert "'values': {'type': 'array'}" in str(ask(dialect, schema=schema)[0])


def test_strict_is_switched_on_for_a_schema_that_strict_mode_refuses(ask):
    value = {"type": "string", "not": {"const": "none"}}
    schema = stub.having(value=value) | {"required": ["value"]}
    function = ask("chat", schema=schema)[0]["tools"][0]["function"]
    assert (function["strict"], function["parameters"]["properties"]["value"]) == (True, value)
