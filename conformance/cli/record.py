"""`blockproof record`: a proxy on loopback that writes a cassette."""

import argparse
import sys

from blockproof.cassettes.write import CassetteWriter
from blockproof.conformance.cli.listening import add_port, listen, stderr_log
from blockproof.conformance.cli.upstream import upstream_domain
from blockproof.conformance.server.recorder import Recorder
from blockproof.reference.terminal_text import printable

_GRACE_SECONDS = 3


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="The cassette. One that blockproof recorded is added to.")
    add("--upstream", required=True, metavar="URL", help="As in https://api.anthropic.com.")
    add("--source", metavar="TEXT", help="What serves the replies (default: the upstream's host).")
    add_port(parser)


def run(args: argparse.Namespace) -> int:
    host = upstream_domain(args.upstream)
    writer = CassetteWriter(args.file, "recorded", args.source or host)
    recorder = Recorder(args.upstream, writer, stderr_log())
    listen(recorder, args.port)
    for what in recorder.stop(_GRACE_SECONDS):
        print(printable(f"Not saved: {what}"), file=sys.stderr)
    print(printable(f"Saved {writer.added} interactions to {args.file}."), file=sys.stderr)
    return 2 if recorder.failed else 0
