"""Conformance suite and reference harness for LLM clients. The public API is named here.

Names load on first use, because the pytest plugin and the command line import this package and
must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from blockproof.conformance.adapters.openai_style import (
        openai_messages as openai_messages,
    )

_HOMES = {
    "reference.blocks": (
        "Block FileBlock ImageBlock JsonBlock NativeBlock PojoBlock RedactedThinkingBlock "
        "SkillBlock TextBlock ThinkingBlock ToolDefinitionBlock ToolResultBlock ToolUseBlock"
    ),
    "reference.conversation": "Conversation Message Options",
    "reference.encoders": "render_text",
    "reference.errors": "DecodeError ProviderError Unsupported",
    "reference.events": "Usage",
    "reference.rules": "Finding",
    "conformance.adapters.openai_style": "openai_messages openai_reply openai_tools",
    "conformance.adapters.reference": "BodyAdapter ReferenceAdapter",
    "conformance.case": "Case Turn",
    "conformance.checks.base": "Check Observation",
    "conformance.contract": "Adapter Call Reply",
    "conformance.server.script": "Fault",
    "conformance.suites.client": "ClientSuite",
}
_HOME_OF = {name: module for module, names in _HOMES.items() for name in names.split()}
__all__ = sorted(_HOME_OF)


def __getattr__(name: str) -> Any:
    if name not in _HOME_OF:
        raise AttributeError(f"module 'blockproof' has no attribute {name!r}")
    return getattr(import_module(f"blockproof.{_HOME_OF[name]}"), name)
