"""Each faulty gateway is caught by a case that the correct one passes, and for the right cause."""

import pytest
from msgspec.structs import replace

from blockproof.conformance.suites.gateway.checks import CHECKS
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.events import Error, Finish, Usage
from tests.conformance.gateway import faulty as f
from tests.conformance.gateway import test_envelope
from tests.conformance.gateway.support import run_case
from tests.conformance.gateway.test_callers import CAUSES

A, CHAT, RESPONSES, BEDROCK = "anthropic", "openai-chat", "openai-responses", "bedrock-converse"

# By name: the gateway, its route as front>upstream, the case and the cause.
FAILING = {
    "no arguments streamed as an empty string": (
        f.rewrites(rb'"arguments":"\{\}"', b'"arguments":""'),
        f"{CHAT}>{A}", "tools/no-arguments", "stream.arguments",
    ),
    "every call at index 0": (
        f.rewrites(rb'"tool_calls":\[\{"index":\d', b'"tool_calls":[{"index":0'),
        f"{CHAT}>{RESPONSES}", "tools/parallel-results", "stream.index",
    ),
    "call indexes that count every block": (
        f.rewrites(rb'(?<="tool_calls":\[\{"index":)\d', lambda m: b"%d" % (int(m[0]) + 2)),
        f"{CHAT}>{A}", "gateway/calls-after-other-blocks", "stream.index",
    ),
    "arguments read only from deltas": (
        f.misreads(f.arguments_only_from_deltas),
        f"{CHAT}>{RESPONSES}", "assembly/arguments-only-in-done", "reply.arguments",
    ),
    "only the first call of a chunk read": (
        f.misreads(f.first_call_of_each_chunk),
        f"{RESPONSES}>{CHAT}", "assembly/calls-in-one-chunk", "reply.calls",
    ),
    "a cut stream closed as complete": (
        f.edits_events(f.made_up_ending),
        f"{A}>{CHAT}", "endings/cut-in-text", "ending.cut-as-complete",
    ),
    "an error event swallowed": (
        f.edits_events(f.made_up_ending),
        f"{CHAT}>{A}", "endings/error-midway", "ending.error-ignored",
    ),
    "a result's cache point without its lifetime": (
        f.edits_body(f.result_cache_point_without_ttl),
        f"{CHAT}>{BEDROCK}", "caching/one-hour", "bedrock-converse.cache-ttl-order",
    ),
    "strict left unset": (
        f.edits_body(f.strict_left_unset),
        f"{CHAT}>{RESPONSES}", "schemas/optional-parameter", "tools.strict",
    ),
    "text beside a result dropped": (
        f.edits_conversation(f.without_text_beside_results),
        f"{A}>{RESPONSES}", "gateway/results-then-question", "content.text-lost",
    ),
    "media in a result dropped": (
        f.edits_conversation(f.without_result_media),
        f"{A}>{CHAT}", "media/result-image", "content.media-lost",
    ),
    "the first block always opened as text": (
        f.edits_frames(f.first_block_as_text),
        f"{A}>{CHAT}:deepseek", "gateway/reasoning-first", "stream.delta-type",
    ),
    "cached tokens counted twice": (
        f.edits_each(Usage, lambda usage: replace(usage, input=usage.total_input)),
        f"{A}>gemini", "usage/cache-read", "gateway.input-total",
    ),
    "cached tokens left out of a count that includes them": (
        f.edits_each(Usage, lambda usage: replace(usage, cache_read=0)),
        f"{CHAT}>{A}", "gateway/cached-call", "gateway.input-total",
    ),
    "a comment forwarded as data": (
        f.ForwardsComments, f"{CHAT}>{CHAT}", "framing/comments", "stream.not-json",
    ),
    "a stream answered whole": (
        f.NeverStreams, f"{A}>{CHAT}", "content/text", "stream.content-type",
    ),
    "events without names": (
        f.edits_frames(lambda frames: [Frame("", frame.data) for frame in frames]),
        f"{A}>{CHAT}", "content/text", "stream.event-name",
    ),
    "an opening event without usage": (
        f.rewrites(rb',"usage":.*not_available"\}', b""),
        f"{A}>{CHAT}", "content/text", "stream.field",
    ),
    "blocks counted from 1": (
        f.rewrites(b'"index":0', b'"index":1'), f"{A}>{CHAT}", "content/text", "stream.index",
    ),
    "a delta with no block": (
        f.omits(b"content_block_start"), f"{A}>{CHAT}", "content/text", "stream.order",
    ),
    "text with no content part": (
        f.omits(b"content_part.added"), f"{RESPONSES}>{CHAT}", "content/text", "stream.order",
    ),
    "every item at index 0": (
        f.rewrites(rb'"output_index":\d', b'"output_index":0'),
        f"{RESPONSES}>{CHAT}", "tools/parallel-results", "stream.index",
    ),
    "every Converse block at index 0": (
        f.rewrites(rb'"contentBlockIndex":\d', b'"contentBlockIndex":0'),
        f"{BEDROCK}>{CHAT}", "tools/parallel-results", "stream.index",
    ),
    "a Converse call with no start": (
        f.omits(b"contentBlockStart"), f"{BEDROCK}>{CHAT}", "tools/round-trip", "stream.order",
    ),
    "truncation reported as a clean stop": (
        f.edits_each(Finish, lambda finish: Finish("stop")),
        f"{A}>gemini", "endings/length", "ending.finish",
    ),
    "calls reported as a finished turn": (
        f.edits_each(Finish, lambda finish: Finish("stop")),
        f"{A}>gemini", "endings/tool-calls", "ending.finish",
    ),
    "a server error for what it cannot translate": (
        f.answers_calls_with(500), f"{A}>{CHAT}", "tools/round-trip", "client.crash",
    ),
    "a refusal of ordinary input": (
        f.answers_calls_with(400), f"{A}>{CHAT}", "tools/round-trip", "client.refused",
    ),
    "an error event with no name": (
        f.edits_frames(lambda frames: map(f.unnamed_if_error, frames)),
        f"{A}>{CHAT}", "endings/error-midway", "stream.error-event",
    ),
    "an error event with no name, where nothing is translated": (
        f.edits_frames(lambda frames: map(f.unnamed_if_error, frames)),
        f"{A}>{A}", "endings/error-midway", "stream.error-event",
    ),
    "an error event in the provider's shape": (
        f.rewrites(rb'^\{"type":"error",', b"{"),
        f"{A}>{CHAT}", "endings/error-midway", "stream.error-event",
    ),
    "an error event that is only a string": (
        f.rewrites(rb'^\{"error":.*', b'{"error":"failed"}'),
        f"{CHAT}>{A}", "endings/error-midway", "stream.error-event",
    ),
    "a stream that only stops at an error": (
        f.omits(b'"error"'), f"{CHAT}>{A}", "endings/error-midway", "stream.error-event",
    ),
    "an HTTP error in the provider's shape": (
        f.PassesErrorsOn, f"{A}>{CHAT}", "endings/http-429", "gateway.error-shape",
    ),
    "an HTTP error with the status of a success": (
        f.AlwaysSucceeds, f"{CHAT}>{A}", "endings/http-500", "gateway.error-shape",
    ),
    "an id that only the front dialect takes, passed on": (
        f.edits_body(f.ids_as_they_came),
        f"{CHAT}>{A}", "handover/punctuated-id", "anthropic.call-id-pattern",
    ),
    "a rate limit turned into a server error": (
        f.edits_each(Error, lambda error: replace(error, status=500)),
        f"{A}>{CHAT}", "endings/http-429", "gateway.status",
    ),
    "a bad request turned into one to try again": (
        f.edits_each(Error, lambda error: replace(error, status=502)),
        f"{CHAT}>{A}", "endings/http-400", "gateway.status",
    ),
    "a message started twice": (
        f.repeats(b"message_start"), f"{A}>{CHAT}", "content/text", "stream.end",
    ),
    "a message stopped twice": (
        f.repeats(b"message_stop"), f"{A}>{CHAT}", "content/text", "stream.end",
    ),
    "a block never stopped": (
        f.omits(b"content_block_stop"), f"{A}>{CHAT}", "tools/round-trip", "stream.end",
    ),
    "a response completed twice": (
        f.repeats(b"response.completed"), f"{RESPONSES}>{CHAT}", "content/text", "stream.end",
    ),
    "a message item never done": (
        f.omits(b"output_item.done"), f"{RESPONSES}>{CHAT}", "content/text", "stream.order",
    ),
    "a finish reason in every chunk": (
        f.rewrites(b'"finish_reason":null', b'"finish_reason":"tool_calls"'),
        f"{CHAT}>gemini", "tools/parallel-results", "stream.end",
    ),
    "no [DONE]": (f.omits(b"[DONE]"), f"{CHAT}>{A}", "content/text", "stream.end"),
    "usage after [DONE]": (
        f.edits_frames(lambda frames: [*frames[:-2], frames[-1], frames[-2]]),
        f"{CHAT}>{A}", "content/text", "stream.end",
    ),
    "[DONE] in a Gemini stream": (
        f.edits_frames(lambda frames: [*frames, Frame("", b"[DONE]")]),
        f"gemini>{CHAT}", "content/text", "stream.not-json",
    ),
    "a response that is completed under another id": (
        f.rewrites(rb'(response\.completed".*?"id":")', rb"\1x"),
        f"{RESPONSES}>{CHAT}", "content/text", "stream.identity",
    ),
    "one id for every item": (
        f.rewrites(rb'"fc_\w+"', b'"fc_1"'),
        f"{RESPONSES}>{CHAT}", "tools/parallel-results", "stream.identity",
    ),
    "a last event that leaves out the reasoning": (
        f.rewrites(rb'(?<="output":\[)\{"id":"rs_.*?(?=\{"id":"msg_)', b""),
        f"{RESPONSES}>{A}", "gateway/reasoning-fields", "stream.summary",
    ),
    "a closing event without its text": (
        f.rewrites(rb'(output_text\.done".*"text":")[^"]*', rb"\1"),
        f"{RESPONSES}>{A}", "gateway/text-fields", "stream.summary",
    ),
    "no role in any delta": (
        f.rewrites(b'"role":"assistant",?', b""),
        f"{CHAT}>{RESPONSES}", "gateway/call-fields", "gateway.reply-field",
    ),
    "a call without its type": (
        f.rewrites(b'"type":"function",', b""),
        f"{CHAT}>{A}", "gateway/mixed-fields", "gateway.reply-field",
    ),
    "the provider's word for the finish": (
        f.rewrites(b'"length"', b'"max_tokens"'),
        f"{CHAT}>{A}", "gateway/length-fields", "gateway.reply-field",
    ),
    "chunks that call themselves completions": (
        f.rewrites(rb"\.chunk", b""), f"{CHAT}>{A}", "gateway/text-fields", "gateway.reply-field",
    ),
    "an empty model": (
        f.rewrites(rb'"model":"[^"]*"', b'"model":""'),
        f"{A}>gemini", "gateway/text-fields", "gateway.reply-field",
    ),
    "a thinking block that opens without its text": (
        f.rewrites(b'"thinking":"",', b""),
        f"{A}>{RESPONSES}", "gateway/reasoning-fields", "gateway.reply-field",
    ),
    "a total without the cached tokens": (
        f.rewrites(b'"total_tokens":107', b'"total_tokens":27'),
        f"{CHAT}>{A}", "gateway/cached-call", "usage.total",
    ),
    "the count of reasoning dropped": (
        f.edits_each(Usage, lambda usage: replace(usage, reasoning=0)),
        f"{RESPONSES}>gemini", "usage/reasoning", "usage.output",
    ),
}  # fmt: skip
WARNED = {
    "empty text as a part with no field": (
        f.edits_body(f.empty_text_as_empty_part),
        f"{A}>gemini", "content/empty-assistant", "gemini.part-has-data",
    ),
    "an empty text block before a call": (
        f.edits_events(f.empty_text_first), f"{A}>{CHAT}", "tools/round-trip", "stream.empty",
    ),
    "a rate limit told as a lack of capacity": (
        f.edits_each(Error, lambda error: replace(error, status=503)),
        f"{A}>{CHAT}", "endings/http-429", "gateway.status",
    ),
    "another dialect's reasoning dropped": (
        f.edits_conversation(lambda blocks: [b for b in blocks if type(b) is not ThinkingBlock]),
        f"{A}>{RESPONSES}", "thinking/finished-turn", "reasoning.dropped",
    ),
}  # fmt: skip
FAULTS = FAILING | WARNED


@pytest.mark.parametrize("name", FAULTS)
def test_a_faulty_gateway_is_caught_for_the_right_cause(provider, example, name):
    gateway, route, case, cause = FAULTS[name]
    assert run_case(provider, example, route, case).outcome == "passed"
    with gateway(provider.url).server() as server:
        result = run_case(provider, server, route, case)
    assert (result.outcome, result.causes[:1]) == (
        "warned" if name in WARNED else "failed",
        [cause],
    )


def test_every_gateway_check_is_failed_by_some_gateway():
    assert CHECKS.keys() <= {cause for *_, cause in FAULTS.values()} | CAUSES | test_envelope.CAUSES
