import os
import re
import shutil
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from blockproof.conformance.engine.result import KeptExchange, Result, Sent
from blockproof.conformance.report import secrets
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.report.markdown import markdown
from blockproof.conformance.report.saving import save_bugs
from blockproof.conformance.report.summary import Conclusion
from blockproof.conformance.report.terminal import summary
from blockproof.reference.rules import Finding
from tests.conformance.gate.clients import HOSTILE, KEY

RELEASED = Path(__file__).parents[2] / "released"
FILES = {"--json": "r.json", "--html": "r.html", "--markdown": "r.md", "--junit": "r.xml"}


def test_no_report_holds_a_credential_or_a_control_character(project):
    assert project.run("Hostile", *(word for pair in FILES.items() for word in pair)) == 1
    for text in [project.output, *(Path(name).read_text() for name in FILES.values())]:
        assert "REDACTED" in text
        assert KEY not in text
    for text in (project.output, Path("r.md").read_text()):
        assert "\x1b" not in text


def test_a_key_of_no_known_shape_is_masked_if_the_environment_holds_it(monkeypatch):
    monkeypatch.setenv("ACME_API_KEY", "0123456789abcdef")
    assert secrets.masked({"a": ["bad key 0123456789abcdef"]}) == {"a": ["bad key REDACTED"]}


def test_hostile_text_stays_text_in_markdown():
    text = f"{HOSTILE}\n```\n# heading"
    findings = [Finding(text, "must", text, text, fix=text)]
    results = [
        Result(id=text, dialect=text, outcome=outcome, client=text, findings=findings)
        for outcome in ("failed", "warned", "error")
    ]
    page = MarkdownIt().enable("table").render(markdown(Conclusion(results, [text])))
    assert "<img" not in page
    assert "<a " not in page
    assert (page.count("<h1>"), page.count("<td"), page.count("<pre>")) == (1, 2, 2)


def test_reports_merge_and_a_repeated_result_counts_once(project):
    project.run("Good", "--json", "a.json")
    project.run("DropsImages", "--json", "b.json")
    assert project.cli("report", "a.json", "b.json", "a.json", "--markdown", "r.md") == 1
    page = Path("r.md").read_text()
    assert "## `good 1.2`\n\n8 passed" in page
    assert "| `media` | **2/2 failed** | **2/2 failed** |" in page
    assert project.cli("report", "a.json", "b.json") == 1


def test_a_report_replaces_no_input_baseline_or_cassette(project):
    project.run("DropsImages", "--json", "a.json", "--baseline", "b.json", "--update-baseline")
    shutil.copy(RELEASED / "cassette.yaml", "c.yaml")
    for name in ("a.json", "b.json", "c.yaml"):
        before = Path(name).read_bytes()
        for flag in ("--json", "--html", "--markdown"):
            assert project.cli("report", "a.json", flag, name) == 2
        assert Path(name).read_bytes() == before


def test_markdown_adds_to_a_step_summary_and_replaces_its_own_report(project, monkeypatch):
    project.run("Good", "--json", "a.json")
    Path("notes.md").write_text("# Build\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "step.md")
    for name in ("notes.md", "step.md", "step.md", "own.md", "own.md"):
        assert project.cli("report", "a.json", "--markdown", name) == 0
    counts = [Path(f"{name}.md").read_text().count("# blockproof") for name in ("step", "own")]
    assert counts == [2, 1]
    assert Path("notes.md").read_text().startswith("# Build\n\n# blockproof: passed")


def test_a_clients_text_is_no_command_to_a_ci_runner(tmp_path):
    text = "a\n::error::b\r::stop-commands::c\n  ##[group]d ##vso[task.e]"
    sent = Sent(line="200", headers={"x": text}, body=text)
    fields = dict.fromkeys(["client", "reason", "traceback", "example", "provider_answer"], text)
    fields |= {"findings": [Finding("client.crash", "must", text, text, text)], "dialect": "a"}
    fields["exchanges"] = [KeptExchange(given=text, request=sent, reply=sent, decoded=text)]
    results = [
        Result(id=text, outcome=each, **fields) for each in ("failed", "error", "unsupported")
    ]
    conclusion = Conclusion(results, [text], [text], wire=True)
    save_bugs(tmp_path, conclusion)
    outputs = [summary(conclusion, detail, False) for detail in ("example", "all")]
    outputs += [
        markdown(conclusion),
        format_result(results[0]),
        next(tmp_path.glob("*.md")).read_text(),
    ]
    for output in outputs:
        assert "error" in output
        assert not re.search(r"^\s*::|##(vso)?\[", output, re.MULTILINE)


def test_the_json_has_bugs_blame_and_exchanges(project):
    project.run("DropsImages", "--json", "a.json", "--save", "bugs")
    report = project.read("a.json")
    (bug,) = report["bugs"]
    assert (bug["title"], bug["targets"]) == (
        "An image or a file does not reach the model",
        ["anthropic", "gemini"],
    )
    assert sorted(os.listdir("bugs")) == [f"{bug['id']}.md", f"{bug['id']}.yaml"]
    assert report["about"][0]["command"].startswith("blockproof run ")
    for result in report["results"]:
        failed = result["id"] in bug["results"]
        assert [finding["blame"] for finding in result["findings"]] == ["client"] * failed
        assert (len(result["exchanges"]), all([result["host"], result["model"]])) == (failed, True)


def test_wire_shows_the_exchange_of_a_pass(project):
    assert project.run("Good", "--wire", k="usage/counts[anthropic-stream]") == 0
    assert all(text in project.output for text in ("POST /v1/messages", "event: message_stop"))


def test_report_compares_two_runs(project):
    project.run("DropsImages", "--json", "old.json")
    project.run("Good", "--json", "new.json")
    assert project.cli("report", "new.json", "--against", "old.json") == 0
    assert "[fixed] An image or a file does not reach" in project.output
    assert project.cli("report", "old.json", "--against", "new.json", "--html", "r.html") == 1
    assert "1. [new] An image or a file does not reach" in project.output


def test_a_report_of_the_first_release_opens_whole(project):
    old = RELEASED / "report" / "report.json"
    assert project.cli("report", str(old), "--json", "a.json", "--html", "r.html") == 1
    assert "old 3.1: 1 failed, 1 warned, 1 passed, 1 unsupported" in project.output
    pairs = zip(project.read(old)["results"], project.read("a.json")["results"], strict=True)
    for before, after in pairs:
        for was, now in zip(before.pop("findings"), after["findings"], strict=True):
            assert was.items() <= now.items()
        assert before.items() <= after.items()
    assert "max_tokens" in Path("r.html").read_text()


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "results": [{}]}'])
def test_a_file_that_is_no_report_is_refused(project, text):
    Path("a.json").write_text(text)
    assert project.cli("report", "a.json", "--html", "r.html") == 2
    assert "a.json is not a JSON report" in project.output
