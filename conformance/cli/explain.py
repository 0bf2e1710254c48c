"""`blockproof explain`: list or explain rules, checks, cases, hosts and models."""

import argparse
from difflib import get_close_matches
from pathlib import Path

from blockproof.conformance.cli import UsageError
from blockproof.conformance.cli.entries import Entry, entries, model_entry
from blockproof.conformance.cli.pages import pages
from blockproof.reference.model_table import find_model


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("id", nargs="?", default="", metavar="ID", help="an id, or part of one to list the matches")
    add("--markdown", type=Path, metavar="FOLDER", help="write the reference pages there")


def run(args: argparse.Namespace) -> int:
    if args.markdown:
        return _write_pages(args.markdown)
    id = args.id.partition("[")[0]  # a run's id has its dialect and mode in brackets
    found = entries(id) or [_model(id)]
    exact = [entry for entry in found if entry.id == id or len(found) == 1]
    # A host's name also starts the ids of its rules.
    listed = [entry for entry in found if not exact or entry.id.startswith(f"{id}.")]
    lines = "\n".join(entry.line() for entry in listed if entry not in exact)
    print("\n\n".join(filter(None, [*(entry.text() for entry in exact), lines])))
    return 0


def _write_pages(folder: Path) -> int:
    written = {folder / name: page for name, page in pages().items()}
    for path, page in written.items():
        old = path.read_text("utf-8-sig", "replace") if path.exists() else ""
        if old and old.partition("\n")[0] != page.partition("\n")[0]:
            raise UsageError(f"{path} is another page. It was left as it is; name another folder")
    folder.mkdir(parents=True, exist_ok=True)
    for path, page in written.items():
        path.write_text(page, encoding="utf-8")
        print(f"Wrote {path}")
    return 0


def _model(id: str) -> Entry:
    """A host's own id for a model, or a model that is newer than the tables."""
    if (row := find_model(id)).name:
        return model_entry(id, row)
    close = get_close_matches(id, [entry.id for entry in entries()], 3)
    hint = f"Did you mean {' or '.join(close)}?" if close else "`blockproof explain` lists them."
    raise UsageError(f"no rule, check, case, host or model is called {id!r}. {hint}")
