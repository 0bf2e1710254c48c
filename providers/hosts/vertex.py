"""Vertex AI: models of several publishers under a project's path, with an OAuth token."""

from urllib.parse import quote

from blockproof.providers.shared import extras, overflows, vertex_rules
from blockproof.providers.shared.claude.vertex import CLAUDE
from blockproof.reference.hosts import Host, Service
from blockproof.reference.http import bearer
from blockproof.reference.rules import must

_LOCATION = "projects/blockproof/locations/global"
_ENFORCED = ("responses-together", "thoughts-need-budget", "tool-not-empty")


def _gemini_path(model: str, stream: bool) -> str:
    method = "streamGenerateContent?alt=sse" if stream else "generateContent"
    name = quote(model.rpartition("/")[2], safe="")
    kind = "endpoints" if name.isdigit() else "publishers/google/models"  # a tuned model's number
    return f"/v1beta1/{_LOCATION}/{kind}/{name}:{method}"


_GEMINI = Service(
    extras=extras.VERTEX,
    overflow=overflows.GEMINI,
    path=_gemini_path,
    sign=r"/publishers/[^/]+/models/|/locations/[^/]+/endpoints/",
    authenticate=bearer,
    models=["gemini-3.8-flash", "gemini-3-flash-preview"],
    more_models=["gemini-3.1-flash-lite"],
    special_models={"draws": "gemini-3-pro-image", "opaque": "4812093375520841728"},
    vendors={"google": "{}"},
    overrides={
        "gemini-3.1-pro-preview": {"always_thinks": False},
        "gemini-2.5-flash-lite": {"budget": (1, 24576)},
    },
    levels=dict.fromkeys(_ENFORCED, must),
    rules=vertex_rules.RULES,
    habits=["keepalive", "no-usage", "assistant-role", "bare-citation"],
    always=["late-usage", "no-index"],
    features=["media-gs"],
    lacks=["store", "media-uri"],
)

host = Host(
    name="vertex",
    title="Vertex AI",
    domains=["*aiplatform*.googleapis.com"],
    services={"gemini": _GEMINI, "anthropic": CLAUDE},
    source="google-genai 3.12.0, the discovery document of 2026-12-01, and recordings",
    checked="2027-01-02",
)
