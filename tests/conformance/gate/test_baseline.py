import json
import os
from pathlib import Path

import pytest

from blockproof.conformance.engine.result import Result
from blockproof.conformance.gate.baseline import Scope
from blockproof.conformance.gate.update import update

GATE = ("--baseline", "b.json")
UPDATE = (*GATE, "--update-baseline")
PYTEST_GATE = ("--blockproof-baseline=b.json",)
PYTEST_UPDATE = (*PYTEST_GATE, "--blockproof-update-baseline")
IMAGE = {
    "case": "media/image",
    "on": ["anthropic", "gemini"],
    "causes": ["content.media-lost"],
    "reason": "no vision yet",
}


def write(*failing, **more):
    Path("b.json").write_text(json.dumps({"version": 1, "failing": failing} | more))


def failing():
    entries = json.loads(Path("b.json").read_text())["failing"]
    return [{name: value for name, value in e.items() if name != "marks"} for e in entries]


def test_an_update_writes_one_entry_for_a_case_and_then_the_gate_passes(project):
    assert project.run("DropsImages", *UPDATE) == 0
    assert failing() == [IMAGE | {"reason": ""}]
    assert project.run("DropsImages", *GATE) == 0
    assert "4 known" in project.output


@pytest.mark.parametrize(
    ("client", "entries", "message"),
    [
        ("DropsImages", [], "4 regressed"),
        ("DropsImages", [IMAGE | {"on": ["anthropic", "gemini-whole"]}], "1 regressed"),
        ("AlsoDropsText", [IMAGE], "The baseline has this failure, but not for reply.text"),
        ("Good", [IMAGE], "baseline.now-passes"),
        ("NoImages", [], "baseline.now-unsupported"),
        ("NoImages", [IMAGE], "baseline.now-unsupported"),
        ("Good", [IMAGE | {"case": "media/gone"}], "baseline.no-such-case"),
        ("Good", [IMAGE | {"on": ["antropic"]}], "baseline.no-such-case"),
    ],
)
def test_any_change_fails_the_gate_until_it_is_updated(project, client, entries, message):
    write(*entries)
    assert project.run(client, *GATE, "-v") == 1
    assert message in project.output
    assert project.run(client, *UPDATE) == 0
    assert project.run(client, *GATE) == 0


@pytest.mark.parametrize("client", ["Good", "DropsImages"])
def test_an_unsupported_entry_excuses_nothing_else(project, client):
    write(unsupported=[{"case": "media/image", "on": ["gemini"]}])
    assert project.run(client, *GATE, "--dialect", "gemini") == 1


def test_a_warning_and_a_failure_do_not_stand_in_for_each_other(project):
    warns = {"k": "content/white-space"}
    write(IMAGE | {"case": "content/white-space", "causes": ["content.trimmed"]}, version=2)
    assert project.run("Trims", *GATE, **warns) == 1
    assert "baseline.now-passes" in project.output
    assert project.run("Trims", *UPDATE, "--strict", **warns) == 0
    assert project.run("Trims", *GATE, "--strict", **warns) == 0
    assert project.run("Trims", *GATE, **warns) == 0
    write(IMAGE | {"warning": True})
    assert project.run("DropsImages", *GATE) == 1


def test_an_update_keeps_reasons_and_drops_only_what_was_fixed(project):
    write(IMAGE)
    project.run("AlsoDropsText", *UPDATE, k="media/image[")
    causes = ["content.media-lost", "reply.text"]
    assert failing() == [IMAGE | {"causes": causes}]
    project.run("Good", *UPDATE, k="media/image[gemini-stream]")
    assert failing()[0]["on"] == ["anthropic", "gemini-whole"]


def test_filtered_and_broken_runs_leave_other_entries_alone(project):
    own = {"suite": "TestOther", "case": "mine/own", "on": ["gemini-whole"]}
    write(IMAGE, IMAGE | own)
    assert project.run("Good", *GATE, k="usage/counts[") == 0
    assert project.run("Good", *UPDATE, k="usage/counts[") == 0
    assert project.run("DropsImages", *UPDATE, "--dialect", "gemini") == 0
    assert project.run("NeverSends", *UPDATE) == 1
    assert failing() == [IMAGE | {"on": ["anthropic"]}, IMAGE | {"on": ["gemini"]}, IMAGE | own]


def test_only_a_whole_pytest_run_flags_an_entry_that_no_suite_runs(project):
    write(IMAGE | {"case": "media/jpeg"})
    project.suites("Good")
    assert project.pytest(*PYTEST_GATE, "test_it.py::TestGood") == 0
    assert project.pytest(*PYTEST_GATE) == 1
    assert "baseline.no-such-case" in project.output


@pytest.mark.parametrize("ending", ["raise KeyboardInterrupt", "assert False"])
def test_a_run_that_stops_early_drops_nothing(project, ending):
    write(IMAGE | {"case": "media/jpeg"})
    project.suites("Good", extra=f"def test_stop(): {ending}\ndef test_later(): pass")
    assert project.pytest(*PYTEST_UPDATE, "-x") != 0
    assert failing() == [IMAGE | {"case": "media/jpeg"}]


def test_several_clients_under_xdist_get_their_own_entries_as_xfails(project):
    project.suites("Good", "DropsImages")
    assert project.pytest(*PYTEST_UPDATE, "-n2", "--blockproof-json=r.json") == 0
    assert len(project.read("r.json")["results"]) == 16
    assert failing() == [IMAGE | {"client": "drops", "reason": ""}]
    assert project.pytest(*PYTEST_GATE) == 0
    assert "12 passed, 4 xfailed" in project.output
    assert project.run("DropsImages", *GATE) == 0


def test_suites_that_cannot_be_told_apart_write_no_baseline(project):
    project.suites("Good", "NoImages")
    assert project.pytest(*PYTEST_UPDATE) == 1
    assert "client_name" in project.output
    assert not Path("b.json").exists()


def test_a_file_saved_on_windows_is_read(project):
    text = json.dumps({"version": 1, "failing": [IMAGE]}, indent=2)
    Path("b.json").write_text(text, "utf-8-sig", newline="\r\n")
    assert project.run("DropsImages", *GATE) == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 1,\n]', "line 2"),
        ('{"version": 3, "new": 1}', "Upgrade blockproof"),
        ('{"version": 1, "results": []}', "unknown field `results`"),
        ('{"version": 1, "failing": [], "failing": []}', "`failing` twice"),
        ('{"version": 1, "failing": [{"case": "a/b"}]}', "needs its `causes`"),
        (json.dumps({"version": 1, "failing": [IMAGE], "unsupported": [IMAGE]}), "two entries"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused_and_kept(project, text, message):
    Path("b.json").write_text(text)
    assert project.run("Good", *UPDATE) == 2
    assert message in project.output
    assert Path("b.json").read_text() == text


def test_a_missing_file_is_an_error(project):
    assert project.run("Good", *GATE) == 2
    assert "There is no baseline" in project.output


def test_a_write_that_is_cut_short_leaves_the_old_file(project, monkeypatch):
    def die(descriptor):
        raise KeyboardInterrupt

    write(IMAGE)
    monkeypatch.setattr(os, "fsync", die)
    fixed = Result(id="media/image[gemini-whole]", dialect="gemini", outcome="passed")
    with pytest.raises(KeyboardInterrupt):
        update(Path("b.json"), [fixed], Scope("part"))
    assert failing() == [IMAGE]


def test_an_update_keeps_a_reason_with_half_a_surrogate_pair(project):
    write(IMAGE | {"reason": "cut \ud83d"})
    update(Path("b.json"), [], Scope("part"))
    assert failing()[0]["reason"] == "cut \ud83d"
