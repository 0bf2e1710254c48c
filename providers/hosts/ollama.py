"""Ollama, which runs open models on the user's own machine or in its cloud."""

from blockproof.reference.hosts import Host, Service

_NATIVE = Service(
    models=["qwen3.5", "gpt-oss:20b"],
    vendors={"ollama": "{}"},
    overrides={"*": {"forced_tools": False}},
    lacks={"tool_choice"},
)

host = Host(
    name="ollama",
    title="Ollama",
    domains=["*:11434", "ollama.com"],
    services={"ollama": _NATIVE},
    source="the answers of an Ollama 0.24.0 server, and the ollama SDK 0.6.5",
    checked="2027-01-02",
)
