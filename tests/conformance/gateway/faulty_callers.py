"""Gateways that mishandle what real callers send or expect, and two correct ones."""

import re

import urllib3
from msgspec import json
from msgspec.structs import replace

from blockproof.conformance.server.asides import json_reply
from blockproof.conformance.server.http import Outgoing
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.conversation import Message
from blockproof.reference.events import Error
from blockproof.reference.registry import get_dialect
from blockproof.reference.settings import objects_at
from tests.conformance.gateway import faulty
from tests.conformance.gateway.support import Example


def _misreads(change):
    class Faulty(Example):
        def handle(self, http):
            body = json.decode(http.body)
            try:
                change(body)
            except ValueError:
                return json_reply({"error": {"message": "malformed request"}}, 400)
            return super().handle(replace(http, body=json.encode(body)))

    return Faulty


def ignores(path, name, when=lambda value: True):
    def change(body):
        for each in objects_at(body, path):
            if name in each and when(each[name]):
                del each[name]

    return _misreads(change)


def refuses(path, name, when=lambda value: True):
    def change(body):
        if any(name in each and when(each[name]) for each in objects_at(body, path)):
            raise ValueError(name)

    return _misreads(change)


def forwards(name):
    """It sends on a field that it does not know."""

    class Faulty(Example):
        def handle(self, http):
            self.kept = {k: v for k, v in json.decode(http.body).items() if k == name}
            return super().handle(http)

        def write_request(self, upstream, asked):
            http = super().write_request(upstream, asked)
            return replace(http, body=json.encode(json.decode(http.body) | self.kept))

    return Faulty


def of(kind):
    return lambda value: type(value) is kind


def leaves_out(path, name):
    def change(frame):
        if not frame.data.startswith(b"{"):
            return frame
        data = json.decode(frame.data)
        for each in objects_at(data, path):
            each.pop(name, None)
        return replace(frame, data=json.encode(data))

    return faulty.edits_frames(lambda frames: map(change, frames))


def keeps_only(path, name, key, words):
    """Of a list, it reads only the entries that it knows."""

    def change(body):
        for each in objects_at(body, path):
            if type(each.get(name)) is list:
                each[name] = [entry for entry in each[name] if entry.get(key) in words]

    return _misreads(change)


def reads_first(name):
    return _misreads(lambda body: body.update({name: body[name][:1]} if name in body else {}))


def puts(**fields):
    """It writes these fields into each request to the provider."""
    return faulty.edits_body(lambda body, asked: body.update(fields))


def skips(name, kind):
    """It passes over the entries of one type."""

    def change(body):
        body[name] = [entry for entry in body.get(name, ()) if entry.get("type") != kind]

    return _misreads(change)


def misreads(path, **fields):
    return _misreads(lambda body: [each.update(fields) for each in objects_at(body, path)])


class Adapts(Example):
    """Offers a custom tool, or a namespace's, as a function, and restores its calls."""

    def handle(self, http):
        body = json.decode(http.body)
        self.kind = next((tool["type"] for tool in body.get("tools", ())), "")
        for tool in objects_at(body, "tools.type=custom"):
            schema = {"type": "object", "properties": {"text": {"type": "string"}}}
            tool.update(type="function", parameters=schema, strict=False)
        for tool in objects_at(body, "tools.type=namespace"):
            body["tools"] = [own | {"name": f"files__{own['name']}"} for own in tool["tools"]]
        for item in objects_at(body, "input.call_id=*"):
            self.lower(item)
        return super().handle(replace(http, body=json.encode(body)))

    def lower(self, item):
        item["type"] = item["type"].replace("custom_tool", "function")
        if "input" in item:
            item["arguments"] = json.encode({"text": item.pop("input")}).decode()
        if "namespace" in item:
            item["name"] = f"{item.pop('namespace')}__{item['name']}"

    def write_reply(self, front, target, events):
        for frame in super().write_reply(front, target, events):
            data = json.decode(frame.data)
            for path in ("item", "output", "response.output"):
                for item in objects_at(data, f"{path}.type=function_call"):
                    self.restore(item)
            if self.kind != "custom" or "function_call_arguments" not in frame.name:
                yield replace(frame, data=json.encode(data))

    def restore(self, item):
        if self.kind == "custom":
            text = json.decode(item.pop("arguments") or "{}").get("text", "")
            item.update(type="custom_tool_call", input=text)
        else:
            item["namespace"], item["name"] = item["name"].split("__")


class RestoresNothing(Adapts):
    def restore(self, item):
        self.kind = ""


class LeavesInputWrapped(Adapts):
    def restore(self, item):
        item.update(type="custom_tool_call", input=item.pop("arguments"))


class ForgetsNamespaceInHistory(Adapts):
    def lower(self, item):
        item.pop("namespace", None)


class Trusts(Example):
    """Takes each signature for one that the provider issued."""

    def write_request(self, upstream, asked):
        def own(block):
            sealed = getattr(block, "signature", "") or getattr(block, "data", "")
            return ThinkingBlock("A thought.", sealed, upstream.name) if sealed else block

        messages = [replace(m, blocks=list(map(own, m.blocks))) for m in asked.messages]
        return upstream.write_request(replace(asked, messages=messages), self.upstream_url, "key")


class LimitsToOne(misreads("", max_tokens=16), puts(max_output_tokens=1)):
    """Passes on a limit that is below the provider's least."""


class ForcesNothing(
    misreads("", tools=[], tool_choice={"type": "auto"}), puts(tool_choice="required")
):
    """Leaves the provider's tool out, and keeps the choice of it."""


@faulty.edits_body
def KeepsAlphabet(body, asked):
    for source in objects_at(body, "messages.content.source"):
        source["data"] = source["data"].replace("+", "-").replace("/", "_")


class SkipsSearch(skips("tools", "tool_search"), skips("input", "tool_search_output")):
    """Knows nothing of a caller's search for tools."""


@faulty.edits_body
def SendsSummaries(body, asked):
    for message in objects_at(body, "messages.role=assistant"):
        message["content"].insert(0, {"type": "thinking", "thinking": "Likely.", "signature": ""})


class SortsKeys(Example):
    def handle(self, http):
        body = json.encode(json.decode(http.body), order="sorted")
        return super().handle(replace(http, body=body))


class Shortens(Example):
    """Cuts a long name, and does not map it back."""

    def handle(self, http):
        return super().handle(replace(http, body=re.sub(rb"(read_)+", b"read_", http.body)))


class ShortensAndRestores(Shortens):
    def write_reply(self, front, target, events):
        for frame in super().write_reply(front, target, events):
            yield replace(frame, data=frame.data.replace(b"read_", b"read_" * 15))


def _mends(change):
    """It changes each call that has no result, and each result that has no call."""

    def mended(messages):
        calls = {b.id for m in messages for b in m.blocks if type(b) is ToolUseBlock}
        results = {b.call_id for m in messages for b in m.blocks if type(b) is ToolResultBlock}
        for message in messages:
            ids = {getattr(b, "call_id", "") or getattr(b, "id", "") for b in message.blocks}
            yield from change(message) if ids & (calls ^ results) else [message]

    class Mending(Example):
        def write_request(self, upstream, asked):
            return super().write_request(
                upstream, replace(asked, messages=[*mended(asked.messages)])
            )

    return Mending


def _paired(message):
    if type(block := message.blocks[0]) is ToolUseBlock:
        return [message, Message("user", [ToolResultBlock(block.id, (TextBlock("Stopped."),))])]
    return [Message("user", [TextBlock("An earlier result:"), *block.content])]


DropsUnpaired, Pairs = _mends(lambda message: []), _mends(_paired)


class Relay(Example):
    """Translates nothing."""

    dropped = ("host", "content-length")

    def handle(self, http):
        body = re.sub(rb'"[\w:-]+@', b'"', http.body, count=1)
        headers = {k: v for k, v in http.headers.items() if k not in self.dropped}
        url = self.upstream_url + re.sub(r"[\w:%-]+(@|%40)", "", http.url)
        got = urllib3.request("POST", url, body=body, headers=headers, retries=False)
        return Outgoing(got.status, self.headers_of(got), got.data)

    def headers_of(self, got):
        return {"content-type": got.headers["content-type"]}


class DropsBeta(Relay):
    dropped = (*Relay.dropped, "anthropic-beta")


class RelaysWait(Relay):
    def headers_of(self, got):
        return {k: v for k, v in got.headers.items() if k in ("content-type", "retry-after")}


def fails_on(word):
    """It cannot read a reply that holds this."""

    class Faulty(Example):
        def read_reply(self, upstream, sent):
            events = list(self.connections[upstream.name].exchange(sent, upstream))
            return iter([Error(500, "unknown block")] if word in repr(events) else events)

    return Faulty


class KeepsEncoding(Relay):
    def headers_of(self, got):
        return {k: v for k, v in got.headers.items() if k in ("content-type", "content-encoding")}


class Counts(Example):
    """Has Bedrock count for an Anthropic caller."""

    counted = ("system", "tools", "messages")
    field = "input_tokens"

    def handle(self, http):
        if not http.path.endswith("count_tokens"):
            return super().handle(http)
        body = {k: v for k, v in json.decode(http.body).items() if k in self.counted}
        got = urllib3.request("POST", f"{self.upstream_url}/model/m/count-tokens", json=body)
        if got.status == 200:
            return json_reply({self.field: got.json()["inputTokens"]})
        return self.failed(got)

    def failed(self, got):
        error = get_dialect("anthropic").write_error(Error(got.status, got.json()["message"]))
        return Outgoing(error.status, error.headers, error.body)


class CountsWithoutTools(Counts):
    counted = ("system", "messages")


class CountsInBedrocksWords(Counts):
    field = "inputTokens"


class PassesCountErrorsOn(Counts):
    def failed(self, got):
        return json_reply(got.json(), got.status)


class Estimates(Counts):
    def failed(self, got):
        return json_reply({"input_tokens": 12})
