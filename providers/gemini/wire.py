"""The dialect's vocabulary, and the request fields that we know with their types.

The API is protobuf in JSON form, so no field is required, any may be null or spelt in snake_case,
and a number may be quoted. `fields.py` widens these shapes to match.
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
    "MALFORMED_FUNCTION_CALL": "error",
    "MALFORMED_RESPONSE": "error",
    "UNEXPECTED_TOOL_CALL": "error",
    "TOO_MANY_TOOL_CALLS": "error",
    "MISSING_THOUGHT_SIGNATURE": "error",
    "CONTINUATION": "paused",
    "OTHER": "other",
}

ERROR_TYPES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    409: "ABORTED",
    429: "RESOURCE_EXHAUSTED",
    499: "CANCELLED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
    504: "DEADLINE_EXCEEDED",
    529: "UNAVAILABLE",
}

FUNCTION_NAME = re.compile(r"[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}")
MEDIA_TYPES = ("image/", "audio/", "video/", "text/", "application/pdf", "application/json")
"""How the media types that the models read begin."""
MAX_STOP_SEQUENCES = 5
RANGES = {
    "temperature": (0, 2),
    "topP": (0, 1),
    "topK": (0, 2**31 - 1),
    "maxOutputTokens": (0, 2**31 - 1),
    "candidateCount": (0, 8),
    "presencePenalty": (-2, 2),
    "frequencyPenalty": (-2, 2),
    "logprobs": (0, 20),
    "seed": (-(2**31), 2**31 - 1),
}
"""Zero is protobuf's unset, so it passes even where the documented minimum is one."""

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
