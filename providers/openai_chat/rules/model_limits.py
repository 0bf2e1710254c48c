"""Rules that hold for some models only."""

from collections.abc import Iterator

from blockproof.providers.openai_chat.models import family_of, refused_parameters
from blockproof.providers.openai_chat.wire import RECORDED, SDK
from blockproof.reference.blocks import FileBlock, ImageBlock, NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_CATALOGUE = "the model catalogue of litellm"


@rule(must, evidence=_CATALOGUE, status=404)
def model_chats(request: Request) -> Iterator[Violation]:
    """Use a chat model, or the API that serves this one."""
    if not family_of(request.model).chats:
        yield Violation("model", f"{request.model} is not served by Chat Completions")


@rule(
    must,
    evidence="https://github.com/dsp05/overleaf-copilot/pull/43",
    provider_says="Unsupported parameter: 'max_tokens' is not supported with this model",
)
def max_completion_tokens(request: Request) -> Iterator[Violation]:
    """For a reasoning model, send max_completion_tokens in place of max_tokens."""
    if request.body.get("max_tokens") and "max_tokens" in family_of(request.model).refuses:
        yield Violation("max_tokens")


@rule(
    must,
    evidence=f"{SDK}; {RECORDED}; https://github.com/BerriAI/litellm/pull/34569",
)
def model_takes_parameter(request: Request) -> Iterator[Violation]:
    """Leave out what this model does not support, or supports only with reasoning_effort none."""
    for name in refused_parameters(request.model, request.body):
        if name != "max_tokens":
            yield Violation(name, f"{name!r} is not supported with {request.model} as it is set up")


@rule(should, evidence="recorded traffic", provider_says="is not supported with this model")
def model_may_take_parameter(request: Request) -> Iterator[Violation]:
    """Leave out what this model has been seen to refuse."""
    for name in filter(request.body.get, family_of(request.model).doubts):
        yield Violation(name, f"{name!r} may not be supported with {request.model}")


@rule(
    must,
    evidence="https://github.com/nextai-translator/nextai-translator/issues/1841",
    provider_says="'reasoning_effort' does not support 'minimal' with this model",
)
def effort_supported(request: Request) -> Iterator[Violation]:
    """Use a reasoning effort that this model has."""
    effort, efforts = request.body.get("reasoning_effort"), family_of(request.model).efforts
    if effort and efforts and effort not in efforts:
        yield Violation("reasoning_effort", f"{request.model} has no effort {effort!r:.60}")


@rule(
    must,
    evidence=RECORDED,
    provider_says="Unsupported value: 'messages[0].role' does not support 'system' with this model",
)
def model_takes_role(request: Request) -> Iterator[Violation]:
    """For this model, send instructions in a user message."""
    for message in request.messages if "system" in family_of(request.model).lacks else ():
        if message.role == "system":
            yield Violation(f"{message.path}.role")


@rule(must, evidence=f"{SDK}; {_CATALOGUE}")
def model_takes_content(request: Request) -> Iterator[Violation]:
    """Use a model that supports this kind of input or output."""
    lacks = family_of(request.model).lacks
    for part in (
        *request.parts(ImageBlock),
        *request.parts(FileBlock),
        *request.parts(NativeBlock),
    ):
        if part.raw["type"] in lacks:
            yield Violation(part.path, f"{request.model} does not take {part.raw['type']} parts")
    output = request.body.get("response_format")
    if output and output["type"] in lacks:
        yield Violation("response_format", f"{request.model} has no {output['type']} format")


@rule(
    must,
    evidence="https://github.com/tailcallhq/forgecode/issues/1185",
    provider_says="max_tokens is too large",
)
def max_tokens_range(request: Request) -> Iterator[Violation]:
    """Ask for no more tokens than the model can write."""
    asked, limit = request.options.max_tokens, family_of(request.model).max_output
    if asked and limit and asked > limit:
        field = (
            "max_completion_tokens" if request.body.get("max_completion_tokens") else "max_tokens"
        )
        yield Violation(field, f"{request.model} writes at most {limit} tokens, not {asked}")
