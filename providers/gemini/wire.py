"""The dialect's vocabulary, and the request fields that we know with their types.

The API is protobuf in JSON form, so no field is required, any may be null or spelt in snake_case,
and a number may be quoted. `proto_json` widens these shapes to match.
"""

import re
from typing import Any, Final, TypedDict

from blockproof.reference.events import FinishReason

NAME: Final = "gemini"

FINISH_REASONS: dict[str, FinishReason] = {
    "STOP": "stop",
    "MAX_TOKENS": "length",
    "SAFETY": "filtered",
    "RECITATION": "filtered",
    "BLOCKLIST": "filtered",
    "PROHIBITED_CONTENT": "filtered",
    "SPII": "filtered",
    "LANGUAGE": "filtered",
    "MODEL_ARMOR": "filtered",
    "IMAGE_SAFETY": "filtered",
    "IMAGE_PROHIBITED_CONTENT": "filtered",
    "IMAGE_RECITATION": "filtered",
    "ESCALATION": "filtered",
    "PUP_LIMITED_DISABLED": "filtered",
    "MALFORMED_FUNCTION_CALL": "error",
    "MALFORMED_RESPONSE": "error",
    "UNEXPECTED_TOOL_CALL": "error",
    "TOO_MANY_TOOL_CALLS": "error",
    "MISSING_THOUGHT_SIGNATURE": "error",
    "NO_IMAGE": "error",
    "IMAGE_OTHER": "error",
    "CONTINUATION": "paused",
    "OTHER": "other",
}

NUMBERED_FINISHES = (
    *("", "STOP", "MAX_TOKENS", "SAFETY", "RECITATION", "OTHER", "LANGUAGE", "BLOCKLIST"),
    *("PROHIBITED_CONTENT", "SPII", "MALFORMED_FUNCTION_CALL", "IMAGE_SAFETY"),
    *("UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS", "IMAGE_PROHIBITED_CONTENT", "IMAGE_OTHER"),
    *("NO_IMAGE", "IMAGE_RECITATION"),
)
"""For `enum-encoding=int`. Vertex AI shares these numbers only as far as `OTHER`."""

FUNCTION_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}")
MEDIA_TYPES = ("image/", "audio/", "video/", "text/", "application/pdf", "application/json")
"""How the media types that the models read begin."""
MAX_STOP_SEQUENCES = 5
LEVELS = ("minimal", "low", "medium", "high", "xhigh")
SERVER_TOOLS = {
    "web_search": "googleSearch",
    "web_fetch": "urlContext",
    "code_execution": "codeExecution",
}

Object = dict[str, Any]
Objects = list[Object] | Object
Strings = list[str] | str
Number = float | str
Flag = bool | str
Enum = str | int


class Blob(TypedDict, total=False):
    mimeType: str
    data: str
    displayName: str


class FileData(TypedDict, total=False):
    mimeType: str
    fileUri: str
    displayName: str


class FunctionCall(TypedDict, total=False):
    id: str
    name: str
    args: Object
    partialArgs: Any
    willContinue: Flag


class FunctionResponse(TypedDict, total=False):
    id: str
    name: str
    response: Object
    parts: Objects
    willContinue: Flag
    scheduling: Enum


class Part(TypedDict, total=False):
    text: str
    inlineData: Object
    fileData: Object
    functionCall: Object
    functionResponse: Object
    executableCode: Object
    codeExecutionResult: Object
    toolCall: Object
    toolResponse: Object
    thought: Flag
    thoughtSignature: str
    audioMetadata: Any
    audioTranscription: Any
    documentMetadata: Any
    imageMetadata: Any
    mediaProcessing: Any
    mediaResolution: Any
    partMetadata: Any
    speechMetadata: Any
    spreadsheetMetadata: Any
    videoMetadata: Any


DATA_FIELDS = (
    "text",
    "inlineData",
    "fileData",
    "functionCall",
    "functionResponse",
    "executableCode",
    "codeExecutionResult",
)
"""A part holds at most one of these."""


class Content(TypedDict, total=False):
    role: str
    parts: Objects


class FunctionDeclaration(TypedDict, total=False):
    name: str
    description: str
    parameters: Object
    parametersJsonSchema: Any
    response: Object
    responseJsonSchema: Any
    behavior: Enum


class Tool(TypedDict, total=False):
    functionDeclarations: Objects
    codeExecution: Any
    computerUse: Any
    enterpriseWebSearch: Any
    exaAiSearch: Any
    fileSearch: Any
    googleMaps: Any
    googleSearch: Any
    googleSearchRetrieval: Any
    mcpServers: Any
    parallelAiSearch: Any
    retrieval: Any
    urlContext: Any


class FunctionCallingConfig(TypedDict, total=False):
    mode: Enum
    allowedFunctionNames: Strings
    streamFunctionCallArguments: Flag


class ToolConfig(TypedDict, total=False):
    functionCallingConfig: Object
    retrievalConfig: Any
    includeServerSideToolInvocations: Flag


class ThinkingConfig(TypedDict, total=False):
    includeThoughts: Flag
    thinkingBudget: Number
    thinkingLevel: Enum


class GenerationConfig(TypedDict, total=False):
    maxOutputTokens: Number
    temperature: Number
    topP: Number
    topK: Number
    candidateCount: Number
    presencePenalty: Number
    frequencyPenalty: Number
    seed: Number
    logprobs: Number
    responseLogprobs: Flag
    stopSequences: Strings
    thinkingConfig: Object
    responseMimeType: str
    responseSchema: Object
    responseJsonSchema: Any
    responseFormat: Any
    responseModalities: Any
    audioTimestamp: Any
    audioTranscriptionConfig: Any
    enableAffectiveDialog: Any
    enableEnhancedCivicAnswers: Any
    generationOutputConfig: Any
    imageConfig: Any
    mediaResolution: Any
    modelConfig: Any
    routingConfig: Any
    speechConfig: Any
    translationConfig: Any


class SafetySetting(TypedDict, total=False):
    category: Enum
    threshold: Enum
    method: Enum


class Body(TypedDict, total=False):
    model: str
    contents: Objects
    systemInstruction: Object
    tools: Objects
    toolConfig: Object
    generationConfig: Object
    safetySettings: Objects
    cachedContent: str
    store: Flag
    cacheControl: Any
    continuationToken: Any
    labels: Any
    modelArmorConfig: Any
    serviceTier: Any
