"""Mistral's API, which rejects any field that it does not know."""

import re
from collections.abc import Iterator

from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared import overflows
from blockproof.providers.shared.openai_hosts import CHAT, CHAT_CORE, OPENAI_ONLY, ChatService
from blockproof.providers.shared.replies import json_response
from blockproof.reference.blocks import FileBlock
from blockproof.reference.client import Wire
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import token
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host
from blockproof.reference.http import HttpResponse
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should

_SDK = "the request types of mistralai 3.14.0"


def _part(part: Wire) -> Wire:
    if file := part.get("file"):
        named = {"document_url": file.get("file_data"), "document_name": file.get("filename")}
        return {"type": "file", **file} if "file_id" in file else {"type": "document_url", **named}
    return part | {"input_audio": part["input_audio"]["data"]} if "input_audio" in part else part


def _wrap(body: Wire, conversation: Conversation) -> Wire:
    messages = [
        m | {"content": [*map(_part, m["content"])]} if type(m.get("content")) is list else m
        for m in body["messages"]
    ]
    if messages and messages[-1]["role"] == "assistant":
        messages[-1] = {"prefix": True} | messages[-1]
    return body | {"messages": messages}


def _write_error(error: Error) -> HttpResponse:
    if error.status == 401:
        return json_response(401, {"detail": error.message})
    if error.status == 422:
        place = [int(s) if s.isdigit() else s for s in re.findall(r"\w+", f"body.{error.param}")]
        detail = {"type": error.type, "loc": place, "msg": error.message}
        return json_response(422, {"detail": [detail]})
    kind = "internal_server_error" if error.status >= 500 else "invalid_request_error"
    fields = {"message": error.message, "type": kind, "param": None, "code": None}
    return json_response(error.status, {"object": "error", **fields})


@rule(must, evidence="https://github.com/nextcloud/integration_openai/pull/419", status=422)
def file_part_form(request: Request) -> Iterator[Violation]:
    """Send a document as a `document_url` part, or an upload with `file_id` beside `type`."""
    for part in request.parts(FileBlock):
        if part.raw["type"] == "file" and "file_id" not in part.raw:
            yield Violation(part.path, "this host does not take OpenAI's form of a file")


_REFUSED = shared(
    tests.refuses("store", "max_completion_tokens", "seed", "user", message_has=["prefix"]),
    must,
    evidence="https://github.com/Gitlawb/openclaude/issues/739; "
    "https://github.com/charmbracelet/crush/issues/1590",
    provider_says="Extra inputs are not permitted",
    status=422,
    code="extra_forbidden",
)

_CHAT = ChatService(
    overflow=overflows.MISTRAL,
    extras={"seed": "random_seed"},
    wrap=_wrap,
    write_error=_write_error,
    reply_headers={"mistral-correlation-id": "{id}"},
    models=["mistral-small-latest", "mistral-large-latest", "voxtral-small-latest"],
    vendors={"mistral": "{}"},
    strict=False,
    levels=CHAT_CORE | {"effort-supported": should},
    rules=[
        _REFUSED,
        file_part_form,
        shared(
            tests.call_id_form,
            must,
            evidence="https://github.com/nearai/ironclaw/issues/1241",
            provider_says="must be a-z, A-Z, 0-9, with a length of 9",
        ),
        shared(
            tests.prefill_marked,
            must,
            evidence="https://github.com/0xPlaygrounds/rig/pull/1130",
            provider_says="Expected last role User or Tool (or Assistant with prefix True)",
        ),
        shared(
            tests.reply_not_empty,
            must,
            evidence="https://github.com/OpenHands/OpenHands/issues/8685",
            provider_says="Assistant message must have either content or tool_calls, but not none",
        ),
        shared(tests.no_developer_role, should, evidence=_SDK),
    ],
    features=["thinking", "prefill"],
    habits=["content-with-finish", "no-call-type", "null-calls", "error-finish"],
    always=["no-extras", "whole-calls", "empty-text-beside-calls", "usage-with-finish"],
    lacks=[
        *("filtered", "store", "reasoning-usage", "interleaved-calls", "no-content"),
        *("unknown-fields", *OPENAI_ONLY),
    ],
    reasoning="chunks",
    returns_reasoning=True,
    limit="max_tokens",
    sends_usage=True,
    file_urls=True,
    call_id="[a-zA-Z0-9]{9}",
    new_call_id=lambda seed: token(seed)[:9],
)

host = Host(
    name="mistral",
    title="Mistral",
    domains=["api.mistral.ai", "codestral.mistral.ai"],
    services={CHAT: _CHAT},
    source=f"{_SDK}, and recordings",
    checked="2027-01-02",
)
