"""The Gemini API, which Google also calls the Developer API."""

from blockproof.reference.hosts import Host, Service

_GEMINI = Service(
    models=["gemini-3.8-flash", "gemini-3-flash-preview", "gemini-2.5-flash-lite"],
    vendors={"google": "{}"},
)

host = Host(
    name="google",
    title="Gemini",
    domains=["generativelanguage.googleapis.com"],
    services={"gemini": _GEMINI},
    source="google-genai 3.12.0, and recordings",
    checked="2027-01-02",
)
