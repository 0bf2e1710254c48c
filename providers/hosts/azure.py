"""Azure OpenAI, and the other models of Microsoft Foundry. A model's name is a deployment's."""

import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import quote

from blockproof.providers.shared import extras, openai_errors, overflows
from blockproof.providers.shared.openai_host_rules import file_part_supported
from blockproof.providers.shared.openai_hosts import CHAT, RESPONSES, ChatService
from blockproof.providers.shared.replies import json_response
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host, Service
from blockproof.reference.http import HttpResponse
from blockproof.reference.request import Request, WireMessage
from blockproof.reference.rules import Violation, must, rule

_SOURCE = "openai/lib/azure.py in openai 3.77.0, and recordings"
_VERSIONED = re.compile(
    r"/(openai/deployments/[^/]+/(chat/completions|responses)"
    r"|models/chat/completions|openai/responses)$"
)
_UNVERSIONED = re.compile(r"/openai/v1/(chat/completions|responses)$")
_GATEWAY_CODES = {401: "401", 404: "404", 429: "RateLimitReached"}


@rule(must, evidence=_SOURCE, provider_says="Resource not found", status=404)
def url_scheme(request: Request) -> Iterator[Violation]:
    """Post under /openai/v1, or else under /openai/deployments/NAME with an `api-version`."""
    path = request.http.path
    if _VERSIONED.search(path):
        if not re.search(r"(^|&)api-version=[^&]", request.http.query):
            yield Violation("url", "this form of URL needs an api-version in its query")
    elif not _UNVERSIONED.search(path):
        yield Violation("url", "Azure has no such path")


def _sent_to_project(request: Request) -> Sequence[WireMessage]:
    project = request.host == "foundry" or "/api/projects/" in request.http.path
    return request.messages if project else ()


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/20180",
    provider_says="Invalid value: ''. Supported values are",
    code="invalid_value",
)
def message_typed(request: Request) -> Iterator[Violation]:
    """Give each message `type: message`. The endpoint of a Foundry project does not infer it."""
    for message in _sent_to_project(request):
        if message.role != "system" and type(message.raw) is dict and not message.raw.get("type"):
            yield Violation(f"{message.path}.type", "the message has no type")


@rule(
    must,
    evidence="https://github.com/aaif-goose/goose/pull/11263",
    provider_says="Required property 'annotations' is missing",
)
def text_annotated(request: Request) -> Iterator[Violation]:
    """On a Foundry project, give each `output_text` its `annotations`, if only an empty list."""
    for part in (part for message in _sent_to_project(request) for part in message.parts):
        raw = part.raw if type(part.raw) is dict else {}
        if raw.get("type") == "output_text" and raw.get("annotations") is None:
            yield Violation(f"{part.path}.annotations", "the text has no annotations")


@rule(
    must,
    evidence="github.com/Aider-AI/aider/issues/4029; github.com/crmne/ruby_llm/issues/600",
    provider_says="is enabled only for api versions",
)
def api_version_recent(request: Request) -> Iterator[Violation]:
    """Responses needs the `api-version` 2025-03-01 or later, and an output schema 2024-08-01."""
    schema = request.options.output_schema is not None and request.spec.vendor == "openai"
    least = "2025-03-01" if request.http.path.endswith("/responses") else "2024-08-01" * schema
    dated = re.search(r"api-version=(\d{4}-\d\d-\d\d)", request.http.query)
    if dated and dated[1] < least:
        yield Violation("url", f"this request needs the api-version {least} or later")


def _write_error(error: Error) -> HttpResponse:
    """The gateway in front of the model answers without a `type`."""
    if code := _GATEWAY_CODES.get(error.status):
        return json_response(error.status, {"error": {"code": code, "message": error.message}})
    return openai_errors.write_error(error)


def _chat_path(model: str, stream: bool) -> str:
    deployment = quote(model, safe="")
    return f"/openai/deployments/{deployment}/chat/completions?api-version=2025-04-01-preview"


_BOTH: dict[str, Any] = {
    "authenticate": lambda http, key: {"api-key": key},
    "write_error": _write_error,
    "reply_headers": {"apim-request-id": "{id}", "x-request-id": "{id}"},
    "names_models": False,
    "more_models": ["gpt-4o", "gpt-4.1", "gpt-5.1", "gpt-5.5", "gpt-5.6-sol", "gpt-6-astra"],
    "special_models": {"opaque": "Support_Bot.2"},
    "levels": {"model-known": "off"},
}

host = Host(
    name="azure",
    title="Azure",
    domains=["*.openai.azure.com", "*.services.ai.azure.com", "*.cognitiveservices.azure.com"],
    services={
        CHAT: ChatService(
            extras=(*extras.CHAT, extras.API_VERSION, extras.TOKEN),
            overflow=overflows.CHAT,
            path=_chat_path,
            sign="/openai/deployments/",
            models=["gpt-5.2", "gpt-5.4-mini", "gpt-6.1-terra", "gpt-audio-1.5"],
            habits=[
                *("filter-results-first", "filter-results-late", "empty-text-beside-calls"),
                *("no-finish-key", "content-in-first-chunk", "repeated-role", "changing-reply-id"),
            ],
            own_api=True,
            rules=[url_scheme, api_version_recent, file_part_supported],
            **_BOTH,
        ),
        RESPONSES: Service(
            extras=(*extras.RESPONSES, extras.TOKEN),
            overflow=overflows.RESPONSES,
            path=lambda model, stream: "/openai/v1/responses",
            sign="/openai/responses$",
            models=["gpt-5.4", "gpt-6.1-terra"],
            features=["media-id", "web_search", "code_execution"],
            rules=[url_scheme, api_version_recent, message_typed, text_annotated],
            **_BOTH,
        ),
    },
    source=_SOURCE,
    checked="2027-01-02",
)
