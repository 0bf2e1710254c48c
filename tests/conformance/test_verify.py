"""`blockproof verify` against the fake provider, and against servers that answer otherwise."""

import io
import json
import re
from copy import copy

import pytest
from msgspec.structs import replace

from blockproof.conformance import verify
from blockproof.conformance.cli import main
from blockproof.conformance.server import fake
from blockproof.conformance.server.http import HttpServer, Outgoing
from blockproof.reference.inspection import read_request
from blockproof.reference.registry import all_targets, get_dialect

KEY = "a-key-that-must-stay-secret"


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs the command against a handler, and keeps what it was sent in `run.sent`."""
    monkeypatch.setenv("BLOCKPROOF_API_KEY", KEY)

    def run(*flags, handler=None, host="ollama", path=""):
        session, run.sent = fake.Session(host=host), []

        def handle(http):
            run.sent.append(http)
            session.issued.clear()
            return (handler and handler(http, len(run.sent))) or session.handle(http)

        with (server := HttpServer(handle)):
            status = main(["verify", "--upstream", server.url + path, "--host", host, *flags])
        shown = "".join(capsys.readouterr())
        assert KEY not in shown
        return status, shown

    return run


def serve_rules(monkeypatch, edit):
    """The fake provider then follows other rules than `verify` expects."""
    changed = copy(get_dialect("ollama"))
    changed.rules = [edited for rule in changed.rules if (edited := edit(rule))]
    monkeypatch.setattr(fake, "recognise", lambda *_: changed)


def error(status, message, **headers):
    body = json.dumps({"error": message}).encode()
    return Outgoing(status, {"content-type": "application/json", **headers}, body)


TARGETS = [each for each in all_targets() if each.on_default_host or each.host.name == "vertex"]


@pytest.mark.parametrize("dialect", TARGETS, ids=lambda d: f"{d.name}-{d.host.name}")
def test_the_fake_provider_agrees_with_every_rule(run, dialect):
    status, shown = run("--yes", "--dialect", dialect.name, host=dialect.host.name)
    assert status == 0, shown
    assert re.search(r"^\d\d+ agree, 0 disagree, 0 unclear$", shown, re.MULTILINE), shown
    assert f"by {len(run.sent)} requests" in shown


def test_a_host_that_edits_the_body_takes_the_broken_examples(run):
    status, shown = run("--yes", host="mistral")
    assert status == 0, shown


def test_nothing_is_sent_where_there_is_no_rule_to_check(run, monkeypatch):
    monkeypatch.setattr(verify, "plan", lambda *_: ([], {}))
    status, shown = run("--yes")
    assert (status, run.sent) == (2, [])
    assert "has no rule" in shown


def test_a_rule_that_the_provider_dropped_is_listed(run, monkeypatch):
    serve_rules(monkeypatch, lambda rule: rule.name != "content-is-text" and rule)
    status, shown = run("--yes")
    assert status == 1
    assert re.findall(r"DISAGREES (\S+): the provider accepts", shown) == ["ollama.content-is-text"]


def test_advice_that_the_provider_enforces_is_listed(run, monkeypatch):
    serve_rules(monkeypatch, lambda r: replace(r, level="must") if r.name == "role-valid" else r)
    status, shown = run("--yes")
    assert status == 1
    assert re.findall(r"DISAGREES (\S+): we only advise", shown) == ["ollama.role-valid"]


def test_a_refusal_in_other_words_is_not_agreement(run):
    _, shown = run("--yes", handler=lambda h, _: b"data:image" in h.body and error(400, "busy"))
    assert re.findall(r"UNCLEAR +(\S+): it is refused, but", shown) == ["ollama.image-is-base64"]


def test_a_provider_that_refuses_everything_agrees_with_nothing(run):
    status, shown = run("--yes", handler=lambda _, number: number > 1 and error(400, "No."))
    assert status == 1
    assert "\n0 agree, 0 disagree" in shown


def test_requests_name_the_users_model_and_ask_for_few_tokens(run):
    assert run("--yes", "--model", "llama3.1:8b")[0] == 0
    asked = [read_request(get_dialect("ollama"), http) for http in run.sent]
    assert {request.model for request in asked} == {"llama3.1:8b", ""}
    assert {request.options.max_tokens for request in asked} == {verify.OUTPUT_TOKENS}
    assert {http.headers["authorization"] for http in run.sent} == {f"Bearer {KEY}"}


def test_rules_that_need_an_issued_signature_or_another_model_are_passed_over():
    probes, passed = verify.plan(get_dialect("gemini"), "gemini-2.5-flash-lite")
    assert "gemini.signature-unaltered" in passed["that need a reply which this provider issued"]
    assert "gemini.ends-with-user" in passed["that do not show on this model"]
    assert "gemini.functions-exclude-json" in [probe.rule.id for probe in probes]


@pytest.mark.parametrize(("typed", "sends"), [("y\n", True), ("n\n", False), ("", False)])
def test_it_asks_before_it_sends(run, monkeypatch, typed, sends):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    status, shown = run()
    assert re.search(r"by \d+ requests.*\n.*Send\?", shown)
    assert (bool(run.sent), status) == (sends, 0 if sends else 2)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (error(401, f"{KEY} is wrong"), "<key> is wrong"),
        (error(429, "Slow down"), "Slow down"),
        (error(400, "Your credit balance is too low"), "credit balance"),
        (error(307, "", location="/elsewhere"), "redirects"),
    ],
)
@pytest.mark.parametrize("at", [1, 4])
def test_it_stops_at_once_when_no_answer_would_count(run, answer, words, at):
    status, shown = run("--yes", handler=lambda _, number: number >= at and answer)
    assert (status, len(run.sent)) == (2, at)
    assert words in shown


@pytest.mark.parametrize(
    ("host", "path", "expected"),
    [
        ("ollama", "/proxy/", "/proxy/api/chat"),
        ("ollama", "/proxy/api", "/proxy/api/chat"),
        ("vertex", "/v1/projects/mine/locations/eu", "/v1/projects/mine/locations/eu/publishers/"),
    ],
)
def test_the_upstreams_path_is_kept(run, host, path, expected):
    run("--yes", handler=lambda *_: error(404, "No."), host=host, path=path)
    assert run.sent[0].path.startswith(expected)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--upstream", "https://gateway.invalid", "--host", "anthropic"], "with no key"),
        (["--upstream", "https://api.anthropic.com"], "with the key in ANTHROPIC_API_KEY"),
        (["--upstream", "http://api.anthropic.com"], "use https"),
        (["--upstream", "https://gateway.invalid"], "Choose from: anthropic"),
        (["--upstream", "https://me:secret@gateway.invalid"], "no query, fragment or password"),
    ],
)
def test_a_vendors_key_is_kept_for_that_vendor(monkeypatch, capsys, flags, words):
    monkeypatch.delenv("BLOCKPROOF_API_KEY", raising=False)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    monkeypatch.setattr(verify, "Verifier", None)  # so that nothing can be sent
    assert main(["verify", *flags]) == 2
    assert words in "".join(capsys.readouterr())


def test_a_host_that_imitates_a_dialect_need_not_use_the_vendors_words():
    [probe] = [
        probe
        for probe in verify.plan(get_dialect("openai-chat", "ollama"), "qwen3.5")[0]
        if probe.rule.name == "arguments-object"
    ]
    assert (probe.rejected, probe.rule.provider_says) == (True, "")
