"""The dialect's vocabulary, and the request fields that we know with their types.

A block has no type field: it is a union, an object whose one key names the member.
"""

import re
from typing import Annotated, Any, Final, Literal, Required, TypedDict

from msgspec import Meta

from blockproof.providers.shared.claude import CONVERSE_EXTRA
from blockproof.providers.shared.media import PDF
from blockproof.reference.events import FinishReason
from blockproof.reference.models import Model
from blockproof.reference.request import Request

NAME: Final = "bedrock-converse"
SERVICE_MODEL: Final = "botocore's service model"
PATH = re.compile(r"/model/(.+)/converse(-stream)?$")
CALL_ID = re.compile(r"[a-zA-Z0-9_.:-]{1,64}")
TOOL_NAME = re.compile(r"[a-zA-Z0-9_-]{1,64}")
SERVER_CALL: Final = "server_tool_use"
EXTRA: Final = CONVERSE_EXTRA
SERVER_TOOLS = {"web_search": "nova_grounding", "code_execution": "nova_code_interpreter"}
MAX_DOCUMENTS = 5
MAX_DOCUMENT_NAME = 200

FINISH_REASONS: dict[str, FinishReason] = {
    "end_turn": "stop",
    "stop_sequence": "stop",
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "tool_use": "tool_calls",
    "content_filtered": "filtered",
    "guardrail_intervened": "filtered",
    "malformed_model_output": "error",
    "malformed_tool_use": "error",
}


_OFFICE = "application/vnd.openxmlformats-officedocument"
FORMATS: dict[str, dict[str, str]] = {
    "image": {name: f"image/{name}" for name in ("png", "jpeg", "gif", "webp")},
    "document": {
        "pdf": PDF,
        "csv": "text/csv",
        "doc": "application/msword",
        "docx": f"{_OFFICE}.wordprocessingml.document",
        "xls": "application/vnd.ms-excel",
        "xlsx": f"{_OFFICE}.spreadsheetml.sheet",
        "html": "text/html",
        "txt": "text/plain",
        "md": "text/markdown",
    },
    "video": {name: f"video/{name}" for name in ("mp4", "webm", "mpeg", "mpg")}
    | {
        "mkv": "video/x-matroska",
        "mov": "video/quicktime",
        "flv": "video/x-flv",
        "wmv": "video/x-ms-wmv",
        "three_gp": "video/3gpp",
    },
    "audio": {
        name: f"audio/{name}"
        for names in (
            ("mp3", "opus", "wav", "aac", "flac", "mp4", "ogg", "mkv"),
            ("mka", "x-aac", "m4a", "mpeg", "mpga", "pcm", "webm"),
        )
        for name in names
    },
}
"""For each kind of media, its formats and their media types."""


class S3Location(TypedDict, total=False):
    uri: Required[str]
    bucketOwner: str | None


class Source(TypedDict, total=False):
    bytes: str | None
    s3Location: S3Location | None
    text: str | None
    content: list[Any] | None


class Media(TypedDict, total=False):
    format: Required[str]
    source: Required[Source]
    error: Any


class Document(TypedDict, total=False):
    format: str | None
    name: Required[str]
    source: Required[Source]
    context: str | None
    citations: dict[str, Any] | None


class ToolUse(TypedDict, total=False):
    toolUseId: Required[str]
    name: Required[str]
    input: Required[Any]
    type: str | None


class ToolResult(TypedDict, total=False):
    toolUseId: Required[str]
    content: Required[list[Any]]
    status: str | None
    type: str | None


class CachePoint(TypedDict, total=False):
    type: Required[str]
    ttl: str | None


class ReasoningText(TypedDict, total=False):
    text: Required[str]
    signature: str | None


class Reasoning(TypedDict, total=False):
    reasoningText: ReasoningText | None
    redactedContent: str | None


class CitedText(TypedDict, total=False):
    text: str | None


class Citation(TypedDict, total=False):
    title: str | None
    source: str | None
    sourceContent: list[CitedText] | None
    location: Annotated[dict[str, Any], Meta(min_length=1, max_length=1)] | None  # a union


class Citations(TypedDict, total=False):
    content: list[CitedText] | None
    citations: list[Citation] | None


class Schema(TypedDict):
    json: Any


class ToolSpec(TypedDict, total=False):
    name: Required[str]
    description: str | None
    inputSchema: Required[Schema]
    strict: bool | None


class Named(TypedDict):
    name: str


# The members of each union. `None` marks one that is known but not modelled.
_MEDIA = {"image": Media, "document": Document, "video": Media, "searchResult": None}
SYSTEM_BLOCKS: dict[str, Any] = {"text": str, "guardContent": None, "cachePoint": CachePoint}
RESULT_BLOCKS: dict[str, Any] = {"text": str, "json": None, **_MEDIA}
BLOCKS: dict[str, Any] = {
    **SYSTEM_BLOCKS,
    **_MEDIA,
    "audio": Media,
    "toolUse": ToolUse,
    "toolResult": ToolResult,
    "reasoningContent": Reasoning,
    "citationsContent": Citations,
    "toolAddition": None,
    "toolRemoval": None,
}
TOOLS: dict[str, Any] = {"toolSpec": ToolSpec, "systemTool": Named, "cachePoint": CachePoint}


class Message(TypedDict):
    role: Literal["user", "assistant", "system"]
    content: list[Any]


class InferenceConfig(TypedDict, total=False):
    maxTokens: int | None
    temperature: float | None
    topP: float | None
    stopSequences: list[str] | None


class ToolChoice(TypedDict, total=False):
    auto: dict[str, Any] | None
    any: dict[str, Any] | None
    tool: Named | None


class ToolConfig(TypedDict, total=False):
    tools: Required[list[Any]]
    toolChoice: ToolChoice | None


class JsonSchema(TypedDict, total=False):
    schema: Required[str]
    name: str | None
    description: str | None


class OutputStructure(TypedDict, total=False):
    jsonSchema: JsonSchema | None


class TextFormat(TypedDict):
    type: str
    structure: OutputStructure


class OutputConfig(TypedDict, total=False):
    textFormat: TextFormat | None
    effort: str | None


class Body(TypedDict, total=False):
    messages: list[Any] | None
    system: list[Any] | None
    inferenceConfig: InferenceConfig | None
    toolConfig: ToolConfig | None
    guardrailConfig: dict[str, Any] | None
    projectIdentifier: str | None
    additionalModelRequestFields: Any
    promptVariables: dict[str, Any] | None
    additionalModelResponseFieldPaths: list[str] | None
    requestMetadata: dict[str, str] | None
    performanceConfig: dict[str, Any] | None
    serviceTier: dict[str, Any] | None
    outputConfig: OutputConfig | None


def is_claude(id: str, model: Model) -> bool:
    return model.vendor == "anthropic" or "claude" in id


def to_claude(request: Request) -> bool:
    return is_claude(request.model, request.spec)


def reads(model: Model, kind: str, media: dict[str, Any], in_result: bool = False) -> bool:
    """Bedrock turns a document into text for a model that has no eye for it."""
    media_type = FORMATS[kind].get(str(media.get("format")))
    if kind == "document" and not (in_result and model.vendor == "amazon"):
        return True
    return media_type is None or (model.reads(media_type) and model.reads(media_type, in_result))


def of_call(block: dict[str, Any]) -> bool:
    return "toolUse" in block or "toolResult" in block
