"""The mappers against real replies, with the official SDKs as witnesses."""

import pytest

from blockproof.reference.codecs.ndjson import NDJSON
from blockproof.reference.registry import recognise
from tests.providers.sdks import DIALECTS, meaning, sdk_decode

NOT_REPLIES = {
    "test_openai/test_invalid_response.yaml": "edited to lack its choices",
    "test_openai/test_text_response.yaml": "edited to be plain text",
    "test_groq/test_tool_use_failed_error_streaming.yaml": "ends in an error event",
    "test_openrouter_stream_error.yaml": "ends in an error event",
}
SDK_DIFFERS = {
    "test_mistral_chat_model_acomplete_function_call.yaml": "it crashes on a call with no index",
    "ollama[Return True.-output_types1-bool].yaml": "it crashes on a call with no index",
    "ollama[Return [1, 2, 3, 4, 5]-output_types2-list].yaml": "it crashes on a call with no index",
    "test_mistral/test_mistral_model_thinking_part.yaml": "content is a list, not its string",
    "test_cloudflare_data_extraction.yaml": "content is an object, not its string",
    "[mistral-small-thinking-high].yaml": "content is a list, not its string",
    "test_openrouter_web_search_annotations_stream.yaml": "it crashes on a citation with no index",
    "streams_through_the_responses_surface.yml": "it raises IndexError on this stream",
    "converse_post_2e15425b.json": "edited to have empty reasoning",
}
"""Replies that the vendor's SDK cannot read."""


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", DIALECTS)
def test_every_reply_decodes_to_the_text_and_calls_that_the_sdk_sees(traffic, name):
    differing = []
    for file, index, item in traffic:
        dialect, response = recognise(item.request), item.response
        if not dialect or dialect.name != name or response.status != 200:
            continue
        if file.endswith(tuple(NOT_REPLIES)):
            continue
        ours = dialect.read_response(response)
        lines = dialect.content_type_of(response) == NDJSON.content_type
        stream = lines or not response.body.lstrip().startswith(b"{")
        # The SDKs here know neither a host's envelope nor Gemini's integer enums.
        foreign = (stream and dialect.service.unwrap_frame) or "enum-encoding" in item.request.url
        if not (foreign or file.endswith(tuple(SDK_DIFFERS))):
            try:
                theirs = meaning(sdk_decode(name, response.body, stream))
            except Exception as error:
                theirs = repr(error)
            if meaning(ours) != theirs:
                differing.append((file, index, meaning(ours), theirs))
    assert differing == []
