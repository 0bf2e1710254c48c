"""`run --gateway`, with real processes."""

import json
import shlex
import subprocess
import sys

import pytest

from blockproof.conformance.cli import main
from tests.conformance.gateway.support import EXAMPLE

ROUTE = ["--route", "anthropic:openai-chat", "--model-name", "{dialect}:{host}@{model}"]
SERVE = f"import runpy; runpy.run_path({str(EXAMPLE / 'gateway.py')!r}, run_name='__main__')"


def run(folder, code, *flags):
    command = shlex.join([sys.executable, "-c", code, "{port}", "{upstream}"])
    words = [sys.executable, "-m", "blockproof", "run", "--gateway", command, *ROUTE, *flags]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True, timeout=120)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return state.strip()[:1] not in (b"", b"Z")


def test_a_talkative_gateway_runs_on_a_host_and_ends_with_its_children(tmp_path):
    child = "import subprocess; open('pid', 'w').write(str(subprocess.Popen(['sleep', '60']).pid))"
    flags = ["-k", "usage", "--host", "azure", "--guards", "--json", "out.json"]
    done = run(tmp_path, f"{child}; print('x' * 200_000); {SERVE}", *flags)
    assert done.returncode == 0, done.stdout + done.stderr
    results = json.loads((tmp_path / "out.json").read_text())["results"]
    assert {(r["dialect"], r["host"]) for r in results} == {("anthropic-to-openai-chat", "azure")}
    assert not is_running(int((tmp_path / "pid").read_text()))


BY_HEADER = """
import http.server, sys, urllib.request
class Handler(http.server.BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["content-length"]))
        headers = {"authorization": "Bearer key", "content-type": "application/json"}
        request = urllib.request.Request(self.headers["x-to"] + self.path, body, headers)
        urllib.request.urlopen(request).read()
        print("headers are", "immutable", file=sys.stderr, flush=True)
        self.send_response(500)
        self.end_headers()
        self.wfile.write(b'{"status": "went' + b' wrong"}')
http.server.HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler).serve_forever()
"""


def test_a_gateway_set_up_by_a_header_fails_with_its_own_side_and_its_stderr(tmp_path):
    (tmp_path / "gateway.py").write_text(BY_HEADER)
    command = shlex.join([sys.executable, "gateway.py", "{port}"])
    flags = ["--route", "openai-chat:openai-chat", "--header", "X-To: {upstream}"]
    flags += ["-k", "tools/round-trip and whole", "--wire"]
    words = [sys.executable, "-m", "blockproof", "run", "--gateway", command, *flags]
    done = subprocess.run(words, cwd=tmp_path, capture_output=True, text=True, timeout=120)
    said = " ".join(word for word in done.stdout.split() if word != ">")
    assert done.returncode == 1, done.stdout + done.stderr
    assert 'the gateway was sent: {"model"' in said
    assert 'the gateway answered 500: {"status": "went wrong"}' in said
    assert "headers are immutable" in said
    assert "'--header=X-To: {upstream}'" in said
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sys.exit(3)", "exited with status 3 before it listened"),
        ("import time; time.sleep(60)", "did not listen on http://127.0.0.1"),
        (
            "import socket; s = socket.create_server(('127.0.0.1', int(sys.argv[1]))); "
            "s.accept(); s.accept(); sys.exit(4)",
            "exited with status 4 in usage/",
        ),
    ],
    ids=["dies", "never-listens", "dies-later"],
)
def test_a_broken_gateway_gives_one_message_with_its_stderr(tmp_path, code, words):
    say = "import sys; print('no', 'config', file=sys.stderr, flush=True)"
    timeout = "0.5" if "sleep" in code else "10"
    done = run(tmp_path, f"{say}; {code}", "-k", "usage", "--timeout", timeout)
    said = " ".join((done.stdout + done.stderr).split())
    assert (done.returncode != 0, said.count(words), said.count("no config")) == (True, 1, 1), said


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--gateway", "env {port}", *ROUTE], "no {upstream}"),
        (["--gateway", "env {port} {upstream}"], "needs a route"),
        (["--gateway", "env {port} {upstream}", "--route", "anthropic"], "FRONT:UPSTREAM"),
        (["--gateway", "env {port} {upstream}", "--route", "antropic:gemini"], "'anthropic'?"),
        (["--gateway", "env {port} {upstream}", *ROUTE, "--host", "bedrock"], "serves openai-chat"),
        (["--gateway", "PORT={port} gw {upstream}", *ROUTE], "no shell"),
        (["--gateway", "env {port} {upstream}", *ROUTE, "--header", "a b"], "NAME:VALUE"),
        (ROUTE, "go with --gateway"),
    ],
)
def test_a_mistake_in_the_command_is_named(capsys, words, message):
    assert main(["run", *words]) == 2
    assert message in capsys.readouterr().err
