"""`blockproof serve`: the strict fake provider, or a cassette, on loopback."""

import argparse
import os
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Full, Queue

from blockproof.conformance.cli import UsageError
from blockproof.conformance.report.text import printable
from blockproof.conformance.server.fake import PLAIN_TEXT, too_large
from blockproof.conformance.server.http import Handler, HttpServer
from blockproof.conformance.server.plain import plain_handler

_MOST_EVENTS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--port", type=int, default=0, metavar="N", help="on 127.0.0.1 (default: a free one)")
    add("--cassette", action="append", metavar="PATH", help="answer from this file or folder")
    add("--reply", metavar="TEXT", help="the text of every reply")
    add("--events", type=int, metavar="N", help="send the text N times, each in its own delta")


def run(args: argparse.Namespace) -> int:
    if not 0 <= args.port <= 65535:
        raise UsageError(f"--port is from 0 to 65535, not {args.port}")
    handler = _handler(args)
    try:
        server = HttpServer(handler, args.port, too_large)
    except OSError as error:
        raise UsageError(f"cannot listen on port {args.port}: {error.strerror}") from None
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        server.serve_forever()
    server.server_close()
    return 0


def _handler(args: argparse.Namespace) -> Handler:
    if args.cassette:
        if args.reply is not None or args.events is not None:
            raise UsageError("--cassette brings its own replies; leave out --reply and --events")
        from blockproof.cassettes.model import CassetteError
        from blockproof.conformance.server.playback import playback_handler

        try:
            return playback_handler(args.cassette)
        except CassetteError as error:
            raise UsageError(str(error)) from None
    if args.events is not None and not 1 <= args.events <= _MOST_EVENTS:
        raise UsageError(f"--events is from 1 to {_MOST_EVENTS}, not {args.events}")
    return plain_handler(PLAIN_TEXT if args.reply is None else args.reply, args.events or 0, _log())


def _log() -> Callable[[str], None]:
    """Writes lines to stderr. If nobody reads them they are dropped, and requests never wait."""
    lines: Queue[str] = Queue(1000)

    def write() -> None:
        with suppress(OSError):
            while True:
                os.write(sys.stderr.fileno(), f"{printable(lines.get())}\n".encode())

    def log(line: str) -> None:
        with suppress(Full):
            lines.put_nowait(line[:500])

    threading.Thread(target=write, daemon=True).start()
    return log
