import json
import os
import site
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from blockproof.conformance.cli import scaffold

SEND = "answer = client.send(call.base_url, call)"
REGRESSION = f"{SEND}; answer = __import__('msgspec').structs.replace(answer, blocks=[])"


def test_pytest_passes_at_once_and_the_baseline_fits(project):
    assert project.cli("init") == 0
    assert project.pytest("--blockproof-baseline=blockproof-baseline.json") == 0
    assert "my-client: " in project.output


@pytest.mark.parametrize(
    ("name", "text"), [("tox.ini", "[tox]"), ("pyproject.toml", "[tool.tox]"), ("tox.toml", "")]
)
def test_nothing_is_overwritten_or_hidden(project, name, text):
    mine = {name: text, "conftest.py": "# mine", "blockproof_adapter.py": "# mine"}
    for each, content in mine.items():
        Path(each).write_text(content)
    assert project.cli("init") == 0
    assert {each: Path(each).read_text() for each in mine} == mine
    assert Path("tox.ini").exists() == (name == "tox.ini")
    assert "tox -c tox-blockproof.ini" in project.output


def test_a_second_run_adds_nothing(project):
    project.cli("init")
    project.cli("init")
    assert "Wrote" not in project.output


@pytest.mark.parametrize(
    ("origin", "source"),
    [
        ({"url": "file:///src/blockproof", "dir_info": {}}, "file:///src/blockproof"),
        (
            {
                "url": "file:///r",
                "vcs_info": {"vcs": "git", "commit_id": "1f"},
                "subdirectory": "b",
            },
            r"git+file:///r@1f\#subdirectory=b",
        ),
        (None, scaffold.UNKNOWN_SOURCE),
    ],
)
def test_tox_installs_blockproof_from_where_this_copy_came(tmp_path, monkeypatch, origin, source):
    installed = SimpleNamespace(read_text=lambda name: origin and json.dumps(origin))
    monkeypatch.setattr(scaffold, "distribution", lambda name: installed)
    assert f"\n    blockproof @ {source}\n" in scaffold.starter_files(tmp_path)["tox.ini"]


def test_the_tox_gate_is_red_for_a_regression_and_for_a_stale_entry(project):
    pytest.importorskip("tox")

    def tox(*arguments):
        # Borrow this environment's packages, so that tox installs nothing.
        command = [sys.executable, "-m", "tox", "-x", "testenv:conformance.deps="]
        command += ["-x", "testenv:conformance.pass_env=PYTHONPATH"]
        return project.shell([*command, "--", "-k", "usage/counts", *arguments])

    Path("borrowed").mkdir()
    Path("borrowed/sitecustomize.py").write_text(
        f"import site\nfor folder in {site.getsitepackages()!r}: site.addsitedir(folder)"
    )
    os.environ["PYTHONPATH"] = str(Path("borrowed").resolve())
    project.cli("init")
    adapter = Path("blockproof_adapter.py")
    sound = adapter.read_text()
    assert tox() == 0, project.output

    adapter.write_text(sound.replace(SEND, REGRESSION))
    assert tox() == 1
    assert "reply.text" in project.output

    assert tox("--blockproof-update-baseline") == 0
    assert tox() == 0
    assert "xfailed" in project.output

    adapter.write_text(sound)
    assert tox() == 1
    assert "baseline.now-passes" in project.output
