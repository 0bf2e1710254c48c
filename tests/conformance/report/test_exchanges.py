"""What a result keeps of its calls, how that is shown, and how it is saved."""

import json
import urllib.request

import pytest
import vcr
from msgspec import json as fast_json
from msgspec.structs import replace

from blockproof import ReferenceAdapter, TextBlock
from blockproof.cassettes.read import read_cassette
from blockproof.conformance.engine import evidence
from blockproof.conformance.report.failure import format_result
from blockproof.conformance.report.saving import save_bugs
from blockproof.conformance.report.summary import Conclusion
from blockproof.reference.registry import get_dialect
from tests.conformance.clients.running import results_of
from tests.conformance.report.samples import BUGS, Changed, caught, played

SECRET = "0123456789abcdefghij"


class Mute(ReferenceAdapter):
    def send(self, call):
        return replace(super().send(call), blocks=[TextBlock("x" * 3990 + SECRET)])


def marked(result):
    return [line for line in format_result(result, wire=True).splitlines() if line[:3] == "  >"]


def test_a_failure_keeps_the_call_the_request_the_reply_and_what_was_decoded():
    (exchange,) = played(Mute(), "anthropic", "content/text")[1].exchanges
    question = json.loads(exchange.request.body)["messages"][0]["content"][0]["text"]
    assert question in exchange.given
    assert exchange.request.line == "POST /v1/messages"
    assert exchange.request.headers["x-api-key"] == "REDACTED"
    assert "event: message_stop" in exchange.reply.body
    assert exchange.decoded.startswith("TextBlock('xxx")


def test_binary_frames_are_readable_and_their_bytes_are_saved(tmp_path):
    result = played(Mute(), "bedrock-converse", "content/text")[1]
    assert "event contentBlockDelta: {" in result.exchanges[0].reply.body
    save_bugs(tmp_path, Conclusion([result]))
    (interaction,) = read_cassette(tmp_path / "reply-text.yaml").interactions
    assert get_dialect("bedrock-converse").read_response(interaction.response).finish == "stop"


def test_the_faulty_place_is_marked():
    assert any('"text": ""' in line for line in marked(caught("empty_text_sent")))
    assert any("an error event" in line for line in marked(caught("error_event_ignored")))
    assert any("signature" in line.lower() for line in marked(caught("signature_dropped")))


def test_a_crash_has_the_clients_frames_and_none_of_ours():
    class Crashes(ReferenceAdapter):
        def send(self, call):
            return parse(super().send(call)) if len(call.messages) > 1 else super().send(call)

    def parse(reply):
        return {}["blocks"]

    result = played(Crashes(), "anthropic", "content/system")[0]
    assert 'return {}["blocks"]' in format_result(result)
    assert "driver.py" not in result.traceback


def test_a_key_is_masked_before_text_is_shortened(monkeypatch):
    monkeypatch.setenv("ACME_API_KEY", SECRET)
    monkeypatch.setattr(evidence, "_WHOLE", 20)
    exchanges = played(Mute(), "anthropic", "content/text")[0].exchanges
    assert SECRET[-6:] not in fast_json.encode(exchanges).decode()


def test_only_a_sketch_is_kept_of_a_cause_that_has_come_many_times(monkeypatch):
    monkeypatch.setattr(evidence, "_WHOLE_FAILURES", 1)
    bug = BUGS["image_dropped"]
    whole, sketch = results_of(Changed(bug.change), [bug.run] * 2)
    assert not whole.exchanges[0].reply.shortened
    assert sketch.exchanges[0].reply.shortened
    assert len(fast_json.encode(sketch.exchanges)) < 1600


def test_a_saved_cassette_plays_the_failing_reply_under_vcrpy_alone(tmp_path):
    result = caught("error_event_ignored")
    for _ in range(2):  # a second save replaces the first
        save_bugs(tmp_path, Conclusion([result]))
    text = (tmp_path / "ignored-error.md").read_text()
    assert "# An error from the provider is returned as a reply" in text
    path = str(tmp_path / "ignored-error.yaml")
    with vcr.use_cassette(path, match_on=["method"], record_mode="none") as cassette:
        body = urllib.request.urlopen("http://127.0.0.1:9/any", b"{}").read().decode()
    assert (body, len(cassette)) == (result.exchanges[0].reply.body, 1)


def test_saving_replaces_no_file_of_the_users(tmp_path):
    (tmp_path / "ignored-error.yaml").write_text("mine")
    with pytest.raises(OSError, match="left as it is"):
        save_bugs(tmp_path, Conclusion([caught("error_event_ignored")]))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
