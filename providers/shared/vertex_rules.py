"""What Vertex AI rejects in a Gemini request, beyond what the Gemini API does."""

from collections.abc import Iterator

from blockproof.providers.shared.model_rules import max_tokens_range
from blockproof.providers.shared.proto_json import Node, refuses
from blockproof.reference.blocks import FileBlock, TextBlock, ToolResultBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should

_GEMINI_API_FIELDS = (
    *("store", "cacheControl", "generationConfig.enableEnhancedCivicAnswers"),
    *("tools.fileSearch", "contents.parts.partMetadata"),
)
_REPORTS = "public reports of Vertex AI's answer"


@rule(
    must,
    evidence="https://github.com/deepnoodle-ai/dive/pull/287",
    provider_says="Requests ending with a model turn are not supported.",
)
def responses_last(request: Request) -> Iterator[Violation]:
    """Put text or media that follows function responses in a content of its own."""
    if not request.spec.prefill:
        for message in request.messages[-1:]:
            answers = [type(part.block) is ToolResultBlock for part in message.parts]
            if any(answers) and not answers[-1]:
                yield Violation(
                    message.parts[-1].path, "this part follows a response in its content"
                )


@rule(must, evidence=f"{_REPORTS}; https://github.com/Portkey-AI/gateway/issues/462")
def user_text_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a user turn that holds only empty text."""
    if not request.spec.prefill:
        for message in request.messages:
            if message.role == "user" and [part.block for part in message.parts] == [TextBlock("")]:
                # Only older models are reported to refuse one that has other turns after it.
                level = None if message is request.messages[-1] else should
                yield Violation(message.parts[0].path, "the user's turn is empty", level=level)


@rule(must, evidence=_REPORTS, provider_says="empty mimeType parameter in fileData")
def file_has_type(request: Request) -> Iterator[Violation]:
    """Give a file that goes by its address a `mimeType`."""
    for part in request.parts(FileBlock):
        if part.block.link and not part.block.media_type:
            yield Violation(part.path)


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/31699",
    provider_says="Both legacy structured output fields and new response format fields are set",
)
def maps_output_form(request: Request) -> Iterator[Violation]:
    """Beside the Maps tool, ask Vertex AI for JSON in `responseMimeType`, not `responseFormat`."""
    body = Node("", request.body)
    if body.find(["tools.googleMaps"]):
        yield from map(Violation, body.find(["generationConfig.responseFormat.text"]))


@rule(
    must,
    evidence="https://github.com/googleapis/python-genai/issues/2847",
    provider_says="Invalid value at 'service_tier'",
)
def service_tier_known(request: Request) -> Iterator[Violation]:
    """Choose a tier with the header `X-Vertex-AI-LLM-Shared-Request-Type`, not in the body."""
    body = Node("", request.body)
    if (tier := body.word("serviceTier")) and not tier.startswith("SERVICE_TIER_"):
        yield Violation(body.at("serviceTier"), "Vertex AI has no tier of this name")


RULES = [
    shared(
        refuses(*_GEMINI_API_FIELDS),
        must,
        "no-gemini-api-field",
        evidence="the discovery document",
        provider_says="Cannot find field.",
    ),
    responses_last,
    user_text_not_empty,
    file_has_type,
    maps_output_form,
    service_tier_known,
    shared(
        max_tokens_range,
        must,
        evidence=_REPORTS,
        provider_says="has a maxOutputTokens value of",
    ),
]
