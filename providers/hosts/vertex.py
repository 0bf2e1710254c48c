"""Vertex AI: models of several publishers under a project's path, with an OAuth token."""

from urllib.parse import quote

from blockproof.providers.shared.claude.vertex import CLAUDE
from blockproof.reference.hosts import Host, Service
from blockproof.reference.http import HttpRequest

_PUBLISHERS = "projects/blockproof/locations/global/publishers"


def _bearer(http: HttpRequest, token: str) -> dict[str, str]:
    return {"authorization": f"Bearer {token}"}


def _gemini_path(model: str, stream: bool) -> str:
    method = "streamGenerateContent?alt=sse" if stream else "generateContent"
    name = quote(model.rpartition("/")[2], safe="")
    return f"/v1beta1/{_PUBLISHERS}/google/models/{name}:{method}"


_GEMINI = Service(
    path=_gemini_path,
    sign=r"/publishers/[^/]+/models/|/locations/[^/]+/endpoints/",
    authenticate=_bearer,
    models=["gemini-3.8-flash", "gemini-3-flash-preview"],
    vendors={"google": "{}"},
    overrides={
        "gemini-3.1-pro-preview": {"always_thinks": False},
        "gemini-2.5-flash-lite": {"budget": (1, 24576)},
    },
)

host = Host(
    name="vertex",
    title="Vertex AI",
    domains=["*aiplatform*.googleapis.com"],
    services={"gemini": _GEMINI, "anthropic": CLAUDE},
    source="google-genai 3.12.0, the discovery document of 2026-12-01, and recordings",
    checked="2027-01-02",
)
