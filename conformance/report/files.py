"""Writes reports, and reads JSON reports back."""

from pathlib import Path

import msgspec

from blockproof.conformance.engine.result import Result
from blockproof.conformance.report.secrets import masked
from blockproof.conformance.report.summary import Conclusion

VERSION = 1


class _Report(msgspec.Struct):
    version: int
    results: list[Result]
    problems: list[str] = []


def write_report(kind: str, path: Path, conclusion: Conclusion) -> None:
    """`kind` is `json`, `html` or `markdown`."""
    if kind == "html":
        from blockproof.conformance.report.page import page

        text = page(conclusion)
    elif kind == "markdown":
        from blockproof.conformance.report.markdown import markdown

        text = markdown(conclusion)
    else:
        report = _Report(VERSION, conclusion.results, conclusion.problems)
        text = msgspec.json.format(msgspec.json.encode(report), indent=1).decode() + "\n"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def read_report(path: Path) -> Conclusion:
    """Raises `ValueError` unless it is a report of `run` or `replay`."""
    try:
        data = msgspec.json.decode(path.read_text("utf-8-sig"))
        if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
            raise ValueError(f"it has version {data['version']!r}, not {VERSION}")
        report = msgspec.convert(masked(data), _Report)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not a JSON report of `run` or `replay`: {error}") from error
    return Conclusion(report.results, report.problems)


def check_writable(path: Path) -> None:
    """Fail before a run, not after it."""
    if path.is_dir():
        raise IsADirectoryError(f"{path} is a folder. Name a file.")
    path.parent.mkdir(parents=True, exist_ok=True)


def save(path: Path, text: str) -> None:
    """Replace the file in one step, so that a kill leaves the old text or the new."""
    from blockproof.cassettes.write import replace_file

    replace_file(path.resolve(), [text.encode(errors="backslashreplace")])
