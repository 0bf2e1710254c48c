"""A correct gateway never fails, whatever their dialects cannot say."""

from itertools import product

import pytest
from msgspec import json
from msgspec.structs import replace

from blockproof.conformance.report.failure import format_result
from blockproof.conformance.server.script import render
from blockproof.conformance.suites.gateway import stream
from blockproof.conformance.suites.gateway.cases import CASES
from blockproof.conformance.suites.gateway.route import Route
from blockproof.reference.events import Usage
from blockproof.reference.http import HttpResponse
from blockproof.reference.registry import all_dialects
from blockproof.reference.reply_writer import Target
from tests.conformance.gateway import faulty
from tests.conformance.gateway.faulty_callers import Relay
from tests.conformance.gateway.support import Example, run_case, runner

ROUTES = [Route(*pair) for pair in product(all_dialects(), repeat=2)]


@pytest.mark.parametrize("route", ROUTES, ids=lambda route: route.name)
def test_the_example_passes_a_share_of_the_cases_on_each_route(provider, example, route):
    cases = [case for case in CASES if not case.deep][ROUTES.index(route) :: len(ROUTES)]
    share = route.runs(cases)[::3][:40]
    results = list(map(runner(provider, example.url, route).run, share))
    assert [format_result(result) for result in results if result.outcome == "failed"] == []
    assert sum(result.outcome == "warned" for result in results) <= 2
    assert sum(result.outcome == "passed" for result in results) >= len(share) / 3


@pytest.mark.parametrize(
    ("route", "case"),
    [
        ("openai-chat>anthropic", "tools/result-error"),
        ("openai-chat>anthropic", "endings/paused"),
        ("openai-chat>anthropic", "thinking/signature-replay"),
        ("openai-responses>gemini", "thinking/late-signature"),
        ("openai-chat>anthropic", "options/adaptive-thinking"),
        ("gemini>anthropic", "usage/cache-write"),
        ("gemini>openai-chat", "tools/malformed-arguments"),
        ("openai-responses>gemini", "thinking/signature-replay"),
        ("anthropic>openai-chat", "concurrency/calls"),
    ],
)
def test_what_a_dialect_cannot_say_is_no_fault(provider, example, route, case):
    assert run_case(provider, example, route, case).outcome == "passed"


def test_a_cut_call_may_be_told_by_the_finish_reason_alone(provider, example):
    route = "anthropic>openai-chat:compatible"
    result = run_case(provider, example, route, "endings/truncated-call", False)
    assert result.outcome == "passed"


def test_cached_tokens_may_not_be_folded_into_the_input(provider):
    folding = faulty.edits_each(Usage, lambda u: replace(u, input=u.total_input, cache_read=0))
    with folding(provider.url).server() as server:
        result = run_case(provider, server, "anthropic>gemini", "usage/cache-read")
    assert (result.outcome, result.causes) == ("failed", ["usage.cache"])


def test_input_that_the_front_vendor_refuses_is_the_callers(provider):
    with faulty.edits_body(faulty.empty_text_as_empty_part)(provider.url).server() as server:
        result = run_case(provider, server, "anthropic>gemini", "content/empty-assistant")
    assert (result.findings[0].level, result.findings[0].blame) == ("must", "caller")
    assert result.outcome == "warned"


@pytest.mark.parametrize(
    ("gateway", "causes"),
    [(Example, []), (faulty.Buffers, ["self.buffered"]), (faulty.ReadsOn, ["self.left-open"])],
)
def test_a_stream_is_passed_on_as_it_comes_and_closed_when_its_caller_leaves(
    provider, gateway, causes
):
    route = Route.named("anthropic", "openai-chat")
    run = next(run for run in route.runs(CASES) if run.case.turns[0].peek)
    with gateway(provider.url).server() as server:
        assert runner(provider, server.url, route, timeout=2).run(run).causes == causes


@pytest.mark.parametrize("dialect", all_dialects(), ids=lambda dialect: dialect.name)
def test_every_stream_that_the_vendor_writes_keeps_the_grammar(dialect):
    runs = Route(dialect, dialect).runs(CASES)
    for run in (run for run in runs if run.stream and run.case.level_on(dialect) == "must"):
        for turn in (turn for turn in run.case.turns if not turn.fault):
            said = turn.issue(dialect, run.case.model_on(dialect), "seed")
            if said.finish in ("stop", "tool_calls") and not any(c.unparsed for c in said.calls):
                body = b"".join(render(turn, said, dialect, Target()).body)
                response = HttpResponse(200, {"content-type": dialect.stream_type}, body)
                assert [f for f in stream.judge(dialect, response) if f.level == "must"] == [], (
                    run.id
                )


@pytest.mark.parametrize(("signature", "blame"), [(b"null", "caller"), (rb"\1", "client")])
def test_reasoning_that_the_caller_left_out_is_not_the_gateways_loss(provider, signature, blame):
    def forget(body, asked):
        for message in body["messages"]:
            message.pop("reasoning_content", None)

    signs = faulty.rewrites(rb'(?<="encrypted_content":)("[^"]*")', signature)
    with type("Forgetful", (faulty.edits_body(forget), signs), {})(provider.url).server() as server:
        route = "openai-responses>openai-chat:deepseek"
        result = run_case(provider, server, route, "tools/parallel-results")
    assert {f.blame for f in result.findings if f.rule.endswith("reasoning-echoed")} == {blame}


@pytest.mark.parametrize(
    ("route", "case", "model"),
    [
        ("openai-chat:openai-chat:compatible", "habits/null-finish", ""),
        ("anthropic:openai-chat:compatible", "habits/own-stop-word", ""),
        ("anthropic:anthropic:compatible", "habits/sensitive", ""),
        ("openai-chat:openai-chat:compatible", "models/reasoning", "kimi-k2.6"),
        ("openai-chat:openai-chat:mistral", "models/reasoning", "mistral-large-latest"),
        ("openai-chat:openai-chat:zai", "thinking/plain-second-loop", ""),
        ("openai-chat:openai-chat:openrouter", "thinking/signature-replay", ""),
        ("openai-chat:openai-chat:openrouter", "models/budget", "anthropic/claude-haiku-4.5"),
        ("openai-chat:gemini", "models/budget", "gemma-4-31b-it"),
        ("gemini:openai-chat:groq", "content/text", ""),
        ("anthropic:openai-responses:chatgpt", "content/text", ""),
        ("openai-chat:gemini", "names/image-model-reasoning", ""),
    ],
)
def test_the_example_does_not_fail_on_other_hosts_and_models(provider, example, route, case, model):
    route = Route.named(*route.split(":"))
    run = next(r for r in route.runs([c for c in CASES if c.id == case]) if r.model == model)
    guarded = runner(provider, example.url, route)
    guarded.guards = True
    assert guarded.run(run).outcome in ("passed", "warned", "unsupported")


@pytest.mark.parametrize(
    ("host", "case", "field", "cause"),
    [
        ("zai", "thinking/plain-second-loop", "reasoning_content", "reasoning.unsent"),
        ("openrouter", "thinking/signature-replay", "reasoning_details", "reasoning.dropped"),
    ],
)
def test_reasoning_that_a_chat_caller_brings_has_to_arrive(provider, host, case, field, cause):
    class Strips(Relay):
        def handle(self, http):
            body = json.decode(http.body)
            for message in body["messages"]:
                message.pop(field, None)
            return super().handle(replace(http, body=json.encode(body)))

    for gateway, causes in (Relay, []), (Strips, [cause]):
        with gateway(provider.url).server() as server:
            result = run_case(provider, server, f"openai-chat>openai-chat:{host}", case, False)
        assert result.causes == causes
