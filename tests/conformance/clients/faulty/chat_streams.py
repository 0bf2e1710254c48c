"""Clients that trust a host of Chat to write its replies as OpenAI does."""

import json
from datetime import UTC, datetime

from msgspec.structs import replace

from blockproof import ProviderError, TextBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.errors import DecodeError
from tests.conformance.clients.bug import ANTHROPIC, CHAT, bug
from tests.conformance.clients.edits import each, nodes, without
from tests.conformance.clients.faulty.errors import KIND, Classifying

ANY = f"{CHAT}:compatible"


def met(dialect, case, cause, place, **facts):
    return bug(dialect, case, cause, report=f"https://github.com/{place}", **facts)


def _calls(reply):
    return [block for block in reply.blocks if type(block) is ToolUseBlock]


@met(ANY, "habits/absent-call-ids-calls", "client.crash", "XiaomiMiMo/MiMo-Code/pull/2421")
def named_fragment_has_an_id(events):
    for fragment in nodes(events, "function"):
        if "name" in fragment["function"]:
            fragment["id"]


@met(ANY, "assembly/shared-call-id", "reply.calls", "can1357/oh-my-pi/issues/2055", whole=True)
def calls_kept_by_id(events):
    for message in nodes(events, "tool_calls"):
        message["tool_calls"] = [*{call["id"]: call for call in message["tool_calls"]}.values()]


@met(ANY, "assembly/shared-call-id", "reply.call-id", "HKUDS/nanobot/pull/3943", warns=True)
def shared_id_passed_on(reply):
    return each(reply, ToolUseBlock, lambda call: replace(call, id=_calls(reply)[0].id))


@met(
    f"{CHAT}:openrouter",
    "habits/no-arguments-key-no-arguments",
    "client.crash",
    "OpenRouterTeam/ai-sdk-provider/issues/287",
    whole=True,
)
def every_call_has_arguments(events):
    for holder in nodes(events, "function"):
        holder["function"]["arguments"]


@met(f"{CHAT}:vllm", "habits/name-before-arguments-call", "reply.arguments", "ogx-ai/ogx/pull/5462")
def arguments_start_as_an_empty_object(events):
    for holder in nodes(events, "function"):
        holder["function"].setdefault("arguments", "{}")


@met(
    f"{CHAT}:vllm",
    "habits/breaks-around-calls-calls",
    "reply.arguments",
    "sgl-project/sglang/pull/37408",
)
def text_closes_the_open_call(events):
    closed = False
    for delta in (choice["delta"] for choice in nodes(events, "delta")):
        closed = bool(delta.get("content")) or (closed and not nodes(delta, "id"))
        if closed:
            delta.pop("tool_calls", None)


@met(ANY, "endings/calls-without-finish", "reply.calls", "openclaw/openclaw/pull/98124")
def calls_wait_for_a_finish_reason(reply):
    lost = replace(without(reply, ToolUseBlock), finish="stop")
    return lost if reply.finish == "other" else reply


@met(ANY, "habits/created-in-milliseconds", "client.raised", "pydantic/pydantic-ai/pull/1937")
def created_is_in_seconds(events):
    datetime.fromtimestamp(events[0]["created"], UTC)


@met(
    f"{CHAT}:google", "usage/no-output-count", "client.crash", "agentgateway/agentgateway/pull/1465"
)
def output_is_always_counted(events):
    events[-1]["usage"]["completion_tokens"]


@met(ANY, "habits/usage-with-content-usage", "usage.missing", "odysseus-dev/odysseus/pull/1703")
def usage_only_beside_an_empty_delta(events):
    for chunk in events:
        if any(choice["delta"] for choice in chunk["choices"]):
            chunk["usage"] = None


@met(
    f"{ANTHROPIC}:compatible", "framing/no-space-on-host", "client.raised", "djinnos/djinn/pull/756"
)
def data_needs_its_space(chunks):
    lines = b"".join(chunks).splitlines(keepends=True)
    return [line for line in lines if line[:5] != b"data:" or line[:6] == b"data: "]


@met(ANY, "framing/bare-comments", "client.raised", "mistralai/mistral-vibe/issues/762")
def every_line_has_a_value(chunks):
    if any(line and b": " not in line for line in b"".join(chunks).splitlines()):
        raise DecodeError("a line is not a field")


@met(
    f"{CHAT}:mistral",
    "tools/round-trip",
    "mistral.tool-field-supported",
    "NousResearch/hermes-agent/pull/864",
)
def own_fields_stay_on_a_call(body):
    for call in nodes(body["messages"], "function"):
        call["call_id"] = call["id"]


@met(CHAT, "framing/held-back-text", "reply.text", "NVIDIA/TensorRT-LLM/pull/17157")
def start_of_a_tag_never_given_up(reply):
    return each(reply, TextBlock, lambda block: replace(block, text=block.text.removesuffix("<")))


@met(ANY, "thinking/plain-resumed", "reply.thinking", "mnfst/llm-gateway/pull/1907")
def reasoning_ends_at_the_first_text(events):
    answering = False
    for delta in (choice["delta"] for choice in nodes(events, "delta")):
        if answering := answering or delta.get("content"):
            delta.pop("reasoning_content", None)


@met(
    f"{CHAT}:deepseek",
    "thinking/plain-only-reasoning",
    "content-present",
    "AstrBotDevs/AstrBot/pull/8483",
)
def reasoning_alone_goes_back_with_null_content(body, call):
    for index, message in enumerate(call.messages):
        if [type(block) for block in message.blocks] == [ThinkingBlock]:
            alone = {"role": "assistant", "reasoning_content": message.blocks[0].text}
            body["messages"].insert(index, alone | {"content": None})


@met(
    f"{ANY}:mimo-v2.5-pro", "models/reasoning", "reasoning.unsent", "tailcallhq/forgecode/pull/3350"
)
def reasoning_goes_back_only_to_deepseek(call):
    return None if "deepseek" in call.model else without(call, ThinkingBlock)


@met(
    f"{CHAT}:dashscope",
    "thinking/only-in-streams",
    "dashscope.thinking-needs-stream",
    "QuantumNous/new-api/pull/1109",
    guard=True,
)
def leaves_qwen_thinking_in_a_whole_reply(body):
    body.pop("enable_thinking", None)


@met(
    ANTHROPIC,
    "endings/cut-call-then-continue",
    "client.refused",
    "redpanda-data/ai-sdk-go/pull/116",
)
def parses_the_arguments_of_history(call):
    for block in (block for message in call.messages for block in message.blocks):
        if type(block) is ToolUseBlock:
            try:
                json.loads(block.arguments)
            except ValueError as error:
                raise ProviderError(400, "The arguments are not JSON.") from error


@met(
    CHAT,
    "endings/retry-after-forms",
    "ending.error-detail",
    "interviewstreet/hiring-agent/issues/386",
)
def wait_is_a_number(send, call):
    try:
        return send(call)
    except ProviderError as error:
        if error.retry_after is not None:
            raise
    return float("Wed, 21 Oct 2015 07:28:00 GMT")


@met(ANY, "endings/http-522", KIND, "code-yeongyu/senpi/pull/404", adapter=Classifying)
def retries_a_list_of_statuses(error):
    return {"retryable": error.status in (429, 500, 502, 503, 504)}


@met(
    CHAT,
    "endings/server-error-in-chunk",
    KIND,
    "charmbracelet/fantasy/pull/319",
    adapter=Classifying,
)
def retries_nothing_from_inside_a_stream(error):
    return {"retryable": False}


def _knows_one_overflow(dialect, case, place, warns=False):
    def change(error):
        return {"overflow": error.message.startswith("This model's maximum context length")}

    change.__name__ = f"misses_{case.partition('/')[2].replace('-', '_')}"
    return met(dialect, case, KIND, place, adapter=Classifying, warns=warns)(change)


sglang = _knows_one_overflow(
    ANY, "errors/overflow-from-sglang", "openclaw/openclaw/issues/129352", warns=True
)
zai = _knows_one_overflow(
    CHAT, "errors/overflow-of-request", "NousResearch/hermes-agent/pull/61728"
)
routed = _knows_one_overflow(CHAT, "habits/upstream-overflow", "cline/cline/issues/13194")
