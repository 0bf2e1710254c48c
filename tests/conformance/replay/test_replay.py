"""Replay of the shipped cassettes, by correct and by faulty clients."""

import json
import shutil
import socket
import sys

import pytest
from msgspec.structs import replace

from blockproof import (
    BodyAdapter,
    Conversation,
    Message,
    ReferenceAdapter,
    ReplaySuite,
    Reply,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.cassettes.model import Interaction
from blockproof.conformance.cli import main
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.conformance.suites.replay.recordings import SHIPPED, Recording, Recordings
from blockproof.conformance.suites.replay.runner import replay
from blockproof.providers.anthropic.client import AnthropicClient
from blockproof.reference.completion import Completion
from blockproof.reference.errors import DecodeError, ProviderError
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.registry import get_dialect

TOOLS = SHIPPED / "recorded" / "openai-chat" / "tools.yaml"


@pytest.fixture(scope="module")
def llm_client():
    return ReferenceAdapter()


class TestShipped(ReplaySuite):
    dialects = ["anthropic"]


@pytest.fixture(scope="module")
def provider():
    with FakeProvider() as provider:
        yield provider


def results(provider, adapter, *paths, change=lambda interaction: interaction):
    recordings, runner = Recordings(paths), Runner(adapter, provider)
    return [replay(runner, each, change(recordings.load(each))) for each in recordings.found]


def causes(results):
    return {cause for result in results if result.outcome == "failed" for cause in result.causes}


def test_the_reference_passes_every_shipped_recording_on_loopback_alone(provider, monkeypatch):
    connect, addresses = socket.socket.connect, set()

    def only_loopback(self, address):
        addresses.add(address[0])
        if address[0] != "127.0.0.1":
            raise ConnectionRefusedError
        connect(self, address)

    monkeypatch.setattr(socket.socket, "connect", only_loopback)
    found = results(provider, ReferenceAdapter())
    assert {result.outcome for result in found} == {"passed"}
    assert len({result.dialect for result in found}) >= 5
    assert addresses == {"127.0.0.1"}


class DropsSystem(ReferenceAdapter):
    def send(self, call):
        return super().send(
            replace(call, messages=[m for m in call.messages if m.role != "system"])
        )


class DropsCalls(ReferenceAdapter):
    def send(self, call):
        reply = super().send(call)
        return replace(reply, blocks=[block for block in reply.blocks if type(block) is TextBlock])


class DecodesEachRead(ReferenceAdapter):
    def connection(self, call):
        connection = super().connection(call)
        dialect = connection.dialect

        class Lossy(type(dialect)):
            def read_events(self, content_type, chunks):
                lossy = (chunk.decode(errors="replace").encode() for chunk in chunks)
                return dialect.read_events(content_type, lossy)

        if type(dialect).__name__ != "Lossy":
            connection.dialect = Lossy()
        return connection


class SwallowsErrors(ReferenceAdapter):
    def send(self, call):
        try:
            return super().send(call)
        except ProviderError:
            return Reply([], "stop")


@pytest.mark.parametrize(
    ("adapter", "path", "cause"),
    [
        (DropsSystem, TOOLS, "content.text-lost"),
        (DropsCalls, TOOLS, "reply.calls"),
        (DecodesEachRead, SHIPPED / "scripted" / "anthropic" / "text.yaml", "reply.encoding"),
        (SwallowsErrors, SHIPPED / "recorded" / "anthropic" / "text.yaml", "ending.error-ignored"),
    ],
)
def test_a_planted_bug_fails(provider, adapter, path, cause):
    assert causes(results(provider, adapter(), path)) == {cause}


@pytest.mark.parametrize("stream", [False, True])
def test_a_client_with_only_one_mode_gets_the_reply_in_it(provider, stream):
    class OneMode(ReferenceAdapter):
        def send(self, call):
            return super().send(replace(call, options=replace(call.options, stream=stream)))

    found = results(provider, OneMode(), TOOLS, SHIPPED / "scripted" / "gemini")
    assert {f.path for result in found for f in result.findings} <= {"stream"}
    assert {result.outcome for result in found} <= {"passed", "warned"}


def test_a_hosts_habit_fails_only_the_client_that_claims_the_host(provider):
    class NeedsIndexes(ReferenceAdapter):
        def connection(self, call):
            connection = super().connection(call)

            class Reader(connection.dialect.reader):
                def _position(self, data):
                    return data["output_index"]

            connection.dialect = type("Strict", (type(connection.dialect),), {"reader": Reader})()
            return connection

    path = SHIPPED / "recorded" / "openai-responses" / "tools.yaml"
    assert {r.outcome for r in results(provider, NeedsIndexes(), path)} == {"passed", "warned"}
    NeedsIndexes.hosts = [Recordings([path]).found[0].dialect.host.name]
    assert causes(results(provider, NeedsIndexes(), path)) == {"client.raised"}


@pytest.mark.parametrize(
    ("body", "reply", "reason"),
    [
        (b"", b"{}", "recorded without its body"),
        (b"[]", b"{}", "cannot be read"),
        (b'{"model":"m","input":"hi","previous_response_id":"r"}', b"{}", "provider held"),
        (b'{"prompt":{"id":"pmpt_1"}}', b"{}", "stored prompt"),
        (b'{"model":"m","input":"hi"}', b"{", "malformed or cut short"),
    ],
)
def test_what_cannot_be_expressed_is_counted_with_its_reason(provider, body, reply, reason):
    other = Interaction(
        HttpRequest("POST", "/v1/responses", {}, body), HttpResponse(200, {}, reply)
    )
    path = SHIPPED / "recorded" / "openai-responses" / "tools.yaml"
    result = results(provider, ReferenceAdapter(), path, change=lambda _: other)[0]
    assert (result.outcome, reason in result.reason) == ("unsupported", True)


def test_a_broken_file_is_named_and_the_others_still_run(tmp_path, capsys):
    shutil.copy(TOOLS, tmp_path / "Résumé 日本.YAML")
    (tmp_path / "broken.yaml").write_text("interactions: [")
    (tmp_path / "settings.json").write_text("{}")
    report = tmp_path / "report.out"
    assert main(["replay", str(tmp_path), "--json", str(report)]) == 2
    found = json.loads(report.read_text())["results"]
    assert [result["outcome"] for result in found] == ["passed"] * 4 + ["error"]
    assert found[0]["id"] == "replay/Résumé 日本.YAML:0[openai-chat]"
    assert "broken.yaml" in capsys.readouterr().out


def test_a_folder_with_nothing_to_replay_is_no_success(tmp_path, capsys):
    assert main(["replay", str(tmp_path)]) == 2
    assert "no request of a known dialect" in capsys.readouterr().err


def recorded(dialect, *blocks, host=""):
    """A question, a turn with these blocks and a follow-up, as another library stored them."""
    dialect, hi = get_dialect(dialect, host), Message("user", [TextBlock("hi")])
    messages = [hi, Message("assistant", [*blocks, TextBlock("hello")]), hi]
    request = dialect.write_request(Conversation(dialect.models["thinking"], messages), "", "key")
    reply = json.dumps(dialect.write_body([Completion([TextBlock("again")])])).encode()
    interaction = Interaction(request, HttpResponse(200, {}, reply))
    return Recording("made:0", dialect, 0, 0), interaction


def test_reasoning_gets_back_the_id_that_the_recording_library_left_out(provider):
    class NeedsIds(ReferenceAdapter):
        def send(self, call):
            assert all(b.id for m in call.messages for b in m.blocks if type(b) is ThinkingBlock)
            return super().send(call)

    recording = recorded("openai-responses", ThinkingBlock("", "c2VhbGVk"))
    assert replay(Runner(NeedsIds(), provider), *recording).outcome == "passed"


@pytest.mark.parametrize(("kept", "outcome"), [("thought", "warned"), ("other", "failed")])
def test_a_signature_may_leave_its_thought_if_the_thought_stays(provider, kept, outcome):
    class Parts(ReferenceAdapter):
        def send(self, call):
            blocks = [ThinkingBlock(kept), ThinkingBlock("", "c2VhbGVk"), TextBlock("hello")]
            messages = [
                Message(m.role, blocks) if m.role == "assistant" else m for m in call.messages
            ]
            return super().send(replace(call, messages=messages))

    recording = recorded("gemini", ThinkingBlock("thought", "c2VhbGVk"))
    assert replay(Runner(Parts(), provider), *recording).outcome == outcome


def test_a_broken_rule_fails_in_content_and_warns_in_a_setting(provider):
    def outcome(change):
        adapter = BodyAdapter(lambda call: change(AnthropicClient().build_body(call)))
        return replay(Runner(adapter, provider), *recorded("anthropic")).outcome

    empty = {"role": "user", "content": [{"type": "text", "text": ""}]}
    assert outcome(lambda body: body | {"messages": [*body["messages"], empty]}) == "failed"
    assert outcome(lambda body: body | {"top_k": -5}) == "warned"
    assert outcome(lambda body: body | {"max_tokens": 5}) == "warned"


def test_calls_that_finish_with_a_plain_stop_may_be_reported_as_calls(provider):
    class NamesCalls(ReferenceAdapter):
        def send(self, call):
            return replace(super().send(call), finish="tool_calls")

    def forced(interaction):
        body = interaction.response.body.replace(b'reason":"tool_calls', b'reason":"stop')
        return replace(interaction, response=replace(interaction.response, body=body))

    found = results(
        provider, NamesCalls(), SHIPPED / "scripted/openai-chat/tools.yaml", change=forced
    )
    assert [result.outcome for result in found[:2]] == ["passed", "failed"]


@pytest.mark.parametrize("status", [-1, 0, 101])
def test_a_request_that_was_aborted_is_not_held_against_the_client(provider, status):
    def abort(interaction):
        return replace(interaction, response=replace(interaction.response, status=status))

    found = results(provider, ReferenceAdapter(), TOOLS, change=abort)
    assert {result.outcome for result in found} == {"unsupported"}


@pytest.mark.parametrize(("second", "outcome"), [("b", "passed"), ("a", "unsupported")])
def test_repeats_in_a_recording_are_not_held_against_the_client(provider, second, outcome):
    dialect = get_dialect("anthropic")
    tools = [{"name": "f", "description": text, "input_schema": {}} for text in ("Old.", "New.")]
    messages = [{"role": "user", "content": "Go."}]
    body = {"model": "m", "max_tokens": 9, "messages": messages, "tools": tools}
    reply = Completion([ToolUseBlock(id, "f") for id in ("a", second)], "tool_calls")
    interaction = Interaction(
        HttpRequest("POST", "https://a.invalid/v1/messages", {}, json.dumps(body).encode()),
        HttpResponse(200, {}, json.dumps(dialect.write_body([reply])).encode()),
    )
    runner = Runner(ReferenceAdapter(), provider)
    assert replay(runner, Recording("a", dialect, 0, 0), interaction).outcome == outcome


@pytest.mark.parametrize("claims", [True, False])
def test_the_call_has_the_recordings_host_and_each_turns_issuer(provider, claims):
    class Notes(ReferenceAdapter):
        hosts = ["vertex"] if claims else None

        def send(self, call):
            self.last = call
            return super().send(call)

    adapter, (recording, interaction) = Notes(), recorded("anthropic", host="vertex")
    result = replay(Runner(adapter, provider), recording, interaction)
    assert (result.outcome, result.host, result.model) == ("passed", "vertex", adapter.last.model)
    issuers = [message.issuer for message in adapter.last.messages]
    assert (adapter.last.host, issuers) == ("vertex", ["caller", "anthropic", "caller"])


@pytest.mark.parametrize(("hosts", "found"), [(None, []), (["vertex"], ["client.wrong-path"])])
def test_only_a_client_that_claims_the_host_needs_its_path(provider, hosts, found):
    class VendorOnly(ReferenceAdapter):
        def send(self, call):
            return super().send(replace(call, host=""))

    VendorOnly.hosts = hosts
    result = replay(Runner(VendorOnly(), provider), *recorded("anthropic", host="vertex"))
    assert (result.causes, result.judged) == (found, True)


class Refuses(ReferenceAdapter):
    def send(self, call):
        if len(call.messages) > 1:
            raise ValueError("Not this.")
        return super().send(call)


@pytest.mark.parametrize(("status", "outcome"), [(200, "failed"), (429, "failed"), (400, "passed")])
def test_only_what_the_provider_rejected_may_be_refused(provider, status, outcome):
    recording, interaction = recorded("anthropic")
    interaction = replace(interaction, response=replace(interaction.response, status=status))
    result = replay(Runner(Refuses(), provider), recording, interaction)
    assert (result.outcome, result.refused) == (outcome, outcome == "passed")


@pytest.mark.parametrize(("guards", "outcome"), [(False, "warned"), (True, "failed")])
def test_to_pass_on_what_the_provider_rejected_is_a_missing_guard(provider, guards, outcome):
    recording, interaction = recorded("anthropic")
    body = json.loads(interaction.request.body)
    body["messages"][0]["content"] = [{"type": "text", "text": ""}]
    request = replace(interaction.request, body=json.dumps(body).encode())
    rejected = Interaction(request, HttpResponse(400, {}, b'{"error": {"message": "Empty."}}'))
    runner = Runner(BodyAdapter(lambda call: body), provider, guards=guards)
    result = replay(runner, recording, rejected)
    assert (result.outcome, result.findings[0].blame) == (outcome, "caller")


def test_a_signature_in_a_user_turn_is_no_reasoning_to_send_back(provider):
    recording, interaction = recorded("gemini")
    body = json.loads(interaction.request.body)
    body["contents"][-1]["parts"][0]["thoughtSignature"] = "c2VhbGVk"
    request = replace(interaction.request, body=json.dumps(body).encode())
    runner = Runner(ReferenceAdapter(), provider)
    assert replay(runner, recording, replace(interaction, request=request)).outcome == "passed"


@pytest.mark.parametrize(
    ("slip", "raised"),
    [
        (lambda self, body: self.absent, AttributeError),
        (lambda self, body: self.start(), TypeError),
        (lambda self, body: body["id"].get("x"), DecodeError),
        (lambda self, body: body["id"]["x"], DecodeError),
    ],
)
def test_a_readers_own_bug_is_not_taken_for_a_bad_recording(monkeypatch, slip, raised):
    recording, interaction = recorded("anthropic")
    monkeypatch.setattr(recording.dialect.reader, "read_whole", slip)
    with pytest.raises(raised):
        recording.dialect.read_response(interaction.response)


def test_a_command_is_replayed_and_what_was_passed_over_is_counted(tmp_path, capsys):
    shutil.copy(TOOLS, tmp_path)
    shutil.copy(SHIPPED / "scripted" / "gemini" / "text.yaml", tmp_path / "gemini.yaml")
    other = TOOLS.read_text().replace("chat/completions", "embeddings")
    (tmp_path / "other.yaml").write_text(other)
    report, cmd = tmp_path / "report.out", f"{sys.executable} -m blockproof adapter reference"
    assert main(["replay", str(tmp_path), "--cmd", cmd, "--json", str(report)]) == 0
    written = json.loads(report.read_text())
    assert {result["outcome"] for result in written["results"]} == {"passed"}
    assert [each["reason"] for each in written["skipped"]] == ["unknown endpoint"] * 4
    assert "Skipped 4, unknown endpoint" in capsys.readouterr().out


def test_a_report_never_replaces_a_cassette(tmp_path):
    copy = shutil.copy(TOOLS, tmp_path)
    assert main(["replay", str(tmp_path), "--json", copy]) == 2
    assert (tmp_path / TOOLS.name).read_bytes() == TOOLS.read_bytes()


def test_numbered_enums_go_only_to_a_client_that_asked_for_them(provider):
    recording, interaction = recorded("gemini")
    url = f"{interaction.request.url}?%24alt=json%3Benum-encoding%3Dint"
    response = replace(
        interaction.response, body=interaction.response.body.replace(b'"STOP"', b"1")
    )
    numbered = Interaction(replace(interaction.request, url=url), response)
    result = replay(Runner(ReferenceAdapter(), provider, wire=True), recording, numbered)
    assert (result.outcome, "STOP" in result.exchanges[0].reply.body) == ("passed", True)


def test_a_link_of_no_known_type_may_be_refused(provider):
    recording, interaction = recorded("anthropic")
    body = json.loads(interaction.request.body)
    image = {"type": "image", "source": {"type": "url", "url": "https://example.com/a"}}
    body["messages"][0]["content"] = [image]
    linked = replace(interaction.request, body=json.dumps(body).encode())
    result = replay(Runner(Refuses(), provider), recording, replace(interaction, request=linked))
    assert (result.outcome, "type of media" in result.reason) == ("unsupported", True)


@pytest.mark.parametrize(
    ("place", "status"), [("authorization", 401), ("url", 403), ("api_key", 400), ("x-own", 200)]
)
def test_a_recorded_key_that_the_reply_echoes_is_in_no_report(tmp_path, capsys, place, status):
    key = f"Zq3f14ecc8cc777b{status}Xk9"
    body = {"model": "gpt-4o", "messages": [{"role": "user", "content": "Hi"}]}
    request = {
        "method": "POST",
        "uri": "https://api.openai.com/v1/chat/completions" + f"?key={key}" * (place == "url"),
        "headers": {place: [key]} if place in ("authorization", "x-own") else {},
        "body": json.dumps(body | ({place: key} if place == "api_key" else {})),
    }
    reply = {"string": json.dumps({"error": {"message": f"We refuse {key} here."}})}
    headers = {"content-type": ["application/json"]}
    response = {"status": {"code": status}, "headers": headers, "body": reply}
    cassette, report = tmp_path / "raw.json", tmp_path / "report.out"
    cassette.write_text(json.dumps({"interactions": [{"request": request, "response": response}]}))
    main(["replay", str(cassette), "--wire", "--json", str(report)])
    for shown in (capsys.readouterr().out, report.read_text()):
        assert "We refuse REDACTED here." in shown
        assert key not in shown


def test_a_file_name_that_is_not_utf8_is_reported(tmp_path):
    shutil.copy(TOOLS, tmp_path / "\udcff.yaml")
    (tmp_path / "\udcfe.txt").write_text("notes")
    report = tmp_path / "report.out"
    assert main(["replay", str(tmp_path), "--json", str(report)]) == 0
    assert json.loads(report.read_text())["skipped"][0]["file"].endswith("udcfe.txt")
