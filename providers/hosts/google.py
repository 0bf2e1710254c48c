"""The Gemini API, which Google also calls the Developer API."""

from collections.abc import Iterator

from blockproof.providers.shared import extras, google_chat_rules, google_errors, overflows
from blockproof.providers.shared.openai_hosts import CHAT, OPENAI_ONLY, ChatService
from blockproof.providers.shared.proto_json import Node, refuses
from blockproof.providers.shared.replies import json_response
from blockproof.reference.events import Error
from blockproof.reference.hosts import Host, Service
from blockproof.reference.http import HttpResponse
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared

_VERTEX_FIELDS = (
    *("modelArmorConfig", "safetySettings.method"),
    *(f"generationConfig.{name}" for name in ("routingConfig", "modelConfig", "audioTimestamp")),
    "toolConfig.functionCallingConfig.streamFunctionCallArguments",
    *(f"tools.{name}" for name in ("retrieval", "enterpriseWebSearch", "exaAiSearch")),
    *("tools.parallelAiSearch", "tools.googleSearch.excludeDomains"),
    *(f"generationConfig.imageConfig.{n}" for n in ("personGeneration", "imageOutputOptions")),
)
_MODELS = ["gemini-3.8-flash", "gemini-3-flash-preview", "gemini-2.5-flash-lite"]
_BAD_KEY = {
    "code": 400,
    "status": "INVALID_ARGUMENT",
    "details": [
        {
            "@type": "type.googleapis.com/google.rpc.ErrorInfo",
            "reason": "API_KEY_INVALID",
            "domain": "googleapis.com",
        }
    ],
}


_NO_VERTEX_FIELD = shared(
    refuses(*_VERTEX_FIELDS),
    must,
    "no-vertex-field",
    evidence="the google-genai SDK's converters",
    provider_says="Cannot find field.",
)


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/29451",
    provider_says="Google Maps tool with a response mime type: 'application/json' is unsupported",
)
def maps_output_form(request: Request) -> Iterator[Violation]:
    """Beside the Maps tool, ask the Gemini API for JSON in `responseFormat`."""
    body = Node("", request.body)
    config = body.child("generationConfig")
    if config.get("responseMimeType") == "application/json" and body.find(["tools.googleMaps"]):
        yield Violation(config.at("responseMimeType"))


def _write_error(error: Error) -> HttpResponse:
    """The Gemini API answers a bad key with 400."""
    if error.status != 401:
        return google_errors.write_error(error)
    return json_response(400, {"error": _BAD_KEY | {"message": error.message}})


_GEMINI = Service(
    extras=extras.GOOGLE,
    overflow=overflows.GEMINI,
    write_error=_write_error,
    models=[*_MODELS, "models/gemini-3.8-flash"],
    more_models=["gemini-3.1-flash-lite"],
    special_models={"draws": "gemini-3-pro-image", "only-draws": "gemini-2.5-flash-image"},
    vendors={"google": "{}"},
    overrides={
        "gemini-2.5*": {"traits": ["fixed-penalties"]},
        "gemini-[3-9a-z]*": {"traits": ["fixed-penalties", "flagged-tools"]},
    },
    rules=[_NO_VERTEX_FIELD, maps_output_form],
    habits=["finish-message", "search-parts"],
    always=["running-usage"],
)

_CHAT = ChatService(
    overflow=overflows.GEMINI,
    path=lambda model, stream: "/v1beta/openai/chat/completions",
    sign="/v1beta/openai/",
    write_error=lambda error: json_response(error.status, [google_errors.error_body(error)]),
    models=_MODELS,
    more_models=["gemini-3.1-flash-lite", "gemini-3.1-pro-preview", "gemini-3.5-flash"],
    overrides={"*": {"traits": ["call-follows-user"]}},
    strict=False,
    rules=google_chat_rules.RULES,
    habits=["no-call-index", "running-usage"],  # https://discuss.ai.google.dev/t/127400
    always=["no-extras"],
    lacks=["store", "parallel-flag", *OPENAI_ONLY],
    reasoning="extra_content",
    returns_reasoning=True,
)

host = Host(
    name="google",
    title="Gemini",
    domains=["generativelanguage.googleapis.com"],
    services={"gemini": _GEMINI, CHAT: _CHAT},
    source="google-genai 3.12.0, and recordings",
    checked="2027-01-02",
)
