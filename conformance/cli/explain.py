"""`blockproof explain`: list or explain rules, checks and cases."""

import argparse
from difflib import get_close_matches
from pathlib import Path

from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.entries import Entry, entries, pages


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", nargs="?", default="", metavar="ID", help="an id, or part of one to list the matches")
    add("--markdown", type=Path, metavar="FOLDER", help="write rules.md and cases.md there")


def run(args: argparse.Namespace) -> int:
    if args.markdown:
        args.markdown.mkdir(parents=True, exist_ok=True)
        for name, page in pages().items():
            (args.markdown / name).write_text(page, encoding="utf-8")
            print(f"Wrote {args.markdown / name}")
        return 0
    found = _find(args.id.partition("[")[0])  # a run's id has its dialect and mode in brackets
    print(found[0].text() if len(found) == 1 else "\n".join(entry.line() for entry in found))
    return 0


def _find(id: str) -> list[Entry]:
    known = entries()
    if found := [e for e in known if e.id == id] or [e for e in known if id in e.id]:
        return found
    close = get_close_matches(id, [entry.id for entry in known], 3)
    hint = f"Did you mean {' or '.join(close)}?" if close else "`blockproof explain` lists them."
    raise UsageError(f"no rule, check or case is called {id!r}. {hint}")
