import json
import os
import shutil
import site
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
import yaml

from blockproof.conformance.cli import main, scaffold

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


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("pyproject.toml", '[tool.pytest.ini_options]\ntestpaths = ["checks"]'),
        ("setup.cfg", "[tool:pytest]\ntestpaths = ch*\npython_files = *_check.py"),
        (
            "pytest.ini",
            "[pytest]\npython_classes = *Spec\npython_functions = it_\n"
            "addopts = --import-mode=importlib",
        ),
    ],
)
def test_a_plain_pytest_collects_the_suite_whatever_its_settings(project, name, settings):
    Path(name).write_text(settings)
    Path("checks").mkdir()
    assert project.cli("init") == 0
    assert project.shell([sys.executable, "-P", "-m", "pytest", "-k", "usage/counts["]) == 0
    assert "my-client: 2 passed" in project.output


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_beside_a_package_json_the_node_adapter_passes_as_it_is(project):
    Path("package.json").write_text("{}")
    assert project.cli("init") == 0
    assert not Path("tox.ini").exists()
    steps = yaml.safe_load(Path(scaffold.WORKFLOW).read_text())["jobs"]["conformance"]["steps"]
    command = steps[-1]["run"].replace("$GITHUB_STEP_SUMMARY", "summary.md")
    assert project.shell(f"{sys.executable} -m {command}") == 0, project.output


@pytest.mark.parametrize(
    ("language", "adapter"),
    [("node", "blockproof-adapter.mjs"), ("python", "blockproof_adapter.py")],
)
def test_a_flag_chooses_the_language_anywhere(project, language, adapter):
    if language == "python":
        Path("package.json").write_text("{}")
    assert project.cli("init", "--language", language) == 0
    assert [path.name for path in Path().glob("blockproof?adapter.*")] == [adapter]


def test_a_project_of_the_released_version_still_runs(project):
    shutil.copytree(Path(__file__).parents[2] / "released" / "init", ".", dirs_exist_ok=True)
    gate = ["test_conformance.py", "--blockproof-baseline", "blockproof-baseline.json"]
    assert project.pytest(*gate, "-k", "tools/ or endings/") == 0, project.output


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
    assert f"\n    blockproof @ {source}\n" in scaffold.python_files(tmp_path)["tox.ini"]


@pytest.mark.parametrize("url", ["file:///dist/b.whl", "https://example.com/b.whl"])
def test_init_says_when_ci_cannot_reach_the_source(tmp_path, monkeypatch, capsys, url):
    installed = SimpleNamespace(read_text=lambda name: json.dumps({"url": url}))
    monkeypatch.setattr(scaffold, "distribution", lambda name: installed)
    monkeypatch.chdir(tmp_path)
    assert main(["init", "--language", "node"]) == 0
    assert ("from a local path" in capsys.readouterr().out) == url.startswith("file:")


def test_the_tox_gate_is_red_for_a_regression_and_for_a_stale_entry(project):
    pytest.importorskip("tox")

    def tox(*arguments):
        # Borrow this environment's packages, so that tox installs nothing.
        command = [sys.executable, "-m", "tox", "-x", "testenv:conformance.deps="]
        command += ["-x", "testenv:conformance.pass_env=PYTHONPATH"]
        return project.shell([*command, "--", "-k", "usage/counts[", *arguments])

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
