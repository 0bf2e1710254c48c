"""The files that `blockproof init` writes, fitted to the folder that they go into."""

import json
import re
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path
from string import Template

UNKNOWN_SOURCE = "file:///REPLACE/with/the/path/to/blockproof"

_TOX_SECTIONS = {"setup.cfg": rb"^\[tox:tox\]", "pyproject.toml": rb"^\[tool\.tox\b"}


def starter_files(folder: Path) -> dict[str, str]:
    """By name. The fixture is in the test file, so an existing conftest.py needs no change."""
    installable = (folder / "setup.py").exists() or _has(
        folder / "pyproject.toml", rb"^\[(project|build-system)\]"
    )
    tox = Template(_template("tox.ini")).substitute(
        source=re.sub(r"[#{}]", r"\\\g<0>", install_source()),
        skip_install=str(not installable).lower(),
    )
    names = ("blockproof_adapter.py", "test_conformance.py", "blockproof-baseline.json")
    return {name: _template(name) for name in names} | {tox_file(folder): tox}


def tox_file(folder: Path) -> str:
    """A new tox.ini would hide tox settings that are kept anywhere else."""
    if _has(folder / "tox.ini", rb"--blockproof-baseline"):
        return "tox.ini"
    taken = any((folder / name).exists() for name in ("tox.ini", "tox.toml")) or any(
        _has(folder / name, section) for name, section in _TOX_SECTIONS.items()
    )
    return "tox-blockproof.ini" if taken else "tox.ini"


def install_source() -> str:
    """The URL that this copy was installed from."""
    origin = json.loads(distribution("blockproof").read_text("direct_url.json") or "{}")
    url: str = origin.get("url", UNKNOWN_SOURCE)
    if vcs := origin.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f"{url}#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else url


def _has(path: Path, pattern: bytes) -> bool:
    return path.is_file() and bool(re.search(pattern, path.read_bytes(), re.MULTILINE))


def _template(name: str) -> str:
    return (files(__package__) / "templates" / f"{name}.tmpl").read_text("utf-8")
