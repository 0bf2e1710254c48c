"""A gateway gets what real callers and providers send, though the reference client would not."""

import pytest
from msgspec.structs import replace

from blockproof.reference.events import Error
from tests.conformance.gateway import faulty as f
from tests.conformance.gateway import faulty_callers as c
from tests.conformance.gateway.support import run_case

A, CHAT, RESPONSES = "anthropic", "openai-chat", "openai-responses"


def _status(old, new):
    return f.edits_each(Error, lambda e: replace(e, status=new) if e.status == old else e)


def _findings(provider, gateway, route, case, stream=False, **declared):
    with gateway(provider.url).server() as server:
        result = run_case(provider, server, route, case, stream, **declared)
    assert result.outcome != "unsupported"
    return [(each.rule, each.blame) for each in result.findings if each.level == "must"]


@pytest.mark.parametrize(
    ("gateway", "route", "case", "cause", "blame"),
    [
        (
            c.ForcesNothing,
            f"{A}>{CHAT}",
            "callers/anthropic-forced-search",
            f"{CHAT}.choice-needs-tools",
            "client",
        ),
        (c.Relay, f"{CHAT}>{CHAT}:deepseek", "schemas/empty", "deepseek.schema-root", "caller"),
        (
            c.Relay,
            f"{A}>{A}",
            "options/thinking-and-temperature",
            f"{A}.thinking-temperature",
            "caller",
        ),
        (
            c.Relay,
            f"{CHAT}>{CHAT}:groq",
            "extras/unserved-logprobs",
            "groq.setting-supported",
            "caller",
        ),
        (_status(500, 400), f"{CHAT}>{A}", "errors/server-error", "ending.error-kind", "client"),
        (
            c.fails_on("RedactedThinkingBlock"),
            f"{CHAT}>{A}",
            "thinking/redacted",
            "client.raised",
            "client",
        ),
        (
            c.fails_on("server_tool_use"),
            f"{CHAT}>{A}",
            "tools/server-tool",
            "client.raised",
            "client",
        ),
    ],
)
def test_a_fault_is_named_and_blamed(provider, example, gateway, route, case, cause, blame):
    assert run_case(provider, example, route, case, False).outcome != "failed"
    assert _findings(provider, gateway, route, case)[:1] == [(cause, blame)]


def test_a_call_of_a_providers_tool_is_relayed(provider):
    asked = f"{RESPONSES}>{RESPONSES}", "builtin/responses-computer-call"
    nulls = f.rewrites(rb'"type":"click"', b'"type":"click","keys":null')
    loses = f.rewrites(rb'"computer_call"', b'"unknown"')
    for gateway, found in (c.Relay, []), (nulls, []), (loses, [("reply.calls", "client")]):
        assert _findings(provider, gateway, *asked, builtin_tools=["computer"])[:1] == found


def test_a_bad_key_of_the_gateways_own_may_become_a_502(provider):
    assert _findings(provider, _status(401, 502), f"{CHAT}>{A}", "errors/bad-key") == []


@pytest.mark.parametrize("gateway", [c.DropsUnpaired, c.Pairs])
@pytest.mark.parametrize("damage", ["unanswered-call", "orphan-result"])
def test_a_damaged_history_may_be_mended_in_either_way(provider, gateway, damage):
    assert _findings(provider, gateway, f"{CHAT}>{A}", f"callers/chat-{damage}") == []


def test_a_promise_makes_a_lapse_fail(provider):
    hides = c.leaves_out("choices.message", "reasoning_content")
    asked = f"{CHAT}>{A}", "gateway/reasoning-fields"
    assert _findings(provider, hides, *asked) == []
    assert _findings(provider, hides, *asked, promises=["reasoning"]) == [
        ("reply.thinking", "client")
    ]
    waits = f"{A}>{A}", "errors/retry-after"
    assert _findings(provider, c.Relay, *waits, promises=["retry-after"])
    assert _findings(provider, c.RelaysWait, *waits, promises=["retry-after"]) == []
