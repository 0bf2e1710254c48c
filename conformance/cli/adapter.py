"""`blockproof adapter`: a Python adapter as a process for `blockproof run --cmd`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout

from blockproof.conformance.adapters.loading import load_adapter
from blockproof.conformance.adapters.process import protocol
from blockproof.conformance.engine.serving import AdapterServer, take_streams


def add_arguments(parser: ArgumentParser) -> None:
    what = parser.add_mutually_exclusive_group(required=True)
    what.add_argument(
        "client", nargs="?", metavar="CLIENT", help="a built-in adapter, or module:attribute"
    )
    what.add_argument("--schema", action="store_true", help="print the protocol's JSON Schema")


def run(args: Namespace) -> int:
    if args.schema:
        print(json.dumps(protocol.schema(), indent=2))
        return 0
    calls, replies = take_streams()  # first, since importing the client may print
    with calls, replies, redirect_stdout(sys.stderr):  # stderr has no buffer for a kill to lose
        AdapterServer(load_adapter(args.client)).serve(calls, replies)
    return 0
