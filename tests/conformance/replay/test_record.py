"""`blockproof record` and `serve --cassette`, as processes in front of servers on loopback."""

import gzip
import json
import select
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import pytest
import urllib3
import vcr
from msgspec.structs import replace

from blockproof.cassettes.read import read_cassette
from blockproof.cassettes.write import CassetteWriter
from blockproof.conformance.cli import main
from blockproof.conformance.server.http import MAX_BODY, HttpServer, Outgoing
from blockproof.conformance.server.playback import playback_handler
from blockproof.conformance.server.recorder import Recorder
from blockproof.reference.blocks import TextBlock
from blockproof.reference.conversation import Conversation, Message
from blockproof.reference.http import HttpRequest
from blockproof.reference.registry import all_targets
from tests.cassettes.samples import KEY, interaction
from tests.cassettes.test_recording import (
    REPLY,
    TEXT,
    ask_anthropic,
    ask_bedrock,
    ask_gemini,
    ask_openai,
)

SSE = {"content-type": "text/event-stream"}


@contextmanager
def started(*arguments, stop=signal.SIGINT):
    command = [sys.executable, "-m", "blockproof", *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            process.url = process.stdout.readline().strip()
            yield process
        finally:
            process.send_signal(stop)
            process.log = process.communicate(timeout=20)[1]


def post(url, text="hi", **options):
    body = {"model": "m", "messages": [{"role": "user", "content": text}], "stream": True}
    return urllib3.request(
        "POST", f"{url}/v1/chat/completions", json=body, retries=False, **options
    )


def echoing(http):
    refused = b"refuse" in http.body
    message = f"Refused: {http.url} {http.headers}"
    body = {"message": message, "error": {"message": message}} if refused else REPLY
    headers = {
        "content-type": "application/json",
        "set-cookie": "s=MARKER",
        "openai-project": "MARKER",
    }
    return Outgoing(401 if refused else 200, headers, json.dumps(body).encode())


def test_no_credential_of_any_sdk_reaches_the_file(tmp_path):
    path = tmp_path / "new" / "sdk.yaml"
    with (
        HttpServer(echoing) as upstream,
        started("record", "--upstream", upstream.url, path) as proxy,
    ):
        for ask in (ask_anthropic, ask_openai, ask_bedrock, ask_gemini):
            assert ask(proxy.url, KEY, "hello") == TEXT
            with pytest.raises(Exception, match="Refused"):
                ask(proxy.url, KEY, "refuse")
        assert urllib3.request("GET", f"{proxy.url}/v1beta/models?key={KEY}").status == 200
    cassette = read_cassette(path)
    assert (proxy.returncode, cassette.origin, len(cassette.interactions)) == (0, "recorded", 9)
    assert "MARKER" in KEY
    assert "MARKER" not in repr(cassette.interactions) + proxy.log


def test_a_stream_passes_as_it_comes_and_is_saved_though_the_client_hangs_up(tmp_path):
    seen = threading.Event()

    def slowly():
        yield b"data: 1\n\n"
        assert seen.wait(10)
        for _ in range(3):
            yield b"data: 2\n\n"
            time.sleep(0.02)

    path = tmp_path / "stream.yaml"
    with (
        HttpServer(lambda _: Outgoing(200, SSE, slowly())) as upstream,
        started("record", "--upstream", upstream.url, path) as proxy,
    ):
        response = post(proxy.url, preload_content=False)
        assert response.read1(100) == b"data: 1\n\n"
        response.close()
        seen.set()
    [interaction] = read_cassette(path).interactions
    assert interaction.response.body == b"data: 1\n\n" + b"data: 2\n\n" * 3


@pytest.mark.parametrize(
    ("headers", "piece"),
    [(SSE, b"data: 1\n\n"), ({"content-type": "application/json"}, b'{"finish_reason":"stop"')],
)
def test_a_reply_that_the_upstream_broke_off_is_passed_on_broken_and_not_saved(
    tmp_path, headers, piece
):
    path = tmp_path / "cut.yaml"
    with (
        HttpServer(lambda _: Outgoing(200, headers, [piece], reset=True)) as upstream,
        started("record", "--upstream", upstream.url, path) as proxy,
        pytest.raises(urllib3.exceptions.ProtocolError),
    ):
        post(proxy.url)
    assert not path.exists()


def test_a_kill_loses_nothing_that_was_answered_and_a_later_run_adds_to_it(tmp_path, fake_provider):
    path, answered = tmp_path / "kept.yaml", []

    def ask_until_cut(url):
        with pytest.raises(urllib3.exceptions.HTTPError):
            answered.extend(post(url, f"question {i}").status for i in range(10_000))

    with started("record", "--upstream", fake_provider.url, path, stop=signal.SIGKILL) as proxy:
        asking = threading.Thread(target=ask_until_cut, args=[proxy.url])
        asking.start()
        while len(answered) < 5:
            time.sleep(0.01)
    asking.join()
    before = read_cassette(path).interactions
    assert len(before) >= len(answered)
    with started("record", "--upstream", fake_provider.url, path) as proxy:
        post(proxy.url)
    assert read_cassette(path).interactions[:-1] == before


def test_what_was_recorded_replays_in_stock_vcrpy_and_through_serve(tmp_path, fake_provider):
    path = tmp_path / "talk.yaml"
    fake_provider.reply("first").reply("second").reply("other")
    with started("record", "--upstream", fake_provider.url, path) as proxy:
        said = [post(proxy.url, text).data for text in ("capital?", "capital?", "river?")]
    with vcr.use_cassette(path, record_mode="none"):
        assert post(fake_provider.url).data == said[0]
    with started("serve", "--cassette", tmp_path) as server:
        assert post(server.url, [{"type": "text", "text": "river?"}]).data == said[2]
        assert [post(server.url, "capital?").data for _ in range(2)] == said[:2]
        missed = post(server.url, "capitol?")
    assert missed.status == 404
    assert 'recorded  "capital?"' in missed.json()["error"]["message"]
    assert len(fake_provider.exchanges) == 3


def test_an_upstream_that_is_down_gives_a_502(tmp_path):
    with HttpServer(echoing) as gone:
        pass
    with started("record", "--upstream", gone.url, tmp_path / "none.yaml") as proxy:
        assert post(proxy.url).status == 502


@pytest.mark.parametrize(
    ("upstream", "text", "cause"),
    [
        ("localhost:1", "", "--upstream is a URL"),
        ("http://me:secret@127.0.0.1:1", "", "fragment or password"),
        ("http://127.0.0.1:1/#top", "", "--upstream is a URL"),
        ("http://127.0.0.1:1", "interactions: []\n", "another tool"),
    ],
)
def test_bad_usage_leaves_the_file_alone(tmp_path, capsys, upstream, text, cause):
    path = tmp_path / "theirs.yaml"
    path.write_text(text)
    assert main(["record", "--upstream", upstream, str(path)]) == 2
    assert cause in capsys.readouterr().err
    assert path.read_text() == text


@pytest.mark.parametrize("reset", [False, True])
def test_a_key_in_the_path_stays_out_of_the_log(tmp_path, reset):
    log, key = [], "MARKER0123456789"
    writer = CassetteWriter(tmp_path / "a.yaml", "recorded")
    with HttpServer(lambda _: Outgoing(200, {}, b"hello", reset)) as upstream:
        Recorder(upstream.url, writer, log.append)(
            HttpRequest("GET", f"/{key}/x", {"api-key": key})
        )
    assert [line.split()[-1] for line in log] == ["/REDACTED/x"]


def test_what_is_saved_after_a_failed_save_is_counted(tmp_path):
    path = tmp_path / "a.yaml"
    writer = CassetteWriter(path, "recorded")
    with HttpServer(echoing) as upstream:
        recorder = Recorder(upstream.url, writer, lambda line: None)
        path.mkdir()
        recorder(HttpRequest("GET", "/first"))
        path.rmdir()
        recorder(HttpRequest("GET", "/second"))
    assert (recorder.failed, writer.added, len(read_cassette(path).interactions)) == (True, 2, 2)


def test_serve_matches_a_body_that_was_scrubbed_and_skips_what_was_aborted(tmp_path):
    body = {"mcp_servers": [{"authorization_token": "MARKER0123456789"}]}
    sent = interaction(body=json.dumps(body).encode(), reply=b"yes")
    aborted = replace(sent, response=replace(sent.response, status=0))
    CassetteWriter(tmp_path / "a.yaml", "recorded").append(aborted, sent)
    assert playback_handler([str(tmp_path)])(sent.request).status == 200


def test_serve_masks_keys_in_its_log():
    with started("serve") as server:
        urllib3.request("POST", f"{server.url}/sk-{KEY}/nowhere")
        assert select.select([server.stderr], [], [], 10)[0]
        assert "POST /REDACTED/nowhere" in server.stderr.readline()


def test_a_stream_is_saved_before_its_end_is_passed_on_though_the_upstream_stays_open(tmp_path):
    path, go_on = tmp_path / "open.yaml", threading.Event()
    ending, usage = b'data: {"finish_reason":"stop"}\n\n', b"data: {}\n\ndata: [DONE]\n\n"

    def lingering():
        yield ending
        go_on.wait(10)
        yield usage

    with HttpServer(lambda _: Outgoing(200, SSE, lingering())) as upstream:
        recorder = Recorder(upstream.url, CassetteWriter(path, "recorded"), lambda line: None)
        pieces, got = recorder(HttpRequest("POST", "/")).body, b""
        for piece in pieces:
            got += piece
            assert [item.response.body for item in read_cassette(path).interactions] == [got]
            go_on.set()
    assert (got, recorder.stop(0)) == (ending + usage, [])


def test_stopping_says_what_was_not_saved(tmp_path):
    done = threading.Event()

    def endless():
        yield b"data: 1\n\n"
        done.wait(10)

    with HttpServer(lambda _: Outgoing(200, SSE, endless())) as upstream:
        recorder = Recorder(upstream.url, CassetteWriter(tmp_path / "a.yaml", "recorded"), print)
        pieces = recorder(HttpRequest("POST", "/slow")).body
        next(pieces)
        assert recorder.stop(0) == ["POST /slow: its reply had not ended"]
        done.set()
        list(pieces)


@pytest.mark.parametrize(("no_proxy", "answer"), [("", b"proxy"), ("127.0.0.1", b"direct")])
def test_the_proxy_variables_are_honoured(tmp_path, monkeypatch, no_proxy, answer):
    def proxying(http):
        return Outgoing(200, {}, b"proxy" * (http.headers["proxy-authorization"] == "Basic YTpi"))

    with HttpServer(proxying) as proxy, HttpServer(lambda _: Outgoing(200, {}, b"direct")) as real:
        monkeypatch.setenv("http_proxy", proxy.url.replace("//", "//a:b@"))
        monkeypatch.setenv("no_proxy", no_proxy)
        recorder = Recorder(real.url, CassetteWriter(tmp_path / "a.yaml", "recorded"), print)
        assert recorder(HttpRequest("GET", "/")).body == answer


@pytest.mark.parametrize("dialect", all_targets(), ids=lambda d: f"{d.name}:{d.host.name}")
def test_serve_matches_a_bare_path_on_every_host(tmp_path, dialect):
    def asking(text, base=""):
        talk = Conversation(dialect.models["default"], [Message("user", [TextBlock(text)])])
        return dialect.write_request(talk, base, "key")

    domain = next(iter(dialect.host.domains), "llm.invalid").replace("*", "a").replace("?", "a")
    recorded = replace(interaction(), request=asking("capital?", f"https://{domain}"))
    CassetteWriter(tmp_path / "a.yaml", "recorded").append(recorded)
    serve = playback_handler([str(tmp_path)])
    assert serve(asking("capital?")).status == 200
    missed = serve(asking("river?"))
    assert (missed.status, b"river?" in missed.body) == (404, True)


def test_the_servers_take_gzip_bodies_and_http_1_0():
    with HttpServer(lambda http: Outgoing(200, {}, [http.body, b"!"])) as server:

        def ask(body):
            head = b"POST / HTTP/1.0\r\ncontent-encoding: gzip\r\ncontent-length: %d\r\n\r\n"
            with socket.create_connection(server.server_address, 10) as connection:
                connection.sendall(head % len(body) + body)
                return connection.makefile("rb").read()

        assert ask(gzip.compress(b"hello")).endswith(b"close\r\n\r\nhello!")
        assert b" 400 " in ask(gzip.compress(b"hello")[:-9])
        assert b" 413 " in ask(gzip.compress(bytes(MAX_BODY + 1), 1))
