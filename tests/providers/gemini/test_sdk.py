"""The google-genai SDK against the fake provider on loopback, as the Gemini API and Vertex AI."""

import json
from functools import cache

import httpx2
import pytest
from google import genai
from google.genai import errors, types
from google.oauth2.credentials import Credentials

from blockproof.conformance.server.script import Fault, Script
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.events import Usage

HELLO = types.UserContent("Hello")
TEXT = "Grüße\u2028aus\x85<Köln>, in more than one chunk"
both_modes = pytest.mark.parametrize("stream", [False, True])


@pytest.fixture(params=["google", "vertex"])
def host(request):
    return request.param


@cache
def transport():
    return httpx2.Client(trust_env=False), httpx2.AsyncClient(trust_env=False)


def ask(session, host, stream, contents=(HELLO,), model="gemini-3.8-flash", **config):
    options = types.HttpOptions(
        base_url=session.base_url,
        httpx_client=transport()[0],
        httpx_async_client=transport()[1],
        retry_options=types.HttpRetryOptions(attempts=1),
    )
    access = {"vertexai": False, "api_key": "key"}
    if host == "vertex":
        access = {"vertexai": True, "project": "p", "location": "global"}
        access["credentials"] = Credentials("token")
    client = genai.Client(http_options=options, **access)
    asked = {"model": model, "contents": list(contents), "config": config}
    if stream:
        return list(client.models.generate_content_stream(**asked))
    return [client.models.generate_content(**asked)]


@both_modes
def test_it_reads_a_reply_and_its_next_request_is_accepted(session, host, stream):
    reply = [ThinkingBlock("Hm"), TextBlock(TEXT), ToolUseBlock("", "a", {"x": 1})]
    session.scripts.append(Script(reply=reply, usage=Usage(5, 30, reasoning=10)))
    chunks = ask(session, host, stream)
    parts = [part for chunk in chunks for part in chunk.parts]
    assert "".join(part.text or "" for part in parts if not part.thought) == TEXT
    assert chunks[-1].usage_metadata.candidates_token_count == 20
    answer = types.Part.from_function_response(name="a", response={"output": 2})
    ask(session, host, stream, [HELLO, types.ModelContent(parts), types.UserContent(answer)])
    assert [(e.dialect.host.name, e.findings) for e in session.exchanges] == [(host, [])] * 2


@both_modes
def test_it_raises_its_own_error_on_a_rejection(session, host, stream):
    with pytest.raises(errors.ClientError, match="ending with a model turn") as raised:
        ask(session, host, stream, [HELLO, types.ModelContent("Well,")])
    assert (raised.value.code, raised.value.status) == (400, "INVALID_ARGUMENT")
    label = session.exchanges[0].answer.headers["content-type"]
    assert label == ("text/event-stream" if stream else "application/json")


def test_only_the_gemini_api_answers_a_bad_key_with_400(session, host):
    session.scripts.append(Script(fault=Fault("status", status=401)))
    with pytest.raises(errors.ClientError) as raised:
        ask(session, host, False)
    found = (raised.value.code, "API_KEY_INVALID" in str(raised.value.details))
    assert found == ((400, True) if host == "google" else (401, False))


@pytest.mark.parametrize(
    ("host", "model", "expected"),
    [
        ("google", "gemini-2.5-flash-lite", [(True, 9), (True, 19)]),
        ("google", "gemini-3.8-flash", [(True, 9), (True, 19), (False, 19)]),
        ("vertex", "gemini-3.8-flash", [(True, None), (True, None), (False, 19)]),
    ],
)
def test_a_stream_counts_its_output_as_that_model_and_host_do(session, host, model, expected):
    session.scripts.append(Script(reply=[TextBlock("ab")], piece=1))
    chunks = ask(session, host, True, model=model)
    assert [(bool(c.text), c.usage_metadata.candidates_token_count) for c in chunks] == expected


def test_events_are_escaped_and_ended_as_google_does_it(session, host):
    session.scripts.append(Script(reply=[TextBlock("\u2028\x85<")]))
    ask(session, host, True)
    first = next(iter(session.exchanges[0].answer.body))
    assert first.endswith(b"}\r\n\r\n")
    assert rb"\u2028\u0085\u003c" in first
    assert json.loads(first[5:])["modelVersion"] == "gemini-3.8-flash"
