"""A client that runs the tools itself is judged on every request of its loop."""

import asyncio
import sys
from functools import partial
from inspect import iscoroutine, signature
from pathlib import Path

import pytest
from msgspec.structs import replace
from pydantic import TypeAdapter, validate_call

from blockproof import (
    Message,
    ProcessAdapter,
    ReferenceAdapter,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
    Unsupported,
)
from tests.conformance.clients.agent import Agent, result_of
from tests.conformance.clients.bug import CASES
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.running import catalogue_on, once_each, results_of, with_outcome

FAMILIES = ("tools", "thinking", "endings", "concurrency", "usage", "media", "options")


def chosen(dialect):
    return [run for run in once_each(dialect) if run.case.family in FAMILIES]


@pytest.mark.parametrize("dialect", ["anthropic", "gemini", "openai-chat"])
def test_a_correct_agent_passes(dialect):
    results = results_of(Agent(), chosen(dialect))
    assert with_outcome(results, "failed", "warned") == {}
    assert len(with_outcome(results, "passed")) > 0.75 * len(results)


def test_an_agent_in_another_process_gets_the_same_verdicts(monkeypatch):
    monkeypatch.chdir(Path(__file__).parents[2])
    runs = [run for run in chosen("anthropic") if run.case.family in ("tools", "media")]
    command = [
        sys.executable,
        "-m",
        "blockproof",
        "adapter",
        "tests.conformance.clients.agent:Agent",
    ]
    with ProcessAdapter(command) as adapter:
        outcomes = [result.outcome for result in results_of(adapter, runs)]
    assert outcomes == [result.outcome for result in results_of(Agent(), runs)]


def result_on(adapter, case):
    runs = [run for run in catalogue_on("openai-chat") if run.case.id == case]
    return results_of(adapter, runs[:1])[0]


class GoesOn(Agent):
    """Runs the calls that it picks from a reply, however that ended, and asks again."""

    def __init__(self, pick):
        super().__init__()
        self.pick = pick

    def send(self, call):
        reply = ReferenceAdapter.send(self, call)
        calls = self.pick([block for block in reply.blocks if type(block) is ToolUseBlock])
        if not calls:
            return reply
        calls = [replace(block, unparsed=None) for block in calls]
        results = [result_of(call, block) for block in calls]
        added = [Message("assistant", calls), Message("user", results)]
        return ReferenceAdapter.send(self, replace(call, messages=[*call.messages, *added]))


@pytest.mark.parametrize(
    ("pick", "causes"),
    [(lambda calls: calls[:1], []), (lambda calls: calls, ["agent.tool-run-twice"])],
)
def test_an_agent_may_run_a_whole_call_but_not_the_cut_one_beside_it(pick, causes):
    assert result_on(GoesOn(pick), "endings/length-in-second-call").causes == causes


def test_an_agent_may_answer_an_incomplete_call_and_go_on():
    class Answers(Agent):
        def send(self, call):
            reply = ReferenceAdapter.send(self, call)
            if not (calls := [b for b in reply.blocks if type(b) is ToolUseBlock]):
                return reply
            added = [Message("assistant", calls), Message("user", [result_of(call, calls[0])])]
            return ReferenceAdapter.send(self, replace(call, messages=[*call.messages, *added]))

    runs = catalogue_on("openai-chat", "vllm")
    results = results_of(Answers(), [r for r in runs if r.case.id == "self/broken-call-answered"])
    assert [result.gap for result in results] == ["untestable"] * 2


def test_a_tool_that_ran_without_its_malformed_arguments_is_shown_beside_them():
    found = result_on(GoesOn(lambda calls: calls), "tools/malformed-arguments").findings
    [finding] = [each for each in found if each.rule == "agent.tool-arguments"]
    assert "harbour" in finding.expected
    assert "harbour" not in finding.actual


def test_a_tool_that_raises_is_not_asked_for_media():
    assert result_on(Agent(), "pairs/error-with-image").gap == "untestable"


def test_the_evidence_shows_what_a_tool_returned():
    agent = Agent(lambda run, block: replace(run(block), content=(TextBlock("other"),)))
    assert "ToolResultBlock" in result_on(agent, "tools/round-trip").exchanges[-1].given


def test_a_result_that_the_adapter_cannot_pass_on_is_no_loss():
    class Late(Agent):
        def send(self, call):
            reply = super().send(call)
            if call.tools:
                raise Unsupported("no images")
            return reply

    agent = Late(lambda run, block: replace(run(block), content=(TextBlock("it raised"),)))
    assert result_on(agent, "media/result-image").reason == "no images"


def test_like_calls_cannot_be_told_apart_by_a_tool():
    assert result_on(Agent(), "tools/identical-calls").gap == "untestable"


@pytest.mark.parametrize("case", ["tools/result-object", "tools/result-false"])
@pytest.mark.parametrize(("write", "outcome"), [(str, "warned"), (lambda _: "None", "failed")])
def test_a_value_that_is_whole_but_written_with_str_is_only_advice(case, write, outcome):
    def printed(run, block):
        result = run(block)
        return replace(result, content=(TextBlock(write(result.content[0].value)),))

    agent = Agent(printed)
    agent.promises = ()
    assert result_on(agent, case).outcome == outcome


@pytest.mark.parametrize(("times", "causes"), [(1, []), (2, ["agent.tool-run-twice"])])
def test_an_agent_may_run_a_whole_call_before_its_stream_is_cut(times, causes):
    class Eager(Agent):
        def send(self, call):
            for _ in range(times if call.tools else 0):
                call.functions["lookup"](**CASES["endings/cut-after-call"].turns[0].reply[0].input)
            return super().send(call)

    assert result_on(Eager(), "endings/cut-after-call").causes == causes


def test_an_agent_need_not_show_the_reasoning_of_its_loop():
    class Terse(Agent):
        promises = ()

        def send(self, call):
            reply = super().send(call)
            return replace(reply, blocks=[b for b in reply.blocks if type(b) is TextBlock])

    runs = [run for run in catalogue_on("anthropic") if run.case.id == "thinking/tool-loop"]
    assert {result.outcome for result in results_of(Terse(), runs)} == {"warned"}


@pytest.mark.parametrize(
    ("shown", "causes"),
    [
        (lambda earlier, last: None, []),
        (lambda earlier, last: last, []),
        (lambda earlier, last: earlier + last, []),
        (lambda earlier, last: earlier, ["reply.deltas"]),
        (lambda earlier, last: earlier + last + last, ["reply.deltas"]),
    ],
)
@pytest.mark.parametrize("case", ["thinking/tool-loop", "assembly/text-then-calls"])
def test_the_deltas_of_an_agent_may_cover_its_whole_loop(case, shown, causes):
    class Streaming(Agent):
        def send(self, call):
            reply = super().send(call)
            earlier = [b for m in reply.native[:-1] if m.role == "assistant" for b in m.blocks]
            return replace(reply, deltas=shown(earlier, list(reply.blocks)))

    runs = [run for run in catalogue_on("anthropic") if run.case.id == case and run.stream]
    assert results_of(Streaming(), runs)[0].causes == causes


def test_a_correct_agent_sends_nothing_that_the_provider_holds():
    stored = [run for run in catalogue_on("openai-responses") if run.case.family == "stored"]
    results = results_of(Agent(), stored)
    assert with_outcome(results, "failed", "warned") == {}
    assert "stored/chain-loop[openai-responses-whole]" in with_outcome(results, "passed")


def all_required(body):
    for tool in body["tools"]:
        schema = tool["function"]["parameters"]
        schema["properties"]["page"] = {"type": ["integer", "null"]}
        schema |= {"required": ["query", "page"], "additionalProperties": False}
        tool["function"]["strict"] = True


class StrictAgent(Agent, Changed):
    def __init__(self, change):
        super().__init__(change)
        Changed.__init__(self, all_required)


def without_nulls(run, block):
    return run(replace(block, input={k: v for k, v in block.input.items() if v is not None}))


def refuses_nulls(run, block):
    invalid = ToolResultBlock(block.id, (TextBlock("That is no integer."),), is_error=True)
    return invalid if None in block.input.values() else run(block)


@pytest.mark.parametrize("change", [lambda run, block: run(block), without_nulls, refuses_nulls])
def test_a_tool_runs_with_the_nulls_that_the_agent_asked_for(change):
    causes = result_on(StrictAgent(change), "tools/null-for-optional").causes
    assert "agent.tool-not-run" in causes if change is refuses_nulls else causes == []


def test_a_further_request_that_is_rejected_is_named_by_its_rule():
    class AsksAgain(Agent):
        def send(self, call):
            super().send(call)
            options = replace(call.options, extra={"body": {"temperature": 9}})
            return super().send(replace(call, options=options))

    causes = result_on(AsksAgain(), "content/text").causes
    assert [cause.partition(".")[0] for cause in causes] == ["openai-chat"]


@pytest.mark.parametrize("keeps_ids", [True, False])
def test_an_agents_loop_is_saved_with_its_results(keeps_ids):
    def saved(block):
        lost = type(block) is ToolResultBlock and not keeps_ids
        return replace(block, call_id="unknown") if lost else block

    class Saving(Agent):
        def reload(self, native):
            return [replace(message, blocks=[*map(saved, message.blocks)]) for message in native]

    outcome = result_on(Saving(), "self/call-loop-saved").outcome
    assert outcome == ("passed" if keeps_ids else "failed")


def wants_every_argument(run, block):
    return run(replace(block, input={name: block.input[name] for name in ("query", "day")}))


def parses_what_looks_like_a_date(run, block):
    return run(replace(block, input=block.input | {"day": "05/06/2031 07:08:09"}))


@pytest.mark.parametrize(
    ("change", "case", "cause"),
    [
        (wants_every_argument, "tools/optional-left-out", "client.crash"),
        (parses_what_looks_like_a_date, "tools/typed-arguments", "agent.tool-arguments"),
    ],
)
def test_a_wrapper_hands_a_tool_the_arguments_as_they_came(change, case, cause):
    assert cause in result_on(Agent(change), case).causes


class Deriving(Agent):
    """Makes its tools of typed functions, as most agents do."""

    def __init__(self, derive=lambda function: TypeAdapter(function).json_schema(), awaits=True):
        super().__init__()
        self.derive, self.awaits = derive, awaits

    def send(self, call):
        typed = {function.__name__: function for function in call.typed_functions}
        tools = [replace(tool, schema=self.derive(typed[tool.name])) for tool in call.tools]
        functions = {name: partial(self.run, function) for name, function in typed.items()}
        return super().send(replace(call, tools=tools, functions=functions))

    def run(self, function, **arguments):
        value = validate_call(function)(**arguments)
        if iscoroutine(value):
            return asyncio.run(value) if self.awaits else value.close() or "<coroutine>"
        return value


def from_raw_annotations(function):
    kinds, parameters = {str: "string", int: "integer"}, signature(function).parameters
    properties = {n: {"type": kinds.get(p.annotation, "string")} for n, p in parameters.items()}
    return {"type": "object", "properties": properties, "required": [*parameters]}


def test_an_agent_may_derive_its_tools_from_functions():
    runs = [run for run in catalogue_on("anthropic") if run.case.functions]
    assert [result.outcome for result in results_of(Deriving(), runs)] == ["passed"] * 9


@pytest.mark.parametrize("name", ["plain", "optional", "choices", "presets", "nested", "keywords"])
def test_a_schema_that_says_less_than_the_signature_fails(name):
    assert "tools.schema" in result_on(Deriving(from_raw_annotations), f"functions/{name}").causes


def test_an_async_tool_has_to_be_awaited():
    assert "agent.tool-not-run" in result_on(Deriving(awaits=False), "functions/waiting").causes


class Unforcing(Agent, Changed):
    def __init__(self, after_messages):
        def change(body):
            if len(body["messages"]) > after_messages:
                body.pop("tool_choice", None)

        super().__init__()
        Changed.__init__(self, change)


@pytest.mark.parametrize(("after_messages", "causes"), [(1, []), (0, ["options.lost"])])
def test_only_the_first_request_of_a_loop_has_to_force_the_call(after_messages, causes):
    assert result_on(Unforcing(after_messages), "options/tool-required").causes == causes


def test_an_agent_may_refuse_a_result_that_was_cut_inside_a_letter():
    def encoded(run, block):
        result = run(block)
        result.content[0].text.encode()
        return result

    runs = [r for r in catalogue_on("openai-chat") if r.case.id == "tools/result-half-a-letter"]
    assert {each.outcome for each in results_of(Agent(encoded), runs, guards=True)} == {"passed"}
