"""The `blockproof` command. Only the module of the chosen command is imported.

Each such module has `add_arguments(parser)` and `run(args) -> int`. The exit status is 0 for
passed, 1 for findings, and 2 for wrong usage or unreadable input.
"""

import argparse
import gc
import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

COMMANDS = {
    "run": "Run the conformance cases against a client",
    "init": "Write a working adapter, test file and tox gate into this folder",
    "adapter": "Serve a Python adapter over stdin and stdout",
    "lint": "Check the requests and replies in cassettes or request bodies",
    "replay": "Drive a client through recorded traffic",
    "record": "Record traffic through a proxy on loopback",
    "serve": "Run the strict fake provider, or replay a cassette",
    "verify": "Ask a real provider whether the rules are still true",
    "translate": "Translate a reply stream from stdin to stdout",
    "explain": "List or explain rules, checks and cases",
    "report": "Merge JSON reports into one page or summary",
}
# These build large trees with few cycles. A client under test keeps the collector as it is.
_WITHOUT_CLIENT = ("lint", "record", "report", "serve", "translate")


class UsageError(Exception):
    """Wrong usage or unreadable input. The message is all that the user sees."""


def _version(argv: Sequence[str]) -> str:
    """Looked up only on request, since importing `metadata` would double the start-up time."""
    if not argv or not argv[0].startswith("--v"):
        return ""
    from importlib.metadata import version

    return f"blockproof {version('blockproof')}"


@contextmanager
def importing() -> Iterator[None]:
    """What an import makes stays for good, so looking for garbage in it would only cost time."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _dispatch(argv: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(prog="blockproof", description="Conformance for LLM clients.")
    parser.add_argument("--version", action="version", version=_version(argv))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        if name in argv[:1]:
            with importing():
                module = import_module(f"{__name__}.{name}")
            module.add_arguments(command)
    args = parser.parse_args(argv, argparse.Namespace(argv=list(argv)))
    if args.command in _WITHOUT_CLIENT:
        gc.set_threshold(100_000)
    return int(module.run(args))


def mistakes() -> tuple[type[Exception], ...]:
    """The errors whose message is all that the user needs. Imported only once one is raised."""
    from blockproof.cassettes.model import CassetteError
    from blockproof.conformance.adapters.contract import AdapterError
    from blockproof.reference.errors import SetupError

    return UsageError, SetupError, AdapterError, CassetteError, OSError


def main(argv: Sequence[str] | None = None) -> int:
    argv = sys.argv[1:] if argv is None else argv
    from blockproof.reference.terminal_text import printable

    if isinstance(sys.stdout, io.TextIOWrapper):  # a finding may quote any character
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        status = _dispatch(argv)
        sys.stdout.flush()
        return status
    except SystemExit:  # as from --help, which should not pay for importing the errors below
        raise
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except KeyboardInterrupt:
        return 130
    except mistakes() as error:
        message = "\n".join(map(printable, str(error).split("\n")))
        print(f"blockproof {argv[0]}: {message}", file=sys.stderr)
        return 2
