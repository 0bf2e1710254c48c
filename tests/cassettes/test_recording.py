"""Recording through the official SDKs, against a scripted server that echoes their keys."""

import gzip
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import vcr

from blockproof.cassettes.read import read_cassette
from blockproof.cassettes.recording import vcr_config
from tests.cassettes.samples import KEY

TEXT = "café"
# Each SDK finds its own fields here.
REPLY = {
    "content": [{"type": "text", "text": TEXT}],
    "choices": [{"message": {"content": TEXT}}],
    "output": {"message": {"role": "assistant", "content": [{"text": TEXT}]}},
    "candidates": [{"content": {"parts": [{"text": TEXT}]}}],
}


class Provider(BaseHTTPRequestHandler):
    def do_POST(self):
        refused = b"refuse" in self.rfile.read(int(self.headers["content-length"]))
        self.server.requests += 1
        message = f"Refused: {self.path} {self.headers}"
        reply = {"message": message, "error": {"message": message}} if refused else REPLY
        body = json.dumps(reply).encode()
        self.send_response(401 if refused else 200)
        if "gzip" in self.headers.get("accept-encoding", ""):
            body = gzip.compress(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Set-Cookie", "session=MARKER")
        self.send_header("OpenAI-Organization", "MARKER")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Provider) as server:
        server.requests = 0
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


def ask_anthropic(url, key, text):
    import anthropic

    client = anthropic.Anthropic(base_url=url, api_key=key, max_retries=0)
    messages = [{"role": "user", "content": text}]
    return client.messages.create(model="m", max_tokens=9, messages=messages).content[0].text


def ask_openai(url, key, text):
    import openai

    client = openai.OpenAI(base_url=url, api_key=key, project=f"proj_{key[:9]}", max_retries=0)
    reply = client.chat.completions.create(model="m", messages=[{"role": "user", "content": text}])
    return reply.choices[0].message.content


def ask_bedrock(url, key, text):
    import boto3

    session = boto3.Session(f"id{key[:12]}", key, f"token/{key[::-1]}/MARKER==", "us-east-1")
    client = session.client("bedrock-runtime", endpoint_url=url)
    reply = client.converse(modelId="m", messages=[{"role": "user", "content": [{"text": text}]}])
    return reply["output"]["message"]["content"][0]["text"]


def ask_gemini(url, key, text):
    from google import genai

    options = {"base_url": url, "retry_options": {"attempts": 1}}
    client = genai.Client(api_key=key, vertexai=False, http_options=options)
    return client.models.generate_content(model="m", contents=text).text


sees_the_sdks = pytest.mark.skipif(
    "httpx2" not in Path(vcr.patch.__file__).read_text(),
    reason="this vcrpy cannot intercept the HTTP library of today's SDKs",
)


@sees_the_sdks
@pytest.mark.parametrize("ask", [ask_anthropic, ask_openai, ask_bedrock, ask_gemini])
def test_no_key_is_recorded_and_another_key_replays(ask, server, tmp_path, monkeypatch):
    monkeypatch.setenv("AWS_EC2_METADATA_DISABLED", "true")
    path = tmp_path / "c.yaml"
    for mode, key in [("once", KEY), ("none", "another-dummy-key")]:
        config = vcr_config(record_mode=mode, match_on=["method", "uri", "body"])
        with vcr.VCR(**config).use_cassette(str(path)):
            assert ask(server.url, key, "hi") == TEXT
            with pytest.raises(Exception, match="Refused"):
                ask(server.url, key, "refuse")
    assert server.requests == 2
    assert "MARKER" not in repr(read_cassette(path).interactions) + path.read_text()


@sees_the_sdks
def test_without_the_settings_the_key_is_recorded(server, tmp_path):
    with vcr.use_cassette(str(tmp_path / "c.yaml")):
        ask_anthropic(server.url, KEY, "hi")
    assert KEY in repr(read_cassette(tmp_path / "c.yaml"))


@sees_the_sdks
def test_the_users_own_hooks_still_run(server, tmp_path):
    with vcr.VCR(**vcr_config(before_record_request=lambda _: None)).use_cassette(
        str(tmp_path / "c.yaml")
    ) as cassette:
        ask_anthropic(server.url, KEY, "hi")
    assert len(cassette) == 0


def test_it_serves_as_the_pytest_recording_fixture(pytester, server):
    pytester.makepyfile(f"""
        from urllib.request import urlopen
        import pytest
        from blockproof.cassettes import recording

        @pytest.fixture
        def vcr_config():
            return recording.vcr_config()

        @pytest.mark.vcr
        def test_call():
            assert urlopen("{server.url}/?key={KEY}", b"hi").status == 200
    """)
    for mode in ("once", "none"):
        pytester.runpytest_subprocess(f"--record-mode={mode}").assert_outcomes(passed=1)
    [path] = pytester.path.rglob("*.yaml")
    assert server.requests == 1
    assert "MARKER" not in repr(read_cassette(path).interactions)


def test_a_key_in_the_status_line_is_not_recorded():
    config = vcr_config()
    request = vcr.request.Request("POST", "https://a.example/", b"", {"x-api-key": KEY})
    config["before_record_request"][0](request)
    response = {
        "status": {"code": 401, "message": f"Bad {KEY}"},
        "headers": {},
        "body": {"string": b""},
    }
    cleaned = config["before_record_response"][-1](response)
    assert cleaned["status"] == {"code": 401, "message": "Bad REDACTED"}
