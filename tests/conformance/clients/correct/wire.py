"""Legitimate differences in how a request is written."""

import json
import re
from base64 import b64decode, urlsafe_b64encode

from msgspec.structs import replace

from blockproof import (
    ThinkingBlock,
)
from tests.conformance.clients.edits import (
    drop,
    nodes,
    rewrite,
    with_options,
    without,
)

_OPAQUE = ("args", "response", "parametersJsonSchema", "responseJsonSchema")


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
        i
        for i, item in enumerate(items)
        if item.get("role") == "assistant" or item.get("type", "").endswith("_call")
    ]
    if last and last.native and spoken and call.options.store is not False:
        body |= {"previous_response_id": last.native, "input": items[spoken[-1] + 1 :]}


def stores(call):
    return with_options(call, store=call.options.store is not False)


def refers_to_stored_reasoning(body):
    for item in nodes(body, "id", type="reasoning") if body["store"] else ():
        item["type"] = "item_reference"
        drop(item, "summary", "encrypted_content")
