"""What the commands that run a server share."""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue

from blockproof.cassettes.scrub import redact
from blockproof.conformance.cli import UsageError
from blockproof.conformance.server.fake import too_large
from blockproof.conformance.server.http import Handler, HttpServer
from blockproof.reference.terminal_text import printable


def add_port(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=int, default=0, metavar="N", help="On 127.0.0.1 (default: a free one)."
    )


def listen(handler: Handler, port: int) -> None:
    """Print the URL, and serve until Ctrl-C or SIGTERM."""
    if not 0 <= port <= 65535:
        raise UsageError(f"--port is from 0 to 65535, not {port}")
    try:
        server = HttpServer(handler, port, too_large)
    except OSError as error:
        raise UsageError(f"cannot listen on port {port}: {error.strerror}") from None
    for number in (signal.SIGINT, signal.SIGTERM):  # a shell's background job ignores the first
        signal.signal(number, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        server.serve_forever()
    server.server_close()


def stderr_log() -> Callable[[str], None]:
    """Writes lines to stderr. If nobody reads them they are dropped, and requests never wait."""
    lines: Queue[str] = Queue(1000)

    def write() -> None:
        with suppress(OSError):
            while True:
                os.write(sys.stderr.fileno(), f"{printable(lines.get())}\n".encode())

    def log(line: str) -> None:
        with suppress(Full):
            lines.put_nowait(redact(line)[:500])

    threading.Thread(target=write, daemon=True).start()
    return log
