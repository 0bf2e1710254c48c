"""Clients that trip on the forms of Responses that some hosts have, or lose a setting's value."""

from tests.conformance.clients.bug import ANTHROPIC, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import drop, nodes, rewrite, with_options

COMPATIBLE, CHATGPT = f"{RESPONSES}:compatible", f"{RESPONSES}:chatgpt"
HUB = "https://github.com"


@bug(
    COMPATIBLE,
    "habits/no-item-end-calls",
    "ending.finish",
    report=f"{HUB}/NousResearch/hermes-agent/issues/92764",
)
def calls_taken_only_from_ended_items(events):
    if not nodes(events, type="response.output_item.done"):
        events[-1]["response"]["output"] = []
        events[:] = [event for event in events if "output_index" not in event]


@bug(
    COMPATIBLE,
    "habits/always-completed-thinking-loop",
    "ending.finish",
    report=f"{HUB}/vllm-project/agentic-api/pull/277",
)
def ending_read_from_the_events_name(events):
    for event in nodes(events, type="response.completed"):
        event["response"]["status"] = "completed"


@bug(COMPATIBLE, "habits/null-text", "client.crash", report=f"{HUB}/pydantic/pydantic-ai/pull/5124")
def every_delta_is_text(events):
    "".join(event["delta"] for event in nodes(events, "delta"))


@bug(
    COMPATIBLE,
    "habits/null-call-item-id-calls",
    "client.crash",
    report=f"{HUB}/symfony/ai/commit/fc9f4902a",
)
def every_call_has_an_item_id(events):
    for item in nodes(events, type="function_call"):
        item["id"].strip()


@bug(
    RESPONSES,
    "replies/parts",
    "reply.text",
    report=f"{HUB}/langfuse/langfuse/issues/16455",
    whole=True,
)
def only_the_first_part_read(events):
    for item in nodes(events, type="message"):
        del item["content"][1:]


@bug(
    RESPONSES,
    "builtin/responses-web-search-settings",
    "client.crash",
    report=f"{HUB}/openai-php/client/pull/798",
)
def repeated_tool_has_no_null(events):
    for tool in nodes(events, "filters", type="web_search"):
        dict(tool["filters"])


@bug(RESPONSES, "options/thinking", "setting-word-valid", report=f"{HUB}/openai/codex/pull/7845")
def summary_switched_off_by_a_word(body):
    rewrite(body.get("reasoning"), "summary", lambda _: "none")


@bug(RESPONSES, "tools/round-trip", "item-id-prefix")
def both_ids_in_the_item_id(body):
    for item in nodes(body, type="function_call"):
        item["id"] = f"fc_1|{item['call_id']}"


@bug(
    RESPONSES, "thinking/stored", "reference-exists", report=f"{HUB}/can1357/oh-my-pi/issues/10966"
)
def reasoning_id_made_up(body):
    for item in nodes(body, type="reasoning"):
        item["id"] = "rs_1"
        del item["encrypted_content"]


@bug(
    RESPONSES,
    "habits/browsing",
    "no-foreign-field",
    report=f"{HUB}/pydantic/pydantic-ai/issues/3653",
)
def every_action_dumped_with_a_query(body):
    for item in nodes(body, "action"):
        item["action"].setdefault("query", None)


@bug(RESPONSES, "habits/browsing", "no-foreign-field")
def streams_index_left_on_a_search(body):
    for item in nodes(body, type="web_search_call"):
        item["index"] = 0


@bug(
    RESPONSES,
    "stored/unasked-reasoning",
    "reference-needs-store",
    report=f"{HUB}/can1357/oh-my-pi/pull/50",
)
def encrypted_reasoning_asked_for_only_with_an_effort(body, call):
    if not call.options.reasons:
        del body["include"]
        ids = [b.id for m in call.messages for b in m.blocks if hasattr(b, "signature")]
        body["input"][1:1] = [{"type": "reasoning", "id": id, "summary": []} for id in ids[:1]]


@bug(
    CHATGPT,
    "options/max-tokens",
    "chatgpt.field-supported",
    guard=True,
    report=f"{HUB}/kortix-ai/suna/pull/5124",
)
def limit_sent_to_chatgpt(send, call):
    limit = {"max_output_tokens": call.options.max_tokens} if call.options.max_tokens else {}
    plain = with_options(call, max_tokens=None, temperature=None)
    return sent_with(plain, lambda body: body | limit)


@bug(
    CHATGPT,
    "content/text",
    "chatgpt.streamed-and-unstored",
    report=f"{HUB}/justlovemaki/AIClient2API/issues/520",
)
def store_left_to_chatgpt(body):
    drop(body, "store")


@bug(
    CHATGPT,
    "content/system-every-turn",
    "chatgpt.no-system-role",
    report=f"{HUB}/tailcallhq/forgecode/pull/2401",
)
def system_role_sent_to_chatgpt(body):
    rewrite(body, "role", lambda role: role.replace("developer", "system"))


@bug(RESPONSES, "settings/limit-effort", "options.lost")
def limit_capped_while_reasoning(body):
    if "reasoning" in body:
        body["max_output_tokens"] = 2048


@bug(f"{GEMINI}:google:gemini-2.5-flash-lite", "models/effort-raised", "options.lost")
def one_budget_for_every_effort(body):
    rewrite(body, "thinkingBudget", lambda _: 1024)


@bug(ANTHROPIC, "options/large-budget", "options.lost")
def promised_budget_fixed(body):
    rewrite(body, "budget_tokens", lambda _: 2048)


@bug(CHAT, "settings/required-once", "options.leaked")
def choice_kept_on_the_client(body, call, state):
    kept = state.setdefault(call.base_url, {})
    kept |= {"tool_choice": body["tool_choice"]} if "tool_choice" in body else {}
    return kept | body


@bug(CHAT, "extras/frequency-penalty-values", "options.lost")
def only_positive_penalties_sent(body):
    if body.get("frequency_penalty", 0) < 0:
        del body["frequency_penalty"]


@bug(f"{RESPONSES}:openai:gpt-6-sol", "models/verbosity", "options.lost")
def verbosity_only_for_gpt_5(body):
    if not body["model"].startswith("gpt-5"):
        drop(body, "verbosity")


@bug(RESPONSES, "content/own-replies", "no-foreign-field")
def own_records_sent_as_items(body):
    for item in body["input"]:
        item["timestamp"] = 1767225600
