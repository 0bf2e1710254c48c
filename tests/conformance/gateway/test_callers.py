"""What real callers send and expect: each fault fails where a correct gateway passes."""

from itertools import count

import pytest

from blockproof.conformance.suites.gateway import callers
from tests.conformance.gateway import faulty as f
from tests.conformance.gateway import faulty_callers as c
from tests.conformance.gateway.support import run_case

A, CHAT, RESPONSES = "anthropic", "openai-chat", "openai-responses"
_NUMBERS = count()
_DROPPED, _REFUSED = "gateway.dropped", "client.refused"
_AS_FUNCTION = {"type": "custom", "input_schema": {"type": "object", "properties": {}}}

# The gateway, its route, the case and the cause.
REQUESTS = [
    (c.refuses("", "metadata"), f"{A}>{CHAT}", "anthropic-hints", "client.refused"),
    (c.Relay, f"{CHAT}>{CHAT}:groq", "chat-hints", "groq.field-supported"),
    (c.forwards("truncation"), f"{RESPONSES}>gemini", "responses-hints", "gateway.untranslated"),
    (
        c.forwards("safetySettings"),
        f"gemini>{CHAT}",
        "gemini-hints",
        "openai-chat.no-foreign-parameter",
    ),
    (c.ignores("", "system", c.of(str)), f"{A}>gemini", "anthropic-strings", "content.text-lost"),
    (
        c.refuses("messages.content", "caller"),
        f"{A}>{CHAT}",
        "anthropic-echoed-fields",
        "client.refused",
    ),
    (c.refuses("tools", "type"), f"{A}>{CHAT}", "anthropic-tool-fields", "client.refused"),
    (c.DropsBeta, f"{A}>{A}", "anthropic-betas", "anthropic.field-needs-beta"),
    (c.Relay, f"{A}>{A}", "anthropic-betas", None),
    (
        c.refuses("messages.role=tool", "content", c.of(list)),
        f"{CHAT}>{A}",
        "chat-parts",
        "client.refused",
    ),
    (c.Relay, f"{CHAT}>{CHAT}:deepseek", "chat-developer", "deepseek.no-developer-role"),
    (c.ignores("", "max_tokens"), f"{CHAT}>gemini", "chat-older-limit", "options.lost"),
    (c.refuses("messages", "audio"), f"{CHAT}>{A}", "chat-echoed-fields", "client.refused"),
    (c.refuses("", "stop", c.of(type(None))), f"{CHAT}>{A}", "chat-nulls", "client.refused"),
    (c.ignores("", "stop", c.of(str)), f"{CHAT}>{A}", "chat-one-stop", "options.lost"),
    (
        c.refuses("tools", "function", lambda own: "parameters" not in own),
        f"{CHAT}>{A}",
        "chat-no-parameters",
        "client.refused",
    ),
    (
        c.refuses("input", "content", c.of(str)),
        f"{RESPONSES}>{CHAT}",
        "responses-strings",
        "client.refused",
    ),
    (
        c.refuses("input", "output", c.of(list)),
        f"{RESPONSES}>{CHAT}",
        "responses-parts",
        "client.refused",
    ),
    (
        c.refuses("input.role=developer", "role"),
        f"{RESPONSES}>gemini",
        "responses-developer",
        "client.refused",
    ),
    (
        c.refuses("input", "status"),
        f"{RESPONSES}>{CHAT}",
        "responses-echoed-fields",
        "client.refused",
    ),
    (
        c.ignores("", "instructions"),
        f"{RESPONSES}>{CHAT}",
        "responses-bare-input",
        "content.text-lost",
    ),
    (c.ignores("", "tools"), f"{RESPONSES}>{CHAT}", "responses-custom-tool", "tools.lost"),
    (c.ignores("", "tools"), f"{RESPONSES}>{CHAT}", "responses-namespace-tool", "tools.lost"),
    (
        c.ignores("", "system_instruction"),
        f"gemini>{CHAT}",
        "gemini-snake-case",
        "content.text-lost",
    ),
    (
        c.ignores("tools.functionDeclarations", "parameters"),
        f"gemini>{CHAT}",
        "gemini-older-schema",
        "tools.schema",
    ),
    (
        c.refuses("contents.parts", "functionCall", lambda own: "id" not in own),
        f"gemini>{CHAT}",
        "gemini-no-call-ids",
        "client.refused",
    ),
    (c.ignores("", "context_management"), f"{A}>{A}", "anthropic-betas", "gateway.not-relayed"),
    (
        c.keeps_only("", "messages", "role", ["user", "assistant"]),
        f"{A}>{CHAT}",
        "anthropic-system-message",
        "content.text-lost",
    ),
    (c.reads_first("system"), f"{A}>{CHAT}", "anthropic-cache-marks", "content.text-lost"),
    (c.Relay, f"{A}>{A}", "anthropic-cache-marks", None),
    (
        c.refuses("messages.content.content", "tool_name"),
        f"{A}>{A}",
        "anthropic-tool-references",
        "client.refused",
    ),
    (
        c.refuses("messages.content", "tool_use_id"),
        f"{A}>{CHAT}",
        "anthropic-bare",
        "client.refused",
    ),
    (
        c.refuses("messages.tool_calls", "index"),
        f"{CHAT}>{A}",
        "chat-rebuilt-turn",
        "client.refused",
    ),
    (c.forwards("stop"), f"{CHAT}>gemini", "chat-no-tools", "gemini.no-foreign-field"),
    (c.ignores("", "seed"), f"{CHAT}>{CHAT}", "chat-settings", "gateway.not-relayed"),
    (
        c.ignores("", "instructions"),
        f"{RESPONSES}>{A}",
        "responses-layered-prompt",
        "content.text-lost",
    ),
    (
        c.keeps_only("", "input", "role", [None, "user", "system"]),
        f"{RESPONSES}>{CHAT}",
        "responses-text-after-calls",
        "content.text-lost",
    ),
    (
        c.forwards("tool_choice"),
        f"{RESPONSES}>{CHAT}",
        "responses-no-tools",
        "openai-chat.choice-needs-tools",
    ),
    (
        c.forwards("client_metadata"),
        f"{RESPONSES}>{CHAT}",
        "responses-agent-fields",
        "gateway.untranslated",
    ),
    (
        c.refuses("input", "author"),
        f"{RESPONSES}>{RESPONSES}",
        "responses-agent-items",
        "client.refused",
    ),
    (c.reads_first("tools"), f"gemini>{CHAT}", "gemini-split-tools", "tools.lost"),
    (
        c.ignores("generationConfig", "seed"),
        "gemini>gemini",
        "gemini-settings",
        "gateway.not-relayed",
    ),
    (
        c.keeps_only("", "contents", "role", ["user", "model"]),
        f"gemini>{CHAT}",
        "gemini-no-role",
        "content.text-lost",
    ),
    (c.Relay, f"{A}>{A}", "anthropic-unsigned-thinking", "anthropic.thinking-signed"),
    (c.Trusts, f"{A}>gemini", "anthropic-foreign-signature", "reasoning.foreign"),
    (c.Relay, f"{CHAT}>{CHAT}:mistral", "chat-foreign-reasoning", "mistral.field-supported"),
    (c.Trusts, f"{RESPONSES}>{A}", "responses-foreign-reasoning", "reasoning.foreign"),
    (
        c.Relay,
        f"{RESPONSES}>{RESPONSES}",
        "responses-foreign-ids",
        "openai-responses.item-id-prefix",
    ),
    (
        c.refuses("messages.tool_calls.function", "arguments", "".__eq__),
        f"{CHAT}>{A}",
        "chat-empty-arguments",
        "client.refused",
    ),
    (c.ignores("", "functions"), f"{CHAT}>{A}", "chat-older-tools", "tools.lost"),
    (
        c.misreads("tools.name=web_search", **_AS_FUNCTION),
        f"{A}>{CHAT}",
        "anthropic-provider-tool",
        "gateway.hollow-tool",
    ),
    *(
        (c.Relay, f"{front}>{front}", f"{name}-{damage}", f"{front}.{rule}")
        for front, name in ((A, A), (CHAT, "chat"), (RESPONSES, "responses"))
        for damage, rule in (
            ("unanswered-call", "call-answered"),
            ("orphan-result", "result-has-call"),
        )
    ),
    (
        c.puts(toolConfig={"tools": []}),
        f"{A}>bedrock-converse",
        "anthropic-no-tools",
        "bedrock-converse.tools-not-empty",
    ),
    (
        c.ForcesNothing,
        f"{A}>{CHAT}",
        "anthropic-forced-search",
        "openai-chat.choice-needs-tools",
    ),
    (
        c.keeps_only("", "messages", "role", ["user"]),
        f"{A}>{CHAT}",
        "anthropic-search-history",
        _DROPPED,
    ),
    (
        c.keeps_only("messages", "content", "type", ["text"]),
        f"{A}>{CHAT}",
        "anthropic-sources",
        _DROPPED,
    ),
    (c.LimitsToOne, f"{A}>{RESPONSES}", "anthropic-probe", "openai-responses.max-tokens-range"),
    (
        c.forwards("top_k"),
        f"{A}>{RESPONSES}",
        "anthropic-settings",
        "openai-responses.no-foreign-parameter",
    ),
    (c.ignores("", "output_format"), f"{A}>{CHAT}", "anthropic-older-schema", "options.lost"),
    (c.misreads("", stream_options={"include_usage": True}), f"{CHAT}>{A}", "chat-no-usage", None),
    (c.forwards("modalities"), f"{CHAT}>{A}", "chat-defaults", "anthropic.no-foreign-field"),
    (c.refuses("messages", "name"), f"{CHAT}>{A}", "chat-names", _REFUSED),
    (
        c.keeps_only("", "messages", "role", ["system", "user"]),
        f"{CHAT}>{A}",
        "chat-older-calls",
        _DROPPED,
    ),
    (c.ignores("", "tool_choice"), f"{CHAT}>{A}", "chat-allowed-tools", "options.lost"),
    (c.skips("tools", "custom"), f"{CHAT}>{A}", "chat-custom-tool", _DROPPED),
    (
        c.skips("tools", "web_search"),
        f"{RESPONSES}>{RESPONSES}",
        "responses-provider-tool",
        "gateway.not-relayed",
    ),
    (
        c.forwards("tool_choice"),
        f"{RESPONSES}>{CHAT}",
        "responses-only-provider-tool",
        "openai-chat.choice-needs-tools",
    ),
    (c.skips("input", "agent_message"), f"{RESPONSES}>{CHAT}", "responses-agent-message", _DROPPED),
    (
        c.skips("input", "additional_tools"),
        f"{RESPONSES}>{CHAT}",
        "responses-additional-tools",
        _DROPPED,
    ),
    (c.SkipsSearch, f"{RESPONSES}>{CHAT}", "responses-found-tools", _DROPPED),
    (
        c.ignores("", "previous_response_id"),
        f"{RESPONSES}>{CHAT}",
        "responses-unknown-previous",
        _DROPPED,
    ),
    (
        c.refuses("tools", "parameters", c.of(type(None))),
        f"{RESPONSES}>{CHAT}",
        "responses-nulls",
        _REFUSED,
    ),
    (c.ignores("", "tool_choice"), f"{RESPONSES}>{A}", "responses-allowed-tools", "options.lost"),
    (c.skips("tools", "namespace"), f"{RESPONSES}>{CHAT}", "responses-namesakes", _DROPPED),
    (c.SendsSummaries, f"{RESPONSES}>{A}", "responses-bare-reasoning", "anthropic.thinking-signed"),
    (
        c.keeps_only("input", "content", "type", ["input_text"]),
        f"{RESPONSES}>{CHAT}",
        "responses-refusal",
        "content.text-lost",
    ),
    (c.ignores("", "tools"), "gemini>gemini", "gemini-provider-tool", "gateway.not-relayed"),
    (
        c.puts(thinking={"type": "enabled", "budget_tokens": -1}),
        f"gemini>{A}",
        "gemini-dynamic-thinking",
        "anthropic.budget-thinking-supported",
    ),
    (
        c.ignores("", "generationConfig"),
        f"gemini>{CHAT}",
        "gemini-older-output-schema",
        "options.lost",
    ),
    (
        c.ignores("contents.parts.functionResponse.response", "stderr"),
        f"gemini>{CHAT}",
        "gemini-result-fields",
        "content.altered",
    ),
    (
        c.refuses("contents.parts", "functionCall", lambda own: "args" not in own),
        f"gemini>{CHAT}",
        "gemini-no-arguments",
        _REFUSED,
    ),
    (c.KeepsAlphabet, f"gemini>{A}", "gemini-url-safe-image", "anthropic.base64-valid"),
]
REPLIES = [
    (
        c.misreads("", stream_options={"include_usage": True}),
        f"{CHAT}>{A}",
        "callers/chat-no-usage",
        True,
        "gateway.reply-field",
    ),
    (c.ignores("", "response_format"), f"{CHAT}>gemini", "extras/json-mode", False, "options.lost"),
    (
        c.ignores("", "prompt_cache_key"),
        f"{CHAT}>{CHAT}",
        "extras/cache-key",
        False,
        "options.lost",
    ),
    (
        c.leaves_out("choices.message", "annotations"),
        f"{CHAT}>{CHAT}",
        "replies/citations",
        False,
        "gateway.not-relayed",
    ),
    (
        f.rewrites(b'"refusal"', b'"content_filter"'),
        f"{A}>{CHAT}",
        "gateway/filtered-fields",
        False,
        "gateway.reply-field",
    ),
    (
        f.rewrites(b'"role":"model"', b'"role":"assistant"'),
        f"gemini>{CHAT}",
        "gateway/text-fields",
        False,
        "gateway.reply-field",
    ),
    (
        f.rewrites(rb'"completion_tokens":347', b'"completion_tokens":47'),
        f"{CHAT}>gemini",
        "usage/reasoning",
        True,
        "gateway.output-total",
    ),
    (c.leaves_out("", "id"), f"{CHAT}>{A}", "gateway/text-fields", False, "gateway.reply-field"),
    (
        c.leaves_out("choices", "index"),
        f"{CHAT}>{A}",
        "gateway/text-fields",
        True,
        "gateway.reply-field",
    ),
    (
        c.leaves_out("message", "model"),
        f"{A}>{CHAT}",
        "gateway/call-fields",
        True,
        "gateway.reply-field",
    ),
    (
        c.leaves_out("", "sequence_number"),
        f"{RESPONSES}>{A}",
        "gateway/text-fields",
        True,
        "gateway.reply-field",
    ),
    (
        c.leaves_out("usage", "output_tokens_details"),
        f"{RESPONSES}>{A}",
        "gateway/reasoning-fields",
        False,
        "gateway.reply-field",
    ),
    (
        f.rewrites(rb'"output":\[.*\],(?="parallel)', b'"output":[],'),
        f"{RESPONSES}>{A}",
        "gateway/call-fields",
        True,
        "stream.summary",
    ),
    (
        f.rewrites(rb'(?<=^\{"id":")', lambda _: b"%d" % next(_NUMBERS)),
        f"{CHAT}>{A}",
        "content/text",
        True,
        "stream.identity",
    ),
    (
        f.rewrites(rb'\{(?="arguments)', b'{"name":"lookup",'),
        f"{CHAT}>{A}",
        "gateway/call-fields",
        True,
        "stream.identity",
    ),
    (
        f.rewrites(rb'"item_id":"', b'"item_id":"x'),
        f"{RESPONSES}>{A}",
        "content/text",
        True,
        "stream.identity",
    ),
    (f.omits(b"output_item.done"), f"{RESPONSES}>{A}", "gateway/call-fields", True, "stream.order"),
    (c.SortsKeys, f"{CHAT}>{A}", "schemas/output-optional-kinds", False, "tools.schema"),
    (c.KeepsEncoding, f"{A}>{A}", "gateway/compressed", False, "client.raised"),
    (c.Relay, f"{A}>{A}", "gateway/compressed", False, None),
]
CUSTOM, NAMESPACE = "callers/responses-custom-tool", "callers/responses-namespace-tool"
# A correct gateway and a faulty one, the front dialect, the case and the cause.
RENAMED = [
    (c.Adapts, c.RestoresNothing, RESPONSES, CUSTOM, "gateway.tool-restored"),
    (c.Adapts, c.LeavesInputWrapped, RESPONSES, CUSTOM, "gateway.tool-restored"),
    (c.Adapts, c.RestoresNothing, RESPONSES, NAMESPACE, "gateway.tool-restored"),
    (c.Adapts, c.ForgetsNamespaceInHistory, RESPONSES, NAMESPACE, "content.call-altered"),
    (c.ShortensAndRestores, c.Shortens, A, "gateway/long-tool-name", "gateway.tool-restored"),
]
COUNTS = [
    (c.Counts, None),
    (c.Estimates, None),
    (c.CountsWithoutTools, "gateway.token-count"),
    (c.CountsInBedrocksWords, "gateway.token-count"),
    (c.PassesCountErrorsOn, "gateway.error-shape"),
]
CAUSES = {row[-1] for row in (*REQUESTS, *REPLIES, *RENAMED, *COUNTS)}


@pytest.mark.parametrize(
    ("gateway", "route", "case", "stream", "cause"),
    [*((g, r, f"callers/{name}", False, cause) for g, r, name, cause in REQUESTS), *REPLIES],
)
def test_a_fault_is_named_where_the_example_passes(
    provider, example, gateway, route, case, stream, cause
):
    right = run_case(provider, example, route, case, stream)
    assert right.outcome == "passed" or (right.gap == "untestable" and cause)  # it refused
    with gateway(provider.url).server() as server:
        assert run_case(provider, server, route, case, stream).causes[:1] == [cause] * bool(cause)


@pytest.mark.parametrize("stream", [False, True])
@pytest.mark.parametrize(("correct", "faulty", "front", "case", "cause"), RENAMED)
def test_a_tool_comes_back_as_the_caller_has_it(
    provider, correct, faulty, front, case, cause, stream
):
    for gateway, causes in (correct, []), (faulty, [cause]):
        with gateway(provider.url).server() as server:
            result = run_case(provider, server, f"{front}>{CHAT}", case, stream)
        assert (result.refused, result.causes[:1]) == (False, causes)


def test_a_providers_tool_has_to_get_through_where_nothing_is_translated(provider):
    for gateway, causes in (c.Relay, []), (c.ignores("", "mcp_servers"), ["builtin.lost"]):
        with gateway(provider.url).server() as server:
            result = run_case(
                provider, server, f"{A}>{A}", "builtin/anthropic-mcp-run", builtin_tools=["mcp"]
            )
        assert (result.outcome, result.causes[:1]) == ("failed" if causes else "passed", causes)


@pytest.mark.parametrize(
    ("route", "case"), [(f"{CHAT}>{CHAT}", "extras/service-tier"), (f"{CHAT}>{A}", "extras/user")]
)
def test_a_setting_that_changes_no_answer_may_be_dropped(provider, route, case):
    forgetful = c.misreads("", service_tier=None, safety_identifier=None)
    with forgetful(provider.url).server() as server:
        assert run_case(provider, server, route, case, False).outcome == "warned"


@pytest.mark.parametrize(
    ("case", "details", "count"),
    [
        ("usage/cache-read", "prompt_tokens_details", b"cached_tokens"),
        ("usage/reasoning", "completion_tokens_details", b"reasoning_tokens"),
    ],
)
def test_an_optional_count_may_be_left_out_but_not_be_zero(provider, case, details, count):
    zero = f.rewrites(rb'(?<="%s":)\d+' % count, b"0")
    for gateway, outcome in (c.leaves_out("usage", details), "warned"), (zero, "failed"):
        with gateway(provider.url).server() as server:
            assert run_case(provider, server, f"{CHAT}>gemini", case).outcome == outcome


def test_every_spelling_is_proved():
    assert {case.id for case in callers.CASES} == {f"callers/{row[2]}" for row in REQUESTS}


@pytest.mark.parametrize(("gateway", "cause"), COUNTS)
def test_counting_tokens(provider, gateway, cause):
    with gateway(provider.url).server() as server:
        result = run_case(provider, server, f"{A}>{A}:bedrock", "gateway/count-tokens", False)
    assert (result.outcome, result.causes) == (("failed", [cause]) if cause else ("passed", []))


def test_a_gateway_need_not_count_tokens(provider, example):
    result = run_case(provider, example, f"{A}>{CHAT}", "gateway/count-tokens", False)
    assert (result.outcome, result.reason) == ("unsupported", "the gateway does not count tokens")
