import json
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockproof.providers.bedrock_converse import dialect
from blockproof.reference.blocks import RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.completion import Completion
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect
from tests.providers.bedrock_converse.bodies import (
    CLOSED,
    HI,
    HOUR,
    OBJECT,
    PNG,
    POINT,
    S3,
    answered,
    assistant,
    call,
    chat,
    config,
    document,
    history,
    loop,
    media,
    output,
    redacted,
    result,
    says,
    spec,
    thinking,
    thought,
    tools,
    user,
)
from tests.providers.support import Sent, assert_rule, findings, mutated, rule_names

CLAUDE, CLAUDE_5 = dialect.models["default"], "us.anthropic.claude-sonnet-5"
NOVA, LLAMA = "us.amazon.nova-pro-v1:0", "us.meta.llama3-3-70b-instruct-v1:0"
ARN = "arn:aws:bedrock:us-east-1:123456789012:application-inference-profile/abc123"
HOST = "bedrock-runtime.us-east-1.amazonaws.com"
ISSUED = [Completion([ThinkingBlock("Hm.", "c2ln"), RedactedThinkingBlock("QUJD")])]
SERVED = call("s", type="server_tool_use"), result(HI, id="s", type="nova_grounding_result")
IMAGE = media("image", "png")
SYSTEM_TURN = {"role": "system", "content": [HI]}


def only_for(model, body, other=CLAUDE):
    return Sent(body, model), Sent(body, other)


def replayed(*reasoning):
    return Sent(history(assistant(*reasoning, call()), user(result(HI))), issued=ISSUED)


def prefill(text):
    return chat(user(HI), assistant({"text": text}))


def argument(schema, name="x"):
    return CLOSED | {"properties": {name: schema}}


FAITHFUL = replayed(thought(), redacted("QUJD"))
TWO_CALLS = assistant(call(), call("b"))
BOTH_ANSWERED = history(TWO_CALLS, user(result(HI), result(HI, id="b")))

# fmt: off
CASES = {
    "model-id-form": only_for("us.does-not-exist-v1:0", chat(), "us.newco.unheard-of-v1:0"),
    "inference-profile": only_for(CLAUDE.removeprefix("us."), chat()),
    "model-id-encoded": only_for(ARN.replace("/", "%2F"), chat(), ARN),
    "api-key": (Sent(chat(), headers={"authorization": None}), chat()),
    "setting-in-range": (config(temperature=1.1), config(temperature=1)),
    "temperature-or-top-p": only_for(CLAUDE, config(temperature=0.5, topP=0.5), NOVA),
    "sampling-supported": only_for(CLAUDE_5, config(temperature=0.5)),
    "max-tokens-range": (config(maxTokens=0), config(maxTokens=64_000)),
    "stop-sequence-not-blank": only_for(CLAUDE, config(stopSequences=["\n"]), NOVA),
    "response-paths-valid": (
        chat(additionalModelResponseFieldPaths=["a"]),
        chat(additionalModelResponseFieldPaths=["/a"]),
    ),
    "metadata-valid": (chat(requestMetadata={"a": "é"}), chat(requestMetadata={"a": "b c"})),
    "known-value": (chat(serviceTier={"type": "auto"}), chat(serviceTier={"type": "flex"})),
    "known-field": (chat(max_tokens=5), chat(system=[], promptVariables={})),
    "user-first": only_for(NOVA, chat(assistant(HI), user(HI))),
    "roles-alternate": (chat(user(HI), user(HI)), answered(HI)),
    "user-last": only_for(LLAMA, prefill("Hi"), NOVA),
    "prefill-no-trailing-space": (prefill("Hi "), prefill("Hi")),
    "system-role-leading": (chat(SYSTEM_TURN, user(HI)), chat(user(HI), SYSTEM_TURN)),
    "content-not-empty": (answered(), answered(HI)),
    "text-not-empty": (says(HI, {"text": ""}), loop({"text": ""})),
    "text-not-blank": (answered({"text": "\n"}), says(HI, {"text": "\n"})),
    "block-has-member": (says({"type": "image_url"}), says(HI, {"hologram": {}})),
    "call-answered": (
        history(TWO_CALLS, user(result(HI)), user(result(HI, id="b"))), BOTH_ANSWERED,
    ),
    "result-has-call": (history(assistant(HI), user(result(HI))), loop(HI)),
    "server-call-answered": (answered(SERVED[0], HI), answered(*SERVED, HI)),
    "call-from-assistant": (history(user(call())), loop(HI)),
    "call-id-unique": (history(assistant(call()), user(result(HI), result(HI))), BOTH_ANSWERED),
    "call-id-not-reused": only_for(
        CLAUDE, history(*[assistant(call()), user(result(HI))] * 2), NOVA,
    ),
    "call-id-pattern": (
        history(assistant(call("a|b")), user(result(HI, id="a|b"))),
        history(assistant(call("a.b:0")), user(result(HI, id="a.b:0"))),
    ),
    "input-is-object": (history(assistant(call(input="{}")), user(result(HI))), loop(HI)),
    "result-json-is-object": (loop({"json": [1]}), loop({"json": {}})),
    "error-result-not-empty": (loop(status="error"), loop(HI, status="error")),
    "result-status": only_for("us.writer.palmyra-x4-v1:0", loop(HI, status="success")),
    "results-alone": only_for(LLAMA, history(assistant(call()), user(result(HI), HI))),
    "results-first": (history(assistant(call()), user(HI, result(HI))), BOTH_ANSWERED),
    "tool-config-present": (loop(HI) | {"toolConfig": None}, loop(HI)),
    "tools-not-empty": (tools(), tools({"systemTool": {"name": "nova_grounding"}})),
    "tool-has-member": (tools(spec()["toolSpec"]), tools({"futureTool": {}})),
    "tool-name-pattern": (
        history(assistant(call(name="a.b")), user(result(HI))), tools(spec("x" * 64)),
    ),
    "tool-name-unique": (tools(spec(), spec()), tools(spec(), spec("g"))),
    "description-not-empty": (tools(spec(description="")), tools(spec(description=None))),
    "schema-root-object": (tools(spec(schema={})), tools(spec())),
    "schema-root-no-combinator": only_for(CLAUDE, tools(spec(schema=OBJECT | {"anyOf": []})), NOVA),
    "schema-property-keys": only_for(CLAUDE, tools(spec(schema=argument({}, "a b"))), NOVA),
    "schema-valid": only_for(CLAUDE, tools(spec(schema=argument({"type": "str"}))), NOVA),
    "strict-objects-closed": (output(OBJECT), tools(spec(schema=CLOSED, strict=True))),
    "strict-constraints-supported": (
        tools(spec(schema=argument({"type": "integer", "minimum": 1}), strict=True)),
        tools(spec(schema=argument({"type": "integer", "minimum": 1}))),
    ),
    "output-schema-is-json": (output("{'type': 'object'}"), output(CLOSED)),
    "tool-choice-valid": (
        tools(spec(), toolChoice={"none": {}}), tools(spec(), toolChoice={"any": {}}),
    ),
    "forced-tool-declared": (
        tools(spec(), toolChoice={"tool": {"name": "g"}}),
        tools(spec(), toolChoice={"tool": {"name": "f"}}),
    ),
    "media-format": (says(media("image", "image/png")), says(IMAGE)),
    "image-type-matches": (says(media("image", "jpeg")), says(IMAGE)),
    "source-has-payload": (
        says(media("image", "png", {"bytes": b64encode(PNG.encode()).decode()})),
        Sent(says(media("image", "png", {"bytes": "<CUT>"})), host=HOST),
    ),
    "s3-uri": (
        Sent(says(media("image", "png", {"s3Location": {"uri": "https://a.example/b"}})), NOVA),
        Sent(says(media("image", "png", S3)), NOVA),
    ),
    "s3-supported": (says(HI, document(source=S3)), loop(document(source=S3))),
    "media-supported": only_for(CLAUDE, says(media("video", "mp4")), NOVA),
    "media-in-result": (Sent(loop(document()), NOVA), Sent(loop(document(format="txt")), NOVA)),
    "media-from-user": (answered(IMAGE), loop(IMAGE)),
    "media-within-limits": (says(*[IMAGE] * 21), says(*[IMAGE] * 20)),
    "document-name-pattern": (says(HI, document("a.pdf")), says(HI, document("a_b (1) [x]-y"))),
    "document-name-unique": (loop(document(), document()), loop(document(), document("b"))),
    "document-count": (says(HI, *map(document, "abcdef")), says(HI, *map(document, "abcde"))),
    "document-has-text": (says(document()), loop(document())),
    "tool-turn-starts-with-thinking": (thinking(loop(HI)), thinking(FAITHFUL.body)),
    "thinking-signed": only_for(CLAUDE, answered(thought(signature=None), HI), NOVA),
    "signature-unaltered": (replayed(thought(signature="c2l"), redacted("QUJD")), FAITHFUL),
    "redacted-unaltered": (replayed(thought(), redacted("UVVKRA==")), FAITHFUL),
    "thinking-unedited": (replayed(thought(""), redacted("QUJD")), FAITHFUL),
    "thinking-in-order": (replayed(thought()), FAITHFUL),
    "reasoning-has-member": (answered({"reasoningContent": {"text": "Hm."}}, HI), FAITHFUL),
    "reasoning-replayable": only_for("us.deepseek.r1-v1:0", answered(thought(), HI)),
    "budget-matches-mode": (thinking(chat(), None), thinking(chat())),
    "budget-minimum": (thinking(chat(), 1023), thinking(chat())),
    "budget-below-max-tokens": (thinking(config(maxTokens=1024)), thinking(config(maxTokens=1025))),
    "budget-thinking-supported": only_for(CLAUDE_5, thinking(chat())),
    "thinking-no-forced-tool": (
        thinking(tools(spec(), toolChoice={"any": {}})),
        thinking(tools(spec(), toolChoice={"auto": {}})),
    ),
    "thinking-temperature": (thinking(config(temperature=0)), thinking(config(temperature=1))),
    "thinking-sampling": (thinking(config(topP=0.5)), thinking(config(topP=0.95))),
    "cache-point-valid": (says(HI, {"cachePoint": {"type": "ephemeral"}}), says(HI, HOUR)),
    "cache-not-after-reasoning": (answered(thought(), POINT), answered(thought(), HI, POINT)),
    "cache-follows-content": (says(POINT, HI), says(HI, POINT)),
    "cache-not-after-document": (
        says(HI, document("a", "txt"), POINT), says(HI, document(), POINT),
    ),
    "cache-not-in-result": (loop(HI, POINT), history(assistant(call()), user(result(HI), POINT))),
    "cache-supported": only_for(NOVA, tools(spec(), POINT)),
    "cache-marker-count": (
        says(*[HI, POINT] * 4) | {"system": [HI, POINT]}, says(*[HI, POINT] * 4),
    ),
    "cache-ttl-order": (
        history(assistant(call()), user(result(HI, HOUR)), assistant(HI, HOUR), user(HI)),
        history(assistant(call(), HOUR), user(result(HI), HOUR), assistant(HI, POINT), user(HI)),
    ),
}
# fmt: on
BODIES = [each.body if type(each) is Sent else each for pair in CASES.values() for each in pair]


@pytest.mark.parametrize("name", CASES)
def test_a_rule_fires_on_its_fault_and_not_on_a_near_miss(name):
    assert_rule(dialect, name, *CASES[name])


def test_every_rule_has_a_case():
    assert CASES.keys() == rule_names(dialect)


@pytest.mark.parametrize(
    ("body", "path"),
    [
        (chat({"role": "user", "content": "Hi."}), "messages[0].content"),
        (chat({"role": "tool", "content": [HI]}), "messages[0].role"),
        (chat(system="Be brief."), "system"),
        (says(HI | IMAGE), "messages[0].content[0]"),
        (
            says({"toolUse": {"toolUseId": "a", "name": "f"}}),
            "messages[0].content[0].toolUse.input",
        ),
    ],
)
def test_a_wrong_shape_is_reported_at_its_path(body, path):
    assert [(f.rule, f.path) for f in findings(dialect, body)] == [(f"{dialect.name}.shape", path)]


def test_an_arn_with_a_bare_slash_is_refused():
    http = HttpRequest("POST", f"/model/{ARN}/converse", {"a": "b"}, json.dumps(chat()).encode())
    assert inspect(dialect, http).rejection.rule == f"{dialect.name}.model-id-encoded"


def test_only_a_stored_prompt_needs_no_messages():
    assert [f.level for f in findings(dialect, {"system": [HI]})] == ["must"]
    assert findings(dialect, Sent({}, "arn:aws:bedrock:us-east-1:1:prompt/ABCDE12345")) == []


@given(mutated(BODIES), st.sampled_from([CLAUDE, CLAUDE_5, NOVA, LLAMA]))
def test_any_json_anywhere_gives_findings_and_never_raises(body, model):
    for finding in findings(dialect, Sent(body, model, issued=ISSUED)):
        assert finding.message
        assert finding.fix
