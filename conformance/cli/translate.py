"""`blockproof translate`: one reply from stdin to stdout, as it arrives."""

import argparse
import os
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import chain

from blockproof.reference.codecs.whole import JSON
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.events import Error
from blockproof.reference.registry import get_dialect
from blockproof.reference.reply_writer import Target
from blockproof.reference.terminal_text import printable
from blockproof.reference.translation import translate

_READ_SIZE = 65536
_BEFORE_CONTENT = BOM_UTF8 + b" \t\r\n"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--from", dest="source", required=True, metavar="D", help="the dialect on stdin")
    add("--to", dest="destination", required=True, metavar="D", help="the dialect for stdout")
    add("--model", default="", help="the model to name, where the source names none")
    add(
        "--stream",
        action=argparse.BooleanOptionalAction,
        help="write a stream, or one JSON body (default: the same as the input)",
    )


def run(args: argparse.Namespace) -> int:
    source, destination = get_dialect(args.source), get_dialect(args.destination)
    chunks = iter(lambda: os.read(sys.stdin.fileno(), _READ_SIZE), b"")
    start = _start(chunks)
    content_type = source.guess_content_type(start)
    # A JSON array is a stream too, as Gemini sends it without `alt=sse`.
    whole = content_type == JSON.content_type and start.lstrip(_BEFORE_CONTENT)[:1] == b"{"
    target = Target(args.model, not whole if args.stream is None else args.stream)
    try:
        for data in translate(chain([start], chunks), source, destination, content_type, target):
            _write(data)
    except (DecodeError, ProviderError) as error:
        reported = isinstance(error, ProviderError)
        if not target.stream:  # a stream already ends in its error event
            failure = Error(502, str(error))
            if isinstance(error, ProviderError):
                failure = Error(error.status, error.message, error.type)
            _write(destination.write_error(failure).body)
        print(printable(f"blockproof translate: {error}"), file=sys.stderr)
        return 1 if reported else 2
    return 0


def _start(chunks: Iterator[bytes]) -> bytes:
    """Enough of the input to tell JSON from a stream."""
    start = b""
    for chunk in chunks:
        start += chunk
        if start.lstrip(_BEFORE_CONTENT) or len(start) > _READ_SIZE:
            break
    return start


def _write(data: bytes) -> None:
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()
