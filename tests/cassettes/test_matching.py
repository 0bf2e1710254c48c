"""Requests match by meaning: not by their bytes, and not regardless of their bodies."""

import json

import pytest
import urllib3
import vcr

import blockproof
from blockproof.cassettes.difference import describe_difference
from blockproof.cassettes.meaning import meaning_of
from blockproof.cassettes.read import read_cassette
from blockproof.reference.http import HttpRequest

CHAT, GEMINI = "/v1/chat/completions", "/v1beta/models/m:generateContent"


def means(body, path=CHAT, ignore=()):
    return meaning_of(HttpRequest("POST", path, {}, json.dumps(body).encode()), ignore)


def miss(recorded, sent, path=CHAT, ignore=()):
    return describe_difference(means(recorded, path, ignore), means(sent, path, ignore))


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
    assert describe_difference(means(chat()), means(body)) == ""


@pytest.mark.parametrize(
    ("body", "place"),
    [
        (chat(content="hello"), "messages[0].content"),
        (chat(arguments='{"q":true}'), "messages[1].tool_calls[0].function.arguments"),
        (chat(result="no"), "messages[2].content"),
        (chat(model="n"), "model"),
        (chat(stream=True), "stream"),
        (chat(temperature=0), "temperature"),
        (chat(seed=1), "seed"),
        (chat(logit_bias={"1": 1}), "logit_bias"),
        (chat(tool_choice="none"), "tool_choice"),
        (chat(tools=None), "tools[0].function"),
    ],
)
def test_another_meaning_misses_and_says_where(body, place):
    assert describe_difference(means(chat()), means(body)).splitlines()[::3] == [place]


def gemini(wrapper, **fields):
    contents = [
        {"role": "model", "parts": [{"functionCall": {"name": "f", "args": {}}}]},
        {
            "role": "user",
            "parts": [{"functionResponse": {"name": "f", "response": {wrapper: "ok"}}}],
        },
    ]
    return means({"contents": contents, **fields}, GEMINI).facts


def test_gemini_spellings_match_and_a_server_tool_counts():
    assert gemini("output", generationConfig={"topK": 3}) == gemini(
        "result", generation_config={"top_k": 3}
    )
    assert gemini("output", tools=[{"googleSearch": {}}]) != gemini("output")


def test_other_calls_compare_their_json():
    assert not miss({"a": 1, "b": 2}, {"b": 2, "a": 1}, "/v1/embeddings")
    assert miss({"a": 1}, {"a": 2}, "/v1/embeddings") == "a\n  recorded  1\n  sent      2"


def test_a_difference_is_short_and_holds_no_key():
    key = "sk-ant-api03-" + "Ab3dEf6h" * 5
    text = describe_difference(means(chat()), means({"model": key, "messages": []}))
    assert len(text.splitlines()) <= 15
    assert "Ab3dEf6h" not in text


CLAUDE = "https://api.anthropic.com/v1/messages"


def claude(*blocks, **fields):
    content = [{"type": "text", "text": "hi"}, *blocks]
    messages = [{"role": "user", "content": content}]
    return {"model": "claude-sonnet-4-5", "max_tokens": 9, "messages": messages} | fields


def marked(count, **marker):
    return claude(*[{"type": "text", "text": "a", **marker}] * count)


@pytest.mark.parametrize(
    ("recorded", "sent", "rule"),
    [
        (claude(), claude({"type": "text", "text": ""}), "text-not-empty"),
        (marked(5), marked(5, cache_control={"type": "ephemeral"}), "cache-marker-count"),
    ],
)
def test_a_must_that_the_recording_lacks_misses(recorded, sent, rule):
    assert rule in miss(recorded, sent, CLAUDE)
    assert rule in miss(recorded, sent, CLAUDE, ["messages"])
    assert miss(sent, sent, CLAUDE) == miss(sent, recorded, CLAUDE) == ""


def test_a_difference_invents_no_value():
    lines = miss(claude(), claude(thinking={"type": "adaptive"}), CLAUDE).splitlines()
    assert lines[-3:] == ["thinking", "  recorded  nothing", '  sent      {"type":"adaptive"}']


def test_media_by_address_is_compared_but_not_its_signature():
    def image(name, signature):
        url = f"https://files.invalid/{name}?X-Amz-Signature={signature}"
        return claude({"type": "image", "source": {"type": "url", "url": url}})

    assert not miss(image("a", "1"), image("a", "2"), CLAUDE)
    assert "messages[0].content[1].source.url" in miss(image("a", "1"), image("b", "1"), CLAUDE)


def test_what_was_scrubbed_matches_anything():
    assert not miss(chat(content="Use REDACTED now"), chat(content="Use my-key now"))
    assert miss(chat(content="Use REDACTED now"), chat(content="Use my-key later"))


@pytest.mark.parametrize(
    ("sent", "name"),
    [
        (chat(temperature=1), "temperature"),
        (chat(model="n"), "model"),
        (chat(reasoning={"effort": "low"}), "reasoning.effort"),
        (chat(content="other"), "messages[0].content"),
        (
            json.loads(json.dumps(chat()).replace('"parameters"', '"strict":false,"parameters"')),
            "*.strict",
        ),
    ],
)
def test_a_named_field_is_ignored_and_no_other(sent, name):
    assert not miss(chat(), sent, ignore=[name])
    assert miss(chat(), sent | {"seed": 1}, ignore=[name]).splitlines()[::3] == ["seed"]


def test_a_changed_request_is_accepted_offline_and_labelled(tmp_path, fake_provider):
    path, url = str(tmp_path / "c.yaml"), fake_provider.reply("One").reply("Two").url + CHAT

    def talk(mode="none", accept=False, **fields):
        recorder = vcr.VCR(**blockproof.vcr_config(record_mode=mode))
        with blockproof.match_by_meaning(recorder, accept=accept).use_cassette(path):
            pool, headers = urllib3.PoolManager(), {"authorization": "Bearer k"}
            bodies = (chat(content=text, **fields) for text in "ab")
            return [pool.request("POST", url, json=body, headers=headers).data for body in bodies]

    said = talk("once")
    with open(path, "a") as file:
        file.write("blockproof: {format: 1, origin: scripted, source: a test}\n")
    for refused in ({"seed": 1}, {"accept": True, "stream": True}):
        with pytest.raises(vcr.errors.CannotOverwriteExistingCassetteException):
            talk(**refused)
    assert not any(each.edited for each in read_cassette(path).interactions)
    assert talk(accept=True, seed=1) == talk(seed=1) == said
    labels = [x.request.headers["x-blockproof-edited"] for x in read_cassette(path).interactions]
    assert (labels, len(fake_provider.exchanges)) == (["seed", "seed"], 2)
    assert [result.edited for result in blockproof.lint(path).results] == [True, True]
    assert (read_cassette(path).origin, read_cassette(path).source) == ("scripted", "a test")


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
    monkeypatch.setenv("COLUMNS", "200")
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
    missed.stdout.fnmatch_lines(["FAILED * No recording matches: messages?0?.content recorded *"])
    assert len(fake_provider.exchanges) == 1
