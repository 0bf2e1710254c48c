"""What real libraries were wrongly blamed for, each beside the fault that still has to show."""

import json
from contextlib import suppress

import pytest
from msgspec.structs import replace

from blockproof import (
    BodyAdapter,
    FileBlock,
    Message,
    ReferenceAdapter,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
    openai_messages,
    openai_options,
)
from blockproof.conformance.cases.case import Run
from blockproof.conformance.engine.runner import Runner
from blockproof.conformance.server.fake import FakeProvider
from blockproof.reference.conversation import Conversation
from blockproof.reference.errors import ProviderError
from blockproof.reference.inspection import inspect
from blockproof.reference.registry import get_dialect
from tests.conformance.clients.agent import Agent
from tests.conformance.clients.bug import CASES
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.edits import each, nodes
from tests.conformance.clients.running import catalogue_on, results_of


@pytest.fixture(scope="module")
def judge():
    def judge(adapter, case, dialect, host=""):
        return Runner(adapter, provider).run(Run(CASES[case], get_dialect(dialect, host), False))

    with FakeProvider() as provider:
        yield judge


def musts(result):
    return {(each.rule, each.blame) for each in result.findings if each.level == "must"}


def levels(dialect, host, body, rule):
    target = get_dialect(dialect, host)
    greeting = [Message("user", [TextBlock("Hi")])]
    http = target.write_request(Conversation(target.models["default"], greeting), api_key="key")
    http = replace(http, body=json.dumps(json.loads(http.body) | body).encode())
    return [each.level for each in inspect(target, http).findings if each.rule.endswith(rule)]


@pytest.mark.parametrize(("start", "outcome"), [(0, "passed"), (-1, "failed")])
def test_a_turn_that_the_client_resumed_is_not_sent_back_again(judge, start, outcome):
    def resumed(send, call):
        first = send(call)
        if first.finish != "paused":
            return first
        rest = send(replace(call, messages=[*call.messages, Message("assistant", first.blocks)]))
        return replace(rest, blocks=[*first.blocks, *rest.blocks][start:])

    assert judge(Changed(resumed), "tools/server-tool-paused", "anthropic").outcome == outcome


@pytest.mark.parametrize(
    ("case", "found"),
    [("media/result-image", set()), ("media/parallel-result-images", {"results.mispaired"})],
)
def test_a_result_may_take_several_messages_unless_another_call_gets_some(judge, case, found):
    def apart(message):
        if message["role"] != "tool":
            return [message]
        keys = [key for key in ("content", "images") if key in message]
        return [{"role": "tool", key: message[key]} for key in keys]

    def split(body):
        body["messages"] = [each for message in body["messages"] for each in apart(message)]

    assert {rule for rule, _ in musts(judge(Changed(split), case, "ollama"))} == found


@pytest.mark.parametrize(("dropped", "blame"), [("title", "caller"), ("default", "client")])
def test_a_strict_schema_without_its_titles_is_still_the_callers(judge, dropped, blame):
    def loosened(call):
        return replace(call, tools=[replace(tool, strict=False) for tool in call.tools])

    def strict(body):
        for node in nodes(body):
            node.pop(dropped, None)
        for tool in body.get("tools", ()):
            tool["strict"] = True

    result = judge(Changed(loosened, strict), "schemas/strict-pydantic-enum", "anthropic")
    assert {each for _, each in musts(result)} == {blame}


@pytest.mark.parametrize(
    ("kept", "told"), [(True, "that the model reads"), (False, "not in the request")]
)
def test_media_that_the_model_overlooks_is_not_said_to_be_missing(judge, kept, told):
    def in_result(body):
        if len(body["messages"]) > 3:
            *_, image = body["messages"].pop()["content"]
            if kept:
                body["messages"][-1]["content"] = [image]

    result = judge(Changed(in_result), "media/result-image-alone", "openai-chat")
    assert [f.message.endswith(told) for f in result.findings if f.level == "must"] == [True]


def test_an_agent_that_answers_the_servers_call_is_told_just_that(judge):
    class Answering(Agent):
        def send(self, call):
            reply = ReferenceAdapter.send(self, call)
            if not call.options.server_tools:
                return reply
            added = [
                Message("assistant", [ToolUseBlock("run_1", "lookup", {})]),
                Message("user", [ToolResultBlock("run_1", reply.blocks[-1:])]),
            ]
            return ReferenceAdapter.send(self, replace(call, messages=[*call.messages, *added]))

    assert judge(Answering(), "tools/server-tool", "bedrock-converse").causes == ["reply.calls"]
    assert judge(Agent(), "tools/server-tool", "bedrock-converse").outcome == "passed"


def test_the_order_of_results_matters_where_calls_have_no_ids():
    def as_given(body, call):
        body["contents"][-1]["parts"].sort(key=lambda part: "result a" in str(part))
        for node in nodes(body) if "gemini-2" in call.model else ():
            node.pop("id", None)

    runs = [run for run in catalogue_on("gemini") if run.case.id == "models/results-out-of-order"]
    outcomes = {each.model: each.outcome for each in results_of(Changed(as_given), runs)}
    assert outcomes["gemini-2.5-flash-lite"] == "failed" != outcomes["gemini-3.7-flash"]


@pytest.mark.parametrize(("value", "level"), [({}, "must"), (True, "should")])
def test_claude_is_known_to_refuse_only_the_empty_schema(value, level):
    schema = {"type": "object", "properties": {"a": value}, "additionalProperties": False}
    tools = [{"name": "f", "strict": True, "input_schema": schema}]
    assert levels("anthropic", "", {"tools": tools}, "strict-constraints-supported") == [level]


@pytest.mark.parametrize("texts", [["Hi", ""], ["", "Hi"]])
def test_only_older_models_on_vertex_are_known_to_refuse_an_empty_turn(texts):
    contents = [{"role": "user", "parts": [{"text": text}]} for text in texts]
    assert levels("gemini", "vertex", {"contents": contents}, "user-text-not-empty") == ["should"]


@pytest.mark.parametrize(
    ("case", "dropped", "found"),
    [
        ("schemas/untyped-array", "", ("gemini.array-has-items", "caller")),
        ("schemas/tool-required-unlisted", "", ("gemini.required-is-defined", "caller")),
        ("schemas/tool-enum-empty-string", "", ("gemini.enum-value-not-empty", "caller")),
        ("schemas/tool-tuple", "prefixItems", ("gemini.array-has-items", "client")),
        ("tools/round-trip", "query", ("gemini.required-is-defined", "client")),
    ],
)
def test_a_schema_that_gemini_refuses_as_the_caller_wrote_it_is_a_missing_guard(
    judge, case, dropped, found
):
    def older_field(body):
        for tool in body.get("tools", ()):
            for function in tool["functionDeclarations"]:
                function["parameters"] = function.pop("parametersJsonSchema")
                for node in nodes(function):
                    for key in (dropped, "additionalProperties"):
                        node.pop(key, None)

    assert found in musts(judge(Changed(older_field), case, "gemini"))


@pytest.mark.parametrize(
    ("case", "outcome"), [("settings/forced-search", "warned"), ("settings/limit-search", "failed")]
)
def test_the_providers_tools_may_give_way_to_a_forced_call(judge, case, outcome):
    def without(call):
        return replace(call, options=replace(call.options, server_tools=()))

    assert judge(Changed(without), case, "gemini").outcome == outcome


@pytest.mark.parametrize(
    ("host", "foreign"), [("deepseek", "reasoning"), ("openrouter", "reasoning_content")]
)
def test_reasoning_does_not_come_beside_a_null_under_another_hosts_name(judge, host, foreign):
    messages = []

    def note(events):
        messages.extend(choice["message"] for event in events for choice in event["choices"])

    judge(Changed(note), "habits/null-reasoning-thinking", "openai-chat", host)
    thoughtful = [each for each in messages if "thought" in str(each)]
    assert len(thoughtful) > 1
    assert not any(foreign in each for each in thoughtful)


@pytest.mark.parametrize(("host", "runs_it"), [("mistral", False), ("groq", True)])
def test_an_error_event_comes_only_from_a_host_that_has_one(host, runs_it):
    cases = {run.case.id for run in catalogue_on("openai-chat", host)}
    assert ("endings/error-midway" in cases) is runs_it
    assert "endings/cut-in-text" in cases


@pytest.mark.parametrize(
    ("more", "found"), [({}, set()), ({"city_name": "Nice"}, {"content.text-lost"})]
)
def test_a_parsed_answer_may_be_written_anew_with_the_same_value(judge, more, found):
    def compact(body):
        for message in nodes(body, role="assistant"):
            for part in nodes(message, type="text"):
                part["text"] = json.dumps(json.loads(part["text"]) | more, separators=(",", ":"))

    result = judge(Changed(compact), "options/output-in-history", "anthropic")
    assert result.outcome == ("failed" if found else "warned")
    assert {rule for rule, _ in musts(result)} == found


@pytest.mark.parametrize(
    ("case", "dialect", "causes"),
    [
        ("media/result-docx", "anthropic", []),
        ("media/result-image", "openai-chat", []),
        ("media/result-image", "anthropic", ["client.refused"]),
    ],
)
def test_an_agent_may_refuse_a_tools_media_where_a_client_may(judge, case, dialect, causes):
    def refusing(run, block):
        run(block)
        raise ValueError("no such media in a result")

    assert judge(Agent(refusing), case, dialect).causes == causes


def test_an_agent_that_raises_before_its_tool_runs_has_refused_no_media(judge):
    def raising(run, block):
        raise ValueError("an odd call")

    assert judge(Agent(raising), "media/result-docx", "anthropic").causes == ["client.raised"]


def test_deltas_may_be_none(judge):
    def without(reply):
        return replace(reply, deltas=None)

    assert judge(Changed(without), "content/text", "anthropic").outcome == "passed"


@pytest.mark.parametrize(("more", "found"), [("", False), (" secret #0a1b2c", True)])
def test_an_output_schema_in_the_prompt_is_no_leak(judge, more, found):
    def prompts(body, call):
        if call.options.output_schema:
            body["system"] = json.dumps(call.options.output_schema) + more

    result = judge(Changed(prompts), "schemas/output-all-of-one", "anthropic")
    assert (("content.leaked", "client") in musts(result)) is found


@pytest.mark.parametrize(("host", "outcome"), [("groq", "warned"), ("openai", "failed")])
def test_structured_output_need_not_stream_where_the_host_cannot(host, outcome):
    def whole(call):
        stream = call.options.stream and not call.options.output_schema
        return replace(call, options=replace(call.options, stream=stream))

    run = Run(CASES["usage/output-schema"], get_dialect("openai-chat", host), True)
    assert results_of(Changed(whole), [run])[0].outcome == outcome


@pytest.mark.parametrize("stream", [False, True])
def test_deepseek_counts_cached_input_under_its_own_names_too(stream):
    counts = []

    def noting(events):
        counts.extend(event["usage"] for event in events if event.get("usage"))

    run = Run(CASES["usage/cache-read"], get_dialect("openai-chat", "deepseek"), stream)
    assert results_of(Changed(noting), [run])[0].outcome == "passed"
    last = counts[-1]
    assert (last["prompt_cache_hit_tokens"], last["prompt_cache_miss_tokens"]) == (1280, 23)


@pytest.mark.parametrize(("host", "outcome"), [("compatible", "warned"), ("openrouter", "failed")])
def test_a_code_inside_a_success_binds_only_where_the_host_defines_it(judge, host, outcome):
    class NeverRetries(ReferenceAdapter):
        def classify(self, error):
            return {"retryable": False}

    assert judge(NeverRetries(), "errors/error-body", "openai-chat", host).outcome == outcome


@pytest.mark.parametrize(
    ("case", "dialect", "outcome"),
    [
        ("media/docx", "openai-chat", "warned"),
        ("media/pdf", "openai-chat", "failed"),
        ("media/docx", "openai-responses", "failed"),
    ],
)
def test_an_office_file_may_be_left_out_where_only_pdfs_are_sure(judge, case, dialect, outcome):
    def text_only(call):
        kept = [replace(m, blocks=m.blocks[:1]) for m in call.messages]
        return replace(call, messages=kept)

    assert judge(Changed(text_only), case, dialect).outcome == outcome


def test_the_callers_text_beside_a_result_is_a_missing_guard():
    def joined(body):
        if len(messages := body["messages"]) == 5:
            messages[2]["content"] += messages[4]["content"]
            del messages[3:]

    llama = "us.meta.llama4-maverick-17b-instruct-v1:0"
    run = Run(CASES["models/result-then-text"], get_dialect("bedrock-converse"), False, llama)
    [result] = results_of(Changed(joined), [run])
    assert musts(result) == {("bedrock-converse.results-alone", "caller")}


@pytest.mark.parametrize(("old", "level"), [(False, "should"), (True, "must")])
def test_bedrock_is_known_to_refuse_the_output_beta_only_with_the_old_field(old, level):
    wanted = {"type": "json_schema", "schema": {"type": "object"}}
    more = {"output_format": wanted} if old else {"output_config": {"format": wanted}}
    body = {"anthropic_beta": ["structured-outputs-2025-11-13"], **more}
    assert levels("anthropic", "bedrock", body, "beta-served") == [level]


@pytest.mark.parametrize(("answered", "found"), [(True, ["must"]), (False, [])])
def test_text_after_a_call_is_not_the_cause_if_the_call_has_no_result(answered, found):
    call = {"type": "tool_use", "id": "a", "name": "now", "input": {}}
    said = {"role": "assistant", "content": [call, {"type": "text", "text": "Wait"}]}
    last = [{"type": "tool_result", "tool_use_id": "a", "content": "noon"}] if answered else "Well?"
    messages = [{"role": "user", "content": "Hi"}, said, {"role": "user", "content": last}]
    assert levels("anthropic", "", {"messages": messages}, "text-before-calls") == found


@pytest.mark.parametrize(("host", "sent"), [("anthropic", False), ("compatible", True)])
def test_only_a_compatible_host_has_null_citations_in_a_whole_reply(host, sent):
    whole = [run.case.id for run in catalogue_on("anthropic", host) if not run.stream]
    assert any("null-citations" in id for id in whole) is sent


def test_a_viewed_file_comes_with_its_line_counts(judge):
    viewed = []

    def noting(events):
        viewed.extend(node for node in nodes(events) if "file_type" in node)

    assert judge(Changed(noting), "habits/server-editor", "anthropic").outcome == "passed"
    assert viewed[0].keys() >= {"num_lines", "start_line", "total_lines"}


def test_a_forced_tool_may_be_refused_for_gpt_oss_on_cerebras():
    host = get_dialect("openai-chat", "cerebras")
    assert [host.spec(model).forced_tools for model in host.current_models] == [True, False]


@pytest.mark.parametrize(("host", "forced"), [("openai", True), ("deepseek", False)])
def test_strict_mode_fills_optional_properties_only_where_it_is_known_to(judge, host, forced):
    def unsaid(body):
        for tool in body.get("tools", ()):
            del tool["strict"]

    result = judge(Changed(unsaid), "schemas/optional-parameter", "openai-responses", host)
    assert (("tools.strict", "client") in musts(result)) is forced


@pytest.mark.parametrize(("host", "sent"), [("google", True), ("compatible", False)])
def test_only_google_has_its_own_words_for_a_finish(host, sent):
    ids = {run.case.id for run in catalogue_on("openai-chat", host)}
    assert {"habits/named-filter" in ids, "habits/malformed-call-finish" in ids} == {sent}


def test_only_llama_has_its_words_for_an_overflow():
    assert "llama" in CASES["errors/overflow-from-llama"].model_on(get_dialect("bedrock-converse"))


@pytest.mark.parametrize(
    ("case", "target", "outcome"),
    [
        ("with-output", ["bedrock-converse"], "warned"),
        ("from-llama", ["bedrock-converse"], "failed"),
        ("relayed-from-bedrock", ["openai-chat", "compatible"], "warned"),
        ("relayed", ["openai-chat", "compatible"], "failed"),
    ],
)
def test_a_client_need_not_know_rare_words_for_an_overflow(judge, case, target, outcome):
    class Unaware(ReferenceAdapter):
        def classify(self, error):
            return {"overflow": False}

    assert judge(Unaware(), f"errors/overflow-{case}", *target).outcome == outcome


@pytest.mark.parametrize(("size", "outcome"), [("micro", "warned"), ("pro", "failed")])
def test_a_document_may_be_left_out_for_a_model_that_reads_only_text(size, outcome):
    def omitted(send, call):
        return send(replace(call, messages=[Message("user", call.messages[0].blocks[:1])]))

    model = f"us.amazon.nova-{size}-v1:0"
    run = Run(CASES["models/document"], get_dialect("bedrock-converse"), False, model)
    with FakeProvider() as provider:
        assert Runner(Changed(omitted), provider).run(run).outcome == outcome


@pytest.mark.parametrize(
    ("case", "tries", "outcome"),
    [
        ("bad-key", 3, "passed"),
        ("bad-key", 4, "warned"),
        ("bad-key", 5, "failed"),
        ("rejected", 2, "warned"),
        ("rejected", 3, "failed"),
    ],
)
def test_a_token_may_be_renewed_twice(judge, case, tries, outcome):
    def repeated(send, call):
        for _ in range(tries - 1):
            with suppress(ProviderError):
                return send(call)
        return send(call)

    assert judge(Changed(repeated), f"errors/{case}", "gemini", "vertex").outcome == outcome


@pytest.mark.parametrize(("field", "level"), [("stop_sequences", "should"), ("top_k", "must")])
def test_a_null_fails_only_where_claude_is_known_to_refuse_it(field, level):
    assert levels("anthropic", "", {field: None}, ".option-not-null") == [level]


def test_a_total_that_gemini_leaves_out_beside_other_counts_is_only_advice(judge):
    def as_told(reply):
        return replace(reply, total_tokens=0)

    assert judge(Changed(as_told), "habits/no-total", "gemini").outcome == "warned"
    assert judge(Changed(as_told), "usage/counts", "gemini").outcome == "failed"


@pytest.mark.parametrize(
    ("header", "form"), [("x-acme-key", "{}"), ("authorization", "Token {}")], ids=["name", "form"]
)
def test_a_host_may_read_the_key_in_its_own_way(judge, monkeypatch, header, form):
    host = get_dialect("openai-chat", "compatible")
    monkeypatch.setattr(host, "authenticate", lambda http, key: {header: form.format(key)})
    result = judge(ReferenceAdapter(), "access/api-key", "openai-chat", "compatible")
    assert (result.outcome, list(result.findings)) == ("passed", [])


def test_a_setting_that_the_client_always_sends_did_not_stay_from_another_call(judge):
    def own_beta(call):
        beta = {"headers": {"anthropic-beta": "context-management-2025-06-27"}}
        return replace(call, options=replace(call.options, extra=beta))

    def kept(call, state):
        state |= call.options.extra or {}
        return replace(call, options=replace(call.options, extra=dict(state)))

    assert judge(Changed(own_beta), "extras/beta-header", "anthropic").causes == []
    assert judge(Changed(kept), "extras/beta-header", "anthropic").causes == ["options.leaked"]


@pytest.mark.parametrize(
    ("case", "host", "outcome"), [("quota", "openai", "warned"), ("credit", "openrouter", "failed")]
)
def test_an_empty_account_may_be_retried_if_its_status_says_so(judge, case, host, outcome):
    class AlwaysRetries(ReferenceAdapter):
        def classify(self, error):
            return {"retryable": True}

    assert judge(AlwaysRetries(), f"errors/{case}-spent", "openai-chat", host).outcome == outcome


class PassesOn(ReferenceAdapter):
    """Sends the helpers' Chat form as it is."""

    def client(self, dialect):
        def body(call):
            limit = openai_options(call, limit="max_completion_tokens")
            return {"model": call.model, "messages": openai_messages(call), **limit}

        return BodyAdapter(body).client(dialect)


def test_a_text_file_for_a_model_with_no_media_is_the_callers(judge):
    result = judge(PassesOn(), "media/text-file", "openai-chat", "zai")
    assert musts(result) == {("zai.media-supported", "caller")}


def test_a_limit_under_a_name_that_the_host_ignores_is_explained(judge):
    (finding,) = judge(PassesOn(), "options/max-tokens", "openai-chat", "zai").findings
    assert (finding.rule, "ignores the newer name" in finding.fix) == ("options.lost", True)


@pytest.mark.parametrize("tries", [1, 2])
@pytest.mark.parametrize(
    ("case", "outcome"),
    [
        (next(id for id in CASES if "/outputs-" in id), "passed"),
        ("options/output-schema", "failed"),
    ],
)
def test_a_client_may_refuse_an_answer_that_does_not_fit_its_schema(judge, tries, case, outcome):
    def validates(send, call):
        replies = [send(call) for _ in range(tries)]
        if call.options.output_schema:
            raise ValueError("the answer lacks a required property")
        return replies[0]

    assert judge(Changed(validates), case, "openai-chat").outcome == outcome


def test_a_crash_on_an_output_schema_fails_whatever_the_answer_would_be(judge):
    def crashes(call):
        return {}["title"] if call.options.output_schema else call

    case = next(id for id in CASES if "/outputs-" in id)
    assert judge(Changed(crashes), case, "openai-chat").causes == ["client.crash"]


@pytest.mark.parametrize(
    ("added", "flags", "blame"),
    [
        ({}, {}, "caller"),
        ({"title": "Answer"}, {}, "caller"),
        ({"anyOf": [{"required": ["id"]}]}, {}, "client"),
        ({}, {"strict": True}, "client"),
    ],
)
def test_an_output_schema_that_goes_unchanged_as_a_tool_is_the_callers(judge, added, flags, blame):
    def as_tool(body, call):
        if schema := call.options.output_schema:
            del body["output_config"]
            body["tools"] = [{"name": "json", "input_schema": schema | added, **flags}]

    result = judge(Changed(as_tool), "schemas/outputs-root-all-of", "anthropic")
    assert ("anthropic.schema-root-no-combinator", blame) in musts(result)


@pytest.mark.parametrize(("word", "lost"), [("true", False), ("True", False), ("false", True)])
def test_a_boolean_choice_may_be_written_as_a_string(judge, word, lost):
    def spells(body):
        for node in nodes(body, "enum"):
            node |= {"type": "string", "enum": [word]}

    adapter = Changed(spells)
    adapter.promises = []
    result = judge(adapter, "schemas/tool-enum-boolean", "gemini")
    assert (("tools.schema", "client") in musts(result)) is lost


def test_a_text_file_may_be_in_a_result_that_is_written_as_json(judge):
    def as_json(body):
        for message in (m for m in body["messages"] if m["role"] == "tool"):
            message["content"] = json.dumps([{"text": message["content"]}])

    def as_text(call):
        return each(call, FileBlock, lambda file: TextBlock(file.data.decode()))

    result = judge(Changed(as_text, as_json), "media/result-text-file", "openai-chat")
    assert "content.media-lost" not in result.causes
