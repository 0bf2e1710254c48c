"""Clients that misplace breakpoints, or defeat the cache."""

from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, RESPONSES, bug
from tests.conformance.clients.edits import drop, nodes, rewrite, with_options


@bug(
    ANTHROPIC,
    "caching/automatic-and-callers",
    "cache-marker-count",
    report="https://github.com/VicBilibily/GCMP/issues/370",
)
def five_breakpoints(body):
    for block in (*body.get("system", ()), *(m["content"][-1] for m in body["messages"][-4:])):
        block.setdefault("cache_control", {"type": "ephemeral"})


@bug(
    ANTHROPIC,
    "caching/on-call",
    "caching.marker-lost",
    report="https://github.com/langchain-ai/langchain/issues/38398",
)
def rebuilt_call_loses_marker(body):
    drop(nodes(body, type="tool_use"), "cache_control")


@bug(
    BEDROCK,
    "caching/after-reasoning",
    "cache-not-after-reasoning",
    report="https://github.com/anomalyco/opencode/issues/36517",
)
def cache_point_after_reasoning(body):
    for message in nodes(body, role="assistant"):
        content = message["content"]
        points = nodes(content, "cachePoint")
        for thought in nodes(content, "reasoningContent")[:1]:
            content[:] = [block for block in content if block not in points]
            at = content.index(thought) + 1
            content[at:at] = points


@bug(
    RESPONSES,
    "caching/same-tools",
    "caching.unstable-prefix",
    report="https://github.com/maximhq/bifrost/issues/3362",
)
def tool_order_varies(body, state):
    state["turn"] = state.get("turn", 0) + 1
    rewrite(body, "tools", lambda tools: tools[:: (-1) ** state["turn"]])


@bug(ANTHROPIC, "caching/after-reasoning", "cache-not-on-thinking")
def marker_on_thinking(body):
    for block in nodes(body, type="thinking")[-1:]:
        block["cache_control"] = {"type": "ephemeral"}


@bug(ANTHROPIC, "caching/automatic-before-one-hour", "cache-ttl-order")
def own_markers_always_five_minutes(body):
    drop(body.get("system"), "ttl")


@bug(ANTHROPIC, "caching/on-first-system", "caching.ttl")
def lifetime_lost(body):
    drop(body, "ttl")


@bug(BEDROCK, "caching/on-result", "caching.marker-lost")
def cache_point_inside_result(body):
    for message in body["messages"]:
        for block in nodes(message, "toolResult") if nodes(message, "cachePoint") else ():
            block["toolResult"]["content"].append(message["content"].pop())


@bug(BEDROCK, "caching/automatic-after-text-file", "cache-not-after-document")
def cache_point_after_text_document(body, call):
    if call.options.cache:
        content = body["messages"][-1]["content"]
        content.sort(key=lambda block: ("cachePoint" in block, "document" in block))


@bug(BEDROCK, "caching/automatic", "caching.marker-lost")
def caching_option_ignored(call):
    return with_options(call, cache=False)


@bug(CHAT, "caching/growing-prefix", "caching.unstable-prefix")
def counter_in_system_prompt(body):
    for message in nodes(body, role="system"):
        message["content"] += f" (message {len(body['messages'])})"


@bug(
    ANTHROPIC,
    "caching/automatic-many-turns",
    "caching.lapsed",
    report="https://github.com/redpanda-data/ai-sdk-go/pull/204",
)
def only_text_takes_the_breakpoint(body):
    drop(nodes(body, type="tool_result"), "cache_control")


@bug(
    ANTHROPIC,
    "caching/automatic-on-image",
    "caching.lapsed",
    report="https://github.com/Pasta-Devs/Marinara-Engine/issues/3041",
)
def image_takes_no_breakpoint(body):
    drop(nodes(body, type="image"), "cache_control")


@bug(
    ANTHROPIC,
    "caching/on-many-blocks",
    "cache-marker-count",
    report="https://github.com/browser-use/browser-use/pull/3636",
)
def every_block_of_the_message_marked(body):
    for message in body["messages"]:
        for block in message["content"] if nodes(message, "cache_control") else ():
            block.setdefault("cache_control", {"type": "ephemeral"})


@bug(BEDROCK, "caching/on-many-blocks", "caching.marker-moved")
def cache_point_after_the_first_block(body):
    for content in (message["content"] for message in body["messages"][:1]):
        content.insert(1, content.pop())


@bug(
    ANTHROPIC,
    "caching/on-first-system",
    "caching.marker-moved",
    report="https://github.com/HKUDS/nanobot/pull/4371",
)
def changing_text_joined_to_the_cached_prompt(body):
    first, *others = body["system"]
    body["system"] = [first | {"text": "\n\n".join(b["text"] for b in (first, *others))}]


@bug(
    BEDROCK,
    "caching/automatic-on-blanks",
    "cache-follows-content",
    report="https://github.com/danny-avila/agents/commit/4f7c8e22",
)
def cache_point_alone_in_a_blank_turn(body):
    question, *later = body["messages"][0]["content"]
    blank = {"role": "assistant", "content": [{"cachePoint": {"type": "default"}}]}
    body["messages"][:1] = [{"role": "user", "content": [question]}, blank]
    body["messages"].insert(2, {"role": "user", "content": later})


@bug(
    f"{CHAT}:groq",
    "caching/automatic-unserved",
    "groq.field-supported",
    guard=True,
    report="https://github.com/yetone/alma-releases/issues/59",
)
def marker_sent_to_any_host(body, call):
    if call.options.cache:
        body["messages"][0]["cache_control"] = {"type": "ephemeral"}


@bug(
    BEDROCK,
    "caching/one-hour-unserved",
    "cache-supported",
    guard=True,
    report="https://github.com/danny-avila/agents/pull/256",
)
def one_hour_asked_of_nova(body):
    rewrite(body, "cachePoint", lambda point: point | {"ttl": "1h"})
