"""Whether a finding is the client's fault, or a guard that it lacks against its caller."""

import json

import pytest

from blockproof.conformance.cases.case import runs
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.registry import get_dialect
from tests.conformance.clients.bug import CASES
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.edits import nodes
from tests.conformance.clients.faulty import BUGS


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


@pytest.mark.parametrize(("dialect", "blame"), [("anthropic", "caller"), ("openai-chat", "client")])
def test_an_open_output_schema_is_the_clients_fault_where_it_chose_strict(judge, dialect, blame):
    def as_given(body, call):
        for holder in nodes(body, "schema"):
            holder |= {"schema": call.options.output_schema}
            holder |= {"strict": True} if "name" in holder else {}

    result = judge(Changed(as_given), "schemas/output-no-required", dialect)
    assert {f.blame for f in result.findings if f.level == "must"} == {blame}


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
