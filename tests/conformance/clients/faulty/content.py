"""Clients that lose, change or misplace text."""

import unicodedata

from msgspec.structs import replace

from blockproof import TextBlock
from blockproof.conformance.build import user
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import blocks_of, drop, each, nodes, rewrite, with_blocks


@bug(
    ANTHROPIC,
    "tools/empty-text-beside-call",
    "text-not-empty",
    report="https://github.com/vercel/ai/issues/5576",
    guard=True,
)
def empty_text_sent(body):
    for message in body["messages"]:
        if message["content"][0]["type"] == "tool_use":
            message["content"].insert(0, {"type": "text", "text": ""})


@bug(ANTHROPIC, "content/empty-block", "text-not-empty", guard=True)
def empty_user_text_sent(body, call):
    if TextBlock("") in call.messages[-1].blocks:
        body["messages"][-1]["content"].append({"type": "text", "text": ""})


@bug(ANTHROPIC, "content/empty-reply", "message-not-empty")
def empty_reply_replayed(body, call):
    if any(not message.blocks for message in call.messages):
        body["messages"][1:] = [{"role": "assistant", "content": []}, body["messages"][-1]]


@bug(BEDROCK, "content/blank-reply", "text-not-blank")
def blank_reply_replayed(body, call):
    for blank in (block for block in blocks_of(call, TextBlock) if block.text.isspace()):
        body["messages"][1:] = [
            {"role": "assistant", "content": [{"text": blank.text}]},
            body["messages"][-1],
        ]


@bug(GEMINI, "content/empty-assistant", "part-has-data", guard=True)
def empty_text_as_empty_part(body, call):
    if TextBlock("") in blocks_of(call, TextBlock):
        body["contents"].insert(1, {"role": "model", "parts": [{}]})


@bug(CHAT, "content/own-replies", "calls-not-empty")
def empty_call_list_sent(body):
    for message in nodes(body, role="assistant"):
        message.setdefault("tool_calls", [])


@bug(CHAT, "tools/round-trip", "content-not-empty")
def empty_content_list_sent(body):
    for message in nodes(body, "tool_calls"):
        message["content"] = message.get("content") or []


@bug(RESPONSES, "content/history", "assistant-parts")
def assistant_text_as_input(body):
    for part in nodes(body, type="output_text"):
        part["type"] = "input_text"


@bug(ANTHROPIC, "content/prefill-trailing-space", "prefill-no-trailing-space", guard=True)
def prefill_not_trimmed(send, call):
    trimmed = each(call, TextBlock, lambda block: TextBlock(block.text.rstrip()))
    return sent_with(trimmed, lambda body: rewrite(body["messages"][1:], "text", lambda t: t + " "))


@bug(ANTHROPIC, "content/system-messages", "content.text-lost")
def last_system_message_wins(body):
    rewrite(body, "system", lambda blocks: blocks[-1:])


@bug(GEMINI, "content/system-midway", "content.text-lost")
def later_system_message_dropped(call):
    return replace(
        call, messages=[m for i, m in enumerate(call.messages) if not i or m.role != "system"]
    )


@bug(
    BEDROCK,
    "content/system-alone",
    "user-first",
    report="https://github.com/pydantic/pydantic-ai/issues/4495",
    guard=True,
)
def no_user_turn_added(send, call):
    asked = replace(call, messages=[*call.messages, user(TextBlock("Go on."))])
    alone = all(message.role == "system" for message in call.messages)
    return sent_with(asked, lambda body: body["messages"].clear()) if alone else send(call)


@bug(CHAT, "content/text-blocks", "content.text-lost")
def only_first_block_sent(call):
    return with_blocks(call, lambda blocks: blocks[:1])


@bug(CHAT, "content/unicode", "content.altered")
def text_normalised(call):
    return each(call, TextBlock, lambda block: TextBlock(unicodedata.normalize("NFKC", block.text)))


@bug(ANTHROPIC, "content/long-text", "body-json")
def text_cut_inside_a_pair(body):
    rewrite(
        body,
        "text",
        lambda text: text[: text.index("🙂", 9000)] + "\ud83d" if len(text) > 9999 else text,
    )


@bug(CHAT, "content/white-space", "content.trimmed", warns=True)
def text_stripped(call):
    return each(call, TextBlock, lambda block: TextBlock(block.text.strip()))


@bug(GEMINI, "content/history", "content.role")
def assistant_sent_as_user(body):
    rewrite(body["contents"], "role", lambda _: "user")


@bug(CHAT, "content/history", "content.order")
def messages_grouped_by_role(body):
    body["messages"].sort(key=lambda message: message["role"])


@bug(CHAT, "content/system", "content.repeated")
def system_prompt_sent_twice(body):
    body["messages"][:0] = nodes(body, role="system")


@bug(CHAT, "content/same-text-twice", "content.text-lost")
def history_deduplicated(body):
    body["messages"] = list({str(message): message for message in body["messages"]}.values())


@bug(CHAT, "content/fresh-start", "content.leaked")
def system_prompt_kept_on_the_client(body, state):
    if system := nodes(body, role="system"):
        state["system"] = system
    else:
        body["messages"][:0] = state.get("system", [])


@bug(
    ANTHROPIC,
    "replies/text-in-start",
    "reply.text",
    report="https://github.com/langchain-ai/langchain/pull/38442",
)
def text_in_start_event_ignored(events):
    for block in nodes(events, type="text"):
        block["text"] = ""


@bug(
    BEDROCK,
    "replies/citations",
    "shape",
    report="https://github.com/strands-agents/sdk-python/commit/1792ddb1",
)
def citation_location_emptied(body):
    for message in nodes(body, role="assistant"):
        cited = {"content": message["content"], "citations": [{"location": {}}]}
        message["content"] = [{"citationsContent": cited}]


@bug(GEMINI, "content/literal-number", "client.crash")
def text_evaluated(body):
    for part in nodes(body, text="3.14"):
        list(float(part["text"]))


@bug(BEDROCK, "habits/router-trace", "client.crash")
def trace_taken_for_a_guardrails(events):
    for holder in nodes(events, "trace"):
        holder["trace"]["guardrail"]


@bug(
    RESPONSES,
    "replies/phases-and-call",
    "native.phase-kept",
    report="https://github.com/earendil-works/pi/issues/1819",
)
def phase_read_and_not_sent(body):
    drop(body, "phase")


@bug(RESPONSES, "replies/phases-and-call", "native.phase-kept", warns=True)
def phase_never_read(events):
    drop(events, "phase")
