"""The example client and the example plugin, run as their users would run them."""

import json
import shutil
import sys
import tomllib
from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"


def copy(pytester, name):
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(EXAMPLES / name, pytester.path, dirs_exist_ok=True, ignore=ignored)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_the_client_written_from_scratch_passes_until_it_has_a_bug(pytester):
    copy(pytester, "own_client")
    result = pytester.runpytest_subprocess("-q")
    assert result.ret == 0
    assert result.parseoutcomes()["passed"] > 300

    edit(pytester.path / "tinyclaude.py", '"thinking", "signature"}', '"thinking"}')
    result = pytester.runpytest_subprocess("-q", "-k", "signature-replay")
    result.assert_outcomes(passed=1, failed=1)


def install_plugin(pytester):
    """What pip would leave behind for the entry point; pytester puts the folder on the path."""
    copy(pytester, "plugin")
    project = tomllib.loads((pytester.path / "pyproject.toml").read_text())["project"]
    info = pytester.mkdir("acme_dialect-1.0.dist-info")
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0\n")
    lines = []
    for group, entries in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{name} = {value}" for name, value in entries.items())]
    (info / "entry_points.txt").write_text("\n".join(lines))


def test_a_package_adds_a_dialect_and_a_kind_of_block(pytester):
    install_plugin(pytester)
    result = pytester.runpytest_subprocess("-q")
    assert result.ret == 0
    assert result.parseoutcomes()["passed"] > 100


def test_a_package_adds_a_host(pytester):
    install_plugin(pytester)
    command = [sys.executable, "-m", "blockproof"]
    assert (
        pytester.run(
            *command, "run", "--host", "acme-cloud", "-k", "tools/single or tools/parallel"
        ).ret
        == 0
    )

    body = {"model": "gpt-oss-120b", "messages": [{"role": "user", "content": "Hi"}], "seed": 1}
    request = {"method": "POST", "uri": "https://api.acme.example/llm/chat/completions"}
    request["body"], response = json.dumps(body), {"status": {"code": 400}, "body": {"string": ""}}
    cassette = {"interactions": [{"request": request, "response": response}]}
    result = pytester.run(*command, "lint", pytester.makefile(".json", json.dumps(cassette)))
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*acme-cloud.no-seed*"])


def test_the_added_rule_and_kind_are_judged(pytester):
    install_plugin(pytester)
    client = pytester.path / "acme_dialect" / "client.py"
    edit(client, "[block.latitude, block.longitude]", "[block.longitude, block.latitude]")
    result = pytester.runpytest_subprocess("-q", "-k", "acme/place")
    result.stdout.fnmatch_lines(["*must*acme.latitude-in-range*"])

    edit(client, '{"place": [block.longitude, block.latitude]}', "None")
    result = pytester.runpytest_subprocess("-q", "-k", "acme/place")
    result.assert_outcomes(failed=2)
