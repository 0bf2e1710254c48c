"""The dialect's vocabulary, and the request fields that we know with their types."""

from typing import Any, Final, Literal, Required, TypedDict

from blockproof.providers.shared.openai_wire import AudioSource, CommonBody
from blockproof.reference.events import FinishReason

NAME: Final = "openai-responses"
SDK_TYPES = "the openai SDK's request types"

FINISH_REASONS: dict[str, FinishReason] = {
    "completed": "stop",
    "max_output_tokens": "length",
    "max_messages": "length",
    "reasoning_deadline_exceeded": "length",
    "content_filter": "filtered",
}
"""A reply's status or, where that is `incomplete`, its reason."""

ENCRYPTED_REASONING = "reasoning.encrypted_content"
MIN_OUTPUT_TOKENS = 16
MAX_TEXT = 10 * 2**20
TOOL_NAME = r"[a-zA-Z0-9_-]{1,128}"
SUMMARY_BREAK = "\n\n"
"""Stands between the parts of a reasoning summary, once they are one text."""

ID_PREFIXES = {
    "message": "msg",
    "function_call": "fc",
    "custom_tool_call": "ctc",
    "reasoning": "rs",
}

# `async` is a keyword, so a class cannot declare it.
MayBeAsync = TypedDict("MayBeAsync", {"async": bool | None}, total=False)


class InputPart(TypedDict, total=False):
    type: Required[str]
    prompt_cache_breakpoint: dict[str, Any] | None


class Text(InputPart, total=False):
    text: Required[str]


class OutputText(Text, total=False):
    annotations: list[Any] | None
    logprobs: list[Any] | None


class Refusal(InputPart, total=False):
    refusal: Required[str]


class Image(InputPart, total=False):
    image_url: str | None
    file_id: str | None
    detail: str | None


class File(InputPart, total=False):
    file_data: str | None
    file_id: str | None
    file_url: str | None
    filename: str | None
    detail: str | None


class Audio(InputPart, total=False):
    audio_url: str | None
    file_id: str | None
    format: Any
    input_audio: AudioSource  # the form that Chat has


PARTS: dict[str, Any] = {
    "input_text": Text,
    "output_text": OutputText,
    "refusal": Refusal,
    "input_image": Image,
    "input_file": File,
    "input_audio": Audio,
    "input_video_reference": None,
}


class Item(TypedDict, total=False):
    type: str | None
    id: str | None
    status: str | None
    agent: Any


class Message(Item, total=False):
    role: Required[Literal["user", "assistant", "system", "developer"]]
    content: Required[str | list[Any]]
    phase: str | None


class FunctionCall(Item, MayBeAsync, total=False):
    call_id: Required[str]
    name: Required[str]
    arguments: Required[str]
    namespace: str | None
    caller: Any


class FunctionCallOutput(Item, total=False):
    call_id: str | None
    output: Required[str | list[Any]]
    name: str | None
    namespace: str | None
    caller: Any


class ReasoningText(TypedDict):
    type: str
    text: str


class Reasoning(Item, total=False):
    summary: list[ReasoningText] | None
    content: list[ReasoningText] | None
    encrypted_content: str | None


class ItemReference(TypedDict, total=False):
    type: str | None
    id: Required[str]


_CALLS = (
    *("apply_patch_call", "clock_call", "computer_call"),
    *("custom_tool_call", "local_shell_call", "multi_agent_call"),
    *("program", "shell_call", "video_metadata_call"),
    "video_read_call",
)
_OTHER_ITEMS = (
    *("additional_tools", "agent_message", "code_interpreter_call"),
    *("compaction", "compaction_trigger", "configuration_update"),
    *("current_time_reminder", "file_search_call", "image_generation_call"),
    *("mcp_approval_request", "mcp_approval_response", "mcp_call"),
    *("mcp_list_tools", "reasoning_deadline", "tool_search_call"),
    *("tool_search_output", "web_search_call"),
)
ITEMS: dict[str, Any] = {
    "message": Message,
    "function_call": FunctionCall,
    "function_call_output": FunctionCallOutput,
    "reasoning": Reasoning,
    "item_reference": ItemReference,
    **dict.fromkeys((*_CALLS, *(f"{call}_output" for call in _CALLS), *_OTHER_ITEMS)),
}


class Function(MayBeAsync, total=False):
    type: Required[str]
    name: Required[str]
    description: str | None
    parameters: dict[str, Any] | None
    strict: bool | None
    allowed_callers: list[str] | None
    defer_loading: bool | None
    output_schema: dict[str, Any] | None


_OTHER_TOOLS = (
    *("apply_patch", "clock", "code_interpreter"),
    *("computer", "computer_use_preview", "custom"),
    *("file_search", "image_generation", "local_shell"),
    *("mcp", "namespace", "programmatic_tool_calling"),
    *("shell", "tool_search", "video_read"),
    *("web_search", "web_search_2025_08_26", "web_search_preview"),
    "web_search_preview_2025_03_11",
)
TOOLS: dict[str, Any] = {"function": Function, **dict.fromkeys(_OTHER_TOOLS)}


class ToolChoice(TypedDict, total=False):
    type: Required[str]
    name: str | None
    mode: str | None


class ReasoningConfig(TypedDict, total=False):
    effort: str | None
    summary: str | None
    generate_summary: str | None
    context: str | None
    mode: str | None
    experimental: Any


class Format(TypedDict, total=False):
    type: Required[str]
    name: str | None
    description: str | None
    schema: dict[str, Any] | None
    strict: bool | None


class TextConfig(TypedDict, total=False):
    format: Format | None
    verbosity: str | None


class Body(CommonBody, total=False):
    input: str | list[Any] | None
    instructions: str | None
    stream_options: dict[str, Any] | None
    max_output_tokens: int | None
    max_tool_calls: int | None
    reasoning: ReasoningConfig | None
    text: TextConfig | None
    tools: list[Any] | None
    include: list[str] | None
    previous_response_id: str | None
    conversation: str | dict[str, Any] | None
    prompt: dict[str, Any] | None
    background: bool | None
    background_options: dict[str, Any] | None
    context_management: list[Any] | None
    truncation: str | None
    access_programs: dict[str, Any] | None
    image: dict[str, Any] | None
    multi_agent: dict[str, Any] | None
    storage_routing: dict[str, Any] | None
    tool_choice: str | ToolChoice | None
