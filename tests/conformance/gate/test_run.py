import os
import re
import shlex
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.conformance.gate import clients


def test_a_passing_run_reports_the_client_and_only_its_dialects(project):
    assert project.run("Good", "--json", "out/r.json", "--junit", "r.xml") == 0
    report = project.read("out/r.json")
    assert report["version"] == 1
    seen = {(r["client"], r["client_version"], r["dialect"]) for r in report["results"]}
    assert seen == {("good", "1.2", "anthropic"), ("good", "1.2", "gemini")}
    assert "good 1.2: 8 passed" in project.output
    assert len(ElementTree.parse("r.xml").findall(".//testcase")) == 8


def test_the_users_pytest_set_up_is_ignored_and_nothing_is_left_behind(project, monkeypatch):
    Path("conftest.py").write_text("raise SystemExit('loaded')")
    Path("pytest.ini").write_text("[pytest]\naddopts = --no-such-flag")
    monkeypatch.setenv("PYTEST_ADDOPTS", "--nor-this")
    assert project.run("Good") == 0
    assert sorted(os.listdir()) == ["clients.py", "conftest.py", "pytest.ini"]


def test_failures_of_one_cause_show_one_example_unless_verbose(project):
    assert project.run("DropsImages") == 1
    assert project.output.count("content.media-lost") == 1
    project.run("DropsImages", "-v")
    assert project.output.count("FAILED") == 4


def test_the_rerun_line_runs_that_one_case(project):
    project.shell([sys.executable, "-m", "blockproof", "run", "clients:DropsImages", "-k", "jpeg"])
    assert project.shell(re.search("Look: +(.*)", project.output)[1]) == 1
    assert "drops 1.2: 1 failed\n" in project.output


def test_pytest_prints_each_failure_once_with_a_rerun_line_that_works(project, monkeypatch):
    monkeypatch.setenv("CI", "true")
    project.suites("DropsImages")
    assert project.pytest() == 1
    assert project.output.count("Rerun:") == 4
    assert "drops 1.2: 4 failed, 4 passed" in project.output
    assert project.pytest(*shlex.split(re.search("Rerun: +pytest (.*)", project.output)[1])) == 1
    assert "drops 1.2: 1 failed\n" in project.output


def test_generated_conversations_are_added_on_request(project):
    k = "properties and gemini-whole"
    assert project.run("AlsoDropsText", "--properties", k=k) == 1
    assert "--properties -k" in project.output


def test_strict_fails_on_a_warning(project):
    assert project.run("Trims", k="content/white-space") == 0
    assert project.run("Trims", "--strict", k="content/white-space") == 1


def test_clients_that_share_a_name_are_told_apart(project):
    names = [f"{clients.__name__}:{name}" for name in ("Good", "NoImages")]
    assert project.cli("run", *names, "-k", "media/image[", "--json", "r.json") == 0
    assert {result["client"] for result in project.read("r.json")["results"]} == set(names)


@pytest.mark.parametrize(("client", "k"), [("NoImages", "media/image["), ("Good", "no-such-case")])
def test_a_run_that_judged_nothing_fails(project, client, k):
    assert project.run(client, k=k) == 1
    assert "Nothing was judged" in project.output


def test_a_pytest_run_that_judged_nothing_fails(project):
    project.suites("Good", extra="clients.Good.dialects = ['openai-chat']")
    assert project.pytest() == 1
    assert "Nothing was judged" in project.output


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["Misspelt"], 2, "Did you mean 'anthropic'?"),
        (["Good", "--dialect", "gemni"], 2, "Did you mean 'gemini'?"),
        (["Good", "--dialect", "openai-chat"], 2, "No client given speaks openai-chat"),
        (["Absent"], 2, "Cannot load"),
        (["Good", "--timeout", "0"], 2, "The timeout must be above 0"),
        (["Good", "--json", "."], 2, "is a folder"),
        (["Good", "--junit", "."], 2, "is a folder"),
        (["Good", "--update-baseline"], 2, "Name the baseline"),
        (["Good", "-k", "a and ("], 2, "Wrong expression"),
        (["WrongType"], 1, "send() returned"),
        (["NeverSends"], 1, "Point the client at call.base_url"),
    ],
)
def test_bad_input_gets_one_clear_message(project, arguments, status, message):
    assert project.run(*arguments) == status
    assert project.output.count(message) == 1
    assert len(project.output.splitlines()) < 7


def test_a_missing_extra_is_named(project, monkeypatch):
    monkeypatch.setitem(sys.modules, "litellm", None)
    assert project.cli("run", "litellm") == 2
    assert "[litellm]" in project.output


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("dialects = ['gemini']", "No `llm_client` fixture"),
        ("dialects = ['gemni']", "Did you mean 'gemini'?"),
    ],
)
def test_a_miswired_suite_gets_one_error(project, body, message):
    project.suites(
        extra=f"class TestIt(ClientSuite):\n    {body}\n    cases = ClientSuite.cases[:3]"
    )
    assert project.pytest("-rN") != 0
    assert project.output.count(message) == 1


@pytest.mark.parametrize("client", ["Hangs", "HangsAsync"])
def test_a_client_that_hangs_fails_its_case_and_the_run_goes_on(project, client):
    k = "media/image[anthropic-whole] or usage/counts[anthropic-whole]"
    assert project.run(client, "--timeout", "1", k=k) == 1
    assert "1 failed, 1 passed" in project.output


def test_the_plugin_loads_nothing_more_in_an_unrelated_run(project):
    Path("conftest.py").write_text(
        "import sys\ndef pytest_unconfigure():\n"
        "    print([m for m in sys.modules if m.startswith('blockproof.conformance.')])"
    )
    Path("test_it.py").write_text("def test_it(): pass")
    assert project.pytest() == 0
    assert str([f"blockproof.conformance.gate{m}" for m in ("", ".plugin")]) in project.output


def test_a_suite_with_no_cases_fails_beside_other_tests(project):
    project.suites("Good", extra="TestGood.cases = []\ndef test_other(): pass")
    assert project.pytest() != 0
    assert "would judge nothing" in project.output


@pytest.mark.parametrize("option", ["--json", "--markdown"])
def test_a_report_never_replaces_the_adapters_program(project, tmp_path, option):
    program = tmp_path / "adapter"
    program.write_text(
        source := "from blockproof.conformance.cli import main\nmain(['adapter', 'reference'])"
    )
    assert project.cli("run", "--cmd", f"{sys.executable} adapter", option, "adapter") == 2
    assert "is an input" in project.output
    assert program.read_text() == source
