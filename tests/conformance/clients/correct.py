"""Correct clients that differ from the reference. None may get a *must* finding."""

import json
import re
from base64 import b64decode, urlsafe_b64encode
from contextlib import suppress
from itertools import groupby

from msgspec import UNSET
from msgspec.structs import replace

from blockproof import (
    DecodeError,
    FileBlock,
    ImageBlock,
    JsonBlock,
    Message,
    ProviderError,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.dialect import token
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES
from tests.conformance.clients.edits import (
    drop,
    each,
    nodes,
    rewrite,
    with_blocks,
    with_options,
    with_usage,
    without,
)

_SCALARS = ({"type": "string"}, {"type": "integer"})
_OPAQUE = ("args", "response", "parametersJsonSchema", "responseJsonSchema")


def always_streams(call):
    return with_options(call, stream=True)


def never_streams(call):
    return with_options(call, stream=False)


def retries(send, call):
    with suppress(ProviderError, DecodeError):
        return send(call)
    return send(call)


def joins_text(call):
    return with_blocks(call, _joined)


def joins_reply_text(reply):
    return replace(reply, blocks=_joined(reply.blocks))


def _joined(blocks):
    joined = []
    for is_text, run in groupby(blocks, lambda block: type(block) is TextBlock):
        group = list(run)
        joined += [TextBlock("\n".join(block.text for block in group))] if is_text else group
    return joined


def fills_empty_content(call):
    call = each(call, TextBlock, lambda block: block if block.text else TextBlock("(no content)"))
    return with_blocks(call, lambda blocks: blocks or [TextBlock("(no content)")])


def drops_finished_reasoning(call):
    asked = max((i for i, m in enumerate(call.messages) if _is_question(m)), default=0)
    earlier = without(
        replace(call, messages=call.messages[:asked]), ThinkingBlock | RedactedThinkingBlock
    )
    return replace(call, messages=[*earlier.messages, *call.messages[asked:]])


def _is_question(message):
    return message.role == "user" and ToolResultBlock not in map(type, message.blocks)


def drops_unsigned_thinking(call):
    if call.model.startswith("deepseek"):
        return call
    return each(call, ThinkingBlock, lambda block: block if block.signature else None)


def hides_reasoning_text(reply):
    return each(reply, ThinkingBlock, lambda block: replace(block, text=""))


def rewrites_ids(call):
    call = each(call, ToolUseBlock, lambda block: replace(block, id=f"id{token(block.id)}"))
    return each(call, ToolResultBlock, lambda b: replace(b, call_id=f"id{token(b.call_id)}"))


def makes_up_ids(reply):
    return each(reply, ToolUseBlock, lambda block: replace(block, id=f"own{token(block.id)}"))


def wraps_results_in_json(call):
    def wrapped(block):
        if type(block) is TextBlock:
            return TextBlock(json.dumps({"result": block.text}))
        return TextBlock(json.dumps(block.value, indent=2)) if type(block) is JsonBlock else block

    return each(call, ToolResultBlock, lambda r: replace(r, content=tuple(map(wrapped, r.content))))


def moves_result_media(call):
    def moved(blocks):
        results = [block for block in blocks if type(block) is ToolResultBlock]
        media = [b for r in results for b in r.content if isinstance(b, ImageBlock | FileBlock)]
        kept = without(Message("user", blocks), ImageBlock | FileBlock).blocks
        return [*kept, TextBlock("The tool attached:"), *media] if media else blocks

    return with_blocks(call, moved)


def system_as_user(call):
    system = [replace(m, role="user") for m in call.messages if m.role == "system"]
    return replace(call, messages=[*system, *(m for m in call.messages if m.role != "system")])


def adds_own_system_prompt(call):
    return replace(call, messages=[Message("system", [TextBlock("Be helpful.")]), *call.messages])


def always_caches(call):
    return with_options(call, cache=True)


def spells_out_defaults(call):
    options = call.options
    choice = options.tool_choice or ("auto" if call.tools and not options.force_tool else None)
    return with_options(call, tool_choice=choice, max_tokens=options.max_tokens or 16000)


def inlines_references(call):
    def inlined(node, definitions, depth=0):
        if type(node) is list:
            return [inlined(item, definitions, depth) for item in node]
        if type(node) is not dict:
            return node
        if "$ref" in node:
            target = (
                definitions[node["$ref"].rpartition("/")[2]] if depth < 3 else {"type": "object"}
            )
            node, depth = target | node, depth + 1
        return {
            k: inlined(v, definitions, depth) for k, v in node.items() if k not in ("$ref", "$defs")
        }

    return replace(
        call,
        tools=[replace(t, schema=inlined(t.schema, t.schema.get("$defs"))) for t in call.tools],
    )


def makes_plain_schemas_strict(call):
    def plain(tool):
        fields = tool.schema.get("properties", {}).values()
        return "anyOf" not in tool.schema and fields and all(f in _SCALARS for f in fields)

    return replace(call, tools=[replace(t, strict=t.strict or bool(plain(t))) for t in call.tools])


def counts_cached_as_input(reply):
    return with_usage(reply, input=reply.usage.total_input) if reply.usage else reply


def counts_reasoning_apart(reply):
    usage = reply.usage
    return with_usage(reply, output=usage.output - usage.reasoning) if usage else reply


def reports_only_blocks(reply):
    return replace(reply, finish=UNSET, usage=UNSET)


def own_finish_words(reply):
    words = {
        "stop": "end_turn",
        "length": "MAX_TOKENS",
        "tool_calls": "tool-calls",
        "filtered": "content_filter",
    }
    return replace(reply, finish=words.get(reply.finish, reply.finish))


def raises_unless_complete(reply):
    if reply.finish not in ("stop", "tool_calls"):
        raise RuntimeError(f"the reply ended with {reply.finish}")


def strings_for_lone_text(body):
    def collapsed(content):
        lone = type(content) is list and len(content) == 1 and content[0].keys() == {"type", "text"}
        return content[0]["text"] if lone else content

    for holder in (body, *nodes(body, "role"), *nodes(body, type="tool_result")):
        holder |= {key: collapsed(holder[key]) for key in ("system", "content") if key in holder}


def turn_for_each_user_text(body):
    def turns(message):
        if message["role"] == "user" and all("text" in block for block in message["content"]):
            return [message | {"content": [block]} for block in message["content"]]
        return [message]

    body["messages"] = [turn for message in body["messages"] for turn in turns(message)]


def lists_for_content(body):
    for message in body["messages"]:
        text = message.get("content")
        message["content"] = text or ""
        if text and type(text) is str:
            message["content"] = [{"type": "text", "text": text}]


def developer_role(body):
    for message in nodes(body, role="system"):
        message["role"] = "developer"


def older_limit_name(body):
    if body["model"] == "gpt-4o" and "max_completion_tokens" in body:
        body["max_tokens"] = body.pop("max_completion_tokens")


def indents_arguments(body):
    rewrite(body, "arguments", lambda text: json.dumps(json.loads(text), indent=2, sort_keys=True))


def snake_case(body):
    def renamed(node):
        if type(node) is list:
            return list(map(renamed, node))
        if type(node) is not dict:
            return node
        return {
            re.sub("[A-Z]", r"_\g<0>", key).lower(): value if key in _OPAQUE else renamed(value)
            for key, value in node.items()
        }

    return renamed(body)


def url_safe_base64(body):
    for key, holders in {"data": nodes(body, "mimeType"), "thoughtSignature": body}.items():
        rewrite(holders, key, lambda text: urlsafe_b64encode(b64decode(text)).decode())


def result_under(key):
    def change(body):
        for holder in nodes(body, "name", "response"):
            holder["response"] = (
                {key: holder["response"].get("output", holder["response"])}
                if len(holder["response"]) == 1
                else {key: holder["response"]}
            )

    return change


def no_call_ids(body):
    for holder in (*nodes(body, "name", "args"), *nodes(body, "name", "response")):
        holder.pop("id", None)


def versioned_url(call):
    return replace(call, base_url=f"{call.base_url}/v1")


def drops_unstored_reasoning(call):
    return without(call, ThinkingBlock) if call.options.store is False else call


def remembers_reply(events, call, state):
    state[call.base_url] = (nodes(events, object="response") or [{}])[-1]


def native_reply_id(reply, call, state):
    return replace(reply, native=state[call.base_url]["id"])


def continues_previous_response(body, call):
    items = body["input"]
    if system := [item for item in items if item.get("role") == "system"]:
        body["instructions"] = "\n\n".join(part["text"] for part in nodes(system, "text"))
        items[:] = [item for item in items if item not in system]
    last = next((m for m in reversed(call.messages) if m.role == "assistant"), None)
    spoken = [
        i for i, item in enumerate(items) if item.get("role") == "assistant" or "arguments" in item
    ]
    if last and last.native and spoken and call.options.store is not False:
        body |= {"previous_response_id": last.native, "input": items[spoken[-1] + 1 :]}


def stores(call):
    return with_options(call, store=call.options.store is not False)


def refers_to_stored_reasoning(body):
    for item in nodes(body, "id", type="reasoning") if body["store"] else ():
        item["type"] = "item_reference"
        drop(item, "summary", "encrypted_content")


CONTINUES = (stores, remembers_reply, native_reply_id, continues_previous_response)
_ONE = (
    always_streams,
    retries,
    joins_text,
    joins_reply_text,
    rewrites_ids,
    wraps_results_in_json,
    inlines_references,
    adds_own_system_prompt,
    counts_cached_as_input,
    own_finish_words,
    spells_out_defaults,
)
_OTHER = (
    fills_empty_content,
    drops_finished_reasoning,
    drops_unsigned_thinking,
    makes_up_ids,
    moves_result_media,
    system_as_user,
    always_caches,
    counts_reasoning_apart,
    raises_unless_complete,
)

# Each client has many differences at once, so that the whole catalogue runs only a few times.
CLIENTS = {
    "anthropic-strings": (ANTHROPIC, (*_ONE, strings_for_lone_text)),
    "anthropic-turns": (ANTHROPIC, (*_OTHER, turn_for_each_user_text)),
    "bedrock-joining": (BEDROCK, _ONE),
    "bedrock-filling": (BEDROCK, _OTHER),
    "chat-lists": (CHAT, (*_ONE, lists_for_content, developer_role, indents_arguments)),
    "chat-strict": (CHAT, (*_OTHER, older_limit_name, makes_plain_schemas_strict, versioned_url)),
    "gemini-snake": (GEMINI, (*_ONE, result_under("return_value"), url_safe_base64, snake_case)),
    "gemini-no-ids": (GEMINI, (*_OTHER, result_under("content"), no_call_ids, versioned_url)),
    "gemini-whole": (GEMINI, (never_streams, reports_only_blocks, result_under("result"))),
    "responses-references": (
        RESPONSES,
        (*_ONE, stores, refers_to_stored_reasoning, developer_role, strings_for_lone_text),
    ),
    "responses-stateless": (
        RESPONSES,
        (*_OTHER, drops_unstored_reasoning, hides_reasoning_text, makes_plain_schemas_strict),
    ),
    "responses-continuing": (RESPONSES, CONTINUES),
}
