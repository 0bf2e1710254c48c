"""A loopback server with one fixed reply, to reproduce a fault with no part of blockproof."""

import json
import struct
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from zlib import crc32

SSE, EVENTS = "text/event-stream", "application/vnd.amazon.eventstream"


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.bodies.append(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        status, kind, body = self.server.answer
        self.send_response(status)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Stub(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.bodies = []

    def whole(self, body):
        self.answer = 200, "application/json", json.dumps(body).encode()

    def sse(self, *events):
        """An event that is a string is written as it is."""
        self.answer = 200, SSE, "".join(map(_sse, events)).encode()

    def converse(self, *events):
        self.answer = 200, EVENTS, b"".join(_frame(*event) for event in events)

    def request_of(self, function, *arguments, **keywords):
        """The body that this call sends. It is answered with an error."""
        self.answer, self.bodies = (400, "application/json", b"{}"), []
        with suppress(Exception):
            function(*arguments, **keywords)
        return self.bodies[0]


@contextmanager
def serving():
    with Stub() as stub:
        threading.Thread(target=stub.serve_forever, args=[0.01], daemon=True).start()
        yield stub
        stub.shutdown()


def _sse(event):
    if isinstance(event, str):
        return f"data: {event}\n\n"
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


def _frame(name, payload):
    fields = {":message-type": "event", ":event-type": name, ":content-type": "application/json"}
    head = b"".join(
        struct.pack(f">B{len(k)}sBH", len(k), k.encode(), 7, len(v)) + v.encode()
        for k, v in fields.items()
    )
    body = json.dumps(payload).encode()
    prelude = struct.pack(">II", 16 + len(head) + len(body), len(head))
    frame = prelude + struct.pack(">I", crc32(prelude)) + head + body
    return frame + struct.pack(">I", crc32(frame))


def having(**properties):
    return {"type": "object", "properties": properties}
