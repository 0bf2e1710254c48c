"""Builders of wire requests for the tests of the rules."""

import json
from base64 import b64encode

PNG = b64encode(b"\x89PNG\r\n\x1a\n" + bytes(8)).decode()
HI = {"text": "Hi."}
POINT = {"cachePoint": {"type": "default"}}
HOUR = {"cachePoint": {"type": "default", "ttl": "1h"}}
OBJECT = {"type": "object", "properties": {}}
CLOSED = OBJECT | {"additionalProperties": False}
S3 = {"s3Location": {"uri": "s3://bucket/key"}}


def user(*content):
    return {"role": "user", "content": list(content)}


def assistant(*content):
    return {"role": "assistant", "content": list(content)}


def chat(*messages, **fields):
    return {"messages": list(messages) or [user(HI)], **fields}


def says(*content):
    return chat(user(*content))


def answered(*content):
    return chat(user(HI), assistant(*content), user(HI))


def config(**settings):
    return chat(inferenceConfig=settings)


def spec(name="f", schema=OBJECT, **fields):
    return {"toolSpec": {"name": name, "inputSchema": {"json": schema}, **fields}}


def tools(*entries, **fields):
    return chat(toolConfig={"tools": list(entries), **fields})


def call(id="a", name="f", input=None, **fields):
    return {"toolUse": {"toolUseId": id, "name": name, "input": input or {}, **fields}}


def result(*content, id="a", **fields):
    return {"toolResult": {"toolUseId": id, "content": list(content), **fields}}


def history(*messages):
    return tools(spec()) | chat(user(HI), *messages)


def loop(*content, **fields):
    return history(assistant(call()), user(result(*content, **fields)))


def media(kind, format, source=None, **fields):
    return {kind: {"format": format, "source": source or {"bytes": PNG}, **fields}}


def document(name="a", format="pdf", source=None):
    return media("document", format, source or {"bytes": "JVBERi0x"}, name=name)


def thought(text="Hm.", signature="c2ln"):
    return {"reasoningContent": {"reasoningText": {"text": text, "signature": signature}}}


def redacted(data):
    return {"reasoningContent": {"redactedContent": data}}


def thinking(body, budget=1024):
    settings = {"type": "enabled", "budget_tokens": budget}
    return body | {"additionalModelRequestFields": {"thinking": settings}}


def output(schema):
    definition = {"schema": schema if type(schema) is str else json.dumps(schema)}
    text_format = {"type": "json_schema", "structure": {"jsonSchema": definition}}
    return chat(outputConfig={"textFormat": text_format})
