"""Decides whether a command may write a file. An output replaces only an earlier report."""

import os
import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from blockproof.reference.errors import SetupError

_HEAD_BYTES = 8192
_REPORT = re.compile(
    rb"""\s*(?:
        \{\s*"version":\s*\d+,\s*"(?:files|results|bugs|problems|skipped)":
      | (?:<\?xml[^>]*>\s*)?<testsuite
      | (?i:<!doctype\ html>.*blockproof)
    )""",
    re.VERBOSE | re.DOTALL,
)
_BASELINE = re.compile(rb'\s*\{.*"version"', re.DOTALL)


def check_outputs(
    outputs: Mapping[str, str | Path | None],
    inputs: Iterable[str | Path | None] = (),
    appended: Iterable[str] = (),
) -> None:
    """Raises `SetupError` unless each output, given by its option, can be written with no loss.

    `inputs` are the files that the command reads, a baseline included. `appended` names the
    options that add to their file, which may then hold other text. Missing folders are made.
    """
    paths = {option: Path(path) for option, path in outputs.items() if path}
    if not paths:
        return
    taken = {_identity(Path(path)): "an input of this command" for path in inputs if path}
    for option, path in paths.items():
        if path.is_dir():
            raise SetupError(f"{option}: {path} is a folder. Name a file.")
        if path.exists() and not path.is_file():  # a pipe or a terminal holds nothing to lose
            continue
        if what := taken.get(_identity(path)) or _content(path, option in appended):
            raise SetupError(
                f"{option} takes the name of a file to write, and {path} is {what}. "
                "It was left as it is; name another file."
            )
        taken[_identity(path)] = f"also the file of {option}"
    for path in paths.values():
        path.parent.mkdir(parents=True, exist_ok=True)


def _identity(path: Path) -> object:
    """The same for every name of a file, through links of both kinds."""
    try:
        status = path.stat()
    except OSError:
        return os.path.realpath(path)
    return status.st_dev, status.st_ino


def _content(path: Path, appended: bool) -> str:
    """What the file holds that must not be lost, if anything."""
    if not path.exists():
        return ""
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    if head.strip() in (b"", b"{}") or (_REPORT.match(head) and not appended):
        return ""
    from blockproof.cassettes.read import looks_like_cassette

    if looks_like_cassette(head):
        return "a cassette"
    if head.lstrip().startswith((b"{", b"[{", b"[\n", b"\x1f\x8b")) or b"\0" in head:
        return "a baseline, or other data" if _BASELINE.match(head) else "a file of other data"
    if path.resolve().suffix.lower() in (".yaml", ".yml", ".har", ".py", ".toml"):
        return "not a report"
    return ""
