"""Reading, linting and replaying the cassettes in BLOCKPROOF_TRAFFIC, or else the shipped ones."""

import gzip
import os
import sys

import yaml

from benchmarks.measure import BLOCKPROOF, Row, command, peak_megabytes, side_by_side
from blockproof import lint
from blockproof.cassettes.read import find_cassettes, read_cassette
from blockproof.conformance.suites.replay.recordings import SHIPPED


class Loader(yaml.CSafeLoader):
    """Some cassettes have tags, at which the safe loader would stop."""


Loader.add_multi_constructor("", lambda loader, tag, node: id(node))


def bare_load(files):
    for file in files:
        data = file.read_bytes()
        yaml.load(gzip.decompress(data) if file.suffix == ".gz" else data, Loader)


def read(files):
    for file in files:
        read_cassette(file)


def rows(folder):
    roots = (os.environ.get("BLOCKPROOF_TRAFFIC") or str(SHIPPED)).split(os.pathsep)
    # Only YAML has libyaml as its floor.
    everything = [file for file in find_cassettes(roots) if {".yaml", ".yml"} & {*file.suffixes}]
    for files in (everything[::10], everything):
        size = f"{len(files):,} files"
        floor, reading, linting, by_command = side_by_side(
            lambda files=files: bare_load(files),
            lambda files=files: read(files),
            lambda files=files: lint(files),
            command(BLOCKPROOF, "lint", *files, status=(0, 1)),
            rounds=3,
        )
        yield Row(f"Read {size}", reading, floor, "libyaml", 1.3)
        yield Row(f"`lint()`, {size}", linting, floor, "libyaml", 1.5)
        whole = files is everything
        yield Row(f"`lint`, {size}", by_command, floor, "libyaml", 1.5 if whole else None)
        [replaying] = side_by_side(command(BLOCKPROOF, "replay", *files, status=(0, 1)), rounds=1)
        yield Row(f"`replay`, {size}", replaying, floor, "libyaml")

    script = "import sys, blockproof.cassettes.read as r\nfor _ in r.read_all(sys.argv[1:]): pass"
    largest = max(everything, key=lambda file: file.stat().st_size)
    peaks = [peak_megabytes(sys.executable, "-c", script, *paths) for paths in (roots, [largest])]
    yield Row("Read the folder, memory", *peaks, "its largest file", 1.5, "MB")
