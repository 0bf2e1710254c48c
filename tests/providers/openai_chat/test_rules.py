import pytest
from hypothesis import given

from blockproof.providers.openai_chat import dialect
from blockproof.providers.shared.media import to_base64, to_data_url
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from blockproof.reference.reply_writer import dump_json
from tests.providers.openai_chat.samples import (
    PDF,
    PDF_URL,
    PNG,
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
from tests.providers.support import Sent, assert_rule, findings, mutated, rule_names

STRING = {"type": "string"}
SYSTEM = {"role": "system", "content": "Be brief"}
TOOLS = [tool()]


def loop(entry, **fields):
    return body(USER, calls(entry), result(entry["id"]), **fields)


def loose(schema):
    return body(tools=[tool(parameters=schema)])


def strict(schema):
    return body(tools=[tool(parameters=schema, strict=True)])


def output(**fields):
    return body(response_format={"type": "json_schema", "json_schema": fields})


def audio(format="wav", model="gpt-audio-mini"):
    part = {"type": "input_audio", "input_audio": {"data": "UklGRg==", "format": format}}
    return body(user(part), model=model)


def forced(name):
    return body(tools=TOOLS, tool_choice={"type": "function", "function": {"name": name}})


def older(**fields):
    asked = {"role": "assistant", "function_call": {"name": "f", "arguments": "{}"}}
    return body(USER, asked, {"role": "function", "content": "ok", **fields})


def thinker(**fields):
    return body(USER, calls(call(), **fields), result(), model="deepseek-reasoner")


def referring(**beside):
    return strict(closed(a={"$ref": "#/$defs/A", **beside}) | {"$defs": {"A": closed()}})


TABLE = {
    "model-known": (
        Sent(body(model="no-such-model"), host="api.openai.com"),
        Sent(body(model="ft:gpt-4o:acme::a1"), host="api.openai.com"),
    ),
    "prompt-fits": (
        body(USER | {"content": "a " * 8193}, model="gpt-4"),
        body(USER | {"content": "a " * 8193}, model="gpt-4o"),
    ),
    "model-may-take-parameter": (body(model="o1-mini", stop="a"), body(model="o1", stop="a")),
    "messages-not-empty": (body() | {"messages": []}, body(SYSTEM)),
    "role-valid": (body(USER | {"role": "model"}), body(USER | {"role": "developer"})),
    "content-present": (body(USER, {"role": "assistant", "content": None}), loop(call())),
    "content-not-empty": (body(user()), body(USER | {"content": ""})),
    "no-foreign-part": (body(user({"type": "tool_use"})), body(user({"type": "hologram"}))),
    "author-name": (body(USER | {"name": "A B"}), body(USER | {"name": "Zoë.B"})),
    "reasoning-echoed": (thinker(), thinker(reasoning_content="")),
    "media-from-user": (
        body(USER, calls(call()), result(content=[image()])),
        body(USER, calls(call()), result(), user(image())),
    ),
    "image-url-object": (
        body(user({"type": "image_url", "image_url": PNG_URL})),
        body(user(image(detail="low"))),
    ),
    "image-url-valid": (body(user(image(to_base64(PNG)))), body(user(image("https://a.test/b")))),
    "image-format": (body(user(image(PDF_URL))), body(user(image()))),
    "image-type-matches": (body(user(image(to_data_url("image/gif", PNG)))), body(user(image()))),
    "file-complete": (
        body(user(file(filename=None))),
        body(user({"type": "file", "file": {"file_id": "file-1"}})),
    ),
    "file-fields": (body(user(file(data=PDF_URL))), body(user(file()))),
    "file-data-url": (body(user(file(file_data=to_base64(PDF)))), body(user(file()))),
    "file-is-pdf": (body(user(file(file_data=to_data_url("text/csv", b"a")))), body(user(file()))),
    "audio-valid": (audio("ogg"), audio("mp3")),
    "call-answered": (
        body(USER, calls(call(), call("b")), result(), USER),
        body(USER, calls(call(), call("b")), result("b"), result()),
    ),
    "result-has-call": (body(USER, calls(call()), result(), USER, result()), loop(call())),
    "single-result": (
        body(USER, calls(call()), result(), result()),
        body(USER, calls(call()), result(), calls(call()), result()),
    ),
    "calls-not-empty": (
        body(USER, calls(content="Hi")),
        body(USER, calls(content="Hi", tool_calls=None)),
    ),
    "call-id-length": (loop(call("x" * 65)), loop(call("x" * 40))),
    "mistral-call-id": (
        Sent(loop(call("call_1")), host="api.mistral.ai"),
        Sent(loop(call("abcDEF123")), host="api.mistral.ai"),
    ),
    "call-complete": (
        loop(call(arguments={})),
        loop({"id": "a", "type": "custom", "custom": {"name": "f", "input": "x"}}),
    ),
    "call-name": (loop(call(name="a.b")), loop(call(name="a-b"))),
    "arguments-object": (loop(call(arguments="")), loop(call(arguments=" { } "))),
    "function-result-named": (older(), older(name="f")),
    "tool-wrapped": (
        body(tools=[{"type": "function", "name": "f"}]),
        body(tools=[{"type": "custom", "custom": {"name": "f"}}]),
    ),
    "tool-name-pattern": (body(tools=[tool("x" * 65)]), body(tools=[tool("x" * 64)])),
    "tool-name-unique": (body(tools=TOOLS * 2), body(tools=[tool(), tool("g")])),
    "description-length": (
        body(tools=[tool(description="x" * 1025)]),
        body(tools=[tool(description="x" * 1024)]),
    ),
    "tool-count": (body(tools=TOOLS * 129), body(tools=TOOLS * 128)),
    "tools-not-empty": (body(tools=[]), body(tools=None)),
    "parallel-needs-tools": (
        body(parallel_tool_calls=False),
        body(parallel_tool_calls=False, tools=TOOLS),
    ),
    "choice-needs-tools": (body(tool_choice="auto"), body(tool_choice=None)),
    "tool-choice-valid": (
        body(tools=TOOLS, tool_choice={"type": "tool", "name": "f"}),
        body(tools=TOOLS, tool_choice={"type": "allowed_tools", "allowed_tools": {"tools": TOOLS}}),
    ),
    "forced-tool-declared": (forced("g"), forced("f")),
    "schema-root": (loose({"anyOf": [closed()]}), loose(closed(a={"anyOf": [STRING]}))),
    "array-has-items": (
        loose(closed(a={"type": "array"})),
        loose(closed(a={"type": "array", "items": {}})),
    ),
    "schema-well-formed": (loose(closed(a={"type": "str"})), loose(closed(type=STRING))),
    "strict-closed": (strict(closed(a={"type": "object"})), loose(closed(a={"type": "object"}))),
    "strict-required": (
        output(name="o", strict=True, schema=closed(a=STRING) | {"required": []}),
        output(name="o", schema=closed(a=STRING) | {"required": []}),
    ),
    "strict-typed": (strict(closed(a={})), strict(closed(a={"anyOf": [STRING]}))),
    "strict-keywords": (strict(closed(a={"oneOf": [STRING]})), strict(closed(oneOf=STRING))),
    "strict-bare-ref": (referring(description="A"), referring()),
    "strict-limits": (
        strict(closed(a={"type": "integer", "enum": list(range(1001))})),
        strict(closed(a={"type": "integer", "enum": list(range(1000))})),
    ),
    "format-complete": (output(schema=closed()), output(name="o", schema=closed())),
    "json-mode-asked-for": (
        body(response_format={"type": "json_object"}),
        body(USER | {"content": "As Json"}, response_format={"type": "json_object"}),
    ),
    "api-key": (
        Sent(body(), headers={"authorization": None}),
        Sent(body(), headers={"authorization": None}, host="api.openai.com"),
    ),
    "model-named": (body(model=None), body(model="a-new-model")),
    "no-foreign-parameter": (body(top_k=5), body(top_k=5, model="llama-3")),
    "setting-in-range": (body(temperature=2.1), body(temperature=2, max_tokens=1, top_p=None)),
    "logit-bias-valid": (body(logit_bias={"word": 1}), body(logit_bias={"17": -100})),
    "known-value": (body(service_tier="cheap"), body(service_tier="flex")),
    "stop-count": (body(stop=list("abcde")), body(stop="abcde")),
    "stream-options-need-stream": (
        body(stream_options={"include_usage": True}),
        body(stream_options={"include_usage": True}, stream=True),
    ),
    "top-logprobs-need-logprobs": (body(top_logprobs=2), body(top_logprobs=2, logprobs=True)),
    "one-token-limit": (
        body(max_tokens=5, max_completion_tokens=5),
        body(max_tokens=None, max_completion_tokens=5),
    ),
    "metadata-needs-store": (
        body(metadata={"a": "b"}, store=False),
        body(metadata={"a": "b"}, store=True),
    ),
    "metadata-limits": (body(metadata={"a": 1}, store=True), body(metadata={"a": "x" * 512})),
    "audio-output-configured": (body(modalities=["text", "audio"]), body(modalities=["text"])),
    "model-chats": (body(model="o3-pro"), body(model="o3")),
    "max-completion-tokens": (body(model="o3-2025-04-16", max_tokens=5), body(max_tokens=5)),
    "model-takes-parameter": (
        body(model="gpt-5-mini", temperature=0),
        body(model="gpt-5-mini", temperature=1),
    ),
    "effort-supported": (
        body(model="gpt-5.4", reasoning_effort="minimal"),
        body(model="gpt-5", reasoning_effort="minimal"),
    ),
    "model-takes-role": (body(SYSTEM, USER, model="o1-mini"), body(SYSTEM, USER, model="o1")),
    "model-takes-content": (audio(model="gpt-4o"), audio(model="gpt-4o-audio-preview")),
    "max-tokens-range": (body(max_tokens=16_385), body(max_tokens=16_384)),
    "known-field": (body(temprature=1), body(USER | {"annotations": []})),
}
BODIES = [
    sent
    for name, pair in TABLE.items()
    for sent in pair
    if type(sent) is dict and name not in ("tool-count", "strict-limits")
]


def levels(sent):
    return {f.rule.removeprefix("openai-chat."): f.level for f in findings(dialect, sent)}


@pytest.mark.parametrize("name", TABLE)
def test_rule(name):
    assert_rule(dialect, name, *TABLE[name])


def test_every_rule_is_in_the_table():
    assert set(TABLE) == rule_names(dialect)


@given(mutated(BODIES))
def test_any_json_anywhere_gives_findings_and_never_raises(sent):
    assert set(levels(sent).values()) <= {"must", "should"}


def test_a_message_between_calls_and_results_breaks_the_pair():
    sent = body(USER, calls(call()), SYSTEM, result())
    assert levels(sent) == {"call-answered": "must", "result-has-call": "must"}


@pytest.mark.parametrize(("host", "level"), [("api.deepseek.com", "must"), ("localhost", "should")])
def test_pairing_fails_only_where_it_is_enforced(host, level):
    assert levels(Sent(body(USER, calls(call())), host=host)) == {"call-answered": level}


def test_a_call_id_within_the_relaxed_length_only_warns():
    assert levels(loop(call("x" * 43))) == {"call-id-length": "should"}


@pytest.mark.parametrize(
    "part", [image("<IMAGE>"), image("data:image/png;base64,AAAA"), file(file_data="<FILE>")]
)
def test_a_scrubbed_payload_fails_only_a_live_request(part):
    assert set(levels(Sent(body(user(part)), host="api.openai.com")).values()) == {"should"}
    assert set(levels(body(user(part))).values()) == {"must"}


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
    assert ("model-takes-parameter" in levels(sent)) == refused


def test_azure_names_the_model_in_the_path():
    url = "https://a.openai.azure.com/openai/deployments/mine/chat/completions?api-version=1"
    http = HttpRequest("POST", url, {}, dump_json({"messages": [USER]}))
    inspection = inspect(dialect, http)
    assert dialect.recognises(http)
    assert (inspection.request.model, inspection.findings) == ("mine", [])


def test_an_array_without_items_only_warns_where_no_report_reaches():
    schema = closed() | {"$defs": {"A": {"type": "array"}}}
    assert levels(loose(schema)) == {"array-has-items": "should"}


def test_an_image_in_a_tool_message_is_only_advice_in_a_recording():
    sent = body(USER, calls(call()), result() | {"content": [image(PNG_URL)]})
    assert levels(sent) == {"media-from-user": "must"}
    assert levels(Sent(sent, host="api.openai.com")) == {"media-from-user": "should"}
