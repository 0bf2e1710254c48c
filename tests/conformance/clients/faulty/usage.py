"""Clients that count tokens wrongly."""

from msgspec.structs import replace

from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.edits import drop, nodes, rewrite, with_usage


@bug(
    GEMINI,
    "usage/running-usage",
    "usage.input",
    report="https://github.com/agno-agi/agno/pull/6624",
)
def running_totals_summed(events):
    counts = nodes(events, "promptTokenCount")
    for key in ("promptTokenCount", "candidatesTokenCount"):
        counts[-1][key] = sum(each.get(key, 0) for each in counts)


@bug(ANTHROPIC, "usage/split-usage", "usage.input")
def input_tokens_lost(events):
    rewrite(nodes(events, type="message_start"), "input_tokens", lambda _: 0)


@bug(ANTHROPIC, "usage/counts", "usage.input")
def start_and_delta_summed(events):
    counts = nodes(events, "input_tokens")
    counts[-1]["input_tokens"] = sum(each["input_tokens"] for each in counts)


@bug(ANTHROPIC, "usage/cache-read", "usage.input")
def cached_subtracted_again(reply):
    return with_usage(reply, input=max(0, reply.usage.input - reply.usage.cache_read))


@bug(CHAT, "usage/cache-read", "usage.input")
def cached_added_again(reply):
    return with_usage(reply, input=reply.usage.total_input + reply.usage.cache_read)


@bug(ANTHROPIC, "usage/cache-in-first-event", "usage.cache")
def cache_counts_only_from_delta(events):
    drop(nodes(events, type="message_start"), "cache_read_input_tokens")


@bug(BEDROCK, "usage/cache-write", "usage.cache")
def reads_and_writes_swapped(reply):
    return with_usage(reply, cache_read=reply.usage.cache_write, cache_write=reply.usage.cache_read)


@bug(BEDROCK, "usage/counts", "usage.missing")
def reading_stops_at_message_stop(reply, call):
    return replace(reply, usage=None) if call.options.stream else reply


@bug(CHAT, "usage/counts", "usage.missing")
def chunk_without_choices_skipped(events):
    return [event for event in events if event["choices"]]


@bug(CHAT, "usage/counts", "usage.not-requested", warns=True)
def stream_usage_not_requested(body):
    drop(body, "stream_options")


@bug(GEMINI, "usage/reasoning", "usage.output")
def thinking_tokens_not_counted(reply):
    return with_usage(reply, output=reply.usage.output - reply.usage.reasoning, reasoning=0)


@bug(RESPONSES, "usage/reasoning", "usage.output")
def reasoning_tokens_counted_twice(reply):
    return with_usage(reply, output=reply.usage.output + reply.usage.reasoning)


@bug(RESPONSES, "usage/truncated", "usage.missing")
def usage_only_when_completed(events):
    drop(nodes(events, type="response.incomplete"), "usage")


@bug(GEMINI, "usage/late-usage", "client.crash")
def counts_assumed(events):
    rewrite(events, "usageMetadata", lambda usage: usage | {"in": usage["promptTokenCount"]})


@bug(CHAT, "usage/each-call", "usage.output")
def usage_carried_over(reply, call, state):
    state[call.base_url] = state.get(call.base_url, 0) + reply.usage.output
    return with_usage(reply, output=state[call.base_url])


@bug(CHAT, "usage/output-schema", "usage.missing")
def structured_output_not_counted(reply, call):
    return replace(reply, usage=None) if call.options.output_schema else reply
