"""`blockproof serve`: the strict fake provider, or a cassette, on loopback."""

import argparse

from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.listening import add_port, listen, stderr_log
from blockproof.conformance.server.fake import PLAIN_TEXT
from blockproof.conformance.server.http import Handler
from blockproof.conformance.server.plain import plain_handler

_MOST_EVENTS = 10_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_port(parser)
    add("--cassette", action="append", metavar="PATH", help="answer from this file or folder")
    add("--reply", metavar="TEXT", help="the text of every reply")
    add("--events", type=int, metavar="N", help="send the text N times, each in its own delta")


def run(args: argparse.Namespace) -> int:
    listen(_handler(args), args.port)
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
    try:
        text = PLAIN_TEXT if args.reply is None else args.reply.encode().decode()
    except UnicodeError:
        raise UsageError("--reply is not valid UTF-8") from None
    return plain_handler(text, args.events or 0, stderr_log())
