"""Clients that lose or damage reasoning on its way back."""

from base64 import b64encode

from msgspec.structs import replace

from blockproof import RedactedThinkingBlock, TextBlock, ThinkingBlock
from blockproof.providers.gemini.signatures import PLACEHOLDER
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.edits import (
    blocks_of,
    drop,
    each,
    nodes,
    remove,
    rewrite,
    split_turns,
    with_blocks,
    without,
)


@bug(
    ANTHROPIC,
    "thinking/signature-replay",
    "reasoning.dropped",
    report="https://github.com/turnstonelabs/turnstone/pull/214",
)
def signature_delta_ignored(events):
    return [event for event in events if not nodes(event, type="signature_delta")]


@bug(ANTHROPIC, "thinking/signature-replay", "thinking-signed")
def signature_dropped(body):
    drop(body, "signature")


@bug(ANTHROPIC, "thinking/signature-replay", "signature-unaltered")
def signature_altered(body):
    rewrite(body, "signature", lambda value: value[:-4])


@bug(
    ANTHROPIC,
    "thinking/signature-replay",
    "reasoning.dropped",
    report="https://github.com/deepset-ai/haystack-core-integrations/issues/2146",
)
def thinking_not_kept(body):
    remove(body, lambda block: block.get("type") == "thinking")


@bug(
    ANTHROPIC,
    "thinking/redacted-between",
    "thinking-unedited",
    report="https://github.com/crmne/ruby_llm/issues/896",
)
def thinking_blocks_merged(reply):
    thoughts = [block for block in reply.blocks if type(block) is ThinkingBlock]
    rest = without(reply, ThinkingBlock | RedactedThinkingBlock).blocks
    merged = [replace(last, text="".join(t.text for t in thoughts)) for last in thoughts[-1:]]
    return replace(reply, blocks=[*merged, *rest])


@bug(
    ANTHROPIC,
    "thinking/no-text-finished-turn",
    "reasoning.dropped",
    report="https://github.com/BerriAI/litellm/issues/42550",
)
def empty_signed_thinking_filtered(body):
    remove(body, lambda block: block.get("thinking") == "")


@bug(
    ANTHROPIC,
    "handover/reasoning",
    "reasoning.foreign",
    report="https://github.com/mcheemaa/mistri/issues/33",
    guard=True,
)
def foreign_signature_sent(call):
    return each(call, ThinkingBlock, lambda block: replace(block, provider=call.dialect))


@bug(
    GEMINI,
    "thinking/signature-replay",
    "first-call-signed",
    report="https://github.com/windmill-labs/windmill/issues/7679",
)
def thought_signature_not_sent(body):
    drop(body, "thoughtSignature")


@bug(
    GEMINI,
    "thinking/parallel-calls",
    "first-call-signed",
    report="https://github.com/pipecat-ai/pipecat/pull/3420",
    warns=True,
)
def parallel_calls_as_turns(body):
    split_turns(body["contents"], "parts", "functionCall")


@bug(
    GEMINI,
    "thinking/late-signature",
    "reasoning.dropped",
    report="https://github.com/modfin/bellman/pull/35",
)
def signature_only_part_discarded(events):
    remove(events, lambda part: part.get("text") == "")


@bug(
    GEMINI,
    "handover/unsigned-calls",
    "first-call-signed",
    report="https://github.com/agentjido/req_llm/pull/427",
    guard=True,
)
def no_placeholder_signature(body):
    for part in nodes(body, thoughtSignature=PLACEHOLDER):
        del part["thoughtSignature"]


@bug(
    RESPONSES,
    "thinking/not-stored",
    "reference-needs-store",
    report="https://github.com/vercel/ai/issues/7543",
)
def reasoning_by_id_without_store(body):
    drop(body, "encrypted_content", "include")


@bug(
    RESPONSES,
    "thinking/empty-summary",
    "reasoning-has-summary",
    report="https://github.com/AAswordman/Operit/issues/797",
)
def empty_summary_left_out(body):
    for item in nodes(body, summary=[]):
        del item["summary"]


@bug(
    "openai-chat:deepseek",
    "thinking/echoed-field",
    "reasoning-echoed",
    report="https://github.com/NousResearch/hermes-agent/issues/15353",
)
def reasoning_content_not_echoed(body):
    drop(body, "reasoning_content")


@bug(ANTHROPIC, "thinking/exact-text", "thinking-unedited")
def thinking_trimmed(body):
    for block in nodes(body, type="thinking"):
        block["thinking"] = block["thinking"].strip()


@bug(ANTHROPIC, "thinking/no-text", "shape")
def empty_thinking_key_left_out(body):
    for block in nodes(body, thinking=""):
        del block["thinking"]


@bug(ANTHROPIC, "thinking/no-text", "redacted-unaltered")
def textless_thinking_taken_for_redacted(reply):
    return each(reply, ThinkingBlock, lambda b: b if b.text else RedactedThinkingBlock(b.signature))


@bug(ANTHROPIC, "thinking/between-calls", "reasoning.moved")
def thinking_gathered_in_front(call):
    return with_blocks(
        call, lambda blocks: sorted(blocks, key=lambda b: type(b) is not ThinkingBlock)
    )


@bug(ANTHROPIC, "thinking/with-text-and-call", "tool-turn-starts-with-thinking", warns=True)
def thinking_after_text(body):
    for message in body["messages"]:
        message["content"].sort(key=lambda block: block["type"] != "text")


@bug(ANTHROPIC, "thinking/redacted-finished-turn", "reasoning.dropped")
def redacted_dropped(reply):
    return without(reply, RedactedThinkingBlock)


@bug(ANTHROPIC, "thinking/unasked", "reasoning.dropped")
def thinking_kept_only_if_asked(call):
    return call if call.options.thinking else without(call, ThinkingBlock)


@bug(ANTHROPIC, "thinking/unsigned", "thinking-signed", guard=True)
def unsigned_thinking_sent(body, call):
    for thought in blocks_of(call, ThinkingBlock):
        for block in nodes(body, text=thought.text):
            block |= {"type": "thinking", "thinking": block.pop("text"), "signature": ""}


@bug(BEDROCK, "thinking/signature-only", "reasoning.dropped")
def signature_without_text_skipped(reply):
    return each(reply, ThinkingBlock, lambda block: block if block.text else None)


@bug(BEDROCK, "thinking/redacted", "redacted-unaltered")
def redacted_encoded_twice(body):
    rewrite(body, "redactedContent", lambda data: b64encode(data.encode()).decode())


@bug(BEDROCK, "thinking/redacted-in-pieces", "redacted-unaltered", warns=True)
def only_last_redacted_piece_kept(events):
    pieces = [event for event in events if nodes(event, "redactedContent")]
    return [event for event in events if event not in pieces[:-1]]


@bug(GEMINI, "thinking/apart-from-answer", "reply.thinking")
def thought_flag_ignored(events):
    drop(events, "thought")


@bug(GEMINI, "thinking/parallel-calls", "reasoning.repeated")
def signature_copied_to_every_call(body):
    for signed in nodes(body, "thoughtSignature"):
        for part in nodes(body, "functionCall"):
            part["thoughtSignature"] = signed["thoughtSignature"]


@bug(GEMINI, "thinking/signed-text-and-call", "reasoning.dropped")
def signature_kept_only_on_calls(body):
    for part in nodes(body, "text", "thoughtSignature"):
        del part["thoughtSignature"]


@bug(GEMINI, "thinking/tool-loop", "reasoning.dropped")
def placeholder_replaces_real_signature(body):
    rewrite(body, "thoughtSignature", lambda _: PLACEHOLDER)


@bug(RESPONSES, "thinking/signature-final-at-end", "encrypted-content-unaltered")
def encrypted_content_from_added_event(events):
    seen = nodes(events, "encrypted_content")
    for item in seen:
        item["encrypted_content"] = seen[0]["encrypted_content"]


@bug(RESPONSES, "thinking/signature-replay", "reasoning-has-no-status")
def reasoning_replayed_with_status(body):
    for item in nodes(body, type="reasoning"):
        item["status"] = None


@bug(RESPONSES, "thinking/stored-only-reasoning", "reasoning-followed", warns=True)
def reasoning_replayed_without_its_item(body, call):
    for thought in blocks_of(call, ThinkingBlock):
        body["input"].insert(1, {"type": "reasoning", "id": thought.id, "summary": []})


@bug(RESPONSES, "thinking/two-blocks", "reasoning.dropped")
def only_last_reasoning_item_kept(body):
    earlier = nodes(body, type="reasoning")[:-1]
    remove(body, lambda item: item in earlier)


@bug(RESPONSES, "thinking/two-blocks", "reasoning.moved")
def reasoning_items_reversed(body):
    body["input"][1:3] = body["input"][1:3][::-1]


@bug(RESPONSES, "thinking/stored", "item-id-unique")
def reasoning_item_sent_twice(body, call):
    for item, thought in zip(
        nodes(body, type="reasoning"), blocks_of(call, ThinkingBlock), strict=False
    ):
        item["id"] = thought.id
    body["input"][1:1] = nodes(body, type="reasoning")


@bug(RESPONSES, "thinking/signature-replay", "reasoning.repeated")
def reasoning_repeated_without_id(body):
    drop(body, "id")
    body["input"][1:1] = nodes(body, type="reasoning")


@bug(CHAT, "thinking/reasoning-field", "reply.thinking", warns=True)
def one_name_for_reasoning(events):
    drop(events, "reasoning")


@bug(
    ANTHROPIC,
    "thinking/unasked-without-tools",
    "reply.thinking",
    report="https://github.com/langchain-ai/langchain/issues/39685",
)
def plain_request_expects_only_text(reply, call):
    plain = not (call.tools or call.options.thinking)
    return each(reply, ThinkingBlock, lambda b: TextBlock(b.text)) if plain else reply


@bug(
    GEMINI,
    "thinking/finished-turn",
    "reasoning.dropped",
    report="https://github.com/strands-agents/harness-sdk/pull/3306",
)
def thought_resent_without_signature(body):
    drop(body, "thoughtSignature")


@bug(
    f"{CHAT}:ollama",
    "self/thought-shown-as-on-anthropic",
    "reply.thinking",
    report="https://github.com/pydantic/pydantic-ai/commit/0242b66b5d",
)
def reasoning_field_ignored(events):
    for holder in nodes(events, "reasoning"):
        del holder["reasoning"]


@bug(
    "ollama",
    "self/thought-both-ways",
    "reply.thinking",
    report="https://github.com/spring-projects/spring-ai/commit/14d60321",
)
def reasoning_lost_only_in_streams(events, call):
    for message in nodes(events, "thinking") if call.options.stream else ():
        del message["thinking"]
