"""What must feel instant."""

import sys

from benchmarks.measure import BLOCKPROOF, Row, command, side_by_side
from blockproof.conformance.suites.replay.recordings import SHIPPED


def rows(folder):
    bare = command(sys.executable, "-c", "pass")
    needed = command(sys.executable, "-c", "import argparse, importlib.metadata, msgspec, yaml")
    lint = command(BLOCKPROOF, "lint", SHIPPED / "recorded" / "anthropic" / "tools.yaml")
    python, floor, usage, linted, explained = side_by_side(
        bare, needed, command(BLOCKPROOF, "--help"), lint, command(BLOCKPROOF, "explain"), rounds=15
    )
    yield Row("`--help`", usage, python, "bare Python", 5)
    yield Row("`lint` of one small file", linted, python, "bare Python", 5)
    yield Row("`lint` of one small file", linted, floor, "importing its libraries")
    yield Row("`explain`", explained, python, "bare Python")

    (folder / "test_other.py").write_text("def test_nothing(): pass")
    pytest = (sys.executable, "-m", "pytest", "-q")
    loaded, unloaded = side_by_side(
        command(*pytest, cwd=folder), command(*pytest, "-p", "no:blockproof", cwd=folder), rounds=21
    )
    yield Row("An unrelated pytest run", loaded, unloaded, "plugin off", 1 + 0.02 / unloaded)
