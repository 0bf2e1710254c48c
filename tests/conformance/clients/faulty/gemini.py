"""Clients that trip over what Gemini leaves out, or send what its protobuf cannot hold."""

from msgspec.structs import replace

from blockproof import FileBlock
from blockproof.providers.shared.media import to_base64
from tests.conformance.clients.bug import CHAT, GEMINI, bug
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import blocks_of, drop, nodes, without

OLLAMA, VERTEX = "ollama", f"{GEMINI}:vertex"


def _in_own_form(body):
    for declaration in nodes(body, "parametersJsonSchema"):
        declaration["parameters"] = declaration.pop("parametersJsonSchema")
        declaration["parameters"].pop("additionalProperties", None)


@bug(
    GEMINI,
    "schemas/tool-annotations",
    "schema-keyword-supported",
    report="https://github.com/Wei-Shaw/sub2api/pull/6116",
    whole=True,
)
def only_listed_keywords_stripped(body):
    _in_own_form(body)
    for schema in nodes(body, "$comment"):
        del schema["$comment"]


@bug(GEMINI, "schemas/tool-true-items", "schema-is-object")
def boolean_schema_passed_on(body):
    _in_own_form(body)


@bug(VERTEX, "schemas/tool-any-described", "schema-has-type")
def untyped_parameter_passed_on(body):
    _in_own_form(body)


@bug(VERTEX, "schemas/tool-nullable-described", "schema-union-alone")
def description_left_beside_union(body):
    _in_own_form(body)


@bug(GEMINI, "tools/round-trip", "no-misplaced-field")
def signature_copied_into_the_call(body):
    for part in nodes(body, "functionCall", "thoughtSignature"):
        part["functionCall"]["thought_signature"] = part["thoughtSignature"]


@bug(GEMINI, "habits/empty-part", "client.crash")
def every_part_has_a_kind(events):
    for part in (part for content in nodes(events, "parts") for part in content["parts"]):
        part.update([part.popitem()])


@bug(GEMINI, "habits/empty-grounding", "client.crash")
def grounding_has_sources(events):
    for candidate in nodes(events, "groundingMetadata"):
        candidate["sources"] = candidate["groundingMetadata"]["groundingChunks"]


@bug(GEMINI, "habits/sparse-grounding", "client.crash")
def every_support_has_a_segment(events):
    for support in nodes(events, "groundingChunkIndices"):
        support["end"] = support["segment"]["endIndex"]


@bug(GEMINI, "habits/sparse-code-run", "client.crash")
def every_run_printed_something(events):
    for result in nodes(events, "outcome"):
        result["output"] = str(result["output"])


@bug(GEMINI, "habits/no-model-version", "client.crash")
def every_reply_names_its_model(events):
    events[0]["modelVersion"] = events[0]["modelVersion"].lower()


@bug(GEMINI, "endings/unexpected-tool-call", "ending.finish")
def rare_finish_reads_as_stop(reply):
    return replace(reply, finish="stop") if reply.finish == "error" and reply.blocks else reply


@bug(GEMINI, "habits/harmless-feedback", "client.crash")
def all_feedback_has_a_reason(events):
    for reply in nodes(events, "promptFeedback"):
        reply["blocked"] = reply["promptFeedback"]["blockReason"]


@bug(GEMINI, "habits/no-total", "client.crash")
def all_usage_has_a_total(events):
    for reply in nodes(events, "usageMetadata"):
        reply["total"] = reply["usageMetadata"]["totalTokenCount"]


@bug(f"{CHAT}:google", "habits/no-message", "client.crash", whole=True)
def every_choice_has_a_message(events):
    for choice in nodes(events, "finish_reason"):
        choice["text"] = choice["message"].get("content")


@bug(f"{CHAT}:ollama:llama3.1", "models/system", "ollama.effort-needs-thinking")
def effort_sent_to_every_model(body):
    body.setdefault("reasoning_effort", "medium")


@bug(
    f"{GEMINI}:google:gemini-2.5-flash-lite", "models/effort-minimal", "budget-in-range", guard=True
)
def least_effort_as_too_small_a_budget(body):
    body["generationConfig"]["thinkingConfig"]["thinkingBudget"] = 128


@bug(f"{CHAT}:ollama", "tools/result-empty", "content-present", guard=True)
def empty_content_sent_as_null(body):
    for message in nodes(body, role="tool"):
        message["content"] = None


@bug(
    GEMINI,
    "schemas/tool-text-or-list",
    "items-on-array",
    report="https://github.com/NousResearch/hermes-agent/pull/38972",
)
def first_type_kept_with_the_items_of_another(body):
    _in_own_form(body)
    for schema in nodes(body, type=["string", "array"]):
        schema["type"] = "string"


@bug(
    GEMINI,
    "names/image-model",
    "model-thinks",
    report="https://github.com/lobehub/lobehub/pull/9633",
)
def thoughts_asked_of_all_that_is_named_flash(body, call):
    if "2.5-flash" in call.model:
        body["generationConfig"] = {"thinkingConfig": {"includeThoughts": True}}


@bug(
    f"{CHAT}:google",
    "content/text",
    "google.field-supported",
    report="https://github.com/mcpchecker/mcpchecker/pull/188",
)
def seed_sent_to_every_host(body):
    body["seed"] = 0


@bug(
    OLLAMA,
    "habits/thinking-with-answer-thinking-call",
    "reasoning.unsent",
    report="https://github.com/SamSaffron/term-llm/pull/948",
)
def thinking_left_out_of_the_loop(body):
    drop(body, "thinking")


@bug(
    OLLAMA,
    "habits/thinking-with-answer-thinking",
    "reply.text",
    report="https://github.com/BerriAI/litellm/pull/26098",
)
def line_is_thinking_or_content(events):
    for message in nodes(events, "thinking"):
        message["content"] = ""


@bug(
    OLLAMA,
    "habits/short-time",
    "client.crash",
    report="https://github.com/langchain4j/langchain4j/pull/5579",
)
def every_time_has_nine_digits(events):
    for line in nodes(events, "created_at"):
        line["nanoseconds"] = line["created_at"].partition(".")[2][8]


@bug(OLLAMA, "habits/unnumbered-calls-calls", "client.crash")
def every_call_has_an_index(events):
    for function in nodes(events, "arguments"):
        function["position"] = function["index"]


@bug(
    f"{CHAT}:ollama",
    "habits/calls-at-zero-calls",
    "reply.calls",
    report="https://github.com/NousResearch/hermes-agent/pull/3468",
)
def one_call_kept_for_each_index(events):
    taken = set()
    for delta in nodes(events, "tool_calls"):
        delta["tool_calls"] = [c for c in delta["tool_calls"] if c["index"] not in taken]
        taken |= {call["index"] for call in delta["tool_calls"]}


@bug(
    OLLAMA,
    "media/unread-pdf",
    "image-readable",
    report="https://github.com/awaescher/OllamaSharp/issues/227",
    guard=True,
)
def every_attachment_put_among_the_images(send, call):
    images = [to_base64(file.data) for file in blocks_of(call, FileBlock)]
    return sent_with(
        without(call, FileBlock), lambda body: body["messages"][0].update(images=images)
    )
