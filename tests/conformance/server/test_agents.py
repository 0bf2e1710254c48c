"""The `fake_provider` fixture, as the tests of an agent use it."""

from itertools import product

import anthropic
import boto3
import openai
import pytest
from google import genai

from blockproof import (
    Connection,
    Conversation,
    DecodeError,
    Fault,
    Message,
    Options,
    ProviderError,
    ScriptedProvider,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    Unsupported,
    get_dialect,
)
from blockproof.reference.errors import SetupError
from blockproof.reference.http import HttpResponse
from blockproof.reference.registry import all_targets
from tests.conformance.requests import QUESTION, TOOL

HI = [{"role": "user", "content": "Hi"}]


def send(provider, dialect, asked):
    """Through the provider's own handler, since a socket would add only time."""
    outgoing = provider.handle(dialect.write_request(asked, "", "key"))
    body = outgoing.body if isinstance(outgoing.body, bytes) else b"".join(outgoing.body)
    return dialect.read_response(HttpResponse(outgoing.status, outgoing.headers, body))


def agent(provider, dialect, model, options=None, history=()):
    messages = [*history, QUESTION]
    while True:
        reply = send(provider, dialect, Conversation(model, messages, [TOOL], options or Options()))
        if not reply.calls:
            return reply.text
        results = [ToolResultBlock(call.id, (TextBlock("noon"),)) for call in reply.calls]
        turn = Message("assistant", reply.blocks, issuer=dialect.name)
        messages = [*messages, turn, Message("user", results)]


def ask(provider, name="anthropic"):
    dialect = get_dialect(name)
    return agent(provider, dialect, dialect.models["default"])


@pytest.mark.parametrize("dialect", all_targets(), ids=lambda d: f"{d.name}:{d.host.name}")
def test_a_correct_agent_is_never_rejected(dialect):
    ways = [Options(), Options(thinking=2048), Options(effort="high", stream=True)]
    for model, options in product(dialect.current_models, ways):
        provider = ScriptedProvider(dialect.host.name)
        provider.call(TOOL.name).calls((TOOL.name, {"a": 1}), (TOOL.name, {})).reply("Noon.")
        try:
            assert agent(provider, dialect, model, options) == "Noon.", (model, options)
        except Unsupported:  # the model does not take these options, or tools
            assert not provider.exchanges, (model, options)
        else:
            provider.assert_done()


def test_the_sdk_with_thinking_on_survives_a_call(fake_provider):
    fake_provider.call("tide").reply("Noon.")
    client = anthropic.Anthropic(base_url=fake_provider.url, api_key="any", max_retries=0)
    more = {"model": "claude-sonnet-4-5", "max_tokens": 4000}
    more["tools"] = [{"name": "tide", "input_schema": {"type": "object"}}]
    more["thinking"] = {"type": "enabled", "budget_tokens": 2000}
    thought, call = client.messages.create(messages=HI, **more).content
    result = {"role": "user", "content": [{"type": "tool_result", "tool_use_id": call.id}]}

    def resend(*content):
        turn = {"role": "assistant", "content": content}
        return client.messages.create(messages=[*HI, turn, result], **more)

    assert resend(thought, call).content[0].text == "Noon."
    fake_provider.assert_done()
    with pytest.raises(anthropic.BadRequestError, match="signature"):
        resend(thought.model_copy(update={"signature": thought.signature[:-4]}), call)


def test_the_signatures_of_a_saved_history_stay_good():
    saved = [ThinkingBlock("Hm.", "c2F2ZWQ=" * 30, "anthropic"), TextBlock("Hello.")]
    history, provider = [QUESTION, Message("assistant", saved)], ScriptedProvider()
    provider.call(TOOL.name).reply("Noon.")
    dialect, options = get_dialect("anthropic"), Options(thinking=2048)
    assert agent(provider, dialect, "claude-sonnet-4-5", options, history) == "Noon."


@pytest.mark.parametrize(
    ("script", "problem"),
    [
        (lambda p: p.reply("a").reply("b"), "no request took: 1"),
        (lambda p: p.call(TOOL.name), "queue was empty: 1"),
        (lambda p: p.call("other").reply("a"), "tool-not-offered.*'other'"),
    ],
)
def test_a_script_and_an_agent_that_disagree(script, problem):
    provider = script(ScriptedProvider())
    ask(provider)
    with pytest.raises(AssertionError, match=problem):
        provider.assert_done()


def test_a_reply_is_computed_from_the_request():
    assert ask(ScriptedProvider().compute(lambda request: request.tools[0].block.name)) == TOOL.name


def test_a_computed_reply_that_raises_reaches_the_test():
    provider = ScriptedProvider().compute(lambda request: request.body["absent"])
    with pytest.raises(ProviderError, match="KeyError"):
        ask(provider)
    with pytest.raises(AssertionError) as raised:
        provider.assert_done()
    assert type(raised.value.__cause__) is KeyError


def test_retry_after_reaches_the_sdk(fake_provider):
    client = openai.OpenAI(base_url=fake_provider.error(429, retry_after=7).url, api_key="any")
    with pytest.raises(openai.RateLimitError) as raised:
        client.with_options(max_retries=0).chat.completions.create(model="m", messages=HI)
    assert raised.value.response.headers["retry-after"] == "7"


def test_a_page_is_no_reply(fake_provider):
    fake_provider.reply(fault=Fault("page"))
    with Connection(get_dialect("openai-chat"), "key") as connection, pytest.raises(DecodeError):
        connection.send(fake_provider.url, Conversation("m", [QUESTION]))
    assert fake_provider.exchanges[0].answer.status == 200


def test_an_unknown_host_names_the_choices():
    with pytest.raises(SetupError, match="vertex"):
        ScriptedProvider().serve_as("vortex")


def test_the_sdks_count_tokens_and_list_models(fake_provider):
    url = fake_provider.url
    claude = anthropic.Anthropic(base_url=url, api_key="any")
    gpt = openai.OpenAI(base_url=f"{url}/v1", api_key="any")
    google = genai.Client(api_key="any", vertexai=False, http_options={"base_url": url})
    aws = boto3.Session("dummy", "dummy", region_name="us-east-1")
    text = "word " * 400
    converse = {"converse": {"messages": [{"role": "user", "content": [{"text": text}]}]}}
    runtime = aws.client("bedrock-runtime", endpoint_url=url)
    counts = [
        claude.messages.count_tokens(model="m", messages=[HI[0] | {"content": text}]).input_tokens,
        gpt.responses.input_tokens.count(model="m", input=text).input_tokens,
        google.models.count_tokens(model="m", contents=text).total_tokens,
        runtime.count_tokens(modelId="m", input=converse)["inputTokens"],
    ]
    assert all(500 <= count < 550 for count in counts)
    summaries = aws.client("bedrock", endpoint_url=url).list_foundation_models()["modelSummaries"]
    listed = {
        "anthropic": [model.id for model in claude.models.list()],
        "openai-chat": [model.id for model in gpt.models.list()],
        "gemini": [model.name.removeprefix("models/") for model in google.models.list()],
        "bedrock-converse": [model["modelId"] for model in summaries],
    }
    assert listed == {name: get_dialect(name).current_models for name in listed}
    assert claude.models.retrieve("m").id == gpt.models.retrieve("m").id == "m"
    assert (fake_provider.exchanges, fake_provider.strays) == ([], [])
