"""When a client raises: a right refusal, a wrong one, a crash, or a broken adapter."""

import json
import shutil
import socket
from pathlib import Path

import pytest
from msgspec.structs import replace
from pydantic import TypeAdapter

from blockproof import (
    ProcessAdapter,
    ReferenceAdapter,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    Unsupported,
)
from blockproof.conformance.adapters.contract import AdapterError
from tests.conformance.clients.changed import Changed


def is_greeting(call):
    return len(call.messages) == 1 and "hello" in repr(call.messages[0].blocks)


def raising(error, when=lambda call: not is_greeting(call)):
    class Adapter(ReferenceAdapter):
        def send(self, call):
            if when(call):
                raise error
            return super().send(call)

    return Adapter()


def wrapped_connection_error():
    try:
        raise RuntimeError("no luck") from ConnectionRefusedError()
    except RuntimeError as error:
        return error


ORDINARY, REJECTED, LENIENT = "tools/round-trip", "tools/unanswered-call", "framing/ids"
RAISES = [
    (ValueError("no"), ORDINARY, ["client.refused"]),
    (ValueError("no"), REJECTED, []),
    (ValueError("no"), LENIENT, ["client.refused"]),
    (ValueError("no"), "content/empty-block", []),
    (ValueError("no"), "handover/calls", ["client.refused"]),
    (ValueError("no"), "handover/punctuated-id", []),
    (json.JSONDecodeError("no", "", 0), REJECTED, ["client.crash"]),
    (KeyError("id"), REJECTED, ["client.crash"]),
    (TypeError("raised on purpose"), REJECTED, ["client.crash"]),
    (KeyError("id"), LENIENT, ["client.crash"]),
    (SystemExit(0), ORDINARY, ["client.crash"]),
    (wrapped_connection_error(), REJECTED, ["client.connection"]),
    (socket.gaierror(), REJECTED, ["client.connection"]),
]


@pytest.mark.parametrize(("error", "case", "causes"), RAISES)
def test_only_a_refusal_of_rejected_input_passes(judge, error, case, causes):
    result = judge(raising(error), case, stream=True)
    assert (result.outcome, result.causes) == ("failed" if causes else "passed", causes)
    assert result.refused == (not causes)


def test_a_refusal_is_wrong_where_this_provider_takes_the_input(judge):
    outcomes = [
        judge(raising(ValueError()), "schemas/root-all-of", dialect).outcome
        for dialect in ("anthropic", "gemini")
    ]
    assert outcomes == ["passed", "failed"]


def holds(kind):
    return lambda call: any(type(b) is kind for m in call.messages for b in m.blocks)


@pytest.mark.parametrize("error", [ValueError("no"), Unsupported("no")])
@pytest.mark.parametrize("case", ["thinking/signature-replay", "thinking/finished-turn"])
def test_raising_on_its_own_reply_always_fails(judge, error, case):
    assert judge(raising(error, holds(ThinkingBlock)), case).causes == ["client.own-reply"]


def test_unsupported_on_what_the_caller_adds_later_stays_unsupported(judge):
    result = judge(raising(Unsupported("no results"), holds(ToolResultBlock)), ORDINARY)
    assert (result.outcome, result.gap, result.reason) == ("unsupported", "raised", "no results")


def test_unsupported_later_does_not_hide_an_earlier_fault(judge):
    def drops_tools(call):
        if holds(ToolResultBlock)(call):
            raise Unsupported("no results")
        return replace(call, tools=[])

    assert judge(Changed(drops_tools), ORDINARY).causes == ["tools.lost"]


def test_a_crash_inside_the_client_on_the_first_call_is_the_clients(judge):
    def library():
        return None + 1

    class Adapter:
        def send(self, call):
            return library()

    result = judge(Adapter(), "content/text")
    assert result.causes == ["client.crash"]
    assert ("in library" in result.traceback, "engine" in result.traceback) == (True, False)


def test_a_crash_in_the_adapters_own_lines_is_an_error(judge):
    class Adapter:
        def send(self, call):
            return call.mesages

    with pytest.raises(AdapterError, match="Mend the adapter"):
        judge(Adapter(), "content/text")


DOCS = (Path(__file__).parents[3] / "docs" / "other-languages.md").read_text()
NODE = DOCS.partition("```js\n")[2].partition("```")[0]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
@pytest.mark.parametrize(
    ("fault", "case", "causes"),
    [
        ("", "content/history", []),
        ("throw new Error('no')", "content/history", ["client.refused"]),
        ("null.text", "content/tags-in-reply", ["client.crash"]),
        ("call.base_url = 'http://127.0.0.1:2'", "content/history", ["client.connection"]),
    ],
)
def test_the_adapter_in_the_docs_is_judged_alike(judge, tmp_path, fault, case, causes):
    opening = "async function send(call) {"
    faulty = NODE.replace(opening, f"{opening} if (call.messages.length > 1) {{ {fault}; }}")
    (tmp_path / "adapter.mjs").write_text(faulty)
    with ProcessAdapter(["node", tmp_path / "adapter.mjs"], ["openai-chat"]) as adapter:
        assert judge(adapter, case, "openai-chat").causes == causes


def test_arguments_that_are_no_object_may_raise_but_not_trip_a_data_model(judge):
    def refuse(reply):
        raise ValueError("the arguments are not an object")

    def trip(reply):
        TypeAdapter(dict).validate_json(reply.blocks[0].arguments)

    where = "habits/array-arguments-call", "openai-chat"
    results = [judge(Changed(change), *where, host="compatible") for change in (refuse, trip)]
    assert [[f.rule for f in result.findings] for result in results] == [[], ["client.crash"]]
    assert results[1].outcome == "failed"


@pytest.mark.parametrize(
    ("dialect", "outcome"), [("openai-chat", "passed"), ("anthropic", "failed")]
)
def test_media_in_a_result_may_be_refused_where_a_result_cannot_hold_it(judge, dialect, outcome):
    adapter = raising(ValueError("no"), lambda call: "ImageBlock" in repr(call.messages))
    assert judge(adapter, "media/result-image", dialect).outcome == outcome


@pytest.mark.parametrize(("by_tool", "outcome"), [(True, "unsupported"), (False, "failed")])
def test_a_client_that_wants_its_output_as_a_call_may_reject_text(judge, by_tool, outcome):
    def as_a_tool(call):
        tools = [ToolDefinitionBlock("json", "Answer with this.", call.options.output_schema)]
        plain = replace(call.options, output_schema=None)
        return replace(call, tools=tools, options=plain) if call.options.output_schema else call

    def no_text(reply):
        raise ValueError("no object was generated")

    adapter = Changed(*[as_a_tool][:by_tool], no_text)
    assert judge(adapter, "options/output-schema").outcome == outcome
