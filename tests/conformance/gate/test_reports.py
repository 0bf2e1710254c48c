from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from blockproof.conformance.engine.result import Result
from blockproof.conformance.report import secrets
from blockproof.conformance.report.markdown import markdown
from blockproof.conformance.report.summary import Conclusion
from blockproof.reference.rules import Finding
from tests.conformance.gate.clients import HOSTILE, KEY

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
    monkeypatch.setattr(secrets, "_keys_in_environment", secrets._keys_in_environment.__wrapped__)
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
    assert project.cli("report", "a.json", "b.json", "a.json", "--markdown", "r.md") == 0
    page = Path("r.md").read_text()
    assert "## `good 1.2`\n\n8 passed" in page
    assert "| `media` | **2/2 failed** | **2/2 failed** |" in page
    assert project.cli("report", "a.json", "b.json") == 1
    assert project.cli("report", "a.json", "--html", "a.json") == 2


@pytest.mark.parametrize("text", ["", "[]", '{"version": 2}', '{"version": 1, "results": [{}]}'])
def test_a_file_that_is_no_report_is_refused(project, text):
    Path("a.json").write_text(text)
    assert project.cli("report", "a.json", "--html", "r.html") == 2
    assert "a.json is not a JSON report" in project.output
