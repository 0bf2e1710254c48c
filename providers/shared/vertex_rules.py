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


@rule(should, evidence="https://github.com/Portkey-AI/gateway/issues/462, about an older model")
def user_text_not_empty(request: Request) -> Iterator[Violation]:
    """Leave out a user turn that holds only empty text."""
    if not request.spec.prefill:
        for message in request.messages:
            if message.role == "user" and [part.block for part in message.parts] == [TextBlock("")]:
                yield Violation(message.parts[0].path, "the user's turn is empty")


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


@rule(must, evidence="pydantic_ai/profiles/google.py in pydantic-ai 2.85.0, from recordings")
def file_type_supported(request: Request) -> Iterator[Violation]:
    """Convert a Word, Excel or PowerPoint file to PDF or text: Gemini 3 does not read it here."""
    for part in request.parts(FileBlock) if request.spec.name.startswith("gemini-3") else ():
        if part.block.media_type.startswith("application/vnd.openxmlformats"):
            yield Violation(part.path, "this model does not read Office files on Vertex AI")


@rule(should, evidence="https://github.com/googleapis/nodejs-agentplatform/issues/426, from 2024")
def retrieval_excludes_functions(request: Request) -> Iterator[Violation]:
    """Ground the answer in a request of its own, or search the corpus from a function."""
    for path in Node("", request.body).find(["tools.retrieval"]) if request.tools else ():
        yield Violation(path, "retrieval beside functions is reported to be rejected")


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
    file_type_supported,
    maps_output_form,
    service_tier_known,
    retrieval_excludes_functions,
    shared(
        max_tokens_range,
        must,
        evidence=_REPORTS,
        provider_says="has a maxOutputTokens value of",
    ),
]
