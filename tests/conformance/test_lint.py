import gzip
import json
import subprocess
import sys

import pytest
import yaml
from hypothesis import given
from msgspec import to_builtins

import blockproof
from blockproof.conformance.cli import main
from tests.conformance.requests import TOOL, TOOL_LOOP, request
from tests.providers.sdks import DIALECTS
from tests.providers.support import json_values, mutated

URL = "https://api.anthropic.com/v1/messages"
GOOD = json.loads(request("anthropic").body)
BAD = GOOD | {"temperature": 7}
KEY = "sk-ant-api03-" + "Zq8LmN3vB7xK1pR9" * 5
REPLY = {
    "id": "msg_1",
    "type": "message",
    "model": "m",
    "content": [{"type": "text", "text": "Hello"}],
    "stop_reason": "end_turn",
    "usage": {"input_tokens": 1, "output_tokens": 1},
}
BODIES = [json.loads(request(name, TOOL_LOOP, [TOOL]).body) for name in DIALECTS]


def entry(body=GOOD, reply=REPLY, status=200, url=URL, **headers):
    body, reply = (x if isinstance(x, str) else json.dumps(x) for x in (body, reply))
    headers = {name.replace("_", "-"): [value] for name, value in headers.items()}
    return {
        "request": {"method": "POST", "uri": url, "headers": headers, "body": body},
        "response": {"status": {"code": status}, "headers": {}, "body": {"string": reply}},
    }


def cassette(*entries):
    return yaml.safe_dump({"interactions": list(entries), "version": 1}).encode()


def levels(*args, **options):
    return [
        finding.level for finding in blockproof.lint(cassette(entry(*args, **options))).findings
    ]


def with_image(data):
    source = {"type": "base64", "media_type": data, "data": "iVBORw0KGgo="}
    return GOOD | {"messages": [{"role": "user", "content": [{"type": "image", "source": source}]}]}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_the_report_gives_file_interaction_path_and_fix(folder, capsys):
    unrelated = entry(url="https://example.com/token")
    (folder / "a.yaml").write_bytes(cassette(unrelated, entry(), entry(BAD, {"error": {}}, 400)))
    assert main(["lint", ".", "--json", "out/report.json"]) == 1
    report = json.loads((folder / "out/report.json").read_text())
    keys = ("file", "interaction", "dialect", "status", "reply")
    assert [[result[key] for key in keys] for result in report["results"]] == [
        ["a.yaml", 1, "anthropic", 200, "decoded"],
        ["a.yaml", 2, "anthropic", 400, "decoded"],
    ]
    [finding, *_] = report["results"][1]["findings"]
    assert (report["version"], finding["level"], finding["path"]) == (1, "must", "temperature")
    out = capsys.readouterr().out
    assert all(part in out for part in ("a.yaml #2", "at temperature", finding["fix"]))


def test_a_should_fails_only_under_strict(folder):
    (folder / "a.json").write_text(json.dumps(GOOD | {"new_field": 1}))
    assert (main(["lint", "a.json"]), main(["lint", "a.json", "--strict"])) == (0, 1)


def test_broken_files_are_named_and_the_others_still_run(folder, capsys):
    (folder / "a.yaml").write_text("interactions: [")
    (folder / "b.yaml").write_bytes(cassette(entry(BAD)))
    assert main(["lint", ".", "missing.yaml"]) == 2
    out, err = capsys.readouterr()
    assert ("a.yaml: invalid YAML" in err, "missing.yaml: No such file" in err) == (True, True)
    assert "b.yaml #0" in out


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("tsconfig.json", '{"include": ["src"]}'),
        ("locale.json", '{"messages": {"hello": "Hej"}}'),
        ("toc.json", '{"contents": [{"title": "One"}]}'),
        ("chat.json", '{"messages": [{"role": "system", "content": "Hi"}]}'),
        ("reply.json", '{"model": "gpt-5", "instructions": null, "output": []}'),
        ("prompt.yml", "model: gpt-4o\nmessages: []"),
        ("deploy.yaml", "a: 1\n---\nb: 2"),
    ],
)
def test_other_data_in_a_folder_is_passed_over(folder, name, text):
    (folder / name).write_text(text)
    for i, body in enumerate(BODIES):
        (folder / f"{i}.json").write_text(json.dumps(body))
    report = blockproof.lint(folder)
    assert ([result.dialect for result in report.results], report.passed()) == (DIALECTS, True)


def test_a_named_file_of_another_kind_is_an_error(folder, capsys):
    (folder / "a.json").write_text("[1]")
    assert main(["lint", "a.json"]) == 2
    assert "use --dialect" in capsys.readouterr().err
    assert main(["lint", "a.json", "--dialect", "gemini"]) == 1


def test_a_folder_with_nothing_to_lint_does_not_pass(folder):
    assert (main(["lint", "."]), blockproof.lint(folder).passed()) == (2, False)


def test_an_ambiguous_body_draws_no_must_that_only_one_reading_gives():
    body = {"model": "claude-sonnet-4-5", "messages": [{"role": "user", "content": "Hi"}]}
    report = blockproof.lint(body)
    assert report.passed()
    assert "lint.dialect-clear" in [finding.rule for finding in report.findings]
    assert not blockproof.lint(body, "anthropic").passed()


@pytest.mark.parametrize(
    ("reply", "state", "found"),
    [(REPLY, "decoded", 0), ("", "none", 0), ("event: ping\ndata: {}\n\n", "undecodable", 1)],
)
def test_replies_are_decoded(reply, state, found):
    report = blockproof.lint(cassette(entry(reply=reply)))
    assert (report.results[0].reply, len(report.findings), report.passed()) == (state, found, True)


def test_a_request_recorded_without_its_body_is_no_finding():
    assert levels("") == []


def test_broken_json_is_a_must_unless_the_recorder_changed_it():
    assert levels('{"model":', content_length="9") == ["must"]
    assert levels('{"model":', content_length="90") == ["should"]
    assert levels('{"max_tokens": <LIMIT>}') == ["should"]


def test_a_value_that_the_recorder_replaced_is_no_must():
    assert levels(with_image("image/bmp")) == ["must"]
    assert levels(with_image("image/bmp"), content_length="90000") == ["should"]
    assert levels(with_image("<MEDIA_TYPE>")) == levels(with_image("[scrubbed]")) == ["should"]
    assert levels(with_image("<MEDIA_TYPE>"), status=400) == ["should"]


def musts(body, **headers):
    found = blockproof.lint(cassette(entry(body, **headers))).findings
    return [finding.rule for finding in found if finding.level == "must"]


def test_ids_that_a_recorder_made_equal_are_no_must():
    def twice(id):
        call = {"type": "tool_use", "id": id, "name": "f", "input": {}}
        result = {"type": "tool_result", "tool_use_id": id, "content": "ok"}
        turn = [
            {"role": "assistant", "content": [call] * 2},
            {"role": "user", "content": [result] * 2},
        ]
        return GOOD | {"messages": [{"role": "user", "content": "Hi"}, *turn]}

    assert musts(twice("toolu_1"))
    assert musts(twice("toolu_0000000000")) == []
    assert musts(twice("toolu_redacted")) == musts(twice("<id>")) == musts(twice("toolu_xxx")) == []


def test_a_payload_or_signature_that_was_visibly_cut_is_no_must():
    def image(data):
        body = with_image("image/png")
        body["messages"][0]["content"][0]["source"]["data"] = data
        return body

    def thought(signature):
        blocks = [{"type": "thinking", "thinking": "Hm", "signature": signature}]
        turn = {"role": "assistant", "content": [*blocks, {"type": "text", "text": "Yes"}]}
        return GOOD | {"messages": [{"role": "user", "content": "A"}, turn, *GOOD["messages"]]}

    for body in (image(""), thought("")):
        assert musts(body, content_length=str(len(json.dumps(body))))
        assert musts(body, content_length=str(len(json.dumps(body)) + 333)) == []
    assert musts(image("iVBORw0KGg...")) == []


def test_what_is_skipped_is_counted_by_reason(folder, capsys):
    unknown = entry(url=f"https://llm.invalid/{KEY}/ask")
    (folder / "test_chat[gpt-4.1]").write_bytes(cassette(unknown, unknown, entry(""), entry()))
    (folder / "notes.txt").write_text("Hello")
    assert main(["lint", ".", "--json", "../skips.json"]) == 0
    skipped = json.loads((folder / "../skips.json").read_text())["skipped"]
    assert [(each["interaction"], each["reason"]) for each in skipped] == [
        (None, "not a cassette"),
        (0, "unknown endpoint"),
        (1, "unknown endpoint"),
        (2, "request body not recorded"),
    ]
    out = capsys.readouterr().out
    assert "Skipped 2, unknown endpoint: POST llm.invalid/REDACTED/ask\n" in out
    assert out.endswith("4 skipped\n")


def test_only_unknown_endpoints_are_nothing_to_lint(folder):
    (folder / "a.yaml").write_bytes(cassette(entry(url="https://llm.invalid/ask")))
    assert (main(["lint", "a.yaml"]), blockproof.lint("a.yaml").passed()) == (2, False)


def test_a_stream_that_is_labelled_as_json_decodes():
    chunk = {"choices": [{"index": 0, "delta": {"content": "Hi"}, "finish_reason": "stop"}]}
    stream = f"data: {json.dumps(chunk)}\n\ndata: [DONE]\n\n"
    item = entry("", stream, url="https://api.groq.com/openai/v1/chat/completions")
    item["response"]["headers"] = {"content-type": ["application/json"]}
    [result] = blockproof.lint(cassette(item)).results
    assert (result.reply, result.host) == ("decoded", "groq")


def test_the_report_does_not_replace_the_first_cassette(folder):
    for name in "ab":
        (folder / f"{name}.yaml").write_bytes(cassette(entry()))
    assert main(["lint", "--json", "a.yaml", "b.yaml"]) == 2
    assert (folder / "a.yaml").read_bytes() == cassette(entry())
    assert [main(["lint", "--json", "r.json", "b.yaml"]) for _ in range(2)] == [0, 0]


@pytest.mark.skipif(sys.platform != "linux", reason="the limit works differently elsewhere")
def test_a_tiny_file_needs_little_address_space(folder):
    (folder / "a.yaml.gz").write_bytes(gzip.compress(cassette(entry())))
    script = 'ulimit -v 250000; exec "$0" -m blockproof lint a.yaml.gz'
    assert subprocess.run(["sh", "-c", script, sys.executable], capture_output=True).returncode == 0


def test_a_request_cannot_give_a_ci_runner_a_command(folder, capsys):
    names = ["##vso[task.complete]", "##[error]", "##teamcity[x]"]
    (folder / "::a.json").write_text(json.dumps(GOOD | dict.fromkeys(names, 1)))
    main(["lint", "::a.json"])
    out = capsys.readouterr().out
    assert "vso[" in out
    assert "##" not in out
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())


def test_credentials_are_pointed_out_and_never_printed(folder, capsys):
    entries = entry(with_image(KEY)), entry(url="https://example.com/token", x_api_key=KEY)
    (folder / "a.yaml").write_bytes(cassette(*entries))
    main(["lint", "a.yaml", "--json", "report.json"])
    shown = capsys.readouterr().out + (folder / "report.json").read_text()
    assert "lint.credential  at request.headers.x-api-key" in shown
    assert "lint.credential  at request.body" in shown
    assert KEY[15:30] not in shown


def test_text_from_a_request_cannot_drive_the_terminal(folder, capsys):
    (folder / "a.json").write_text(json.dumps(GOOD | {"\x1b[2J": 1}))
    main(["lint", "a.json"])
    assert "at \\x1b[2J" in capsys.readouterr().out


def test_many_files_give_the_same_report_in_the_same_order(folder):
    for i in range(300):
        (folder / f"{i:03}.json").write_text(json.dumps(BAD if i % 7 else GOOD) if i % 50 else "{")
    command = [sys.executable, "-m", "blockproof", "lint", ".", "--json", "../report.txt"]
    assert subprocess.run(command, capture_output=True).returncode == 2
    assert json.loads((folder / "../report.txt").read_text()) == to_builtins(blockproof.lint("."))


def test_progress_shows_only_on_a_terminal(folder, capsys, monkeypatch):
    for name in ("a.yaml", "b.yaml"):
        (folder / name).write_bytes(cassette(entry()))
    main(["lint", "."])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    main(["lint", "."])
    assert "file 2 of 2" in capsys.readouterr().err


@given(mutated(BODIES) | json_values)
def test_any_json_is_judged_or_named_as_unreadable(body):
    report = blockproof.lint(json.dumps(body).encode())
    assert len(report.results) + len(report.unreadable) == 1
