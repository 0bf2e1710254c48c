"""What users imported and stored with 0.1.0 still works.

Its baseline, cassette, report and `init` project are tested beside the code that reads each.
"""

import json
import shutil
from importlib import import_module
from pathlib import Path

import msgspec
import pytest

from blockproof import LintReport
from blockproof.conformance.cli import main

RELEASED = Path(__file__).parent / "released"


def test_every_name_that_its_docs_import_resolves():
    _, *lines = (RELEASED / "names.txt").read_text().splitlines()
    pairs = [(module, name) for module, *names in map(str.split, lines) for name in names]
    assert [pair for pair in pairs if not hasattr(import_module(pair[0]), pair[1])] == []


def test_its_snapshots_hold_for_the_same_model(pytester, monkeypatch):
    monkeypatch.delenv("PYTEST_XDIST_WORKER", raising=False)  # syrupy says nothing in a worker
    shutil.copytree(RELEASED / "snapshots", pytester.path, dirs_exist_ok=True)
    result = pytester.runpytest_subprocess("-q")
    result.assert_outcomes(passed=4)
    result.stdout.fnmatch_lines(["4 snapshots passed."])


def holds(now, before):
    """Whether nothing is lost or changed. Keys may have been added."""
    if isinstance(before, dict):
        return all(key in now and holds(now[key], before[key]) for key in before)
    if isinstance(before, list):
        return len(now) == len(before) and all(map(holds, now, before))
    return now == before


@pytest.fixture
def lint_report(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASED, tmp_path / "released"))
    return Path("lint/report.json")


def test_its_lint_report_opens_whole(lint_report):
    report = msgspec.json.decode(lint_report.read_bytes(), type=LintReport)
    assert holds(msgspec.to_builtins(report), json.loads(lint_report.read_text()))
    assert not report.passed()


def test_lint_writes_over_its_report_and_says_the_same(lint_report):
    before = json.loads(lint_report.read_text())
    assert main(["lint", "cassette.yaml", "lint/body.json", "--json", str(lint_report)]) == 1
    now = json.loads(lint_report.read_text())
    assert "skipped" in now
    assert holds(now, before)
