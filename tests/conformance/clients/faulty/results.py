"""Clients that break the tie between calls and results."""

import json
import re
from contextlib import suppress
from itertools import pairwise

from msgspec.structs import replace

from blockproof import (
    JsonBlock,
    NativeBlock,
    TextBlock,
    ToolResultBlock,
    ToolUseBlock,
)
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
    "tools/unanswered-call",
    "call-answered",
    report="https://github.com/letta-ai/letta/issues/3308",
    guard=True,
)
def unanswered_call_replayed(call):
    return each(call, ToolUseBlock, _as_is)


@bug(
    ANTHROPIC,
    "tools/long-history",
    "result-has-call",
    report="https://github.com/cline/cline/pull/7225",
)
def history_trimmed_by_count(body):
    body["messages"] = body["messages"][-21:]


@bug(
    ANTHROPIC,
    "tools/server-tool",
    "server-call-answered",
    report="https://github.com/BerriAI/litellm/issues/22240",
)
def server_result_dropped(body):
    remove(body, lambda block: block.get("type") == "web_search_tool_result")


@bug(
    BEDROCK,
    "tools/parallel-results",
    "call-answered",
    report="https://github.com/anomalyco/opencode/issues/41445",
)
def message_for_each_result(body):
    split_turns(body["messages"], "content", "toolResult")


@bug(
    "gemini:vertex",
    "tools/parallel-results",
    "responses-together",
    report="https://github.com/cloudwego/eino-ext/issues/571",
)
def content_for_each_response(body):
    split_turns(body["contents"], "parts", "functionResponse")


@bug(
    RESPONSES,
    "tools/text-after-call",
    "result-has-call",
    report="https://github.com/leookun/cursor-byok/issues/307",
)
def call_before_text_removed(body):
    stranded = [a for a, b in pairwise(body["input"]) if "arguments" in a and "role" in b]
    remove(body, lambda item: item in stranded)


@bug(
    ANTHROPIC,
    "handover/punctuated-id",
    "call-id-pattern",
    report="https://github.com/langchain-ai/langchain/pull/37756",
    guard=True,
)
def foreign_id_forwarded(body, call):
    _restore_ids(body, call, str)


@bug(
    CHAT,
    "handover/long-ids",
    "call-id-length",
    report="https://github.com/vercel/ai/issues/5171",
    guard=True,
)
def long_id_forwarded(body, call):
    _restore_ids(body, call, str)


@bug(
    RESPONSES,
    "handover/calls",
    "item-id-prefix",
    report="https://github.com/oracle/wayflow/pull/100",
)
def call_id_as_item_id(body):
    for item in nodes(body, type="function_call"):
        item["id"] = item["call_id"]


@bug(
    GEMINI,
    "tools/same-tool-twice",
    "reply.call-id",
    report="https://github.com/TanStack/ai/pull/199",
)
def name_as_call_id(reply):
    return each(reply, ToolUseBlock, lambda block: replace(block, id=block.name))


@bug(
    BEDROCK,
    "handover/tool-name",
    "tool-name-pattern",
    report="https://github.com/openclaw/openclaw/issues/12892",
    guard=True,
)
def history_tool_name_forwarded(body, call):
    for sent, given in zip(nodes(body, "toolUse"), blocks_of(call, ToolUseBlock), strict=True):
        sent["toolUse"]["name"] = given.name


@bug(
    ANTHROPIC,
    "tools/result-error-empty",
    "error-result-not-empty",
    report="https://github.com/bytedance/trae-agent/pull/231",
    guard=True,
)
def empty_error_result(body):
    remove(body, lambda block: block.get("text", "x").isspace() or block.get("text") == "")


@bug(
    BEDROCK,
    "tools/result-array",
    "result-json-is-object",
    report="https://github.com/sigoden/aichat/issues/1542",
)
def any_output_as_json(body):
    for block in nodes(nodes(body, "toolResult"), "text"):
        with suppress(ValueError):
            block["json"] = json.loads(block["text"])
            del block["text"]


@bug(ANTHROPIC, "tools/round-trip", "result-has-call")
def result_orphaned(body):
    remove(body, lambda message: nodes(message, type="tool_use") and "role" in message)


@bug(ANTHROPIC, "handover/ids-alike", "single-result")
def cleaned_ids_collide(body, call):
    _restore_ids(body, call, lambda id: re.sub(r"\W", "_", id) or "call")


@bug(RESPONSES, "handover/joined-id", "call-id-length", guard=True)
def joined_id_forwarded(body, call):
    _restore_ids(body, call, str)


@bug(ANTHROPIC, "tools/loop", "call-id-unique", warns=True)
def ids_counted_from_zero(body):
    for message in body["messages"]:
        for i, block in enumerate(message["content"]):
            block |= {key: f"call_{i}" for key in ("id", "tool_use_id") if key in block}


@bug(ANTHROPIC, "tools/no-arguments", "shape")
def empty_input_as_string(body):
    rewrite(body, "input", lambda value: value or "")


@bug(ANTHROPIC, "tools/round-trip", "content.call-altered")
def replayed_without_arguments(body):
    rewrite(body, "input", lambda _: {})


@bug(ANTHROPIC, "tools/falsy-arguments", "content.call-altered")
def null_arguments_filtered(body):
    rewrite(body, "input", lambda value: {k: v for k, v in value.items() if v is not None})


@bug(ANTHROPIC, "tools/result-error", "results.error-flag")
def error_flag_lost(body):
    drop(body, "is_error")


@bug(BEDROCK, "tools/one-result-fails", "results.error-flag")
def error_flag_spreads(body):
    for block in nodes(body, "toolResult") if nodes(body, status="error") else ():
        block["toolResult"]["status"] = "error"


@bug(CHAT, "tools/results-out-of-order", "results.mispaired")
def results_paired_by_position(body):
    for sent, result in zip(nodes(body, "id", "function"), nodes(body, role="tool"), strict=True):
        result["tool_call_id"] = sent["id"]


@bug(GEMINI, "tools/same-tool-out-of-order", "results.mispaired")
def responses_in_finishing_order(body):
    for part in nodes(body, "functionCall") + nodes(body, "functionResponse"):
        (part.get("functionCall") or part["functionResponse"]).pop("id", None)
    if all("functionResponse" in part for part in body["contents"][-1]["parts"]):
        body["contents"][-1]["parts"].reverse()


@bug(GEMINI, "tools/round-trip", "response-named")
def response_without_name(body):
    drop(nodes(body, "functionResponse"), "name")


@bug(GEMINI, "tools/round-trip", "response-name-matches")
def id_as_response_name(body):
    for response in nodes(body, "response"):
        response["name"] = response["id"]


@bug(GEMINI, "tools/round-trip", "shape")
def response_not_an_object(body):
    rewrite(body, "response", lambda value: value["output"])


@bug(CHAT, "tools/round-trip", "content.call-altered")
def arguments_encoded_twice(body):
    rewrite(body, "arguments", json.dumps)


@bug(CHAT, "tools/parallel-results", "call-answered")
def only_first_result_sent(body):
    later = nodes(body, role="tool")[1:]
    remove(body, lambda message: message in later)


@bug(CHAT, "tools/result-empty", "call-answered")
def empty_result_skipped(body):
    remove(body, lambda message: message.get("role") == "tool" and not message["content"].strip())


@bug(CHAT, "tools/text-and-call", "content.text-lost")
def text_beside_call_dropped(body):
    for message in nodes(body, "tool_calls"):
        message["content"] = None


@bug(RESPONSES, "tools/result-then-text", "content.text-lost")
def text_beside_result_dropped(call):
    return with_blocks(call, lambda bs: [b for b in bs if type(b) is ToolResultBlock] or bs)


@bug(ANTHROPIC, "tools/result-blocks", "content.text-lost")
def only_first_result_block(call):
    return each(call, ToolResultBlock, lambda block: replace(block, content=block.content[:1]))


@bug(ANTHROPIC, "tools/result-blocks", "content.order")
def result_blocks_reversed(call):
    return each(call, ToolResultBlock, lambda block: replace(block, content=block.content[::-1]))


@bug(CHAT, "tools/long-result", "content.altered")
def long_result_cut(body):
    for message in nodes(body, role="tool"):
        message["content"] = message["content"][:16000]


@bug(CHAT, "tools/result-object", "content.altered")
def result_as_repr(call):
    return each(call, JsonBlock, lambda block: TextBlock(str(block.value)))


@bug(CHAT, "tools/after-loop", "content.call-lost")
def finished_loop_left_out(call):
    answering = type(call.messages[-1].blocks[0]) is ToolResultBlock
    return call if answering else without(call, ToolUseBlock | ToolResultBlock)


@bug(BEDROCK, "tools/history-without-tools", "tool-config-present", guard=True)
def no_tool_config_for_history(body, call):
    if not call.tools and not call.options.server_tools:
        drop(body, "toolConfig")


@bug(GEMINI, "tools/server-tool", "native.dropped")
def code_result_dropped(body):
    remove(body, lambda part: "codeExecutionResult" in part)


@bug(
    ANTHROPIC,
    "tools/server-tool-fetch",
    "server-call-answered",
    report="https://github.com/BerriAI/litellm/issues/18137",
)
def fetched_page_dropped(body):
    remove(body, lambda block: block.get("type") == "web_fetch_tool_result")


@bug(
    ANTHROPIC,
    "tools/server-tool-code",
    "server-call-answered",
    report="https://github.com/BerriAI/litellm/issues/22240",
)
def only_web_results_kept(body):
    remove(body, lambda block: block.get("type") == "bash_code_execution_tool_result")


@bug(
    ANTHROPIC,
    "thinking/between-server-tools",
    "reasoning.moved",
    report="https://github.com/BerriAI/litellm/pull/23093",
)
def thinking_gathered_before_searches(body):
    for message in nodes(body, role="assistant"):
        message["content"].sort(key=lambda block: block["type"] != "thinking")


@bug(ANTHROPIC, "tools/server-tool", "native.altered")
def search_result_without_sealed_content(body):
    drop(body, "encrypted_content")


@bug(GEMINI, "tools/server-tool", "native.repeated")
def server_parts_repeated(body):
    for content in nodes(body, role="model"):
        content["parts"][:0] = content["parts"][:2]


@bug(ANTHROPIC, "handover/reused-id", "call-id-unique", warns=True)
def reused_id_forwarded(body, call):
    _restore_ids(body, call, str)


def _as_is(block):
    """Past the reference's check that each call has a result."""
    data = {"type": "tool_use", "id": block.id, "name": block.name, "input": block.input}
    return NativeBlock(ANTHROPIC, data)


def _restore_ids(body, call, change):
    """Undo the reference's rewriting, and send `change` of each id as the caller gave it."""
    sent = [
        node.get("call_id") or node["id"]
        for node in nodes(body, "name") + nodes(body, "id", "function")
        if ("call_id" in node or "id" in node) and node.get("type") != "server_tool_use"
    ]
    ids = dict(
        zip(sent, (change(block.id) for block in blocks_of(call, ToolUseBlock)), strict=True)
    )
    for key in ("id", "call_id", "tool_use_id", "tool_call_id"):
        rewrite(body, key, ids.get)
