"""The public API: each name here is also `blockproof.<name>`."""

from blockproof.cassettes.matching import match_by_meaning
from blockproof.cassettes.recording import vcr_config
from blockproof.conformance.adapters.openai_style import (
    openai_messages,
    openai_options,
    openai_reply,
    openai_tools,
)
from blockproof.conformance.adapters.process import ProcessAdapter
from blockproof.conformance.adapters.reference import BodyAdapter, ReferenceAdapter
from blockproof.conformance.case import Case, Turn
from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.contract import Adapter, Call, Reply
from blockproof.conformance.lint import LintReport, lint
from blockproof.conformance.server.script import Fault
from blockproof.conformance.server.scripted import ScriptedProvider
from blockproof.conformance.suites.client import ClientSuite
from blockproof.conformance.suites.encoders import EncoderSuite
from blockproof.conformance.suites.gateway import GatewaySuite
from blockproof.conformance.suites.properties import PropertySuite
from blockproof.conformance.suites.replay import ReplaySuite
from blockproof.conformance.suites.snapshots import SnapshotSuite
from blockproof.reference.blocks import (
    Block,
    FileBlock,
    ImageBlock,
    JsonBlock,
    NativeBlock,
    PojoBlock,
    RedactedThinkingBlock,
    SkillBlock,
    TextBlock,
    ThinkingBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.conversation import Conversation, Message, Options
from blockproof.reference.encoders import render_text
from blockproof.reference.errors import DecodeError, ProviderError, Unsupported
from blockproof.reference.events import Usage
from blockproof.reference.rules import Finding

__all__ = [
    "Adapter",
    "Block",
    "BodyAdapter",
    "Call",
    "Case",
    "Check",
    "ClientSuite",
    "Conversation",
    "DecodeError",
    "EncoderSuite",
    "Fault",
    "FileBlock",
    "Finding",
    "GatewaySuite",
    "ImageBlock",
    "JsonBlock",
    "LintReport",
    "Message",
    "NativeBlock",
    "Observation",
    "Options",
    "PojoBlock",
    "ProcessAdapter",
    "PropertySuite",
    "ProviderError",
    "RedactedThinkingBlock",
    "ReferenceAdapter",
    "ReplaySuite",
    "Reply",
    "ScriptedProvider",
    "SkillBlock",
    "SnapshotSuite",
    "TextBlock",
    "ThinkingBlock",
    "ToolDefinitionBlock",
    "ToolResultBlock",
    "ToolUseBlock",
    "Turn",
    "Unsupported",
    "Usage",
    "lint",
    "match_by_meaning",
    "openai_messages",
    "openai_options",
    "openai_reply",
    "openai_tools",
    "render_text",
    "vcr_config",
]
