"""`blockproof serve`: the strict fake provider, or a cassette, on loopback."""

import argparse

from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.listening import add_port, listen, stderr_log
from blockproof.conformance.server.fake import PLAIN_TEXT
from blockproof.conformance.server.http import Handler
from blockproof.conformance.server.plain import PlainSession
from blockproof.conformance.server.spaces import Spaces
from blockproof.reference.errors import SetupError
from blockproof.reference.model_table import table
from blockproof.reference.registry import get_host

_MOST_EVENTS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_port(parser)
    add("--as", dest="host", metavar="HOST", help="play this host, such as vertex or azure")
    add("--cassette", action="append", metavar="PATH", help="answer from this file or folder")
    add("--ignore", action="append", metavar="FIELD", help="with --cassette: do not compare this")
    add("--reply", metavar="TEXT", help="the text of every reply")
    add("--events", type=int, metavar="N", help="send the text N times, each in its own delta")


def run(args: argparse.Namespace) -> int:
    table()  # a mistake in the user's model file is said now, and not at the first request
    listen(_handler(args), args.port)
    return 0


def _handler(args: argparse.Namespace) -> Handler:
    if args.cassette:
        if (args.reply, args.events, args.host) != (None, None, None):
            raise UsageError("--cassette brings its own replies: drop --reply, --events and --as")
        from blockproof.conformance.server.playback import playback_handler

        return playback_handler(args.cassette, args.ignore or ())
    if args.ignore:
        raise UsageError("--ignore goes with --cassette")
    if args.events is not None and not 1 <= args.events <= _MOST_EVENTS:
        raise UsageError(f"--events is from 1 to {_MOST_EVENTS}, not {args.events}")
    try:
        text = PLAIN_TEXT if args.reply is None else args.reply.encode().decode()
    except UnicodeError:
        raise UsageError("--reply is not valid UTF-8") from None
    try:
        host = get_host(args.host).name if args.host else ""
    except SetupError as error:
        raise UsageError(f"--as: {error}") from None
    return Spaces(PlainSession(text, args.events or 0, stderr_log(), host)).handle
