"""Green means that the client works, and red that its maintainer has something to fix."""

import json
import shutil
import socket
from pathlib import Path

import pytest
from msgspec.structs import replace
from pydantic import TypeAdapter

from blockproof import (
    FileBlock,
    ProcessAdapter,
    ReferenceAdapter,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    Unsupported,
)
from blockproof.conformance.adapters.contract import AdapterError
from blockproof.conformance.cases.case import Run, runs
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.registry import get_dialect
from tests.conformance.clients.bug import CASES
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.edits import nodes
from tests.conformance.clients.faulty import BUGS


@pytest.fixture(scope="module")
def judge():
    def judge(adapter, case, dialect="anthropic", stream=False, host="", **options):
        run = Run(CASES[case], get_dialect(dialect, host), stream)
        return Runner(adapter, provider, **options).run(run)

    with FakeProvider() as provider:
        yield judge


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


@pytest.mark.parametrize(
    ("dialect", "option"),
    [
        (dialect, option)
        for dialect in (
            "anthropic",
            "bedrock-converse",
            "gemini",
            "openai-chat",
            "openai-responses",
        )
        for option in ("thinking", "effort", "max_tokens", "temperature", "output_schema")
        if (dialect, option) != ("anthropic", "temperature")  # the newer API version has none
    ],
)
def test_a_dropped_option_fails_on_every_dialect(judge, dialect, option):
    def drops(call):
        return replace(call, options=replace(call.options, **{option: None}))

    result = judge(Changed(drops), f"options/{option.replace('_', '-')}", dialect)
    assert (result.causes, result.findings[0].path) == (["options.lost"], option)


def test_a_missing_guard_warns_and_fails_only_with_guards(judge):
    bug = BUGS["foreign_id_forwarded"]
    adapter = Changed(bug.change)
    plain, asked = judge(adapter, bug.case), judge(adapter, bug.case, guards=True)
    adapter.guards = True
    assert [r.outcome for r in (plain, asked, judge(adapter, bug.case))] == [
        "warned",
        "failed",
        "failed",
    ]
    assert [(f.level, f.blame) for f in plain.findings] == [("must", "caller")]


def test_the_same_empty_text_is_the_clients_fault_if_it_was_its_own_reply(judge):
    def blank_again(body):
        body["messages"].insert(1, {"role": "assistant", "content": [{"type": "text", "text": ""}]})

    def unless_first(body, call):
        return blank_again(body) if len(call.messages) > 1 else None

    cases = ("content/empty-assistant", "content/empty-reply")
    blames = [judge(Changed(unless_first), case).findings[0].blame for case in cases]
    assert blames == ["caller", "client"]


def test_an_id_that_the_client_made_worse_is_its_own_fault(judge):
    def mangles(body):
        text = json.dumps(body)
        return json.loads(text.replace('"call_', '"call:'))

    result = judge(Changed(mangles), "handover/punctuated-id")
    assert (result.outcome, result.findings[0].blame) == ("failed", "client")


def test_each_message_says_who_issued_it(judge):
    issuers, found = [], []

    def notes(call):
        issuers.append([message.issuer for message in call.messages])

    for case in ("content/own-replies", "handover/reasoning", "self/gemini-text-moved"):
        judge(Changed(notes), case)
        assert issuers[-1][0] == issuers[-1][2] == "caller"
        found.append(issuers[-1][1])
    assert found == ["anthropic", "openai-responses", "gemini"]


def test_a_client_that_only_streams_is_not_run_twice(judge):
    def streams(call):
        return replace(call, options=replace(call.options, stream=True))

    whole, streamed = (judge(Changed(streams), ORDINARY, stream=s) for s in (False, True))
    assert (whole.outcome, whole.gap, streamed.outcome) == ("unsupported", "repeat", "passed")


def test_a_changed_schema_is_put_back_for_the_next_case(judge):
    bug = BUGS["schema_changed_in_place"]
    before = repr(bug.run.case.tools)
    assert judge(Changed(bug.change), bug.case).causes[0] == "client.changed-input"
    assert repr(bug.run.case.tools) == before


def test_watched_objects_have_to_stay_as_they_were(judge):
    class Adapter(ReferenceAdapter):
        def send(self, call):
            messages = call.watch([{"content": "Hello "}])
            messages.append({"content": "an added turn"})
            if self.trims:
                messages[0]["content"] = "Hello"
            return super().send(call)

    causes = []
    for Adapter.trims in (False, True):
        causes += judge(Adapter(), "content/text").causes
    assert causes == ["client.changed-input"]


DOCS = (Path(__file__).parents[2] / "docs" / "other-languages.md").read_text()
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


def test_a_tool_that_stays_from_another_case_fails(judge):
    adapter = BUGS["tools_accumulate"].adapter()
    results = [judge(adapter, case) for case in (ORDINARY, "options/temperature")]
    assert [[f.rule for f in result.findings] for result in results] == [[], ["tools.leaked"]]


@pytest.mark.parametrize(("dialect", "blame"), [("anthropic", "caller"), ("openai-chat", "client")])
def test_an_open_output_schema_is_the_clients_fault_where_it_chose_strict(judge, dialect, blame):
    def as_given(body, call):
        for holder in nodes(body, "schema"):
            holder |= {"schema": call.options.output_schema}
            holder |= {"strict": True} if "name" in holder else {}

    result = judge(Changed(as_given), "schemas/output-no-required", dialect)
    assert {f.blame for f in result.findings if f.level == "must"} == {blame}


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


@pytest.mark.parametrize(
    ("shown", "outcome"),
    [("{}[REDACTED]", "warned"), ("[REDACTED]", "failed"), ("{0}{0}", "failed")],
)
def test_a_word_for_redacted_reasoning_is_no_fault(judge, shown, outcome):
    def show(reply):
        def one(b):
            return replace(b, text=shown.format(b.text)) if type(b) is ThinkingBlock else b

        return replace(reply, blocks=list(map(one, reply.blocks)), native=reply.blocks)

    def resend(call):
        messages = [replace(m, blocks=m.native or m.blocks, native=None) for m in call.messages]
        return replace(call, messages=messages)

    assert judge(Changed(show, resend), "pairs/reply-thought-redacted-call").outcome == outcome


@pytest.mark.parametrize(
    ("lacks", "case", "outcome"),
    [
        ([], "media/pdf", "failed"),
        (["media-order"], "media/pdf", "passed"),
        (["media-order"], "media/many-documents", "failed"),
    ],
)
def test_without_media_order_each_kind_still_keeps_its_own(judge, lacks, case, outcome):
    def files_first_and_backwards(call):
        def turned(blocks):
            files = [block for block in blocks if type(block) is FileBlock]
            return [*files[::-1], *(block for block in blocks if block not in files)]

        return replace(call, messages=[replace(m, blocks=turned(m.blocks)) for m in call.messages])

    adapter = Changed(files_first_and_backwards)
    adapter.unsupported = lacks
    assert judge(adapter, case, "openai-chat").outcome == outcome


def without_file_names(body):
    for node in nodes(body):
        node.pop("filename", None)


def without_text(body):
    for message in body["messages"]:
        message["content"] = [block for block in message["content"] if "text" not in block]


@pytest.mark.parametrize(
    ("change", "case", "dialect", "outcome"),
    [
        (without_file_names, "media/pdfs-unnamed", "openai-responses", "warned"),
        (without_file_names, "media/pdf", "openai-responses", "failed"),
        (without_text, "pairs/user-empty-then-pdf", "bedrock-converse", "warned"),
        (without_text, "media/pdf", "bedrock-converse", "failed"),
    ],
)
def test_what_the_caller_left_off_a_document_is_a_missing_guard(
    judge, change, case, dialect, outcome
):
    def beside_files(body):
        return change(body) if "pdf" in repr(body) else None

    assert judge(Changed(beside_files), case, dialect).outcome == outcome


@pytest.mark.parametrize(
    ("model", "outcome"), [("gemma-4-31b-it", "warned"), ("gemini-2.5-flash-lite", "failed")]
)
def test_a_budget_for_a_model_that_takes_none_is_a_missing_guard(model, outcome):
    def with_budget(body, call):
        if call.options.thinking:
            body["generationConfig"]["thinkingConfig"] = {"thinkingBudget": 100}

    [run] = runs([CASES["models/budget"]], [get_dialect("gemini")], [model])
    with FakeProvider() as provider:
        assert Runner(Changed(with_budget), provider).run(run).outcome == outcome


@pytest.mark.parametrize(
    ("case", "outcome"), [("endings/filtered-no-text", "passed"), ("content/text", "failed")]
)
def test_a_notice_may_stand_for_a_reply_that_was_withheld(judge, case, outcome):
    def notice(reply):
        return replace(reply, blocks=[TextBlock("Withheld by the content filter.")])

    assert judge(Changed(notice), case, "openai-chat").outcome == outcome


def test_a_model_that_wants_its_reasoning_back_gives_some_with_each_call(judge):
    def only_what_came(body):
        for message in nodes(body, reasoning_content=""):
            del message["reasoning_content"]

    result = judge(Changed(only_what_came), ORDINARY, "openai-chat", host="deepseek")
    assert result.outcome == "passed"


@pytest.mark.parametrize(("dialect", "outcome"), [("anthropic", "warned"), ("gemini", "failed")])
def test_only_for_claude_may_a_forced_tool_give_way_to_an_effort(judge, dialect, outcome):
    def unforced(call):
        return replace(call, options=replace(call.options, force_tool=None))

    assert judge(Changed(unforced), "settings/effort-forced", dialect).outcome == outcome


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
