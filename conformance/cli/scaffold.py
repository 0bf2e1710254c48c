"""The files that `blockproof init` writes, fitted to the folder that they go into."""

import json
import os
import re
import shlex
from collections.abc import Sequence
from fnmatch import fnmatchcase
from glob import glob
from importlib.metadata import distribution
from importlib.resources import files
from pathlib import Path, PurePath
from string import Template

import pytest

UNKNOWN_SOURCE = "file:///REPLACE/with/the/path/to/blockproof"
WORKFLOW = ".github/workflows/blockproof.yml"

_BASELINE, _TEST = "blockproof-baseline.json", "test_conformance.py"
_INSTALLS = {
    "package-lock.json": "npm ci",
    "pnpm-lock.yaml": "corepack pnpm install --frozen-lockfile",
    "yarn.lock": "corepack yarn install",
    "package.json": "npm install",
}
_TOX_SECTIONS = {"setup.cfg": rb"^\[tox:tox\]", "pyproject.toml": rb"^\[tool\.tox\b"}


def python_files(folder: Path) -> dict[str, str]:
    """By name. The fixture is in the test file, so an existing conftest.py needs no change."""
    installable = (folder / "setup.py").exists() or _has(
        folder / "pyproject.toml", rb"^\[(project|build-system)\]"
    )
    test, name = _collected(folder)
    return {
        "blockproof_adapter.py": _template("blockproof_adapter.py"),
        test.as_posix(): _filled("test_conformance.py", name=name, depth=len(test.parents) - 1),
        _BASELINE: _template(_BASELINE),
        tox_file(folder): _filled(
            "tox.ini",
            source=re.sub(r"[#{}]", r"\\\g<0>", install_source()),
            skip_install=str(not installable).lower(),
            test=shlex.quote(test.as_posix()),
        ),
    }


def node_files(folder: Path) -> dict[str, str]:
    found = (command for lock, command in _INSTALLS.items() if (folder / lock).exists())
    pip = json.dumps(shlex.join(["pip", "install", f"blockproof @ {install_source()}"]))
    return {name: _template(name) for name in ("blockproof-adapter.mjs", _BASELINE)} | {
        WORKFLOW: _filled("workflow.yml", install=next(found, "node --version"), pip=pip)
    }


class _Settings:
    """A pytest plugin that takes down how tests are found, and stops the run."""

    def __init__(self) -> None:
        self.root, self.paths = Path.cwd(), list[str]()
        self.files, self.classes = ["test_*.py"], ["Test"]

    @pytest.hookimpl(tryfirst=True)
    def pytest_cmdline_main(self, config: pytest.Config) -> int:
        self.root, self.paths = config.rootpath, config.getini("testpaths")
        self.files, self.classes = config.getini("python_files"), config.getini("python_classes")
        return 0


def _collected(folder: Path) -> tuple[Path, str]:
    """A file and a class that a plain `pytest` collects with the project's own settings."""
    settings = _Settings()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        patch.setenv("PYTEST_ADDOPTS", "")
        pytest.main(["--noconftest", "-o", "addopts=", "-o", "required_plugins="], [settings])
    paths = settings.paths if settings.root == folder else []
    found = [Path(path) for pattern in paths for path in sorted(glob(pattern, recursive=True))]
    homes = [path for path in found if path.is_dir() and path.resolve().is_relative_to(folder)]
    test = Path(os.path.relpath(homes[0] if homes else folder), _fitting(_TEST, settings.files))
    if found and not homes:
        print(f"pytest's testpaths names no folder here, so add {test} to it.")
    prefixes = [each if "*" in each else f"{each}*" for each in settings.classes]
    return test, _fitting("TestMyClient", prefixes, "MyClient")


def _fitting(usual: str, patterns: Sequence[str], word: str = "conformance") -> str:
    """The usual name if a pattern matches it, or else one that is made from a pattern."""
    if any(fnmatchcase(usual, pattern) for pattern in patterns):
        return usual
    wild = [PurePath(pattern).name for pattern in patterns if "*" in PurePath(pattern).name]
    if not wild:
        print(f"pytest's settings name each test file, so add {usual} to python_files.")
    return wild[0].replace("*", word, 1).replace("*", "") if wild else usual


def _filled(name: str, /, **values: object) -> str:
    return Template(_template(name)).substitute(values)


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
