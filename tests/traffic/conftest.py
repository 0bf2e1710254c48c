"""Cassettes of real traffic, from the folders named in BLOCKPROOF_TRAFFIC."""

import os
from pathlib import Path

import pytest

from blockproof.cassettes.model import CassetteError
from blockproof.cassettes.read import find_cassettes, read_cassette


@pytest.fixture(scope="session")
def traffic_files():
    """(relative path, Cassette or the error that reading it raised) for each JSON or YAML file."""
    folders = [Path(f) for f in os.environ.get("BLOCKPROOF_TRAFFIC", "").split(os.pathsep) if f]
    if not folders:
        pytest.skip("BLOCKPROOF_TRAFFIC names no folder of cassettes")
    return [
        (path.relative_to(folder).as_posix(), _read(path))
        for folder in folders
        for path in find_cassettes([folder])
    ]


@pytest.fixture(scope="session")
def traffic(traffic_files):
    """(relative path, index, Interaction) for each interaction."""
    return [
        (name, index, interaction)
        for name, cassette in traffic_files
        if not isinstance(cassette, CassetteError)
        for index, interaction in enumerate(cassette.interactions)
    ]


def _read(path):
    try:
        return read_cassette(path)
    except CassetteError as error:
        return error
