"""The request fields in each wire.py against the installed SDKs, so that API drift shows.

A field that we lack draws a needless warning. One that only we require draws a false rejection.
"""

import os
from typing import Literal, Required, get_args, get_origin, get_type_hints

import pytest

if not os.environ.get("BLOCKPROOF_DRIFT"):
    pytest.skip("depends on the SDKs' releases: run `tox -e drift`", allow_module_level=True)

from anthropic.types import beta
from anthropic.types.beta import message_create_params
from botocore.session import Session
from google.genai import types as genai
from openai.types import chat as chat_types
from openai.types import responses as responses_types
from openai.types import shared_params
from openai.types.chat import completion_create_params
from openai.types.responses import response_create_params, response_input_param

from blockproof.providers.anthropic import wire as anthropic
from blockproof.providers.bedrock_converse import wire as bedrock
from blockproof.providers.gemini import wire as gemini
from blockproof.providers.openai_chat import wire as chat
from blockproof.providers.openai_responses import wire as responses

SERVICE = Session().get_service_model("bedrock-runtime")
HEADERS = {"betas", "user_profile_id", "workspace_id"}
"""Parameters of the anthropic SDK that it sends as headers."""

TYPED_DICTS = [
    (anthropic.Body, message_create_params.MessageCreateParamsStreaming),
    (anthropic.Text, beta.BetaTextBlockParam),
    (anthropic.Image, beta.BetaImageBlockParam),
    (anthropic.Document, beta.BetaRequestDocumentBlockParam),
    (anthropic.SearchResult, beta.BetaSearchResultBlockParam),
    (anthropic.ToolUse, beta.BetaToolUseBlockParam),
    (anthropic.ServerToolUse, beta.BetaServerToolUseBlockParam),
    (anthropic.ToolResult, beta.BetaToolResultBlockParam),
    (anthropic.Thinking, beta.BetaThinkingBlockParam),
    (anthropic.RedactedThinking, beta.BetaRedactedThinkingBlockParam),
    (anthropic.Tool, beta.BetaToolParam),
    (anthropic.ToolChoice, beta.BetaToolChoiceToolParam),
    (anthropic.ThinkingConfig, beta.BetaThinkingConfigEnabledParam),
    (anthropic.OutputConfig, beta.BetaOutputConfigParam),
    (anthropic.CacheControl, beta.BetaCacheControlEphemeralParam),
    (anthropic.Metadata, beta.BetaMetadataParam),
    (chat.Body, completion_create_params.CompletionCreateParamsStreaming),
    (chat.Message, chat_types.ChatCompletionAssistantMessageParam),
    (chat.Message, chat_types.ChatCompletionToolMessageParam),
    (chat.Message, chat_types.ChatCompletionUserMessageParam),
    (chat.Text, chat_types.ChatCompletionContentPartTextParam),
    (chat.Image, chat_types.ChatCompletionContentPartImageParam),
    (chat.Audio, chat_types.ChatCompletionContentPartInputAudioParam),
    (chat.Call, chat_types.ChatCompletionMessageFunctionToolCallParam),
    (chat.Tool, chat_types.ChatCompletionFunctionToolParam),
    (chat.Function, shared_params.FunctionDefinition),
    (chat.StreamOptions, chat_types.ChatCompletionStreamOptionsParam),
    (responses.Body, response_create_params.ResponseCreateParamsStreaming),
    (responses.Message, responses_types.EasyInputMessageParam),
    (responses.Message, responses_types.ResponseOutputMessageParam),
    (responses.Text, responses_types.ResponseInputTextParam),
    (responses.OutputText, responses_types.ResponseOutputTextParam),
    (responses.Image, responses_types.ResponseInputImageParam),
    (responses.File, responses_types.ResponseInputFileParam),
    (responses.FunctionCall, responses_types.ResponseFunctionToolCallParam),
    (responses.FunctionCallOutput, response_input_param.FunctionCallOutput),
    (responses.Reasoning, responses_types.ResponseReasoningItemParam),
    (responses.Function, responses_types.FunctionToolParam),
    (responses.ReasoningConfig, shared_params.Reasoning),
    (responses.TextConfig, responses_types.ResponseTextConfigParam),
]
TAGGED = {
    "anthropic blocks": (anthropic.BLOCKS, beta.BetaContentBlockParam),
    "chat parts": (chat.PARTS, chat_types.ChatCompletionContentPartParam),
    "responses items": (responses.ITEMS, responses_types.ResponseInputItemParam),
    "responses parts": (responses.PARTS, responses_types.ResponseInputContentParam),
    "responses tools": (responses.TOOLS, responses_types.ToolParam),
}
BEDROCK_STRUCTURES = {
    "ConverseRequest": bedrock.Body,
    "ConverseStreamRequest": bedrock.Body,
    "Message": bedrock.Message,
    "ImageBlock": bedrock.Media,
    "VideoBlock": bedrock.Media,
    "AudioBlock": bedrock.Media,
    "DocumentBlock": bedrock.Document,
    "DocumentSource": bedrock.Source,
    "ToolUseBlock": bedrock.ToolUse,
    "ToolResultBlock": bedrock.ToolResult,
    "CachePointBlock": bedrock.CachePoint,
    "ReasoningContentBlock": bedrock.Reasoning,
    "ReasoningTextBlock": bedrock.ReasoningText,
    "ToolSpecification": bedrock.ToolSpec,
    "ToolConfiguration": bedrock.ToolConfig,
    "ToolChoice": bedrock.ToolChoice,
    "InferenceConfiguration": bedrock.InferenceConfig,
    "OutputConfig": bedrock.OutputConfig,
}
BEDROCK_UNIONS = {
    "ContentBlock": bedrock.BLOCKS,
    "SystemContentBlock": bedrock.SYSTEM_BLOCKS,
    "ToolResultContentBlock": bedrock.RESULT_BLOCKS,
    "Tool": bedrock.TOOLS,
}
GEMINI_MODELS = [
    "Blob",
    "Content",
    "FileData",
    "FunctionCall",
    "FunctionCallingConfig",
    "FunctionDeclaration",
    "FunctionResponse",
    "GenerationConfig",
    "Part",
    "SafetySetting",
    "ThinkingConfig",
    "Tool",
    "ToolConfig",
]
RENAMED = {"modelSelectionConfig"}
"""Fields that the google-genai SDK sends under another name."""


def required(shape):
    hints = get_type_hints(shape, include_extras=True)
    return {name for name, kind in hints.items() if get_origin(kind) is Required}


def literals(kind):
    if get_origin(kind) is Literal:
        return set(get_args(kind))
    return {word for inner in get_args(kind) for word in literals(inner)}


@pytest.mark.parametrize(("ours", "theirs"), TYPED_DICTS, ids=lambda shape: shape.__name__)
def test_typed_dicts_agree(ours, theirs):
    assert theirs.__annotations__.keys() - ours.__annotations__.keys() - HEADERS == set()
    assert ours.__required_keys__ - required(theirs) == set()


@pytest.mark.parametrize("name", TAGGED)
def test_every_type_tag_is_known(name):
    ours, union = TAGGED[name]
    shapes = [shape for shape in get_args(union) if hasattr(shape, "__required_keys__")]
    tags = {tag for shape in shapes for tag in literals(get_type_hints(shape).get("type"))}
    assert tags
    assert tags - ours.keys() == set()


@pytest.mark.parametrize("name", BEDROCK_STRUCTURES)
def test_bedrock_structures_agree(name):
    ours, theirs = BEDROCK_STRUCTURES[name], SERVICE.shape_for(name)
    in_body = {
        key for key, shape in theirs.members.items() if "location" not in shape.serialization
    }
    assert in_body - ours.__annotations__.keys() == set()
    assert ours.__required_keys__ - set(theirs.required_members) == set()


@pytest.mark.parametrize("name", BEDROCK_UNIONS)
def test_every_bedrock_union_member_is_known(name):
    assert SERVICE.shape_for(name).members.keys() - BEDROCK_UNIONS[name].keys() == set()


@pytest.mark.parametrize("kind", bedrock.FORMATS)
def test_every_bedrock_media_format_is_known(kind):
    assert set(SERVICE.shape_for(f"{kind.title()}Format").enum) == bedrock.FORMATS[kind].keys()


@pytest.mark.parametrize("name", GEMINI_MODELS)
def test_every_gemini_field_is_known(name):
    theirs = {field.alias for field in getattr(genai, name).model_fields.values()}
    assert theirs - getattr(gemini, name).__annotations__.keys() - RENAMED == set()
