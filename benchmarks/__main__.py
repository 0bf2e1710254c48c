"""Prints the table of ratios: `tox -e bench`, or `tox -e bench -- streams server` for a part."""

import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

PARTS = ("startup", "suites", "library", "streams", "requests", "cassettes", "server")

print("| Work | blockproof | Against | Ratio | Target |\n|---|---|---|---|---|")
for part in sys.argv[1:] or PARTS:
    with TemporaryDirectory() as folder:
        for row in import_module(f"benchmarks.{part}").rows(Path(folder)):
            print("|", " | ".join(row.cells()), "|", flush=True)
