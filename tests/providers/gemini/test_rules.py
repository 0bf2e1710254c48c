import pytest
from hypothesis import given

from blockproof.providers.gemini import dialect
from blockproof.providers.gemini.signatures import PLACEHOLDER
from blockproof.reference.blocks import ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import opaque
from tests.providers.support import Sent, assert_rule, findings, mutated, rule_names

THREE = dialect.models["thinking"]
STUDIO, VERTEX = "generativelanguage.googleapis.com", "aiplatform.googleapis.com"
SIGNATURE = opaque("issued")
ISSUED = [Completion([ThinkingBlock("", SIGNATURE, "gemini"), ToolUseBlock("1", "a")])]
TEXT, STRING = {"text": "Hello"}, {"type": "STRING"}
JSON = {"responseMimeType": "application/json"}


def user(*parts, role="user"):
    return {"role": role, "parts": list(parts)}


def model(*parts):
    return user(*parts, role="model")


def chat(*contents, **fields):
    return {"contents": [user(TEXT), *contents], **fields}


def says(*parts):
    return {"contents": [user(*parts)]}


def call(name="a", signature=None, **fields):
    return {"functionCall": {"name": name, "args": {}, **fields}, "thoughtSignature": signature}


def response(name="a", **fields):
    return {"functionResponse": {"name": name, "response": {"output": "ok"}, **fields}}


def step(*calls, issued=()):
    answers = [response(c["functionCall"]["name"]) for c in calls if "functionCall" in c]
    return Sent(chat(model(*calls), user(*answers)), THREE, issued=list(issued))


def blob(kind="image/png", data="iVBORw0KGgo="):
    return {"inlineData": {"mimeType": kind, "data": data}}


def config(**settings):
    return chat(generationConfig=settings)


def thinks(name="", host="", **settings):
    return Sent(config(thinkingConfig=settings), name, host=host)


def declares(*declarations, **fields):
    return chat(tools=[{"functionDeclarations": list(declarations or [{"name": "a"}])}], **fields)


def takes(schema, field="parameters"):
    return declares({"name": "a", field: {"type": "OBJECT", "properties": {"x": schema}}})


def calling(**settings):
    return declares(toolConfig={"functionCallingConfig": settings})


ONE = chat(model(call()), user(response()))
TWO = model(call("a"), call("b"))
BOTH = [response("a"), response("b")]
NESTED = chat(model(call(signature=PLACEHOLDER)), user(response(parts=[blob()])))
SIGNED = step(call(signature=SIGNATURE), call("b"), issued=ISSUED)
SEARCH_AND_FUNCTION = [{"functionDeclarations": [{"name": "a"}]}, {"google_search": {}}]
TABLE = {
    "functions-exclude-search": (
        chat(tools=SEARCH_AND_FUNCTION),
        Sent(chat(tools=SEARCH_AND_FUNCTION), THREE),
    ),
    "known-field": (chat(lables={}), chat(labels={}, safety_settings=None)),
    "contents-present": ({"contents": []}, {"contents": {"parts": TEXT}}),
    "content-has-parts": (says(), says(TEXT)),
    "role-valid": (chat(user(TEXT, role="assistant")), chat(user(TEXT, role="USER"))),
    "part-has-data": (says({}), says(TEXT, {"videoMetadata": {"fps": 1}})),
    "part-has-one-kind": (says(TEXT | blob()), says(TEXT | {"inlineData": None})),
    "text-not-empty": (says({"text": ""}), says({"text": "", "thoughtSignature": SIGNATURE})),
    "ends-with-user": (chat(model(TEXT)), chat(model(TEXT), user(TEXT))),
    "system-is-text": (chat(systemInstruction=user(blob())), chat(system_instruction=user(TEXT))),
    "no-foreign-field": (says(TEXT | {"type": "text"}), says(TEXT | {"laterAddition": 1})),
    "base64-valid": (says(blob(data="data:image/png;base64,AAAA")), says(blob(data="_9j-"))),
    "media-has-type": (says(blob(None)), says({"inline_data": {"mime_type": "a/b", "data": "AA"}})),
    "media-type-supported": (says(blob("application/zip")), says(blob("audio/wav"))),
    "image-type-matches": (says(blob("image/jpeg")), says(blob())),
    "file-has-uri": (says({"fileData": {}}), says({"file_data": {"file_uri": "gs://a/b"}})),
    "call-answered": (chat(TWO, user(response())), chat(TWO, user(*reversed(BOTH)))),
    "result-has-call": (says(response()), says(response()) | {"cachedContent": "cachedContents/1"}),
    "responses-together": (chat(TWO, *map(user, BOTH)), chat(TWO, user(*BOTH), user(TEXT))),
    "call-follows-user": (
        {"contents": ONE["contents"][1:]},
        {"contents": [model(TEXT), user(TEXT)]},
    ),
    "call-from-model": (chat(model(call()), model(response())), ONE),
    "call-named": (chat(model(call("")), user(response())), ONE),
    "response-named": (chat(model(call()), user(response(""))), ONE),
    "response-name-matches": (chat(model(call()), user(response("call_1"))), ONE),
    "response-id-matches": (
        chat(model(call(id="1")), user(response(id="2"))),
        chat(model(call()), user(response(id="2"))),
    ),
    "call-id-unique": (
        chat(model(call(id="a"), call(id="a")), user(response(), response())),
        chat(model(call(), call()), user(response(), response())),
    ),
    "response-has-body": (
        chat(model(call()), user(response(response=None))),
        chat(model(call()), user(response(response={}))),
    ),
    "no-media-beside-responses": (
        chat(TWO, user(*BOTH, blob())),
        chat(model(call()), user(response(), TEXT, blob())),
    ),
    "nested-media-supported": (NESTED, Sent(NESTED, THREE)),
    "first-call-signed": (step(call(), call("b", SIGNATURE)), SIGNED),
    "signature-unaltered": (step(call(signature=SIGNATURE[:-4]), issued=ISSUED), SIGNED),
    "signature-is-base64": (step(call(signature="b'\\x12'")), step(call(signature="-_8"))),
    "signature-on-its-part": (
        step(call("b", SIGNATURE), call(), issued=ISSUED),
        step(call(signature=SIGNATURE), call("b", SIGNATURE), issued=ISSUED),
    ),
    "budget-in-range": (thinks("gemini-2.5-pro", thinkingBudget=0), thinks(thinkingBudget=0)),
    "model-thinks": (thinks("gemini-2.0-flash", thinkingBudget=9), thinks("new", thinkingBudget=9)),
    "level-supported": (thinks(thinkingLevel="low"), thinks(THREE, thinkingLevel="low")),
    "level-or-budget": (
        thinks(THREE, thinkingLevel="LOW", thinkingBudget=9),
        thinks(THREE, thinkingBudget=-1),
    ),
    "thoughts-need-budget": (
        thinks(host=VERTEX, includeThoughts=True, thinkingBudget=0),
        thinks(host=VERTEX, includeThoughts=False, thinkingBudget=0),
    ),
    "tool-name-pattern": (declares({"name": "1st"}), declares({"name": "_a.b:c-" + "d" * 100})),
    "tool-name-unique": (declares({"name": "a"}, {"name": "a"}), declares()),
    "one-parameter-schema": (
        declares({"name": "a", "parameters": STRING, "parameters_json_schema": STRING}),
        takes(STRING),
    ),
    "parameters-are-object": (declares({"name": "a", "parameters": STRING}), takes(STRING)),
    "tool-not-empty": (
        chat(tools=[{"functionDeclarations": []}]),
        chat(tools={"googleSearch": {}}),
    ),
    "choice-needs-tools": (calling(mode="ANY") | {"tools": []}, calling(mode="ANY")),
    "tool-choice-valid": (calling(mode="required"), calling(mode="any")),
    "forced-tool-declared": (
        calling(mode="ANY", allowedFunctionNames=["b"]),
        calling(mode=2, allowed_function_names="a"),
    ),
    "allowed-names-need-any": (
        calling(mode="AUTO", allowedFunctionNames=["a"]),
        calling(mode="VALIDATED", allowedFunctionNames=["a"]),
    ),
    "functions-exclude-json": (
        declares(generationConfig=JSON),
        Sent(declares(generationConfig=JSON), THREE),
    ),
    "schema-keyword-supported": (takes({"const": 1}), takes({"const": 1}, "parametersJsonSchema")),
    "schema-type-single": (takes({"type": ["string", "null"]}), takes(STRING | {"nullable": True})),
    "schema-type-valid": (takes({"type": "str"}), takes({"type": "string"})),
    "array-has-items": (
        takes({"any_of": [{"type": "ARRAY"}]}),
        takes({"type": "ARRAY", "items": {}}),
    ),
    "required-is-defined": (
        takes({"type": "OBJECT", "required": ["const"]}),
        takes({"type": "OBJECT", "required": ["const"], "properties": {"const": STRING}}),
    ),
    "properties-on-object": (
        takes(STRING | {"properties": {"y": STRING}}),
        takes(STRING | {"properties": {}}),
    ),
    "enum-on-string": (takes({"type": "INTEGER", "enum": [1]}), takes(STRING | {"enum": ["1"]})),
    "reference-alone": (
        takes(STRING | {"ref": "#/defs/a"}),
        takes({"ref": "#/defs/a", "default": 1}),
    ),
    "setting-in-range": (config(temperature=2.5), config(temperature=2, top_k=40.0)),
    "setting-is-number": (config(temperature="hot"), config(maxOutputTokens="100")),
    "stop-sequences-limited": (config(stopSequences=[*"abcdef"]), config(stopSequences="abcdef")),
    "output-schema-has-type": (
        config(responseSchema=STRING),
        config(responseSchema=STRING, **JSON),
    ),
    "one-output-schema": (
        config(responseSchema=STRING, responseJsonSchema=STRING, **JSON),
        config(responseJsonSchema=STRING, **JSON),
    ),
    "safety-setting-valid": (
        chat(safetySettings=[{"category": "HARASSMENT", "threshold": "OFF"}]),
        chat(safetySettings=[{"category": "HARM_CATEGORY_HARASSMENT", "threshold": "OFF"}]),
    ),
    "cache-holds-setup": (declares(cachedContent="a"), chat(cachedContent="a", tools=[])),
    "api-key": (
        Sent(chat(), headers={"x-goog-api-key": None}),
        Sent(chat(), headers={"x-goog-api-key": None, "authorization": "Bearer token"}),
    ),
}
BODIES = [getattr(sent, "body", sent) for pair in TABLE.values() for sent in pair]


def musts(sent):
    return [(f.rule, f.path) for f in findings(dialect, sent) if f.level == "must"]


@pytest.mark.parametrize("name", TABLE)
def test_rule_fires_and_spares_a_near_miss(name):
    assert_rule(dialect, name, *TABLE[name])


def test_every_rule_is_in_the_table():
    assert TABLE.keys() == rule_names(dialect)


@pytest.mark.parametrize(
    "signature",
    [
        PLACEHOLDER,
        "skip_thought_signature_validator",
        "context_engineering_is_the_way_to_go",
        SIGNATURE.replace("+", "-").replace("/", "_").rstrip("="),
    ],
)
def test_placeholders_and_url_safe_signatures_pass(signature):
    assert findings(dialect, step(call(signature=signature), issued=ISSUED)) == []


def test_only_the_open_turn_needs_signatures():
    assert musts(Sent(chat(*ONE["contents"][1:], model(TEXT), user(TEXT)), THREE)) == []


def test_parallel_calls_replayed_as_separate_steps_lack_a_signature():
    body = chat(model(call(signature=SIGNATURE)), user(BOTH[0]), model(call("b")), user(BOTH[1]))
    assert musts(Sent(body, THREE)) == [
        ("gemini.first-call-signed", "contents[3].parts[0].thoughtSignature")
    ]


def test_calls_in_neighbouring_contents_pass_only_if_each_is_signed():
    def split(second):
        return Sent(chat(model(call("a", SIGNATURE)), model(call("b", second)), user(*BOTH)), THREE)

    assert findings(dialect, split(PLACEHOLDER)) == []
    assert [rule for rule, _ in musts(split(None))] == ["gemini.first-call-signed"]


def test_a_response_body_must_be_an_object():
    assert musts(chat(model(call()), user(response(response="ok")))) == [
        ("gemini.shape", "contents[2].parts[0].functionResponse.response")
    ]


def test_only_vertex_takes_additional_properties():
    body = takes({"type": "OBJECT", "additionalProperties": False})
    assert musts(Sent(body, host=STUDIO))
    assert not musts(Sent(body, host=VERTEX))


def test_scrubbed_media_is_only_advice_in_a_recording():
    assert musts(says(blob(data="<IMAGE>")))
    assert not musts(Sent(says(blob(data="<IMAGE>")), host=STUDIO))


def test_paths_keep_the_spelling_of_the_request():
    assert musts(chat(generation_config={"top_p": 3})) == [
        ("gemini.setting-in-range", "generation_config.top_p")
    ]


@given(mutated(BODIES))
def test_any_json_anywhere_gives_findings_and_no_error(body):
    for name in ("", THREE):
        found = findings(dialect, Sent(body, name, issued=ISSUED))
        assert all(finding.message for finding in found)


def test_two_parameter_schemas_are_only_advice_in_a_recording():
    assert not musts(Sent(TABLE["one-parameter-schema"][0], host=STUDIO))
