import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from blockproof.conformance.server.fake import PLAIN_TEXT, too_large
from blockproof.conformance.server.plain import PlainSession
from blockproof.reference.blocks import ToolDefinitionBlock
from blockproof.reference.events import Delta
from blockproof.reference.http import HttpRequest, HttpResponse
from blockproof.reference.registry import get_dialect
from tests.conformance.requests import QUESTION, TOOL, TOOL_LOOP, request
from tests.providers.sdks import DIALECTS, sdk_decode
from tests.providers.streams import events_of, read
from tests.providers.support import json_values, mutated

dialects = pytest.mark.parametrize("name", DIALECTS)
handle = PlainSession().handle


@dialects
@pytest.mark.parametrize("stream", [True, False])
def test_the_reply_comes_in_the_mode_that_was_asked_for(name, stream):
    body = handle(request(name, stream=stream)).body
    assert sdk_decode(name, b"".join(body) if stream else body, stream).text == PLAIN_TEXT


@dialects
def test_events_repeats_the_text_one_delta_each(name):
    events = events_of(name, PlainSession("word ", 200).handle(request(name, stream=True)).body)
    assert [event.text for event in events if type(event) is Delta] == ["word "] * 200


def test_replies_in_one_conversation_have_different_ids():
    bodies = [handle(request("openai-responses", turns)).body for turns in ([QUESTION], TOOL_LOOP)]
    assert len({read("openai-responses", body, False).id for body in bodies}) == 2


@dialects
def test_a_rejection_is_in_the_providers_shape_and_is_logged(name):
    lines = []
    answer = PlainSession(log=lines.append).handle(replace(request(name), body=b"{"))
    error = get_dialect(name).read_error(HttpResponse(answer.status, answer.headers, answer.body))
    assert (error.status, error.message.endswith(f"[{name}.body-json]")) == (400, True)
    assert [line.endswith(error.message) for line in lines] == [True]


@dialects
def test_too_large_is_a_413_in_the_providers_shape(name):
    answer = too_large(request(name))
    assert (answer.status, "32 MiB" in str(json.loads(answer.body))) == (413, True)


def test_an_unknown_path_gets_a_404_that_names_the_dialects():
    answer = handle(HttpRequest("GET", "/v1/embeddings"))
    assert (answer.status, b"openai-chat" in answer.body) == (404, True)


@dialects
def test_any_json_anywhere_gets_a_reply_or_a_rejection(name):
    valid = [
        request(name, TOOL_LOOP, [TOOL], stream=True, tool_choice="auto", cache=True),
        request(name, temperature=1, output_schema=TOOL.schema),
        request(name, thinking=2000, max_tokens=4000),
    ]

    statuses = {200, 400, 404, *(rule.status for rule in get_dialect(name).rules)}

    @settings(max_examples=2 * settings.default.max_examples)
    @given(st.sampled_from(valid), mutated([json.loads(v.body) for v in valid]) | json_values)
    def check(http, body):
        assert handle(replace(http, body=json.dumps(body).encode())).status in statuses

    check()


@dialects
@pytest.mark.parametrize("depth", [150, 450, 900, 100_000])
def test_deep_nesting_never_crashes(name, depth):
    tool = ToolDefinitionBlock(
        "look", "Looks.", TOOL.schema | {"properties": {"query": {"type": "boolean"}}}, True
    )
    http = request(name, tools=[tool])
    nested = b'{"type":"array","items":' * depth + b'{"type":"string"}' + b"}" * depth
    body = http.body.replace(b'"query":{"type":"boolean"}', b'"query":' + nested)
    assert nested in body
    assert handle(replace(http, body=body)).status in ((400,) if depth > 1000 else (200, 400))


@pytest.mark.parametrize("endpoint", ["v1/messages", "nowhere"])
def test_the_log_shows_no_key_that_is_in_a_path(endpoint):
    key, lines = "q7Zk2Lp9Xw4Rt8Vb3Nm6Yc1H", []
    http = HttpRequest("POST", f"/{key}/{endpoint}", {"x-api-key": key}, b"{}")
    PlainSession(log=lines.append).handle(http)
    assert [(endpoint in line, key in line) for line in lines] == [(True, False)]
