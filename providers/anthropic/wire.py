"""The dialect's vocabulary, and the request fields that we know with their types."""

from typing import Any, Final, Literal, Required, TypedDict

from blockproof.reference.events import FinishReason

NAME: Final = "anthropic"

FINISH_REASONS: dict[str, FinishReason] = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "tool_use": "tool_calls",
    "refusal": "filtered",
    "pause_turn": "paused",
    "schema_enforcement_failed": "error",
}

ERROR_TYPES = {
    400: "invalid_request_error",
    401: "authentication_error",
    402: "billing_error",
    403: "permission_error",
    404: "not_found_error",
    413: "request_too_large",
    429: "rate_limit_error",
    500: "api_error",
    504: "timeout_error",
    529: "overloaded_error",
    503: "overloaded_error",
}


class CacheControl(TypedDict, total=False):
    type: Required[str]
    ttl: str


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


class Image(Cacheable, total=False):
    source: Required[Source]


class Document(Image, total=False):
    title: str | None
    context: str | None
    citations: dict[str, Any] | None


class ToolUse(Cacheable, total=False):
    id: Required[str]
    name: Required[str]
    input: Required[dict[str, Any]]
    caller: Any


class ToolResult(Cacheable, total=False):
    tool_use_id: Required[str]
    content: str | list[Any] | None
    is_error: bool | None


class Thinking(Cacheable, total=False):
    thinking: Required[str]
    signature: str | None


class RedactedThinking(Cacheable, total=False):
    data: Required[str]


BLOCKS: dict[str, Any] = {
    "text": Text,
    "image": Image,
    "document": Document,
    "tool_use": ToolUse,
    "tool_result": ToolResult,
    "thinking": Thinking,
    "redacted_thinking": RedactedThinking,
    "server_tool_use": ToolUse,
    "web_search_tool_result": None,
}


class Message(TypedDict, total=False):
    role: Required[Literal["user", "assistant", "system"]]
    content: Required[str | list[Any]]


class Tool(TypedDict, total=False):
    type: str | None
    name: Required[str]
    description: str | None
    input_schema: Required[dict[str, Any]]
    strict: bool | None
    eager_input_streaming: bool | None
    cache_control: CacheControl | None


class ToolChoice(TypedDict, total=False):
    type: Required[str]
    name: str
    disable_parallel_tool_use: bool | None


class ThinkingConfig(TypedDict, total=False):
    type: Required[str]
    budget_tokens: int


class OutputFormat(TypedDict, total=False):
    schema: dict[str, Any]


class OutputConfig(TypedDict, total=False):
    format: OutputFormat | None


class Body(TypedDict, total=False):
    model: Required[str]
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
    metadata: dict[str, Any] | None
