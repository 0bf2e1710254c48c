import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from blockproof.conformance.server import spaces
from blockproof.conformance.server.plain import PlainSession
from blockproof.reference.http import HttpRequest

ASK = {"model": "m", "messages": [{"role": "user", "content": "Hi"}]}
HOST = "127.0.0.1:8080"


@pytest.fixture
def http():
    handle = spaces.Spaces(PlainSession()).handle

    def send(method, path, body=None, **headers):
        data = body if isinstance(body, bytes) else json.dumps(body).encode() if body else b""
        headers = {"host": HOST, "authorization": "Bearer key"} | headers
        answer = handle(HttpRequest(method, path, headers, data))
        return answer.status, json.loads(answer.body), answer.headers

    return send


def make(http, setup=None):
    return http("POST", "/spaces", setup)[1]["url"].removeprefix(f"http://{HOST}")


def test_each_space_has_its_own_queue_and_requests(http):
    one, two = make(http), make(http)
    slow = {"fault": {"kind": "status", "status": 429}, "headers": {"Retry-After": "2"}}
    http("POST", f"{one}/replies", [slow, {"text": "One."}])
    http("POST", f"{two}/replies", [{"calls": [{"name": "tide"}]}])
    status, _, headers = http("POST", f"{one}/v1/chat/completions", ASK)
    assert (status, headers["retry-after"]) == (429, "2")
    reply = http("POST", f"{one}/v1/chat/completions", ASK)[1]
    assert reply["choices"][0]["message"]["content"] == "One."
    state = http("GET", one)[1]
    assert ([each["body"] for each in state["requests"]], state["problems"]) == ([ASK, ASK], [])
    assert http("GET", two)[1]["problems"] == ["queued replies that no request took: 1"]
    http("POST", f"{two}/v1/chat/completions", ASK)
    assert http("GET", two)[1]["findings"][-1]["rule"] == "script.tool-not-offered"


def test_reset_keeps_the_host_and_delete_ends_the_space(http):
    space = make(http, {"host": "compatible"})
    http("POST", f"{space}/replies", [{"text": "a"}])
    assert http("POST", f"{space}/reset")[1]["queued"] == 0
    http("POST", f"{space}/openai/v1/chat/completions", ASK)
    assert http("DELETE", space)[1]["requests"][0]["host"] == "compatible"
    assert http("GET", space)[0] == 404


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ([{"text": "a"}, {"txet": "b"}], "txet"),
        ([{"text": "a"}, {"fault": {"kind": "status", "status": 200}}], "400 to 599"),
        ([{"fault": {"kind": "slow"}}], "slow"),
        ([{"headers": {"Content-Length": "1"}}], "content-length"),
        ({"text": "a"}, "array"),
        (b"[{", "truncated"),
        (b'[{"text": "\xff"}]', "not valid JSON"),
        ([{"text": "a" * 2**20}], "1 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_script_is_refused_whole(http, script, words):
    space = make(http)
    status, body, _ = http("POST", f"{space}/replies", script)
    assert (status, words in body["error"]["message"]) == (400, True)
    assert http("GET", space)[1]["queued"] == 0


def test_an_unknown_host_names_the_choices(http):
    assert "vertex" in http("POST", "/spaces", {"host": "vortex"})[1]["error"]["message"]


@pytest.mark.parametrize(
    "headers",
    [{"origin": "https://example.com"}, {"sec-fetch-site": "cross-site"}, {"host": "example.com"}],
)
def test_a_web_page_is_turned_away(http, headers):
    assert http("POST", "/spaces", **headers)[0] == http("GET", make(http), **headers)[0] == 403


def test_memory_is_bounded(http, monkeypatch):
    monkeypatch.setattr(spaces, "MAX_SPACE", 100_000)
    monkeypatch.setattr(spaces, "MAX_ALL", 200_000)
    idle, busy = make(http), make(http)
    statuses = [http("POST", f"{busy}/v1/chat/completions", ASK)[0] for _ in range(9)]
    assert (statuses[0], statuses[-1]) == (200, 413)
    newest = [make(http) for _ in range(6)][-1]
    assert (http("GET", idle)[0], http("GET", newest)[0]) == (404, 200)


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_manuals_node_test_passes_against_serve_as_a_host(tmp_path):
    page = (Path(__file__).parents[3] / "docs" / "fake-provider.md").read_text()
    (tmp_path / "tide.test.mjs").write_text(page.partition("```js\n")[2].partition("```")[0])
    words = [sys.executable, "-m", "blockproof", "serve", "--as", "deepseek"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True) as server:
        try:
            env = os.environ | {"BLOCKPROOF_URL": server.stdout.readline().strip()}
            done = subprocess.run(["node", "tide.test.mjs"], cwd=tmp_path, env=env, timeout=60)
        finally:
            server.terminate()
    assert done.returncode == 0
