"""Requests match by meaning: not by their bytes, and not regardless of their bodies."""

import json

import pytest

from blockproof.cassettes.matching import describe_difference
from blockproof.cassettes.meaning import meaning_of
from blockproof.reference.http import HttpRequest

CHAT, GEMINI = "/v1/chat/completions", "/v1beta/models/m:generateContent"


def means(body, path=CHAT):
    return meaning_of(HttpRequest("POST", path, {}, json.dumps(body).encode()))


def chat(id="call_1", arguments='{"q":1}', content="hi", result="ok", **fields):
    call = {"id": id, "type": "function", "function": {"name": "f", "arguments": arguments}}
    messages = [
        {"role": "user", "content": content},
        {"role": "assistant", "tool_calls": [call]},
        {"role": "tool", "tool_call_id": id, "content": result},
    ]
    tools = [{"type": "function", "function": {"name": "f", "parameters": {"type": "object"}}}]
    return {"model": "m", "messages": messages, "tools": tools, "max_tokens": 9} | fields


@pytest.mark.parametrize(
    "body",
    [
        chat(id="call_2"),
        chat(arguments='{ "q": 1.0 }'),
        chat(content=[{"type": "text", "text": "hi"}]),
        chat(max_tokens=None, max_completion_tokens=9),
        chat(tool_choice="auto", stream=False, seed=None, user="someone", metadata={"run": "7"}),
    ],
)
def test_another_spelling_matches(body):
    assert means(body) == means(chat())


@pytest.mark.parametrize(
    ("body", "place"),
    [
        (chat(content="hello"), "turns[0].blocks[0].text"),
        (chat(arguments='{"q":true}'), "turns[1].blocks[0].input.q"),
        (chat(result="no"), "turns[2].blocks[0].content[0]"),
        (chat(model="n"), "model"),
        (chat(stream=True), "options.stream"),
        (chat(temperature=0), "options.temperature"),
        (chat(seed=1), "other.seed"),
        (chat(response_format={"type": "json_object"}), "other.responseformat.type"),
        (chat(tool_choice="none"), "options.tool_choice"),
        (chat(tools=None), "tools.f.name"),
    ],
)
def test_another_meaning_misses_and_says_where(body, place):
    assert place in describe_difference(means(chat()), means(body))


def gemini(wrapper, **fields):
    contents = [
        {"role": "model", "parts": [{"functionCall": {"name": "f", "args": {}}}]},
        {
            "role": "user",
            "parts": [{"functionResponse": {"name": "f", "response": {wrapper: "ok"}}}],
        },
    ]
    return means({"contents": contents, **fields}, GEMINI)


def test_gemini_spellings_match_and_a_server_tool_counts():
    assert gemini("output", generationConfig={"topK": 3}) == gemini(
        "result", generation_config={"top_k": 3}
    )
    assert gemini("output", tools=[{"googleSearch": {}}]) != gemini("output")


def test_other_calls_compare_their_json():
    assert means({"a": 1, "b": 2}, "/v1/embeddings") == means({"b": 2, "a": 1}, "/v1/embeddings")
    assert means({"a": 1}, "/v1/embeddings") != means({"a": 2}, "/v1/embeddings")


def test_a_difference_is_short_and_holds_no_key():
    key = "sk-ant-api03-" + "Ab3dEf6h" * 5
    text = describe_difference(means(chat()), means({"model": key, "messages": []}))
    assert len(text.splitlines()) <= 13
    assert "Ab3dEf6h" not in text


CONFTEST = """
import blockproof, pytest

def pytest_recording_configure(vcr):
    blockproof.match_by_meaning(vcr)

@pytest.fixture(scope="module")
def vcr_config():
    return blockproof.vcr_config()
"""
TEST = """
import json, os, urllib.request, pytest

@pytest.mark.vcr
def test_ask():
    message = {"role": "user", "content": json.loads(os.environ["CONTENT"])}
    body = json.dumps({"model": "m", "messages": [message]}).encode()
    url = os.environ["URL"] + "/v1/chat/completions"
    request = urllib.request.Request(url, body, {"authorization": "Bearer MARKER123456"})
    assert b"Paris" in urllib.request.urlopen(request).read()
"""


def test_pytest_recording_adopts_the_matcher_and_the_settings(pytester, monkeypatch, fake_provider):
    pytester.makeconftest(CONFTEST)
    pytester.makepyfile(test_mine=TEST)
    monkeypatch.setenv("URL", fake_provider.reply("Paris").url)

    def run(content, *arguments):
        monkeypatch.setenv("CONTENT", json.dumps(content))
        return pytester.runpytest_subprocess(*arguments)

    run("capital?", "--record-mode=once").assert_outcomes(passed=1)
    assert "MARKER" not in (pytester.path / "cassettes/test_mine/test_ask.yaml").read_text()
    run([{"type": "text", "text": "capital?"}]).assert_outcomes(passed=1)
    missed = run("river?")
    missed.assert_outcomes(failed=1)
    missed.stdout.fnmatch_lines(['*recorded  "capital?"', '*sent      "river?"'])
    assert len(fake_provider.exchanges) == 1
