import pytest
from hypothesis import given

from blockproof.providers.openai_responses import dialect
from blockproof.providers.shared.media import to_base64, to_data_url
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from tests.providers.support import Sent, assert_rule, findings, mutated, rule_names

PNG, PDF = b"\x89PNG\r\n\x1a\n0000", b"%PDF-1.4"
USER = {"role": "user", "content": "Hi"}
ANSWER = {"role": "assistant", "content": "Hello"}
TEXT = {"type": "input_text", "text": "Hi"}
SAID = {"type": "output_text", "text": "Hi"}
STRING = {"type": "string"}

REPLY = dialect.issue(Completion([ThinkingBlock("Hm."), ToolUseBlock("call_1", "look")]), "a")
REASONING, ISSUED_CALL = dialect.write_body([REPLY])["output"]
CALL = {"type": "function_call", "call_id": "call_1", "name": "look", "arguments": "{}"}
OUTPUT = {"type": "function_call_output", "call_id": "call_1", "output": "seen"}
SECOND = {"call_id": "call_2"}


def ask(*items, model="gpt-5.2", **fields):
    return {"model": model, "input": list(items or [USER]), **fields}


def later(*items, **fields):
    """A request that comes after the fake provider gave REPLY."""
    return Sent(ask(*items, **fields), issued=[REPLY])


def said(*parts, role="user", **fields):
    return ask({"role": role, "content": list(parts)}, **fields)


def thought(without="", store=None, **changes):
    item = {key: value for key, value in (REASONING | changes).items() if key != without}
    return ask(USER, item, ISSUED_CALL, OUTPUT, store=store)


def called(**changes):
    return ask(USER, CALL | changes, OUTPUT | {"call_id": (CALL | changes)["call_id"]})


def image(media_type="image/png", data=PNG, **fields):
    return {"type": "input_image", "image_url": to_data_url(media_type, data), **fields}


def file(media_type="application/pdf", **fields):
    url = to_data_url(media_type, PDF)
    return {"type": "input_file", "filename": "a.pdf", "file_data": url, **fields}


def function(name="look", **fields):
    return {"type": "function", "name": name, "strict": False, **fields}


def closed(value=STRING, **changes):
    schema = {"type": "object", "properties": {"a": value}, "required": ["a"]}
    return schema | {"additionalProperties": False} | changes


def tool(schema, strict=True):
    return ask(tools=[function(parameters=schema, strict=strict)])


def output(**fields):
    return ask(text={"format": {"type": "json_schema", "name": "a", "schema": closed()} | fields})


def effort(name, model, **fields):
    return ask(model=model, reasoning={"effort": name}, **fields)


def forced(name):
    return ask(tools=[function()], tool_choice={"type": "function", "name": name})


def strict_only(schema):
    return tool(schema), tool(schema, strict=None)


INTERLEAVED = ask(USER, CALL, ANSWER, CALL | SECOND, OUTPUT, OUTPUT | SECOND)
MARKED = TEXT | {"prompt_cache_breakpoint": {"mode": "explicit"}}
SEARCH = [{"type": "web_search"}]
JSON_MODE = {"format": {"type": "json_object"}}
INCLUDE = ["reasoning.encrypted_content"]
REF = {"$ref": "#/$defs/a"}

TABLE = {
    "model-known": (
        Sent(ask(model="no-such-model"), host="api.openai.com"),
        Sent(ask(model="no-such-model"), host="openrouter.ai"),
    ),
    "prompt-fits": (
        ask(USER | {"content": "a " * 8193}, model="gpt-4"),
        ask(USER | {"content": "a " * 8193}, model="gpt-4", truncation="auto"),
    ),
    "no-foreign-parameter": (ask(max_tokens=99), ask(max_output_tokens=99)),
    "no-foreign-field": (ask(ANSWER | {"tool_calls": []}), ask(ANSWER | {"brand_new": []})),
    "no-foreign-type": (said({"type": "text", "text": "Hi"}), said({"type": "input_smell"})),
    "model-and-input": (ask(input=[]), ask(input=[], conversation="conv_1")),
    "assistant-parts": (said(TEXT, role="assistant"), said(SAID, role="assistant")),
    "input-parts": (
        ask(USER, CALL, OUTPUT | {"output": [SAID]}),
        ask(USER, CALL, OUTPUT | {"output": [TEXT]}),
    ),
    "parts-and-items-apart": (ask(TEXT), said(TEXT)),
    "content-not-empty": (said(), ask(USER | {"content": ""})),
    "text-length": (ask(input="a" * (10 * 2**20 + 1)), ask(input="a" * 10 * 2**20)),
    "media-has-source": (said(image(image_url=None)), said(image(image_url=None, file_id="f"))),
    "image-url-valid": (
        said(image(image_url=to_base64(PNG))),
        Sent(said(image(image_url="data:image/png;base64,<cut>")), host="api.openai.com"),
    ),
    "file-data-is-data-url": (said(file(file_data=to_base64(PDF))), said(file())),
    "file-url-not-inline": (
        said({"type": "input_file", "file_url": file()["file_data"]}),
        said({"type": "input_file", "file_url": "https://example.com/a.pdf"}),
    ),
    "file-has-name": (said(file(filename=None)), said({"type": "input_file", "file_id": "f"})),
    "file-type-supported": (said(file("audio/mpeg")), said(file("text/csv"))),
    "image-type-supported": (said(image("image/svg+xml", b"<svg/>")), said(image("image/jpg"))),
    "image-type-matches": (said(image("image/gif")), said(image())),
    "model-takes-images": (said(image(), model="o3-mini"), said(image(), model="o3")),
    "item-id-prefix": (called(id="call_1"), Sent(called(id="REDACTED"), host="api.openai.com")),
    "item-id-length": (called(id="fc_" + "a" * 62), called(id="fc_" + "a" * 61)),
    "item-id-unique": (
        ask(USER, *[ANSWER | {"id": "msg_0"}] * 2),
        Sent(ask(USER, *[ANSWER | {"id": "msg_0"}] * 2), host="api.openai.com"),
    ),
    "reference-needs-store": (thought("encrypted_content", False), thought("encrypted_content")),
    "reference-exists": (
        later(USER, {"type": "item_reference", "id": "msg_other"}),
        later(USER, {"id": REASONING["id"]}, {"id": ISSUED_CALL["id"]}, OUTPUT),
    ),
    "one-kind-of-state": (
        ask(previous_response_id="resp_1", conversation="conv_1"),
        ask(previous_response_id=None, conversation="conv_1"),
    ),
    "previous-id-prefix": (ask(previous_response_id="msg_1"), ask(previous_response_id="resp_1")),
    "reasoning-has-summary": (thought("summary"), thought(summary=[])),
    "reasoning-has-no-status": (thought(status=None), thought()),
    "reasoning-has-no-content": (
        thought(content=[{"type": "reasoning_text", "text": "Hm."}]),
        thought(content=[]),
    ),
    "encrypted-content-unaltered": (
        Sent(thought(encrypted_content=REASONING["encrypted_content"][:64]), issued=[REPLY]),
        Sent(thought(summary=[]), issued=[REPLY]),
    ),
    "reasoning-followed": (later(USER, REASONING, USER), ask(USER, REASONING, ANSWER, store=False)),
    "item-has-its-reasoning": (later(USER, ISSUED_CALL, OUTPUT), later(USER, CALL, OUTPUT)),
    "effort-supported": (effort("low", "gpt-4.1"), effort("low", "gpt-5")),
    "encrypted-content-supported": (ask(model="gpt-4o", include=INCLUDE), ask(include=INCLUDE)),
    "call-answered": (ask(USER, CALL, USER), ask(USER, CALL, ANSWER, OUTPUT)),
    "result-has-call": (ask(USER, OUTPUT), ask(OUTPUT, previous_response_id="resp_1")),
    "result-names-call": (
        ask(OUTPUT | {"call_id": None}),
        ask(OUTPUT | {"call_id": None, "name": "look"}),
    ),
    "call-id-length": (called(call_id="a" * 65), called(call_id="a" * 64)),
    "call-id-unique": (ask(USER, CALL, OUTPUT, CALL, OUTPUT), INTERLEAVED),
    "arguments-are-json": (called(arguments='{"a'), called(arguments='{"a": 1}')),
    "calls-adjacent": (Sent(INTERLEAVED, host="api.deepseek.com"), INTERLEAVED),
    "tool-name-pattern": (ask(tools=[function("a.b")]), ask(tools=[function("a-b")])),
    "tool-name-unique": (ask(tools=[function()] * 2), ask(tools=[function(), function("b")])),
    "strict-stated": (tool(closed(required=[]), None), tool(closed(), None)),
    "tool-complete": (ask(tools=[{"type": "code_interpreter"}]), ask(tools=SEARCH)),
    "search-needs-effort": (
        effort("minimal", "gpt-5", tools=SEARCH),
        effort("low", "gpt-5", tools=SEARCH),
    ),
    "tool-choice-valid": (
        ask(tools=[function()], tool_choice={"type": "function", "function": {"name": "look"}}),
        forced("look"),
    ),
    "choice-needs-tools": (
        ask(tool_choice="required"),
        ask(USER, {"type": "additional_tools", "tools": [function()]}, tool_choice="required"),
    ),
    "forced-tool-declared": (forced("other"), forced("look")),
    "format-complete": (output(name=None), output()),
    "json-mode-asked-for": (ask(text=JSON_MODE), ask(input="In JSON.", text=JSON_MODE)),
    "in-range": (ask(temperature=-1), ask(temperature=2)),
    "max-tokens-range": (ask(max_output_tokens=15), ask(max_output_tokens=16)),
    "sampling-supported": (
        effort("low", "gpt-5.2", temperature=0.5),
        effort("none", "gpt-5.2", temperature=0.5),
    ),
    "known-value": (ask(truncation="on"), ask(truncation="auto")),
    "stream-options-need-stream": (
        ask(stream_options={"include_obfuscation": False}),
        ask(stream_options={"include_obfuscation": False}, stream=True),
    ),
    "breakpoints-supported": (said(MARKED, model="gpt-4o"), said(MARKED, model="gpt-5.6")),
    "schema-root": (tool({"type": "array", "items": STRING}, False), tool({}, False)),
    "array-has-items": (
        tool(closed({"type": "array"})),
        tool(closed({"type": "array", "items": STRING})),
    ),
    "schema-well-formed": (tool(closed({"type": "str"}), False), tool(closed(), False)),
    "strict-closed": (
        output(schema=closed(additionalProperties=True), strict=True),
        output(schema=closed(additionalProperties=True)),
    ),
    "strict-required": strict_only(closed(required=[])),
    "strict-typed": strict_only(closed({})),
    "strict-keywords": strict_only(closed({"oneOf": [STRING]})),
    "strict-bare-ref": strict_only(closed(REF | {"description": "A."}, **{"$defs": {"a": STRING}})),
    "strict-limits": strict_only(closed({"enum": list(range(1001))})),
    "api-key": (Sent(ask(), headers={"authorization": None}), ask()),
    "metadata-limits": (ask(metadata={"a": "b" * 513}), ask(metadata={"a": "b" * 512})),
    "known-field": (ask(USER | {"colour": "red"}), ask(ANSWER | {"phase": "commentary"})),
}
BODIES = [
    getattr(sent, "body", sent)
    for name, pair in TABLE.items()
    for sent in pair
    if name not in ("text-length", "strict-limits")
]


def musts(sent):
    found = findings(dialect, sent)
    return [f.rule.partition(".")[2] for f in found if f.level == "must"]


@pytest.mark.parametrize("name", TABLE)
def test_a_rule_fires_on_its_breach_and_not_on_a_near_miss(name):
    assert_rule(dialect, name, *TABLE[name])


def test_the_table_covers_every_rule():
    assert set(TABLE) == rule_names(dialect)


@pytest.mark.parametrize(
    ("items", "broken"),
    [
        ([OUTPUT], []),
        ([USER], ["call-answered"]),
        ([OUTPUT, OUTPUT | SECOND], ["result-has-call"]),
        ([ISSUED_CALL, OUTPUT], ["item-id-unique"]),
    ],
)
def test_a_continued_response_is_held_to_what_was_issued(items, broken):
    assert musts(later(*items, previous_response_id=REPLY.id)) == broken


def test_reasoning_is_not_demanded_for_an_item_that_had_none():
    reply = dialect.issue(Completion([TextBlock("Hello")]), "b")
    message = dialect.write_body([reply])["output"][0]
    assert musts(Sent(ask(USER, message, USER), issued=[REPLY, reply])) == []


def test_reasoning_that_never_led_to_an_item_may_stand_alone():
    reply = dialect.issue(Completion([ThinkingBlock("Hm.")], "length"), "b")
    reasoning = dialect.write_body([reply])["output"][0]
    assert musts(Sent(ask(USER, reasoning, USER), issued=[reply])) == []


def test_reasoning_after_its_message_is_accepted():
    assert musts(ask(USER, ANSWER, REASONING, USER)) == []


@pytest.mark.parametrize(
    ("body", "path"),
    [
        (ask({"role": "tool", "content": "seen"}), "input[0].role"),
        (ask(USER, CALL | {"arguments": {}}), "input[1].arguments"),
        (ask(tools=[{"type": "function", "function": {"name": "a"}}]), "tools[0].name"),
        (said(image(image_url={"url": "https://example.com"})), "input[0].content[0].image_url"),
    ],
)
def test_a_chat_shape_is_refused_at_its_path(body, path):
    assert [(f.level, f.path) for f in findings(dialect, body)] == [("must", path)]


@given(mutated(BODIES))
def test_any_json_anywhere_gives_findings_and_never_raises(body):
    for sent in (body, Sent(body, issued=[REPLY]), Sent(body, host="api.deepseek.com")):
        assert all(finding.message for finding in findings(dialect, sent))
