"""Writes reports, and reads JSON reports back."""

import os
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from blockproof.cassettes.masking import masked
from blockproof.cassettes.skipped import Skipped
from blockproof.conformance.engine.result import Result
from blockproof.conformance.report.bugs import Bug
from blockproof.conformance.report.summary import About, Conclusion
from blockproof.conformance.report.topics import explanation

VERSION = 1


class _Report(msgspec.Struct):
    """What is read back. The rest follows from it."""

    version: int
    results: list[Result]
    problems: list[str] = []
    about: list[About] = []
    skipped: list[Skipped] = []


def write_report(kind: str, path: Path, conclusion: Conclusion) -> None:
    """`kind` is `json`, `html` or `markdown`."""
    mode = "w"
    if kind == "html":
        from blockproof.conformance.report.page import page

        text = page(conclusion)
    elif kind == "markdown":
        from blockproof.conformance.report.markdown import HEADING, markdown

        text = markdown(conclusion)
        if _is_shared(path, HEADING):
            mode, text = "a", f"\n{text}"
    else:
        text = _json(conclusion)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open(mode, encoding="utf-8", errors="backslashreplace") as file:
        file.write(text)


def _is_shared(path: Path, heading: str) -> bool:
    """Whether it is a CI step's summary, or holds other text than an earlier report."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with path.open("rb") as file:
        own = file.read(len(heading)) == heading.encode()
    return not own or path.resolve() == Path(os.environ.get("GITHUB_STEP_SUMMARY", "")).resolve()


def _json(conclusion: Conclusion) -> str:
    clients = conclusion.clients()
    report = {
        "version": VERSION,
        "bugs": [_bug(bug) for each in clients for bug in each.bugs if bug.kind != "baseline"],
        "advice": [_bug(bug) for each in clients for bug in each.advice],
        "gone": [_bug(bug) for each in clients for bug in each.gone],
        "problems": conclusion.problems,
        "about": conclusion.about,
        "skipped": conclusion.skipped,
    }
    head = msgspec.json.format(msgspec.json.encode(report), indent=1).removesuffix(b"\n}")
    rows = b",".join(b"\n  " + msgspec.json.encode(_explained(r)) for r in conclusion.results)
    return (b'%b,\n "results": [%b\n ]\n}\n' % (head, rows)).decode()


def _bug(bug: Bug) -> dict[str, Any]:
    own = {name: getattr(bug, name) for name in bug.__struct_fields__}
    ids = {"results": [result.id for result in bug.results], "example": bug.example.id}
    return own | ids | {"client": bug.example.client, "targets": bug.targets}


def _explained(result: Result) -> Result:
    if not (result.findings and result.exchanges):
        return result
    why, fix = explanation(result.findings[0], result)
    return replace(result, why=why, fix=fix)


def read_report(path: Path) -> Conclusion:
    """Raises `ValueError` unless it is a report of `run` or `replay`."""
    try:
        data = msgspec.json.decode(path.read_text("utf-8-sig"))
        if isinstance(data, dict) and data.get("version", VERSION) != VERSION:
            raise ValueError(f"it has version {data['version']!r}, not {VERSION}")
        report = msgspec.convert(masked(data), _Report)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"{path} is not a JSON report of `run` or `replay`: {error}") from error
    return Conclusion(report.results, report.problems, about=report.about, skipped=report.skipped)
