"""The official SDKs as decoders, by the name of their dialect."""

from importlib import import_module

DIALECTS = ["anthropic", "bedrock-converse", "gemini", "ollama", "openai-chat", "openai-responses"]


def sdk_decode(dialect, body, stream):
    return import_module(f"tests.providers.{dialect.replace('-', '_')}.sdk").decode(body, stream)


def meaning(reply):
    """Text and calls. Ids are left out, since Gemini may send none."""
    return reply.text, [(call.name, call.input, call.unparsed) for call in reply.calls]
