"""A gateway between any two dialects, built on the reference.

It accepts every dialect. The model's name chooses the one to speak: `anthropic@claude-sonnet-4-5`,
or on another host `anthropic:vertex@claude-sonnet-4-5`. Start it with `gateway.py PORT UPSTREAM`.
"""

import sys
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any
from urllib.parse import unquote

from msgspec import json
from msgspec.structs import replace

from blockproof.conformance.server.http import HttpServer, Outgoing, plain_error
from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.codecs import codec_for
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Draft, accumulate
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import DecodeError, ProviderError, Unsupported
from blockproof.reference.events import BlockEnd, BlockStart, Delta, Error, Event, Native
from blockproof.reference.http import HttpRequest
from blockproof.reference.inspection import inspect, read_request
from blockproof.reference.registry import all_dialects, get_dialect, recognise
from blockproof.reference.reply_writer import Target
from blockproof.reference.request import Request
from blockproof.reference.settings import objects_at
from blockproof.reference.transport import Connection

Reasoning = ThinkingBlock | RedactedThinkingBlock
UNTRANSLATED = ("tools.custom", "tool_choice.allowed_tools", "input.type=agent_message")


class Gateway:
    def __init__(self, upstream_url: str) -> None:
        self.upstream_url = upstream_url
        self.connections = {d.name: Connection(d, "example-key") for d in all_dialects()}

    def server(self, port: int = 0) -> HttpServer:
        """It listens on loopback, at its `url`."""
        return HttpServer(self.handle, port)

    def handle(self, http: HttpRequest) -> Outgoing:
        front = recognise(http)
        if front is None:
            return plain_error(404, f"{http.path} is not an endpoint.")
        try:
            request = read_request(front, http)
            name, _, model = model_name(front, request).partition("@")
            upstream = get_dialect(*name.split(":")[:2])
            options = replace(request.options, extra=shared_settings(front, upstream, request))
            if options.effort and b"udget" not in http.body:  # readers put a nominal one beside it
                levelless = upstream.name == "openai-chat" and upstream.spec(model).efforts == ()
                options = replace(options, **{"effort" if levelless else "thinking": None})
            if upstream.host.name == "chatgpt":  # it takes no limit, and some callers must send one
                options = replace(options, max_tokens=None)
            if options.reasons and not upstream.spec(model).thinking:
                raise Unsupported(f"{model} does not reason")
            asked = replace(request.conversation(), model=model, options=options)
            sent = self.write_request(upstream, asked)
            if upstream.name == front.name and upstream.on_default_host:
                sent = with_callers_fields(upstream, sent, request)
            elif request.continues or any(objects_at(request.body, path) for path in UNTRANSLATED):
                raise Unsupported("the request holds what only its own dialect can say")
            elif len(request.tools) < len(objects_at(request.body, "tools.description=*")):
                raise Unsupported("of the caller's tools, only plain functions are translated")
        except (ValueError, Unsupported) as error:
            return failure(front, Error(400, str(error)))
        return self.answer(front, front.target(request), self.read_reply(upstream, sent))

    def write_request(self, upstream: Dialect, asked: Conversation) -> HttpRequest:
        messages = [
            replace(m, blocks=[unpack(b, upstream) for b in m.blocks]) for m in asked.messages
        ]
        return upstream.write_request(replace(asked, messages=messages), self.upstream_url, "key")

    def read_reply(self, upstream: Dialect, sent: HttpRequest) -> Iterator[Event]:
        try:
            for event in pack_reasoning(self.connections[upstream.name].exchange(sent, upstream)):
                if upstream.on_default_host or type(event) is not Native:
                    yield event
        except (DecodeError, ConnectionError) as error:
            yield Error(502, str(error))

    def answer(self, front: Dialect, target: Target, events: Iterator[Event]) -> Outgoing:
        if type(first := next(events)) is Error:  # nothing is sent yet, so the status can tell
            return failure(front, first)
        content_type = front.content_type(target)
        frames = self.write_reply(front, target, chain([first], events))
        body = map(codec_for(content_type).encode, frames)
        try:
            sent = body if target.stream else b"".join(body)
        except ProviderError as error:
            return failure(front, Error(error.status, error.message))
        return Outgoing(200, {"content-type": content_type}, sent)

    def write_reply(
        self, front: Dialect, target: Target, events: Iterable[Event]
    ) -> Iterator[Frame]:
        if not target.stream:
            said = list(events)
            reply = accumulate(said)
            cut = any(call.unparsed for call in reply.calls)  # some dialects can show it only so
            body = [e for e in said[:1] if type(e) is Native and not cut]  # for its own dialect
            events = chain(body, replace(reply, finish="length" if cut else reply.finish).events())
        writer = front.writer(target)
        for event in events:
            yield from writer.write(event)
        yield from writer.close()


def model_name(front: Dialect, asked: Request) -> str:
    """Gemini's reader keeps only what follows a slash, and other hosts have some in their names."""
    in_path = unquote(asked.http.path.rpartition("/")[2]).rpartition(":")[0]
    return in_path if front.name == "gemini" else asked.model


def shared_settings(front: Dialect, upstream: Dialect, asked: Request) -> dict[str, Any] | None:
    """Those that only some hosts have, and that both sides do."""
    names = {row.option for row in upstream.service.extras} - {"schema_strict"}
    found = {}
    for row in front.service.extras:
        if row.option in names and (value := row.value_in(asked.body)) is not None:
            found[row.option] = value
            if row.option == "json_mode":  # its field also says that there is a schema
                found[row.option] = value == row.write(True) and not asked.options.output_schema
    return {name: value for name, value in found.items() if value is not False} or None


def with_callers_fields(upstream: Dialect, sent: HttpRequest, asked: Request) -> HttpRequest:
    """The dialect's own vendor gets the tools, settings and betas that the reader passes over."""
    history = ("model", "messages", "system", "input", "instructions", "contents")
    own = {name: value for name, value in asked.body.items() if name not in history}
    betas = {k: v for k, v in asked.http.headers.items() if k == "anthropic-beta"}
    body = {name: value for name, value in json.decode(sent.body).items() if name in history} | own
    marked = objects_at(asked.body, "messages.content.toolset_name=*")
    toolsets = {block.get("id") or block["tool_use_id"]: block["toolset_name"] for block in marked}
    for block in objects_at(body, "messages.content"):
        if toolset := toolsets.get(block.get("id") or block.get("tool_use_id")):
            block["toolset_name"] = toolset
    relayed = replace(sent, body=json.encode(body), headers={**sent.headers, **betas})
    return sent if inspect(upstream, replace(relayed, url=sent.path)).rejection else relayed


def failure(front: Dialect, error: Error) -> Outgoing:
    response = front.write_error(error)
    return Outgoing(response.status, response.headers, response.body)


def pack_reasoning(events: Iterable[Event]) -> Iterator[Event]:
    """Put each reasoning block, whole, into its signature, so that the caller brings it back."""
    drafts: dict[int, Draft] = {}
    for event in events:
        if type(event) is BlockStart and isinstance(event.block, Reasoning):
            drafts[event.index] = Draft(event.block)
            event = replace(event, block=ThinkingBlock(""))
        elif type(event) is Delta and event.index in drafts:
            drafts[event.index].add(event)
            if event.kind == "signature":
                continue
        elif type(event) is BlockEnd and event.index in drafts:
            packed = b64encode(json.encode(drafts.pop(event.index).finish()))
            yield Delta(event.index, "signature", packed.decode())
        yield event


def unpack(block: Block, upstream: Dialect) -> Block:
    if type(block) is not ThinkingBlock or not block.signature:
        return block
    try:
        original: Block = json.decode(b64decode(block.signature), type=Reasoning)
    except ValueError:  # not packed here, so only the caller's own vendor may be able to read it
        own = block.provider == upstream.name and upstream.on_default_host
        return block if own else ThinkingBlock(block.text, provider="unknown")
    return original


if __name__ == "__main__":
    Gateway(sys.argv[2]).server(int(sys.argv[1])).serve_forever()
