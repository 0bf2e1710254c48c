import pytest
from hypothesis import given

from blockproof.providers.examples import examples_of
from blockproof.providers.gemini.signatures import PLACEHOLDER
from blockproof.reference.blocks import ThinkingBlock, ToolUseBlock
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import opaque
from blockproof.reference.registry import get_dialect
from tests.providers.support import Sent, findings, mutated

dialect = get_dialect("gemini")

OLD, THREE = "gemini-2.5-flash-lite", "gemini-3-flash-preview"
STUDIO, VERTEX = "generativelanguage.googleapis.com", "aiplatform.googleapis.com"
SIGNATURE = opaque("issued")
ISSUED = [Completion([ThinkingBlock("", SIGNATURE, "gemini"), ToolUseBlock("1", "a")])]
TEXT, STRING = {"text": "Hello"}, {"type": "STRING"}


def user(*parts, role="user"):
    return {"role": role, "parts": list(parts)}


def model(*parts):
    return user(*parts, role="model")


def chat(*contents, **fields):
    return {"contents": [user(TEXT), *contents], **fields}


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


def declares(*declarations, **fields):
    return chat(tools=[{"functionDeclarations": list(declarations or [{"name": "a"}])}], **fields)


def takes(schema, field="parameters"):
    return declares({"name": "a", field: {"type": "OBJECT", "properties": {"x": schema}}})


ONE = chat(model(call()), user(response()))
TWO = model(call("a"), call("b"))
BOTH = [response("a"), response("b")]
BODIES = [
    each.body for pair in examples_of("gemini").values() for each in (pair.breaks, pair.near_miss)
]


def musts(sent):
    return [(f.rule, f.path) for f in findings(dialect, sent) if f.level == "must"]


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


def test_calls_in_neighbouring_contents_should_each_be_signed():
    def split(second):
        return Sent(chat(model(call("a", SIGNATURE)), model(call("b", second)), user(*BOTH)), THREE)

    assert findings(dialect, split(PLACEHOLDER)) == []
    assert levels(split(None)) == {"first-call-signed": "should"}


def test_a_response_body_must_be_an_object():
    assert musts(chat(model(call()), user(response(response="ok")))) == [
        ("gemini.shape", "contents[2].parts[0].functionResponse.response")
    ]


def test_only_vertex_takes_additional_properties():
    body = takes({"type": "OBJECT", "additionalProperties": False})
    assert musts(Sent(body, host=STUDIO))
    assert not musts(Sent(body, host=VERTEX))


def test_paths_keep_the_spelling_of_the_request():
    assert musts(chat(generation_config={"top_p": 3})) == [
        ("gemini.setting-in-range", "generation_config.top_p")
    ]


@given(mutated(BODIES))
def test_any_json_anywhere_gives_findings_and_no_error(body):
    for name in ("", THREE):
        found = findings(dialect, Sent(body, name, issued=ISSUED))
        assert all(finding.message for finding in found)


def levels(sent):
    return {f.rule.partition(".")[2]: f.level for f in findings(dialect, sent)}


SPLIT = chat(TWO, user(BOTH[0]), user(BOTH[1]))
NESTED = chat(model(call(signature=PLACEHOLDER)), user(response(parts=[blob()])))
MISNAMED = chat(model(call(signature=PLACEHOLDER)), user(response("unknown")))
QUOTED_TRUE = {"type": "BOOLEAN", "enum": ["true"]}
LEVEL = config(thinkingConfig={"thinkingLevel": "minimal"})
SILENT = chat({"role": "model"}, user(TEXT))


@pytest.mark.parametrize(
    ("body", "name", "host", "expected"),
    [
        (SPLIT, OLD, STUDIO, {"responses-together": "should"}),
        (SPLIT, OLD, VERTEX, {"responses-together": "must"}),
        (SILENT, THREE, STUDIO, {"content-has-parts": "should"}),
        (SILENT, THREE, VERTEX, {"content-has-parts": "must"}),
        (NESTED, OLD, STUDIO, {"nested-media-supported": "must"}),
        (NESTED, "gemini-2.5-flash", STUDIO, {"nested-media-supported": "should"}),
        (NESTED, THREE, STUDIO, {}),
        (MISNAMED, THREE, STUDIO, {"response-name-matches": "should"}),
        (MISNAMED, "gemini-3.8-flash", STUDIO, {"response-name-matches": "must"}),
        (LEVEL, THREE, STUDIO, {}),
        (LEVEL, "gemini-3.8-flash", STUDIO, {"level-supported": "must"}),
        (LEVEL, "gemini-3.9-flash", STUDIO, {"level-supported": "should"}),
        (LEVEL, OLD, STUDIO, {"level-supported": "must"}),
        (LEVEL, "gemini-2.5-pro", STUDIO, {"level-supported": "should"}),
        (ONE, "gemini-4-carbon", STUDIO, {"first-call-signed": "must"}),
        (ONE, "gemini-flash-latest", STUDIO, {"first-call-signed": "must"}),
        (chat(model(TEXT)), "gemini-3.5-flash", STUDIO, {}),
        (chat(model(TEXT)), "gemini-3.6-flash", STUDIO, {"ends-with-user": "must"}),
        (config(thinkingConfig={"thinkingBudget": 0}), "gemini-3.1-pro-preview", VERTEX, {}),
        (chat(user(TEXT, role="tool")), THREE, STUDIO, {"role-valid": "should"}),
        (chat(user(TEXT, role="tool")), "gemini-3.6-flash", STUDIO, {"role-valid": "must"}),
        (takes({"type": "INTEGER", "enum": ["1"]}), THREE, STUDIO, {"enum-on-string": "should"}),
        (takes({"type": "INTEGER", "enum": [1]}), THREE, STUDIO, {"enum-on-string": "must"}),
        (takes(QUOTED_TRUE), THREE, STUDIO, {"enum-on-string": "must"}),
        (takes(QUOTED_TRUE | {"format": "enum"}), THREE, STUDIO, {"enum-on-string": "should"}),
        (
            takes({"type": "OBJECT", "format": "enum", "enum": ["a"]}),
            THREE,
            STUDIO,
            {"enum-on-string": "must"},
        ),
        (chat(store=False), THREE, STUDIO, {}),
    ],
)
def test_a_level_follows_the_model_and_the_host(body, name, host, expected):
    assert levels(Sent(body, name, host=host)) == expected


@pytest.mark.parametrize("body", BODIES)
def test_a_recorded_request_is_judged_as_a_live_one(body):
    assert levels(Sent(body, THREE)) == levels(Sent(body, THREE, host=STUDIO))


def test_enums_may_come_by_number():
    body = takes({"type": 5}) | {"toolConfig": {"functionCallingConfig": {"mode": 4}}}
    body["tools"][0]["functionDeclarations"][0]["parameters"]["type"] = 6
    assert levels(body) == {"array-has-items": "must"}
