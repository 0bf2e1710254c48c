import anthropic
import pytest
from hypothesis import given
from hypothesis import strategies as st

from blockproof.providers.examples import examples_of
from blockproof.providers.shared.media import to_base64
from blockproof.reference.blocks import NativeBlock, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.completion import Completion
from blockproof.reference.events import Error
from blockproof.reference.registry import get_dialect
from blockproof.reference.request import Answer
from tests.providers.anthropic import sdk
from tests.providers.support import Sent, findings, mutated

dialect = get_dialect("anthropic")
VENDOR = "api.anthropic.com"
BUDGET = {"type": "enabled", "budget_tokens": 1024}
OBJECT = {"type": "object", "properties": {"a": {"type": "integer"}}}
CLOSED = OBJECT | {"additionalProperties": False}
SEARCH = {"type": "server_tool_use", "id": "srvtoolu_1", "name": "web_search", "input": {}}
FOUND = {"type": "web_search_tool_result", "tool_use_id": "srvtoolu_1", "content": []}
ISSUED = [Completion([ThinkingBlock("Hmm", "sig"), RedactedThinkingBlock("opaque")])]


def body(*messages, **fields):
    messages = list(messages) or [user("Hi")]
    return {"model": "claude-haiku-4-5", "max_tokens": 2048, "messages": messages} | fields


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


def tool(name="f", schema=OBJECT, **fields):
    return {"name": name, "input_schema": schema} | fields


def with_schema(schema, **fields):
    return body(tools=[tool(schema=schema, **fields)])


def output(schema, **fields):
    return body(output_config={"format": {"type": "json_schema", "schema": schema}}, **fields)


def exchange(said, answered=("Go on",), **fields):
    return body(user("Hi"), assistant(*said), user(*answered), **fields)


def bounded(**constraint):
    return CLOSED | {"properties": {"a": {"type": "integer"} | constraint}}


LOOP = exchange([call()], [result()])
REPEATED_ID = body(*LOOP["messages"], assistant(call()), user(result()))
MID_SYSTEM = [user("Hi"), user("Be brief", role="system")]


def levels(sent):
    return {(f.rule.removeprefix("anthropic."), f.level) for f in findings(dialect, sent)}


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


def test_a_compatible_host_may_take_unsigned_thinking():
    assert levels(Sent(exchange([thinking(signature=""), "a"]), host="example.com")) == set()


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
    e.body for pair in examples_of("anthropic").values() for e in (pair.breaks, pair.near_miss)
]


@given(mutated(SEEDS), st.sampled_from(["anthropic", "vertex", "bedrock"]))
def test_any_json_anywhere_gives_findings_and_never_raises(sent, host):
    issued = [*ISSUED, Answer([ThinkingBlock("Hmm", "c2ln")], body=LOOP)]
    found = findings(get_dialect("anthropic", host), Sent(sent, issued=issued))
    assert all(f.fix and f.message for f in found)
    assert dialect.resemblance(sent) >= 0


def test_a_model_that_the_table_lacks_is_only_warned_about():
    sent = body(*MID_SYSTEM, model="claude-opus-4-9", max_tokens=10**6, temperature=0, top_p=1)
    assert levels(sent) == {("max-tokens-range", "should"), ("sampling-supported", "should")}


@pytest.mark.parametrize("host", ["", VENDOR])
@pytest.mark.parametrize(
    ("sent", "name"),
    [
        (LOOP | {"thinking": BUDGET}, "tool-turn-starts-with-thinking"),
        (exchange([call()], [result(content=[text("")])]), "text-not-empty"),
        (REPEATED_ID, "call-id-unique"),
    ],
)
def test_what_is_served_or_disputed_is_advice_whether_live_or_recorded(sent, name, host):
    assert levels(Sent(sent, host=host)) == {(name, "should")}


def wide(count, each, required):
    names = [f"p{n}" for n in range(count)]
    return CLOSED | {"properties": dict.fromkeys(names, each), "required": names * required}


NODE = CLOSED | {"properties": {"next": {"$ref": "#/$defs/node"}}}


@pytest.mark.parametrize(
    ("over", "within"),
    [
        (wide(25, {"type": "string"}, False), wide(24, {"type": "string"}, False)),
        (
            wide(17, {"type": ["string", "null"]}, True),
            wide(16, {"type": ["string", "null"]}, True),
        ),
        (NODE | {"$defs": {"node": NODE}}, NODE | {"$defs": {"node": CLOSED}}),
    ],
)
def test_strict_schemas_have_limits(over, within):
    assert levels(with_schema(over, strict=True)) == {("strict-within-limits", "must")}
    assert levels(with_schema(within, strict=True)) == levels(with_schema(over)) == set()


@pytest.mark.parametrize(("anything", "level"), [(True, "should"), ({}, "must")])
def test_a_strict_schema_cannot_take_any_value(anything, level):
    schema = bounded(type="array", items=anything)
    assert levels(output(schema)) == {("strict-constraints-supported", level)}
    assert levels(with_schema(schema)) == set()


DROP = {"type": "adaptive", "block_binding": {"prefix_mismatch_behavior": "drop_block"}}


@pytest.mark.parametrize(
    ("first", "change", "bound"),
    [
        (user("Hi"), {"tools": [tool()]}, True),
        (user("Hi there"), {}, True),
        (user(marked("Hi")), {}, False),
        ({"role": "user", "content": "Hi"}, {}, False),
        (user("Hi there"), {"thinking": DROP}, False),
        (user("Hi there"), {"model": "claude-sonnet-5"}, False),
    ],
)
def test_thinking_is_bound_to_what_came_before_it(first, change, bound):
    issued = [Answer([ThinkingBlock("Hmm", "sig")], body=body(first))]
    sent = Sent(exchange([thinking(), "a"], model="claude-sonnet-5-5") | change, issued=issued)
    assert levels(sent) == ({("thinking-prefix-unchanged", "must")} if bound else set())


def test_redacted_data_from_converse_comes_without_its_second_layer():
    issued = [Completion([RedactedThinkingBlock(to_base64(b"QUJD"), "bedrock-converse")])]
    bare, wrapped = (
        Sent(exchange([{"type": "redacted_thinking", "data": data}, "a"]), issued=issued)
        for data in ("QUJD", to_base64(b"QUJD"))
    )
    assert (levels(bare), levels(wrapped)) == (set(), {("redacted-unaltered", "must")})
