"""What agents ask a provider beside replies: a count of tokens, and its list of models."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

from blockproof.conformance.server.http import Outgoing
from blockproof.conformance.server.script import error_reply
from blockproof.reference.blocks import estimate_tokens
from blockproof.reference.client import Wire
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest
from blockproof.reference.registry import dialect_names, get_dialect, served_by
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json

_DAY = "2025-01-01T00:00:00Z"
COUNTS: dict[str, tuple[str, str, Wire]] = {  # by the end of the path: dialect, field, the rest
    "/messages/count_tokens": ("anthropic", "input_tokens", {}),
    "/count-tokens:rawPredict": ("anthropic", "input_tokens", {}),
    "/input_tokens": ("openai-responses", "input_tokens", {"object": "response.input_tokens"}),
    ":countTokens": ("gemini", "totalTokens", {}),
    "/count-tokens": ("bedrock-converse", "inputTokens", {}),
}
_COUNTING = tuple(COUNTS)
_LISTING = re.compile(r"/(models|foundation-models|api/tags)(?:/(.+))?$")
_MODEL: dict[str, Callable[[str], Wire]] = {
    "anthropic": lambda id: {"type": "model", "id": id, "display_name": id, "created_at": _DAY},
    "openai-chat": lambda id: {"id": id, "object": "model", "created": 0, "owned_by": "system"},
    "gemini": lambda id: {
        "name": f"models/{id}",
        "displayName": id,
        "supportedGenerationMethods": ["generateContent", "countTokens"],
    },
    "bedrock-converse": lambda id: {
        "modelId": id,
        "modelArn": f"arn:aws:bedrock:us-east-1::foundation-model/{id}",
    },
    "ollama": lambda id: {"name": id, "model": id, "modified_at": _DAY, "size": 0, "details": {}},
}
_LIST: dict[str, Callable[[list[Wire]], Wire]] = {
    "anthropic": lambda rows: {
        "data": rows,
        "has_more": False,
        "first_id": rows[0]["id"],
        "last_id": rows[-1]["id"],
    },
    "openai-chat": lambda rows: {"object": "list", "data": rows},
    "gemini": lambda rows: {"models": rows},
    "bedrock-converse": lambda rows: {"modelSummaries": rows},
    "ollama": lambda rows: {"models": rows},
}


def aside(http: HttpRequest, host: str) -> Outgoing | None:
    """The answer, if this is such a request and the host has its dialect."""
    path = http.path
    if http.method == "POST" and path.endswith(_COUNTING):
        name, field, rest = next(row for end, row in COUNTS.items() if path.endswith(end))
        return _count(dialect, http, field, rest) if (dialect := _served(name, host)) else None
    if path.endswith("/api/show") and _served("ollama", host):
        able = ["completion", "tools", "vision", "thinking"]
        return json_reply({"template": "", "details": {}, "model_info": {}, "capabilities": able})
    found = _LISTING.search(path) if http.method == "GET" else None
    if not found or not (dialect := _served(_lister(http, found[1]), host)):
        return None
    describe = _MODEL[dialect.name]
    if not found[2]:
        return json_reply(_LIST[dialect.name](list(map(describe, dialect.current_models))))
    model = describe(unquote(found[2]))
    return json_reply({"modelDetails": model} if found[1] == "foundation-models" else model)


def _served(name: str, host: str) -> Dialect | None:
    served = served_by(host) if host else dialect_names()
    return get_dialect(name, host) if name in served else None


def _lister(http: HttpRequest, word: str) -> str:
    """Three dialects list their models at the same path, so the rest has to tell."""
    if word != "models":
        return "ollama" if word == "api/tags" else "bedrock-converse"
    if "anthropic-version" in http.headers:
        return "anthropic"
    google = "x-goog-api-key" in http.headers or re.search("/v1beta1?/(?!openai)", http.path)
    return "gemini" if google else "openai-chat"


def _count(dialect: Dialect, http: HttpRequest, field: str, rest: Wire) -> Outgoing:
    try:
        tokens = estimate_tokens(dump_json(parse_json(http.body)).decode())
    except (ValueError, RecursionError) as error:
        return error_reply(dialect, Error(400, f"the body is not valid JSON: {error}"))
    return json_reply(rest | {field: tokens})


def json_reply(body: Any, status: int = 200) -> Outgoing:
    return Outgoing(status, {"content-type": "application/json"}, dump_json(body))
