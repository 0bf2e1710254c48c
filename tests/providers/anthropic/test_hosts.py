"""The official clients against the fake provider on loopback, on each host that serves Claude."""

import json

import anthropic
import boto3
import pytest
from botocore.config import Config

from blockproof.conformance.server.fake import FakeProvider, Session
from blockproof.conformance.server.script import Fault, Script
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import read_request
from blockproof.reference.registry import get_dialect, recognise

HOSTS = ["anthropic", "vertex", "bedrock"]
REPLY = Script(reply=[ThinkingBlock("Hm."), TextBlock("Noon."), ToolUseBlock("", "f", {"a": 1})])
HI = [{"role": "user", "content": "Hi"}]


@pytest.fixture(scope="module")
def provider():
    with FakeProvider() as running:
        yield running


@pytest.fixture
def session(provider):
    with provider.serve(Session()) as served:  # the path alone has to tell the host
        yield served


def ask(host, session, stream, **fields):
    url = session.base_url
    make, keys = {
        "anthropic": (anthropic.Anthropic, {"api_key": "key", "base_url": url}),
        "vertex": (
            anthropic.AnthropicVertex,
            {"region": "global", "project_id": "p", "access_token": "t", "base_url": f"{url}/v1"},
        ),
        "bedrock": (
            anthropic.AnthropicBedrock,
            {"aws_region": "us-east-1", "api_key": "key", "base_url": url},
        ),
    }[host]
    model = get_dialect("anthropic", host).current_models[0]
    fields = {"model": model, "max_tokens": 64, "messages": HI} | fields
    with make(max_retries=0, **keys) as client:
        if not stream:
            return client.messages.create(**fields)
        with client.messages.stream(**fields) as events:
            return events.get_final_message()


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("host", HOSTS)
def test_the_sdk_reads_a_reply(host, stream, session):
    session.scripts.append(REPLY)
    reply = ask(host, session, stream)
    (exchange,), (thought, text, call) = session.exchanges, reply.content
    assert (exchange.dialect.host.name, exchange.findings) == (host, [])
    assert thought.signature == exchange.completion.blocks[0].signature
    assert (text.text, call.input, reply.stop_reason) == ("Noon.", {"a": 1}, "tool_use")
    assert reply.usage.input_tokens == exchange.completion.usage.input


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize("host", HOSTS)
def test_the_sdks_own_api_version_takes_no_temperature(host, stream, session):
    with pytest.raises(anthropic.BadRequestError, match="temperature: Extra inputs"):
        ask(host, session, stream, extra_body={"temperature": 1})


@pytest.mark.parametrize("host", HOSTS)
def test_the_sdk_raises_for_a_limit_and_for_a_failure_in_the_stream(host, session):
    session.scripts.append(Script(fault=Fault("status", status=429)))
    with pytest.raises(anthropic.RateLimitError):
        ask(host, session, False)
    session.scripts.append(Script(reply=REPLY.reply, fault=Fault("event", status=529)))
    with pytest.raises(anthropic.APIError, match="scripted failure"):
        ask(host, session, True)


def test_bedrock_serves_an_older_model_only_in_its_first_version(session):
    model = "us.anthropic.claude-opus-4-5-20251101-v1:0"
    with pytest.raises(anthropic.BadRequestError, match="Invalid API version"):
        ask("bedrock", session, False, model=model)
    pinned = {"anthropic_version": "bedrock-2023-05-31"}
    assert ask("bedrock", session, False, model=model, extra_body=pinned).content


def test_boto3_invokes_claude(session):
    client = boto3.Session("dummy", "dummy", region_name="us-east-1").client(
        "bedrock-runtime",
        endpoint_url=session.base_url,
        config=Config(retries={"total_max_attempts": 1}, defaults_mode="legacy"),
    )
    body = {"anthropic_version": "bedrock-2023-05-31", "max_tokens": 64, "messages": HI}
    call = {"modelId": "us.anthropic.claude-sonnet-4-6", "body": json.dumps(body)}
    session.scripts.extend([REPLY, REPLY])
    assert json.load(client.invoke_model(**call)["body"])["id"].startswith("msg_bdrk_")
    *_, last = client.invoke_model_with_response_stream(**call)["body"]
    metrics = json.loads(last["chunk"]["bytes"])["amazon-bedrock-invocationMetrics"]
    assert metrics["outputTokenCount"] == session.exchanges[-1].completion.usage.output
    with pytest.raises(client.exceptions.ValidationException, match="stream: Extra inputs"):
        client.invoke_model(**call | {"body": json.dumps(body | {"stream": True})})
    client.close()


@pytest.mark.parametrize(
    "path",
    [
        "/v1/messages/count_tokens",
        "/v1/projects/p/locations/l/publishers/anthropic/models/count-tokens:rawPredict",
        "/model/us.anthropic.claude-sonnet-4-6/count-tokens",
        "/model/amazon.titan-embed-text-v2:0/invoke",
    ],
)
def test_what_is_no_message_request_is_not_taken_for_one(path):
    assert recognise(HttpRequest("POST", path, {}, b"{}")) is None


@pytest.mark.parametrize(("version", "taken"), [("2023-06-01", True), ("2026-10-21", False)])
def test_sampling_must_arrive_only_in_a_version_that_has_it(version, taken):
    dialect = get_dialect("anthropic")
    asked = Conversation(
        "claude-haiku-4-5", [Message("user", [TextBlock("Hi")])], (), Options(temperature=0.5)
    )
    http = dialect.write_request(asked)
    http.headers["anthropic-version"] = version
    assert dialect.takes("temperature", asked, read_request(dialect, http)) is taken
    assert not dialect.takes("temperature", asked)
