"""Clients that miss what one imitator of OpenAI wants, or how it counts and fails."""

import json

from blockproof import ProviderError, Reply, TextBlock, ToolUseBlock
from blockproof.reference.errors import DecodeError
from tests.conformance.clients.bug import CHAT, RESPONSES
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import each, nodes, with_options, without
from tests.conformance.clients.faulty.chat_streams import ANY, met

COPILOT, ROUTER = f"{CHAT}:copilot", f"{CHAT}:openrouter"


@met(
    COPILOT,
    "assembly/calls-in-choices",
    "reply.calls",
    "HKUDS/nanobot/commit/5cc3c0324",
    whole=True,
)
def reads_only_the_first_choice(events):
    del events[0]["choices"][1:]


@met(
    f"{RESPONSES}:copilot",
    "tools/parallel-results",
    "item-id-unique",
    "HKUDS/nanobot/commit/055c9be35",
)
def calls_of_a_message_share_an_item_id(body):
    for item in nodes(body["input"], type="function_call"):
        item["id"] = "fc_1"


@met(
    f"{RESPONSES}:foundry",
    "tools/round-trip",
    "foundry.message-typed",
    "openclaw/openclaw/issues/84109",
)
def leaves_the_type_of_a_message_to_be_inferred(body):
    for item in nodes(body["input"], role="user"):
        del item["type"]


@met(
    f"{CHAT}:zai",
    "lacking/room-for-temperature",
    "zai.temperature-in-range",
    "theopenco/llmgateway/pull/3268",
    guard=True,
)
def temperature_goes_up_to_two_everywhere(send, call):
    wanted = call.options.temperature
    return sent_with(with_options(call, temperature=1), lambda body: body | {"temperature": wanted})


@met(ANY, "habits/null-totals", "client.crash", "openai/openai-agents-python/pull/1181")
def counts_are_always_numbers(events):
    for usage in nodes(events, "prompt_tokens"):
        int(usage["prompt_tokens"])


@met(ANY, "habits/empty-usage-usage", "client.raised", "zed-industries/zed/issues/42893")
def usage_has_its_counts(events):
    if nodes(events, usage={}):
        raise DecodeError("missing field `prompt_tokens`")


@met(ROUTER, "habits/null-id-and-model", "client.crash", "prism-php/prism/pull/825")
def id_is_always_text(events):
    events[0]["id"].strip()


@met(ROUTER, "habits/blank-body", "ending.error-ignored", "crmne/ruby_llm/commit/32f70eb3")
def blank_body_is_an_empty_answer(send, call):
    try:
        return send(call)
    except (DecodeError, ProviderError):
        return Reply([], finish="stop")


@met(ROUTER, "habits/error-in-choice", "ending.error-ignored", "tailcallhq/forgecode/pull/1360")
def looks_for_an_error_only_at_the_top(events):
    for choice in nodes(events, "error", "finish_reason"):
        choice["finish_reason"] = "stop"


@met(
    RESPONSES, "options/output-beside-call", "client.raised", "langchain-ai/langchainjs/pull/10507"
)
def parses_output_that_is_not_there(reply):
    json.loads("".join(block.text for block in reply.blocks if type(block) is TextBlock))


@met(CHAT, "assembly/json-like-fragments", "reply.arguments", "intrafind/ihub-apps/issues/1802")
def repairs_arguments_that_are_valid(reply):
    def repaired(call):
        return ToolUseBlock.parse(call.id, call.name, json.dumps(call.input).replace("}{", ","))

    return each(reply, ToolUseBlock, repaired)


@met(ANY, "framing/think-tags", "reply.thinking", "mozilla-ai/any-llm/pull/1245")
def waits_for_a_tag_to_close(reply):
    unclosed = any("</think>" not in block.text for block in reply.blocks)
    return without(reply, TextBlock) if unclosed else reply


@met(f"{RESPONSES}:xai", "habits/absent-settings", "client.crash", "openai-php/client/pull/689")
def every_setting_is_repeated(events):
    events[-1]["response"]["truncation"]


@met(ANY, "habits/ping-event", "client.crash", "openai-php/client/pull/556")
def every_event_is_a_chunk(events):
    for event in events:
        event["choices"]


@met(ANY, "habits/whole-text-as-list", "client.crash", "AstrBotDevs/AstrBot/pull/5128")
def whole_text_is_a_string(events):
    events[0]["choices"][0]["message"]["content"].strip()


@met(
    f"{CHAT}:mistral",
    "habits/null-text-beside-calls-call",
    "client.crash",
    "langchain4j/langchain4j/pull/5123",
)
def mistral_always_has_content(events):
    len(events[0]["choices"][0]["message"]["content"])
