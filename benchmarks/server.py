"""`serve`, with its rules on, against other mock servers. One keep-alive connection asks."""

import json
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

from benchmarks.measure import BLOCKPROOF, Row, side_by_side

PATHS = {"openai-chat": "/v1/chat/completions", "anthropic": "/v1/messages"}
PREFIXES = {("llmock", "anthropic"): "/anthropic"}
HEADERS = {
    "content-type": "application/json",
    "authorization": "Bearer key",
    "x-api-key": "key",
    "anthropic-version": "2023-06-01",
}
REQUESTS = 500
IDLE_SERVER = """
import socket, sys
listener = socket.create_server(("127.0.0.1", int(sys.argv[-1])))
while connection := listener.accept()[0]:
    while data := connection.recv(65536):
        if data.endswith(b"}"):
            connection.sendall(b"HTTP/1.1 200 OK\\r\\ncontent-length: 2\\r\\n\\r\\n{}")
"""
"""The floor: it parses nothing, so its time is the client's and the kernel's."""


@contextmanager
def serving(folder, *words):
    """A connection to the server, and the seconds until it listened."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    start, connection = time.perf_counter(), HTTPConnection("127.0.0.1", port)
    with subprocess.Popen([*words, "--port", str(port)], cwd=folder, **quiet) as process:
        try:
            while not connection.sock and time.perf_counter() - start < 30:
                with suppress(ConnectionRefusedError):
                    connection.connect()
                time.sleep(0.002)
            yield connection, time.perf_counter() - start
        finally:
            process.kill()


def asking(name, connection, dialect, stream):
    path = PREFIXES.get((name, dialect), "") + PATHS[dialect]
    message = {"role": "user", "content": "long" if stream else "hi"}
    body = json.dumps({"model": "m", "max_tokens": 9, "messages": [message], "stream": stream})

    def ask():
        for _ in range(REQUESTS):
            connection.request("POST", path, body.encode(), HEADERS)
            response = connection.getresponse()
            data = response.read()
        assert response.status == 200
        assert not stream or data.count(b"data: ") >= 200

    return ask


def peers(folder):
    replies = {"long": "word " * 200, "hi": "Hello."}
    fixtures = [
        {"match": {"userMessage": k}, "response": {"content": v}} for k, v in replies.items()
    ]
    (folder / "fixtures.json").write_text(json.dumps({"fixtures": fixtures}))
    (folder / "fakellm.yaml").write_text("version: 1\nrules: []\n")
    npm = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", folder]
    subprocess.run([*npm, "@copilotkit/aimock@1.44"], check=True)
    aimock, beside = folder / "node_modules/.bin/llmock", Path(sys.executable).parent
    return {
        "aimock": (aimock, "-f", "fixtures.json", "-c", "5", "--log-level", "silent"),
        "fakellm": (beside / "fakellm", "serve"),
        "llmock": (beside / "llmock", "serve", "--log-level", "error"),
    }


def rows(folder):
    with ExitStack() as stack:
        others = {n: stack.enter_context(serving(folder, *w)) for n, w in peers(folder).items()}
        small, start = stack.enter_context(serving(folder, BLOCKPROOF, "serve"))
        long = (BLOCKPROOF, "serve", "--reply", "word ", "--events", "200")
        streaming, _ = stack.enter_context(serving(folder, *long))
        quickest = min(others, key=lambda name: others[name][1])
        yield Row("`serve`, start", start, others[quickest][1], quickest)
        idle = stack.enter_context(serving(folder, sys.executable, "-c", IDLE_SERVER))
        floor = fastest(
            "`serve`, a small request", small, {"an idle socket": idle}, "anthropic", False
        )
        yield replace(floor, most=None)
        for dialect in PATHS:
            yield fastest(f"`serve`, a small {dialect} request", small, others, dialect, False)
            # The other two pace their streams or cannot be told their length.
            only = {"aimock": others["aimock"]}
            yield fastest(f"`serve`, 200 {dialect} events", streaming, only, dialect, True)


def fastest(work, ours, others, dialect, stream):
    connections = {"ours": ours} | {name: connection for name, (connection, _) in others.items()}
    for connection in connections.values():
        connection.close()  # a server may have dropped it while it was idle
    mine, *theirs = side_by_side(
        *(asking(*each, dialect, stream) for each in connections.items()), rounds=9
    )
    best, name = min(zip(theirs, others, strict=True))
    return Row(work, mine / REQUESTS, best / REQUESTS, name, 1 / 2)
