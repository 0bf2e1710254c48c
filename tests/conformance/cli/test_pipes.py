"""The commands that live on pipes, sockets and signals, as real processes."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from subprocess import PIPE

import pytest
import urllib3

from blockproof.conformance.cli import main
from blockproof.conformance.server.http import HttpServer
from blockproof.reference.blocks import TextBlock
from blockproof.reference.completion import Completion
from blockproof.reference.errors import ProviderError
from blockproof.reference.events import Error, MessageStart
from tests.conformance.requests import request
from tests.providers.streams import pieces, read, written

COMMAND = [sys.executable, "-m", "blockproof"]
TRANSLATE = ["translate", "--from", "anthropic", "--to", "openai-chat"]
REPLY = Completion([TextBlock("Hello there")])
STREAM = written("anthropic", REPLY)


def run(args, data):
    return subprocess.run([*COMMAND, *args], input=data, capture_output=True, timeout=30)


@contextmanager
def started(*args):
    with subprocess.Popen([*COMMAND, *args], stdin=PIPE, stdout=PIPE, stderr=PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def test_lint_reads_stdin():
    done = run(["lint", "-"], b'{"contents": []}')
    assert (done.returncode, b"<stdin> #0 (gemini)" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("stream_in", "flags", "stream_out"),
    [
        (True, [], True),
        (False, [], False),
        (False, ["--stream"], True),
        (True, ["--no-stream"], False),
    ],
)
def test_translate_keeps_the_mode_unless_told(stream_in, flags, stream_out):
    done = run([*TRANSLATE, *flags], written("anthropic", REPLY, stream_in))
    assert (done.returncode, read("openai-chat", done.stdout, stream_out).text) == (0, REPLY.text)


@pytest.mark.parametrize(
    ("data", "status", "cause"),
    [
        (STREAM[: STREAM.rindex(b"event:")], 2, "without its terminal event"),
        (b"", 2, "after event 0"),
        (b"".join(pieces("anthropic", [MessageStart(), Error(529, "Busy")])), 1, "Busy"),
    ],
    ids=["cut", "empty", "error"],
)
def test_translate_reports_a_failure_on_both_outputs(data, status, cause):
    done = run(TRANSLATE, data)
    assert (done.returncode, cause in done.stderr.decode()) == (status, True)
    with pytest.raises(ProviderError, match=cause):
        read("openai-chat", done.stdout)


def test_translate_answers_a_broken_whole_reply_with_an_error_body():
    done = run(TRANSLATE, b'{"content": ')
    assert (done.returncode, list(json.loads(done.stdout))) == (2, ["error"])


def test_translate_writes_before_the_input_ends_and_is_quiet_when_the_reader_leaves():
    first, *rest = pieces("anthropic", REPLY.events())
    with started(*TRANSLATE) as process:
        process.stdin.write(first)
        process.stdin.flush()
        assert b'"role":"assistant"' in process.stdout.readline()
        process.stdout.close()
        process.stdin.write(b"".join(rest))
        process.stdin.close()
        assert (process.stderr.read(), process.wait(10)) == (b"", 141)


@pytest.mark.parametrize("command", ["lint", "serve", "translate"])
def test_the_quick_commands_import_nothing_heavy(command):
    code = f"import sys, blockproof.conformance.cli.{command}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert set(loaded) & {"pytest", "hypothesis", "rich", "vcr", "urllib3", "yaml"} == set()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_serve_prints_its_url_answers_logs_and_stops_cleanly(stop):
    with started("serve", "--reply", "Hej") as process:
        http = request("anthropic", base_url=process.stdout.readline().decode().strip())
        good = urllib3.request("POST", http.url, body=http.body, headers=http.headers)
        bad = urllib3.request("POST", http.url, body=b"{}", headers=http.headers)
        assert (read("anthropic", good.data, False).text, bad.status) == ("Hej", 400)
        assert process.stderr.readline().startswith(b"400 POST /v1/messages: ")
        process.send_signal(stop)
        assert (process.wait(10), process.stderr.read()) == (0, b"")


def test_serve_names_a_port_that_is_in_use(capsys):
    with HttpServer(print) as other:
        port = other.server_address[1]
        assert main(["serve", "--port", str(port)]) == 2
    assert f"cannot listen on port {port}" in capsys.readouterr().err


@pytest.mark.parametrize(
    "args",
    [
        ["--port", "70000"],
        ["--events", "0"],
        ["--reply", "\udcff"],
        ["--cassette", "a.yaml", "--reply", "b"],
    ],
)
def test_serve_names_a_wrong_option(args, capsys):
    assert main(["serve", *args]) == 2
    assert args[0] in capsys.readouterr().err


def test_a_finding_is_shown_where_the_terminal_cannot_spell_it(tmp_path):
    result = {"role": "tool", "tool_call_id": "zoë", "content": "x"}
    path = tmp_path / "zoë.json"
    path.write_text(json.dumps({"model": "gpt-4o", "messages": [result]}))
    command = [sys.executable, "-m", "blockproof", "lint", path]
    done = subprocess.run(command, capture_output=True, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stderr) == (1, b"")
    assert rb"zo\xeb" in done.stdout
