"""Clients that go wrong only for some models, or only late in a loop."""

from msgspec.structs import replace

from blockproof import TextBlock, ThinkingBlock
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.edits import drop, nodes

_PILED = "https://github.com/amaiya/patchpal/commit/3834d1d09c513f8d5a4d604ee60371c4e016c902"


@bug(
    f"{BEDROCK}:bedrock:openai.gpt-oss-120b-1:0",
    "models/reasoning-and-text",
    "reply.text",
    report="https://github.com/spring-projects/spring-ai/commit/050b9f11dc",
    whole=True,
)
def takes_the_first_block_for_the_answer(reply, call):
    if "gpt-oss" in call.model and type(reply.blocks[0]) is ThinkingBlock:
        return replace(reply, blocks=[b for b in reply.blocks if type(b) is not TextBlock])
    return reply


@bug(
    f"{GEMINI}:google:gemini-2.5-flash-lite",
    "models/reasoning-and-text",
    "reasoning.dropped",
    report="https://github.com/livekit/agents/pull/4595",
)
def returns_signatures_only_from_gemini_3(body, call):
    if "gemini-2" in call.model:
        drop(nodes(body, "functionCall"), "thoughtSignature")


@bug(
    f"{RESPONSES}:openai:gpt-5.1",
    "models/temperature-without-reasoning",
    "options.lost",
    report="https://github.com/vercel/ai/commit/0153bfafa9",
)
def takes_an_older_gpt_to_reason_always(body):
    if body["model"] < "gpt-5.2":
        body.pop("temperature", None)


def _mark_results_with_images(body):
    for result in nodes(body, type="tool_result"):
        if nodes(result, type="image"):
            result["cache_control"] = {"type": "ephemeral"}


@bug(ANTHROPIC, "caching/unasked-long-loop", "cache-marker-count", report=_PILED)
def caches_every_screenshot(body):
    _mark_results_with_images(body)


@bug(ANTHROPIC, "caching/automatic-long-loop", "cache-marker-count", report=_PILED)
def leaves_breakpoints_on_screenshots(body, call):
    if call.options.cache:
        _mark_results_with_images(body)


@bug(
    CHAT,
    "schemas/tool-any-or-null",
    "strict-typed",
    report="https://github.com/livekit/agents/pull/5137",
)
def is_strict_about_a_union_with_anything(body):
    body["tools"][0]["function"]["strict"] = True


@bug(
    f"{RESPONSES}:foundry",
    "caching/growing-prefix",
    "foundry.text-annotated",
    report="https://github.com/microsoft/agent-framework/pull/3873",
)
def sends_text_back_without_annotations(body):
    drop(nodes(body, type="output_text"), "annotations")


@bug(
    CHAT,
    "schemas/tool-any-items",
    "strict-typed",
    report="https://github.com/can1357/oh-my-pi/issues/211",
)
def is_strict_about_a_list_of_anything(body):
    body["tools"][0]["function"]["strict"] = True
