"""`blockproof replay`: drive a client through recorded traffic."""

import argparse

from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.adapters.loading import load_adapter
from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.session import add_session_arguments, run_suites, suite_for
from blockproof.conformance.suites.replay.recordings import Recordings
from blockproof.conformance.suites.replay.suite import ReplaySuite
from blockproof.reference.terminal_text import progress


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "paths", nargs="*", metavar="PATH", help="Cassettes or folders (default: the shipped ones)."
    )
    add("--client", default="reference", metavar="C", help="As for `run` (default: reference).")
    add_session_arguments(parser)


def run(args: argparse.Namespace) -> int:
    try:
        adapter = load_adapter(args.client)
    except AdapterError as error:
        raise UsageError(str(error)) from error
    recordings = Recordings(args.paths, progress)
    progress("")
    if not recordings.found and not recordings.unreadable:
        raise UsageError(f"no request of a known dialect is in {', '.join(args.paths)}")
    command = ["replay", *args.paths, f"--client={args.client}"]
    suite = suite_for(ReplaySuite, adapter, command, cassettes=recordings)
    status = run_suites([suite], args)
    return max(status, 2) if recordings.unreadable else status
