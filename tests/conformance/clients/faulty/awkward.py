"""Clients whose content arrives spoilt, or that mend damaged input badly."""

import json

from msgspec.structs import replace

from blockproof import ImageBlock, TextBlock, ToolResultBlock
from tests.conformance.clients.bug import ANTHROPIC, CHAT, GEMINI, RESPONSES, bug
from tests.conformance.clients.changed import sent_with
from tests.conformance.clients.edits import drop, each, nodes, rewrite, with_blocks


@bug(
    CHAT,
    "tools/result-object-scripts",
    "content.escaped",
    report="https://github.com/agno-agi/agno/commit/5608623097",
)
def result_in_ascii(body):
    for message in nodes(body, role="tool"):
        message["content"] = json.dumps(json.loads(message["content"]))


@bug(RESPONSES, "tools/result-object-text", "content.escaped")
def result_encoded_twice(body):
    for item in nodes(body, type="function_call_output"):
        item["output"] = json.dumps(item["output"])


@bug(ANTHROPIC, "content/system-messages", "content.joined")
def instructions_run_together(body):
    body["system"] = "".join(block["text"] for block in body["system"])


@bug(ANTHROPIC, "content/blocks-with-escapes", "content.altered")
def system_blocks_printed(body):
    body["system"] = str(body["system"])


@bug(ANTHROPIC, "media/bare-pdf-url", "content.media-type")
def kind_of_link_by_extension(call):
    def guessed(block):
        known = block.url.endswith(".pdf") if getattr(block, "url", "") else True
        return block if known else ImageBlock(b"", "image/jpeg", url=block.url)

    return with_blocks(call, lambda blocks: [*map(guessed, blocks)])


@bug(
    GEMINI,
    "schemas/limits",
    "tools.schema",
    report="https://github.com/agno-agi/agno/commit/057832a4ee",
)
def bounds_dropped(body):
    drop(body, "minimum", "maximum")


@bug(GEMINI, "schemas/type-list", "tools.schema")
def null_dropped_from_types(body):
    nodes(body, "note")[0]["note"]["type"] = "string"


@bug(ANTHROPIC, "schemas/same-tool-twice", "tool-name-unique", guard=True)
def definitions_not_merged(body):
    body["tools"].append(body["tools"][0])


@bug(GEMINI, "tools/superseded-result", "content.text-lost")
def history_cut_back_to_the_late_result(call):
    return replace(call, messages=[*call.messages[:2], _last_result(call)])


@bug(
    GEMINI,
    "tools/id-reused-for-another-tool",
    "response-name-matches",
    report="https://github.com/decolua/9router/issues/4273",
)
def names_by_one_map_of_ids(body):
    for part in nodes(body, "functionResponse"):
        part["functionResponse"]["name"] = "search"


@bug(
    CHAT,
    "tools/answer-before-result",
    "call-answered",
    guard=True,
    report="https://github.com/NousResearch/hermes-agent/pull/55603",
)
def split_turn_not_joined(body):
    for message in nodes(body, "tool_calls"):
        body["messages"].insert(2, {"role": "assistant", "content": message.pop("content", "")})


def _last_result(call):
    return replace(call.messages[-1], blocks=call.messages[-1].blocks[-1:])


@bug(ANTHROPIC, "schemas/extensions", "tools.schema")
def defaults_and_formats_dropped(body):
    drop(body, "default", "format")


@bug(CHAT, "schemas/nested", "tools.schema")
def properties_in_a_sorted_map(body):
    return json.loads(json.dumps(body, sort_keys=True))


@bug(CHAT, "media/pdf", "content.altered")
def every_file_under_one_name(body):
    rewrite(body, "filename", lambda _: "document.pdf")


@bug(RESPONSES, "tools/unicode-arguments", "content.escaped")
def arguments_in_ascii(body):
    rewrite(body, "arguments", lambda text: json.dumps(json.loads(text)))


@bug(CHAT, "tools/result-indented", "content.trimmed")
def result_stripped(body):
    rewrite(body, "content", lambda text: text and text.strip())


@bug(CHAT, "tools/result-error", "results.error-flag")
def failure_passed_off_as_output(call):
    return each(call, ToolResultBlock, lambda result: replace(result, is_error=False))


@bug(CHAT, "tools/result-data-url-text", "content.text-lost")
def data_url_taken_for_media(call):
    return each(call, TextBlock, lambda b: TextBlock("[image]") if b.text[:5] == "data:" else b)


@bug(
    ANTHROPIC,
    "content/half-a-letter",
    "body-json",
    report="https://github.com/anomalyco/opencode/issues/13988",
    guard=True,
)
def half_a_letter_passed_on(send, call):
    def put_back(body):
        rewrite(body, "text", lambda text: text.replace("\ufffd", "\ud83d"))

    mended = each(call, TextBlock, lambda b: TextBlock(b.text.replace("\ud83d", "\ufffd")))
    return sent_with(mended, put_back)
