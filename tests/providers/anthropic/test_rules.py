import anthropic
import pytest
from hypothesis import given

from blockproof.providers.anthropic import dialect
from blockproof.providers.shared.media import to_base64
from blockproof.reference.blocks import NativeBlock, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.completion import Completion
from blockproof.reference.events import Error
from tests.providers.anthropic import sdk
from tests.providers.support import Sent, assert_rule, findings, mutated, rule_names

PNG = to_base64(b"\x89PNG\r\n\x1a\n\xfb\xef\xff\xfb\xef\xff")
PDF = to_base64(b"%PDF-1.4")
VENDOR = "api.anthropic.com"
OLD, V46, V47 = "claude-sonnet-4-20250514", "claude-opus-4-6", "claude-opus-4-7"
BUDGET = {"type": "enabled", "budget_tokens": 1024}
ADAPTIVE = {"type": "adaptive"}
OBJECT = {"type": "object", "properties": {"a": {"type": "integer"}}}
CLOSED = OBJECT | {"additionalProperties": False}
SEARCH = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []}
REDACTED = {"type": "redacted_thinking", "data": "opaque"}
ISSUED = [Completion([ThinkingBlock("Hmm", "sig"), RedactedThinkingBlock("opaque")])]


def body(*messages, **fields):
    messages = list(messages) or [user("Hi")]
    return {"model": "claude-sonnet-4-5", "max_tokens": 2048, "messages": messages} | fields


def user(*blocks, role="user"):
    return {"role": role, "content": [text(b) if isinstance(b, str) else b for b in blocks]}


def assistant(*blocks):
    return user(*blocks, role="assistant")


def text(words, **fields):
    return {"type": "text", "text": words} | fields


def marked(words="Hi", **marker):
    return text(words, cache_control={"type": "ephemeral"} | marker)


def call(id="a", **fields):
    return {"type": "tool_use", "id": id, "name": "f", "input": {}} | fields


def result(id="a", **fields):
    return {"type": "tool_result", "tool_use_id": id, "content": "ok"} | fields


def thinking(**fields):
    return {"type": "thinking", "thinking": "Hmm", "signature": "sig"} | fields


def media(kind="image", **source):
    inline = {"type": "base64", "media_type": "image/png", "data": PNG}
    return body(user({"type": kind, "source": source if "type" in source else inline | source}))


def tool(name="f", schema=OBJECT, **fields):
    return {"name": name, "input_schema": schema} | fields


def with_schema(schema, **fields):
    return body(tools=[tool(schema=schema, **fields)])


def output(schema, **fields):
    return body(output_config={"format": {"type": "json_schema", "schema": schema}}, **fields)


def choosing(kind, name=None, **fields):
    return (
        body(tools=[tool()], tool_choice={"type": kind} | ({"name": name} if name else {})) | fields
    )


def exchange(said, answered=("Go on",), **fields):
    return body(user("Hi"), assistant(*said), user(*answered), **fields)


def replay(*reasoning):
    return Sent(exchange([*reasoning, call()], [result()], thinking=BUDGET), issued=ISSUED)


def bounded(**constraint):
    return CLOSED | {"properties": {"a": {"type": "integer"} | constraint}}


LOOP = exchange([call()], [result()])
TWO_CALLS = [call("a"), call("b")]
REPEATED_ID = body(*LOOP["messages"], assistant(call()), user(result()))
MID_SYSTEM = [user("Hi"), user("Be brief", role="system")]
PREFILL = [user("Hi"), assistant("Well")]
INTERLEAVED = {"anthropic-beta": "interleaved-thinking-2025-05-14"}
TABLE = {
    "no-foreign-field": (body(stop=["x"]), body(stop_sequences=["x"], future=1)),
    "no-stream-field": (exchange([text("a", index=0)]), exchange([text("a", future=0)])),
    "no-foreign-type": (body(user({"type": "image_url"})), body(user({"type": "hologram"}))),
    "known-field": (body(future=1), body(service_tier="auto", container="c")),
    "max-tokens-range": (body(max_tokens=64_001), body(max_tokens=64_000)),
    "setting-in-range": (body(temperature=1.1), body(temperature=1, top_k=40)),
    "temperature-or-top-p": (body(temperature=0, top_p=1), body(temperature=0, top_p=1, model=OLD)),
    "sampling-supported": (body(model=V47, temperature=0), body(model=V47, temperature=1)),
    "effort-supported": (
        body(model=V46, output_config={"effort": "xhigh"}),
        body(model=V47, output_config={"effort": "xhigh"}),
    ),
    "stop-sequence-not-blank": (body(stop_sequences=["\n"]), body(stop_sequences=["\nQ:"])),
    "option-not-null": (body(temperature=None), body(cache_control=None)),
    "service-tier-known": (body(service_tier="flex"), body(service_tier="standard_only")),
    "version-header": (
        Sent(body(), headers={"anthropic-version": None}),
        Sent(body(), headers={"anthropic-version": None}, host=VENDOR),
    ),
    "api-key": (
        Sent(body(), headers={"x-api-key": None}),
        Sent(body(), headers={"x-api-key": None, "authorization": "Bearer t"}),
    ),
    "message-count": (body(system="Be brief") | {"messages": []}, body(assistant("Hello"))),
    "message-not-empty": (exchange([]), body(user("Hi"), assistant())),
    "text-not-empty": (
        exchange(["", call()], [result()]),
        exchange([call()], [result(content="")]),
    ),
    "text-not-blank": (body(user(" \n")), exchange(["One.", " ", "Two."])),
    "prefill-no-trailing-space": (body(user("Hi"), assistant("Well ")), exchange(["Well "])),
    "prefill-supported": (
        body(*PREFILL, model=V46),
        body(user("Hi"), assistant(SEARCH), model=V46),
    ),
    "system-role-supported": (body(*MID_SYSTEM), body(*MID_SYSTEM, model="claude-opus-4-8")),
    "block-in-role": (body(user(thinking(), "Hi")), exchange([thinking(), "Hi"])),
    "prompt-fits": (
        body(user("a " * 200_001), model="claude-haiku-4-5"),
        body(user("a " * 200_001), model=V46),
    ),
    "source-complete": (media(type="url"), media(type="url", url="https://example.com/a.png")),
    "image-type-supported": (media(media_type="image/jpg"), media()),
    "image-type-matches": (
        media(media_type="image/jpeg"),
        media(media_type="image/gif", data="AAAA"),
    ),
    "image-size": (media(data="AAAA" * 2_700_000), media(data="AAAA" * 1000)),
    "document-type-supported": (
        media("document", media_type="text/csv"),
        media("document", media_type="application/pdf", data=PDF),
    ),
    "base64-valid": (media(data="<cut>"), Sent(media(data="<cut>"), host=VENDOR)),
    "source-url-fetchable": (
        media(type="url", url=f"data:image/png;base64,{PNG}"),
        media(type="url", url="https://example.com/a.png"),
    ),
    "call-answered": (
        exchange(TWO_CALLS, [result()]),
        exchange(TWO_CALLS, [result("b"), result()]),
    ),
    "result-has-call": (
        body(user(result())),
        body(user(result()), thread={"type": "continue", "previous_message_id": "msg_1"}),
    ),
    "single-result": (
        exchange([call()], [result(), result()]),
        exchange([call()], [result(status="running"), result(status="completed")]),
    ),
    "results-first": (exchange([call()], ["So", result()]), exchange([call()], [result(), "So"])),
    "results-together": (
        body(user("Hi"), assistant(*TWO_CALLS), user(result("a")), user(result("b"))),
        body(*LOOP["messages"], user("And?")),
    ),
    "error-result-not-empty": (
        exchange([call()], [result(content=[], is_error=True)]),
        exchange([call()], [result(content=[], is_error=False)]),
    ),
    "result-status-alone": (
        exchange([call()], [result(status="failed", is_error=True)]),
        exchange([call()], [result(status="failed")]),
    ),
    "call-id-pattern": (
        exchange([call("f.a:0")], [result("f.a:0")]),
        Sent(exchange([call("<ID>")], [result("<ID>")]), host=VENDOR),
    ),
    "call-id-unique": (
        REPEATED_ID,
        body(*LOOP["messages"], assistant(call("b")), user(result("b"))),
    ),
    "server-call-answered": (exchange([SEARCH, "Noon."]), exchange([SEARCH, call()], [result()])),
    "server-result-has-call": (exchange([FOUND, "Noon."]), exchange([SEARCH, FOUND, "Noon."])),
    "tool-name-pattern": (body(tools=[tool("a.b")]), body(tools=[tool("a-" * 64)])),
    "tool-name-unique": (body(tools=[tool(), tool()]), body(tools=[tool(), tool("F")])),
    "server-tool-name": (
        body(tools=[{"type": "web_search_20250305", "name": "search"}]),
        body(tools=[{"type": "web_search_20250305", "name": "web_search"}]),
    ),
    "schema-root-object": (with_schema({}), with_schema({"type": "object"})),
    "schema-root-no-combinator": (
        with_schema(OBJECT | {"anyOf": [{"required": ["a"]}]}),
        with_schema(bounded(anyOf=[{"const": 1}])),
    ),
    "schema-property-keys": (
        with_schema(OBJECT | {"properties": {"a[]": {}}}),
        with_schema(OBJECT | {"properties": {"a.b": {"properties": {"c[]": {}}}}}),
    ),
    "schema-valid": (with_schema(bounded(type="INTEGER")), with_schema(bounded(type=["null"]))),
    "strict-objects-closed": (with_schema(OBJECT, strict=True), with_schema(OBJECT)),
    "strict-constraints-supported": (output(bounded(minimum=1)), with_schema(bounded(minimum=1))),
    "strict-supported": (output(CLOSED, model=OLD), output(CLOSED)),
    "output-format-complete": (body(output_format={"type": "json_object"}), output(CLOSED)),
    "tool-choice-valid": (choosing("required"), choosing("any")),
    "forced-tool-declared": (choosing("tool", "g"), choosing("tool", "f")),
    "choice-none-alone": (
        body(tools=[tool()], tool_choice={"type": "none", "disable_parallel_tool_use": True}),
        body(tools=[tool()], tool_choice={"type": "auto", "disable_parallel_tool_use": True}),
    ),
    "adaptive-thinking-supported": (body(thinking=ADAPTIVE), body(thinking=ADAPTIVE, model=V46)),
    "budget-thinking-supported": (
        body(thinking=BUDGET, model=V47),
        body(thinking=BUDGET, model=V46),
    ),
    "budget-matches-mode": (
        body(thinking={"type": "enabled"}),
        body(thinking={"type": "disabled"}),
    ),
    "budget-minimum": (body(thinking=BUDGET | {"budget_tokens": 1023}), body(thinking=BUDGET)),
    "budget-below-max-tokens": (
        body(thinking=BUDGET, max_tokens=1024),
        Sent(body(thinking=BUDGET, max_tokens=1024), headers=INTERLEAVED),
    ),
    "thinking-no-forced-tool": (
        choosing("any", thinking=BUDGET),
        choosing("any", thinking=ADAPTIVE, model=V46),
    ),
    "thinking-temperature": (
        body(thinking=BUDGET, temperature=0),
        body(thinking=BUDGET, temperature=1),
    ),
    "thinking-sampling": (body(thinking=BUDGET, top_p=0.9), body(thinking=BUDGET, top_p=0.95)),
    "tool-turn-starts-with-thinking": (
        LOOP | {"thinking": BUDGET},
        body(*LOOP["messages"], assistant("Done"), user("Next"), thinking=BUDGET),
    ),
    "thinking-signed": (
        exchange([thinking(signature=""), "a"]),
        exchange([thinking(thinking=""), "a"]),
    ),
    "signature-unaltered": (
        replay(thinking(signature="si"), REDACTED),
        replay(thinking(), REDACTED),
    ),
    "redacted-unaltered": (
        replay(thinking(), REDACTED | {"data": "o"}),
        replay(thinking(), REDACTED),
    ),
    "thinking-unedited": (replay(thinking(thinking=""), REDACTED), replay(thinking(), REDACTED)),
    "thinking-in-order": (replay(REDACTED, thinking()), replay(thinking(), REDACTED)),
    "thinking-not-last": (exchange(["a", thinking()]), exchange(["a", thinking(), "b"])),
    "cache-marker-count": (
        body(user(*[marked()] * 4), system=[marked()]),
        body(user(*[marked()] * 4), cache_control={"type": "ephemeral"}),
    ),
    "cache-ttl-order": (
        body(user(marked(ttl="1h")), system=[marked()]),
        body(user(marked()), system=[marked(ttl="1h")]),
    ),
    "cache-marker-valid": (body(user(marked(ttl="2h"))), body(user(marked(ttl="5m")))),
    "cache-not-on-thinking": (
        exchange([thinking(cache_control={"type": "ephemeral"}), "a"]),
        exchange([thinking(), marked()]),
    ),
    "cache-not-on-empty-text": (body(user("Hi", marked(""))), body(user(marked()))),
}


def levels(sent):
    return {(f.rule.removeprefix("anthropic."), f.level) for f in findings(dialect, sent)}


@pytest.mark.parametrize("name", TABLE)
def test_rule_has_a_breach_and_a_near_miss(name):
    assert_rule(dialect, name, *TABLE[name])


def test_every_rule_is_in_the_table():
    assert TABLE.keys() == rule_names(dialect)


@pytest.mark.parametrize(
    ("sent", "path"),
    [
        ({"model": "m", "messages": []}, "max_tokens"),
        (body({"role": "tool", "content": "ok"}), "messages[0].role"),
        (body({"role": "user", "content": None}), "messages[0].content"),
        (exchange([call(input="")]), "messages[1].content[0].input"),
        (exchange([{"type": "thinking", "signature": "s"}]), "messages[1].content[0].thinking"),
        (body(tools=[{"name": "f"}]), "tools[0].input_schema"),
        (body(tool_choice="auto"), "tool_choice"),
    ],
)
def test_a_wrong_shape_is_found_at_its_path(sent, path):
    assert [(f.rule, f.path) for f in findings(dialect, sent)] == [("anthropic.shape", path)]


def test_an_unknown_model_gets_only_the_general_rules():
    sent = body(*MID_SYSTEM, model="claude-opus-4-9", max_tokens=10**6, temperature=0, top_p=1)
    assert levels(sent) == set()


def test_a_compatible_host_may_take_unsigned_thinking():
    assert levels(Sent(exchange([thinking(signature=""), "a"]), host="example.com")) == set()


def test_an_id_that_a_recording_repeats_across_turns_is_only_advice():
    assert levels(Sent(REPEATED_ID, host=VENDOR)) == {("call-id-unique", "should")}


def test_a_server_result_that_was_issued_must_come_back_beside_a_client_call():
    issued = [Completion([NativeBlock("anthropic", SEARCH), NativeBlock("anthropic", FOUND)])]
    sent = Sent(exchange([SEARCH, call()], [result()]), issued=issued)
    assert levels(sent) == {("server-call-answered", "must")}


def test_automatic_caching_takes_one_of_the_four_markers():
    sent = body(user(*[marked()] * 4, "Last"), cache_control={"type": "ephemeral"})
    assert levels(sent) == {("cache-marker-count", "must")}


@pytest.mark.parametrize(
    ("status", "raised"),
    [
        (400, anthropic.BadRequestError),
        (401, anthropic.AuthenticationError),
        (429, anthropic.RateLimitError),
        (502, anthropic.InternalServerError),
    ],
)
def test_the_sdk_raises_its_own_class_for_a_rejection(status, raised):
    response = dialect.write_error(Error(status, "no good"))
    with pytest.raises(raised, match="no good"):
        sdk.message(response.body, False, response.status)


SEEDS = [
    getattr(sent, "body", sent)
    for name, pair in TABLE.items()
    for sent in pair
    if name not in ("image-size", "prompt-fits")
]


@given(mutated(SEEDS))
def test_any_json_anywhere_gives_findings_and_never_raises(sent):
    assert all(f.fix and f.message for f in findings(dialect, Sent(sent, issued=ISSUED)))
    assert dialect.resemblance(sent) >= 0


@pytest.mark.parametrize(
    "sent",
    [
        TABLE["tool-turn-starts-with-thinking"][0],
        exchange([call()], [result(content=[text("")])]),
    ],
)
def test_what_the_provider_may_have_let_pass_is_only_advice_in_a_recording(sent):
    assert {f.level for f in findings(dialect, sent)} == {"must"}
    assert {f.level for f in findings(dialect, Sent(sent, host="api.anthropic.com"))} == {"should"}
