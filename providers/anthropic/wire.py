"""The dialect's vocabulary, and the request fields that we know with their types."""

import re
from typing import Any, Final, Literal, Required, TypedDict

from blockproof.reference.events import FinishReason

NAME: Final = "anthropic"

SERVER_TOOLS = {
    "web_search": {"type": "web_search_20250305", "name": "web_search"},
    "web_fetch": {"type": "web_fetch_20250910", "name": "web_fetch"},
    "code_execution": {"type": "code_execution_20250825", "name": "code_execution"},
    "tool_search": {"type": "tool_search_tool_regex_20251119", "name": "tool_search_tool_regex"},
}
CALL_ID = re.compile(r"[a-zA-Z0-9_-]+")
TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,128}")
MAX_IMAGE_BASE64 = 10 * 2**20
SERVER_CALLS = ("server_tool_use", "mcp_tool_use")
REASONING = ("thinking", "redacted_thinking")
REFUSED_BLOCKS = {
    "system": ("image", "document", "tool_use", "tool_result", *REASONING),
    "user": ("tool_use", *REASONING),
    "assistant": ("image", "tool_result"),
}

FINISH_REASONS: dict[str, FinishReason] = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "tool_use": "tool_calls",
    "refusal": "filtered",
    "server_timeout": "length",
    "pause_turn": "paused",
    "compaction": "paused",
    "schema_enforcement_failed": "error",
}


class CacheControl(TypedDict, total=False):
    type: Required[str]
    ttl: str | None


class Cacheable(TypedDict, total=False):
    type: Required[str]
    cache_control: CacheControl | None


class Text(Cacheable, total=False):
    text: Required[str]
    citations: list[Any] | None


class Source(TypedDict, total=False):
    type: Required[str]
    media_type: str
    data: str
    url: str
    file_id: str
    content: Any


class Image(Cacheable, total=False):
    source: Required[Source]
    transformations: Any


class Document(Cacheable, total=False):
    source: Required[Source]
    title: str | None
    context: str | None
    citations: dict[str, Any] | None


class SearchResult(Cacheable, total=False):
    source: Required[str]
    title: Required[str]
    content: Required[list[Any]]
    citations: dict[str, Any] | None


class ToolUse(Cacheable, total=False):
    id: Required[str]
    name: Required[str]
    input: Required[dict[str, Any]]
    caller: Any
    toolset_name: str | None


class ServerToolUse(ToolUse, total=False):
    server_name: str


class ToolResult(Cacheable, total=False):
    tool_use_id: Required[str]
    content: str | list[Any] | None
    is_error: bool | None
    status: str | None
    toolset_name: str | None


class ServerToolResult(Cacheable, total=False):
    tool_use_id: Required[str]
    content: Any
    is_error: bool | None
    caller: Any


class Thinking(Cacheable, total=False):
    thinking: Required[str]
    signature: str | None


class RedactedThinking(Cacheable, total=False):
    data: Required[str]


SERVER_RESULTS = (
    "advisor_tool_result",
    "bash_code_execution_tool_result",
    "code_execution_tool_result",
    "mcp_tool_result",
    "text_editor_code_execution_tool_result",
    "tool_search_tool_result",
    "web_fetch_tool_result",
    "web_search_tool_result",
)

BLOCKS: dict[str, Any] = {
    "text": Text,
    "image": Image,
    "document": Document,
    "search_result": SearchResult,
    "tool_use": ToolUse,
    "tool_result": ToolResult,
    "thinking": Thinking,
    "redacted_thinking": RedactedThinking,
    **dict.fromkeys(SERVER_CALLS, ServerToolUse),
    **dict.fromkeys(SERVER_RESULTS, ServerToolResult),
    "browser_state": None,
    "compaction": None,
    "container_upload": None,
    "fallback": None,
    "mcp_tool_listing": None,
    "tool_addition": None,
    "tool_reference": None,
    "tool_removal": None,
}


class Message(TypedDict, total=False):
    role: Required[Literal["user", "assistant", "system"]]
    content: Required[str | list[Any]]


class SystemMessage(TypedDict, total=False):
    role: Required[str]
    content: str | list[Any]
    clear_at: str | None
    output_config: dict[str, Any] | None


class Tool(TypedDict, total=False):
    type: str | None
    name: Required[str]
    description: str | None
    input_schema: Required[dict[str, Any]]
    strict: bool | None
    eager_input_streaming: bool | None
    cache_control: CacheControl | None
    allowed_callers: list[str] | None
    defer_loading: bool | None
    input_examples: list[Any] | None


class ServerTool(Cacheable, total=False):
    name: str


class ToolChoice(TypedDict, total=False):
    type: Required[str]
    name: str | None
    disable_parallel_tool_use: bool | None


class ThinkingConfig(TypedDict, total=False):
    type: Required[str]
    budget_tokens: int | None
    display: str | None
    block_binding: Any


class OutputFormat(TypedDict, total=False):
    type: Required[str]
    schema: dict[str, Any]


class OutputConfig(TypedDict, total=False):
    format: OutputFormat | None
    effort: str | None
    task_budget: dict[str, Any] | None


class Metadata(TypedDict, total=False):
    user_id: str | None


class Body(TypedDict, total=False):
    model: str
    anthropic_version: str
    anthropic_beta: list[str] | None
    max_tokens: Required[int]
    messages: Required[list[Any]]
    system: str | list[Any] | None
    stream: bool | None
    temperature: float | None
    top_p: float | None
    top_k: int | None
    stop_sequences: list[str] | None
    thinking: ThinkingConfig | None
    tools: list[dict[str, Any]] | None
    tool_choice: ToolChoice | None
    output_config: OutputConfig | None
    output_format: OutputFormat | None
    cache_control: CacheControl | None
    metadata: Metadata | None
    billing_policy: Any
    compaction: dict[str, Any] | None
    container: str | dict[str, Any] | None
    context_management: dict[str, Any] | None
    diagnostics: dict[str, Any] | None
    fallback_credit_token: Any
    fallbacks: Any
    inference_geo: str | None
    mcp_servers: list[Any] | None
    resumption: dict[str, Any] | None
    server_timeout_minutes: int | None
    service_tier: str | None
    speed: str | None
    thread: dict[str, Any] | None


SECTIONS: dict[str, Any] = {
    "thinking": ThinkingConfig,
    "tool_choice": ToolChoice,
    "output_config": OutputConfig,
    "metadata": Metadata,
}
"""The objects in `Body` whose own fields are listed in full."""
