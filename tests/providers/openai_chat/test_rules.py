import pytest
from hypothesis import given

from blockproof.providers.examples import examples_of
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import all_targets, get_dialect
from blockproof.reference.reply_writer import dump_json
from tests.providers.openai_chat.samples import (
    PNG_URL,
    USER,
    body,
    call,
    calls,
    closed,
    file,
    image,
    result,
    tool,
    user,
)
from tests.providers.support import Sent, findings, mutated

dialect = get_dialect("openai-chat")
STRING = {"type": "string"}
SYSTEM = {"role": "system", "content": "Be brief"}
TOOLS = [tool()]


def loop(entry, **fields):
    return body(USER, calls(entry), result(entry["id"]), **fields)


def loose(schema):
    return body(tools=[tool(parameters=schema)])


def strict(schema):
    return body(tools=[tool(parameters=schema, strict=True)])


TARGETS = [target for target in all_targets() if target.name == dialect.name]
EXAMPLES = {id: pair for t in TARGETS for id, pair in examples_of(t.host.name).items()}
BODIES = [
    example.body
    for pair in (EXAMPLES | examples_of(dialect.name)).values()
    for example in (pair.breaks, pair.near_miss)
    if "messages" in example.body and "$repeat" not in str(example.body)
]


def levels(sent):
    return {f.rule.removeprefix("openai-chat."): f.level for f in findings(dialect, sent)}


@given(mutated(BODIES))
def test_any_json_anywhere_gives_findings_and_never_raises(sent):
    for target in TARGETS:
        assert all(finding.message for finding in findings(target, sent))


def test_a_message_between_calls_and_results_breaks_the_pair():
    sent = body(USER, calls(call()), SYSTEM, result())
    assert levels(sent) == {"call-answered": "must", "result-has-call": "must"}


@pytest.mark.parametrize(("host", "level"), [("api.deepseek.com", "must"), ("localhost", "should")])
def test_pairing_fails_only_where_it_is_enforced(host, level):
    assert levels(Sent(body(USER, calls(call())), host=host)) == {"call-answered": level}


def test_a_call_id_within_the_relaxed_length_only_warns():
    assert levels(loop(call("x" * 43))) == {"call-id-length": "should"}


@pytest.mark.parametrize(
    ("model", "effort", "refused"),
    [
        ("gpt-5.4", None, False),
        ("gpt-5.4", "low", True),
        ("gpt-5.6", None, True),
        ("gpt-5.6", "none", False),
    ],
)
def test_later_models_take_tools_only_without_reasoning(model, effort, refused):
    sent = body(model=model, reasoning_effort=effort, tools=TOOLS)
    assert ("tools-exclude-effort" in levels(sent)) == refused


def test_azure_names_the_model_in_the_path():
    url = "https://a.openai.azure.com/openai/deployments/mine/chat/completions?api-version=1"
    http = HttpRequest("POST", url, {}, dump_json({"messages": [USER]}))
    inspection = inspect(dialect, http)
    assert dialect.recognises(http)
    assert (inspection.request.model, inspection.findings) == ("mine", [])


def test_an_array_without_items_only_warns_where_no_report_reaches():
    schema = closed() | {"$defs": {"A": {"type": "array"}}}
    assert levels(loose(schema)) == {"array-has-items": "should"}


@pytest.mark.parametrize("host", ["", "api.openai.com"])
@pytest.mark.parametrize("part", [image("data:image/png;base64,AAAA"), file(file_data="gs://a/b")])
def test_a_level_is_the_same_live_and_recorded(part, host):
    assert set(levels(Sent(body(user(part)), host=host)).values()) == {"must"}


@pytest.mark.parametrize(
    ("model", "level", "seen"), [("gpt-4o", "must", 1), ("gpt-5.2", "should", 0)]
)
def test_a_later_model_takes_an_image_in_a_result_and_never_sees_it(model, level, seen):
    sent = body(USER, calls(call()), result() | {"content": [image(PNG_URL)]}, model=model)
    assert levels(sent) == {"media-from-user": level}
    request = inspect(dialect, HttpRequest("POST", "/", {}, dump_json(sent))).request
    assert len(request.messages[-1].parts[0].block.content) == seen


@pytest.mark.parametrize("schema", [closed(a=True), closed(a={"type": "array", "items": True})])
def test_a_boolean_is_no_schema_in_strict_mode(schema):
    assert (levels(strict(schema)), levels(loose(schema))) == ({"strict-typed": "must"}, {})


@pytest.mark.parametrize(
    ("fields", "later", "level"),
    [({}, [], "must"), ({}, [USER], "should"), ({"thinking": {"type": "disabled"}}, [], None)],
)
def test_deepseek_wants_its_reasoning_while_the_turn_is_open(fields, later, level):
    sent = body(USER, calls(call()), result(), *later, model="deepseek-flash", **fields)
    assert levels(Sent(sent, host="api.deepseek.com")).get("reasoning-echoed") == level
