"""Clients that get Claude's order of blocks wrong, or take one of Bedrock's models for another."""

from msgspec.structs import replace

from blockproof import ThinkingBlock, ToolUseBlock
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, bug
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import blocks_of, nodes, remove, with_options

DEEPSEEK = f"{ANTHROPIC}:deepseek"
GPT = f"{BEDROCK}:bedrock:us.openai.gpt-5.6-sol"
KIMI = f"{BEDROCK}:bedrock:moonshotai.kimi-k2.5"
NOVA = f"{BEDROCK}:bedrock:us.amazon.nova-2-lite-v1:0"
QWEN = f"{BEDROCK}:bedrock:qwen.qwen3-32b-v1:0"
EXTRA = "additionalModelRequestFields"
POINT = {"cachePoint": {"type": "default"}}


@bug(ANTHROPIC, "tools/text-and-call", "text-before-calls")
def calls_written_before_text(body):
    for message in body["messages"]:
        message["content"].sort(key=lambda block: block["type"] == "text")


@bug(BEDROCK, "handover/text-after-call", "text-before-calls", guard=True)
def text_left_after_the_call(body):
    for message in nodes(body, role="assistant"):
        if nodes(message, "toolUse") and not nodes(message, "cachePoint"):
            message["content"].sort(key=lambda block: "text" in block)


@bug(ANTHROPIC, "tools/result-then-text", "results-first")
def reminder_put_before_the_results(body):
    body["messages"][-1]["content"].sort(key=lambda block: block["type"] != "text")


@bug(ANTHROPIC, "thinking/only-reasoning", "thinking-not-last", warns=True)
def turn_left_to_end_on_thinking(body):
    for message in body["messages"]:
        message["content"] = [b for b in message["content"] if b.get("text") != "(no answer)"]


@bug(ANTHROPIC, "content/system", "system-role-placed")
def system_prompt_left_among_the_messages(body):
    if "system" in body:
        body["messages"].insert(0, {"role": "system", "content": body.pop("system")})


@bug(ANTHROPIC, "pairs/error-with-image", "error-result-is-text", guard=True)
def image_left_in_a_failed_result(body):
    for message in body["messages"]:
        for result in nodes(message, is_error=True):
            while message["content"][-1]["type"] == "image":
                result["content"].append(message["content"].pop())


@bug(ANTHROPIC, "content/own-replies", "no-foreign-field")
def sdk_object_dumped_into_history(body):
    for message in body["messages"][1::2]:
        message["content"][0]["parsed_output"] = None


@bug(ANTHROPIC, "habits/null-citations", "client.crash")
def citations_taken_for_a_list(events):
    for block in nodes(events, type="text"):
        list(block.get("citations", []))


@bug(GPT, "models/effort-low", "no-foreign-field")
def effort_field_of_the_open_models(body):
    if effort := body.get(EXTRA, {}).get("reasoning", {}).get("effort"):
        del body[EXTRA]["reasoning"]
        body[EXTRA]["reasoning_effort"] = effort


@bug(GPT, "models/temperature", "field-supported", guard=True)
def temperature_for_all_but_claude(send, call):
    if call.options.temperature is None or "claude" in call.model:
        return send(call)
    return _forced(with_options(call, temperature=None), temperature=call.options.temperature)


def _forced(call, **settings):
    return sent_with(call, lambda body: body.setdefault("inferenceConfig", {}).update(settings))


@bug(QWEN, "models/no-stop", "field-supported", guard=True)
def stop_sequences_for_every_model(send, call):
    if not call.options.stop or not all(map(str.strip, call.options.stop)):
        return send(call)
    return _forced(with_options(call, stop=()), stopSequences=call.options.stop)


@bug(NOVA, "models/limit-at-high-effort", "field-supported", guard=True)
def limit_kept_at_high_effort(send, call):
    if call.options.max_tokens is None or call.options.effort != "high":
        return send(call)
    return _forced(with_options(call, max_tokens=None), maxTokens=call.options.max_tokens)


@bug(KIMI, "models/signed-history", "reasoning-field-supported", guard=True)
def signature_for_every_model(body, call):
    for block in blocks_of(call, ThinkingBlock):
        thought = {"reasoningText": {"text": block.text, "signature": block.signature}}
        body["messages"][1]["content"].insert(0, {"reasoningContent": thought})


@bug(KIMI, "models/result-image", "media-in-result")
def image_in_the_result_for_every_model(body):
    content = body["messages"][-1]["content"]
    if "toolResult" in content[0]:
        content[0]["toolResult"]["content"].append(content.pop())


@bug(QWEN, "models/cache", "cache-supported", guard=True)
def cache_point_for_every_model(body):
    body["system"].append(POINT)


@bug(NOVA, "models/cache-in-loop", "cache-supported")
def cache_point_after_novas_result(body):
    if "toolResult" in (content := body["messages"][-1]["content"])[-1]:
        content.append(POINT)


@bug(BEDROCK, "lacking/serial-calls", "tool-choice-once")
def serial_flag_without_a_type(body):
    del body[EXTRA]["tool_choice"]["type"]


@bug(BEDROCK, "lacking/serial-and-forced", "tool-choice-once")
def choice_sent_in_both_places(body, call):
    body["toolConfig"]["toolChoice"] = {"tool": {"name": call.options.force_tool}}


@bug(ANTHROPIC, "habits/fetched-pdf", "client.crash")
def title_taken_for_text(events):
    for document in nodes(events, type="document"):
        document["title"].strip()


@bug(ANTHROPIC, "habits/server-editor", "server-call-answered")
def only_results_of_commands_kept(body):
    remove(body, lambda block: block.get("type") == "text_editor_code_execution_tool_result")


@bug(ANTHROPIC, "media/image", "no-foreign-field")
def images_left_among_the_options(body):
    body["images"] = [block["source"]["data"] for block in nodes(body, type="image")]


@bug(ANTHROPIC, "options/effort", "no-foreign-field")
def effort_put_inside_thinking(body):
    body["thinking"] |= body["output_config"]


@bug(ANTHROPIC, "extras/betas", "no-foreign-field")
def betas_sent_as_to_a_cloud(body, call):
    body["anthropic_beta"] = (call.options.extra or {}).get("betas", [])


@bug(ANTHROPIC, "content/text", "option-not-null")
def no_system_prompt_sent_as_null(body):
    body.setdefault("system", None)


@bug(ANTHROPIC, "tools/round-trip", "option-not-null")
def call_dumped_with_its_empty_fields(body):
    for block in nodes(body, type="tool_use"):
        block["caller"] = None


@bug(ANTHROPIC, "options/thinking", "thinking-sampling")
def default_top_k_kept_while_thinking(body):
    body["top_k"] = 40


@bug(f"{ANTHROPIC}:bedrock:us.anthropic.claude-sonnet-4-6", "models/cache", "bedrock.field-served")
def automatic_caching_asked_of_any_model(body):
    body["cache_control"] = {"type": "ephemeral"}


@bug(ANTHROPIC, "builtin/anthropic-web-search-forced", "client.refused")
def forced_tool_looked_for_among_functions(call):
    raise ValueError("no function has the name web_search")


@bug(ANTHROPIC, "extras/edits-without-beta", "field-needs-beta", guard=True)
def setting_passed_on_without_its_beta(call):
    return with_options(call, extra={"body": call.options.extra})


@bug(DEEPSEEK, "thinking/signature-replay", "deepseek.thinking-echoed")
def thinking_stripped_for_other_hosts(body):
    remove(body, lambda block: block.get("type") == "thinking")


@bug(DEEPSEEK, "handover/unsigned-loop", "deepseek.thinking-echoed", guard=True)
def no_thinking_made_up_for_another_models_call(body):
    remove(body, lambda block: block.get("thinking") == "")


@bug(ANTHROPIC, "options/output-schema", "no-foreign-field")
def schema_named_as_for_openai(body):
    body["output_config"]["format"]["name"] = "answer"


@bug(
    f"{BEDROCK}:bedrock:us.anthropic.claude-sonnet-4-6",
    "settings/limit-no-effort",
    "no-foreign-field",
)
def display_set_on_thinking_that_is_off(body):
    body[EXTRA]["thinking"]["display"] = "summarized"


@bug(BEDROCK, "content/text", "bedrock.beta-served")
def anthropics_default_beta_sent_to_converse(body):
    body[EXTRA] = {"anthropic_beta": ["prompt-caching-2024-07-31"]}


@bug(NOVA, "models/cache-in-loop", "cache-supported")
def one_hour_cache_for_every_model(body):
    for block in nodes(body, "cachePoint"):
        block["cachePoint"]["ttl"] = "1h"


@bug(NOVA, "models/no-strict-tool", "field-supported", guard=True)
def strict_flag_sent_to_every_model(send, call):
    def flag(body):
        body["toolConfig"]["tools"][0]["toolSpec"]["strict"] = True

    loose = [replace(tool, strict=False) for tool in call.tools]
    return sent_with(replace(call, tools=loose), flag)


@bug(BEDROCK, "builtin/converse-function-settings", "shape")
def cache_point_put_inside_the_tool(body):
    tools = body["toolConfig"]["tools"]
    if "cachePoint" in tools[-1]:
        tools[-2:] = [tools[-2] | POINT]


@bug(ANTHROPIC, "lacking/stream-for-long-output", "client.refused")
def sdk_left_to_refuse_a_large_limit(call):
    raise ValueError("Streaming is required for operations that may take longer than 10 minutes")


@bug(
    ANTHROPIC,
    "thinking/unsigned",
    "reasoning.invented",
    report="https://github.com/sifxprime/krouter/pull/11",
)
def signature_made_up(body, call):
    for thought in blocks_of(call, ThinkingBlock):
        block = {"type": "thinking", "thinking": thought.text, "signature": "placeholder"}
        body["messages"][1]["content"].insert(0, block)


@bug(
    ANTHROPIC,
    "thinking/adaptive-and-temperature",
    "thinking-temperature",
    guard=True,
    report="https://github.com/dotCipher/opencode-claude-bridge/pull/1",
)
def temperature_kept_beside_adaptive_thinking(send, call):
    kept = {"temperature": call.options.temperature} if call.options.effort else {}
    return sent_with(with_options(call, temperature=None), lambda body: body | kept)


@bug(ANTHROPIC, "thinking/budget-and-longest-output", "max-tokens-range")
def budget_added_to_the_limit(body):
    body["max_tokens"] += body.get("thinking", {}).get("budget_tokens", 0)


@bug(
    ANTHROPIC,
    "thinking/call-announced",
    "client.crash",
    report="https://github.com/rescrv/claudius/pull/106",
)
def stop_reason_taken_for_a_call(reply):
    if reply.finish == "tool_calls":
        [block for block in reply.blocks if type(block) is ToolUseBlock].pop()


@bug(
    BEDROCK,
    "habits/calls-end-turn-call",
    "reply.calls",
    report="https://github.com/strands-agents/harness-sdk/issues/644",
)
def calls_read_only_after_tool_use(events):
    asked = nodes(events, stopReason="tool_use")
    return [event for event in events if asked or "contentBlockIndex" not in event]


@bug(
    f"{ANTHROPIC}:compatible",
    "habits/no-signature-field-thinking",
    "client.crash",
    whole=True,
    report="https://github.com/dwgx/WindsurfAPI/pull/228",
)
def signature_field_required(events):
    for block in nodes(events, type="thinking"):
        block["signature"] += ""


@bug(ANTHROPIC, "content/text", "no-foreign-field")
def one_struct_for_every_block(body):
    for block in nodes(body, type="text"):
        block["input"] = None


@bug(
    f"{BEDROCK}:bedrock:us.meta.llama4-maverick-17b-instruct-v1:0",
    "lacking/required-tool",
    "field-supported",
    guard=True,
    report="https://github.com/run-llama/llama_index/issues/19886",
)
def llama_made_to_call(send, call):
    def force(body):
        if call.options.tool_choice == "required":
            body["toolConfig"]["toolChoice"] = {"any": {}}

    return sent_with(with_options(call, tool_choice=None), force)


@bug(
    ANTHROPIC,
    "content/system-messages",
    "system-not-blank",
    report="https://github.com/agentjido/req_llm/issues/711",
)
def separator_between_system_blocks(body):
    if len(body.get("system", ())) > 1:
        body["system"].insert(1, {"type": "text", "text": "\n\n"})


@bug(
    ANTHROPIC,
    "handover/blank-system",
    "system-not-blank",
    guard=True,
    report="https://github.com/BerriAI/litellm/pull/28733",
)
def blank_system_prompt_sent(body, call):
    if call.messages[0].role == "system":
        body.setdefault("system", call.messages[0].blocks[0].text)
