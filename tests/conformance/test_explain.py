import re
from pathlib import Path

import pytest

from blockproof.conformance.cases.catalogue import CATALOGUE
from blockproof.conformance.checks import CHECKS
from blockproof.conformance.cli import main
from blockproof.reference.registry import all_dialects, all_targets, get_dialect

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def explain(capsys):
    def run(*args):
        assert main(["explain", *args]) == 0
        return capsys.readouterr().out

    return run


def test_it_lists_every_rule_check_and_case_once(explain):
    ids = [line.split()[0] for line in explain().splitlines()]
    rules = [rule for dialect in all_dialects() for rule in dialect.rules]
    assert len(ids) == len(set(ids))
    assert set(ids) >= {*CHECKS, *(x.id for x in (*rules, *CATALOGUE)), "gemini.shape"}
    assert set(ids) >= {"lint.credential", "stream.order", "encoders.missing"}


def test_a_rule_comes_with_its_fix_evidence_and_the_providers_words(explain):
    rule = next(rule for rule in all_dialects()[0].rules if rule.provider_says)
    text = explain(rule.id)
    assert all(fact in text for fact in (rule.level, rule.fix, rule.evidence, rule.provider_says))


def test_a_case_is_found_by_the_id_of_its_run(explain):
    assert CATALOGUE[0].why in explain(f"{CATALOGUE[0].id}[anthropic-stream]")


def test_part_of_an_id_lists_the_matches(explain):
    assert len(explain(".body-json").splitlines()) == len(all_dialects())


def test_a_near_miss_gets_a_suggestion(capsys):
    assert main(["explain", "anthropic.text-not-emty"]) == 2
    assert "Did you mean anthropic.text-not-empty" in capsys.readouterr().err


def test_the_generated_pages_are_current(explain, tmp_path):
    explain("--markdown", str(tmp_path))
    names = ("rules.md", "cases.md", "coverage.md")
    stale = [n for n in names if (tmp_path / n).read_bytes() != (DOCS / n).read_bytes()]
    assert not stale, "run `blockproof explain --markdown docs`"


def test_a_case_shows_its_conversation(explain):
    text = explain("thinking/redacted-between")
    assert text.index("Call 1") < text.index("RedactedThinkingBlock") < text.index("Call 2")


def test_a_rule_shows_its_breaking_request_and_its_near_miss(explain):
    breaks, near_miss = explain("anthropic.text-not-empty").split("This does not")
    assert re.search(r'>.*"text": ""', breaks)
    assert "POST /v1/messages" in near_miss


def test_the_rules_of_hosts_are_listed_too(explain):
    ids = {line.split()[0] for line in explain(".").splitlines()}
    assert ids >= {rule.id for target in all_targets() for rule in target.rules}


def test_a_host_shows_its_dialects_and_models(explain):
    target = get_dialect("anthropic", "vertex")
    text = explain("vertex")
    assert all(fact in text for fact in ("gemini", target.current_models[0], target.host.source))


def test_a_model_is_found_by_a_hosts_id_and_a_newer_one_is_called_a_guess(explain):
    id = get_dialect("bedrock-converse").current_models[0]
    assert "In no table" not in explain(id)
    assert "judged like claude-sonnet-" in explain("claude-sonnet-99")


def test_the_generated_pages_replace_no_other_page(tmp_path):
    (tmp_path / "rules.md").write_text("# House rules\n")
    assert main(["explain", "--markdown", str(tmp_path)]) == 2
    assert [path.read_text() for path in tmp_path.iterdir()] == ["# House rules\n"]
