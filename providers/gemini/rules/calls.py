"""Rules on function calls and their responses in the history."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from blockproof.providers.gemini.rules.walks import SDK, unless
from blockproof.providers.shared.model_rules import result_media_supported
from blockproof.providers.shared.proto_json import Node
from blockproof.providers.shared.turns import orphan_results, repeats, turns, unanswered_calls
from blockproof.reference.blocks import Block, FileBlock, ImageBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Part, Request, WireMessage
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ToolUseBlock, ToolResultBlock)
_COUNT_EVIDENCE = "https://github.com/cloudwego/eino-ext/issues/571"
_REFERENCE = re.compile(rb'[{,]"\$ref":"')
_COUNT = (
    "Please ensure that the number of function response parts is equal to the number of function"
    " call parts of the function call turn."
)


def _count(message: WireMessage, kind: type[Block]) -> int:
    return sum(type(part.block) is kind for part in message.parts)


def _response(part: Part[ToolResultBlock]) -> Node:
    return Node(part.path, part.raw).child("functionResponse")


@rule(must, evidence=_COUNT_EVIDENCE, provider_says=_COUNT)
def call_answered(request: Request) -> Iterator[Violation]:
    """Answer every call in the next content, with an error response if need be."""
    return unanswered_calls(request)


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/26755",
    provider_says="Please ensure that function response turn comes immediately after a function"
    " call turn.",
)
def result_has_call(request: Request) -> Iterator[Violation]:
    """Keep and trim a call and its response together."""
    for violation in orphan_results(request):
        if not (request.continues and violation.path.startswith("contents[0]")):
            yield violation


@rule(should, evidence=_COUNT_EVIDENCE, provider_says=_COUNT)
def responses_together(request: Request) -> Iterator[Violation]:
    """Put the responses to all the calls of one reply in the next content, one for each."""
    for asking, following in pairwise(turns(request)):
        calls = sum(_count(message, ToolUseBlock) for message in asking.messages)
        first = following.messages[0]
        if (
            calls
            and following.result_ids
            and calls != (responses := _count(first, ToolResultBlock))
        ):
            message = f"{calls} calls are followed by a content with {responses} responses"
            yield Violation(first.path, message)


@rule(
    must,
    evidence="https://github.com/google-gemini/gemini-cli/issues/11814",
    provider_says="Please ensure that function call turn comes immediately after a user turn or"
    " after a function response turn.",
)
def call_follows_user(request: Request) -> Iterator[Violation]:
    """Trim history so that it does not begin with a call."""
    if not request.continues:
        for turn in turns(request)[:1]:
            if turn.role == "assistant" and turn.call_ids:
                yield Violation(turn.messages[0].path)


@rule(should, evidence=SDK)
def call_from_model(request: Request) -> Iterator[Violation]:
    """Put calls in `model` contents and responses in `user` contents."""
    for message in request.messages:
        misplaced = ToolResultBlock if message.role == "assistant" else ToolUseBlock
        for part in message.parts:
            if type(part.block) is misplaced:
                yield Violation(part.path, f"this part does not belong in a {message.role} turn")


@rule(must, evidence=SDK)
def call_named(request: Request) -> Iterator[Violation]:
    """Replay a call with its function's name."""
    for part in request.parts(ToolUseBlock):
        if not part.block.name:
            yield Violation(
                Node(part.path, part.raw).child("functionCall").at("name"), "the call has no name"
            )


@rule(
    must,
    evidence="https://github.com/vectorize-io/hindsight/pull/187",
    provider_says="function_response.name: Name cannot be empty.",
)
def response_named(request: Request) -> Iterator[Violation]:
    """Look up the function's name from the call that the response answers."""
    for response in map(_response, request.parts(ToolResultBlock)):
        if not response.get("name"):
            yield Violation(response.at("name"))


def _answers(request: Request) -> Iterator[tuple[Part[Block], ToolUseBlock, Node]]:
    """Each response with its call. An id may be used again in a later step."""
    calls: dict[str, list[tuple[Part[Block], ToolUseBlock]]] = {}
    for turn in turns(request):
        if turn.role == "assistant":
            calls = {}
        for part in turn.parts:
            if type(block := part.block) is ToolUseBlock:
                calls.setdefault(block.id, []).append((part, block))
            elif type(block) is ToolResultBlock and len(calls.get(block.call_id, ())) == 1:
                yield *calls[block.call_id][0], Node(part.path, part.raw).child("functionResponse")


@rule(must, evidence="https://github.com/NousResearch/hermes-agent/pull/72090")
def response_name_matches(request: Request) -> Iterator[Violation]:
    """Name a response after its call's function: without ids, nothing else ties the two."""
    for _, call, response in _answers(request):
        if (name := response.get("name")) and name != call.name:
            problem = "this is not the name of the function that was called"
            # Earlier models are reported to take it, and to pair the two by position.
            level = unless(not request.spec.has("call-ids"))
            yield Violation(response.at("name"), problem, call.name, name, level)


@rule(should, evidence=SDK)
def response_id_matches(request: Request) -> Iterator[Violation]:
    """Give a response the id of its call."""
    for part, call, response in _answers(request):
        sent, asked = response.get("id"), Node("", part.raw).child("functionCall").get("id")
        if asked and sent and sent != asked:
            yield Violation(response.at("id"), "this is not the id of the call", call.id, sent)


@rule(should, evidence="https://github.com/TanStack/ai/pull/199")
def call_id_unique(request: Request) -> Iterator[Violation]:
    """Give parallel calls distinct ids, or none."""
    for message in request.messages:
        ids = [(p.path, p.block.id) for p in message.parts if type(p.block) is ToolUseBlock]
        yield from repeats(ids, "the call id")


@rule(should, evidence=SDK)
def response_has_body(request: Request) -> Iterator[Violation]:
    """Put the function's output in `response`, as an object."""
    for response in map(_response, request.parts(ToolResultBlock)):
        if response.get("response") is None and not response.get("parts"):
            yield Violation(response.at("response"), "the response has no body")


@rule(should, evidence="https://github.com/google-gemini/gemini-cli/issues/16135")
def no_media_beside_responses(request: Request) -> Iterator[Violation]:
    """Before Gemini 3, send the media of parallel results in a content after the responses."""
    if not request.spec.result_media:
        for message in request.messages:
            if len(message.parts) > 2 and _count(message, ToolResultBlock) > 1:
                for part in message.parts:
                    if type(part.block) in (ImageBlock, FileBlock):
                        yield Violation(part.path, "media stands beside the responses")


@rule(
    must,
    evidence="the profile of Google's models in Pydantic AI",
    provider_says="Multimodal function responses are not supported for this model.",
)
def nested_media_supported(request: Request) -> Iterator[Violation]:
    """Send media that the model does not take inside a response in a content after it."""
    for found in result_media_supported(request):
        # For Gemini 3 there is only a list of types, and no report of a rejection.
        doubtful = request.spec.result_media or request.spec.has("rerouted")
        yield replace(found, level=unless(doubtful))


@rule(
    must,
    evidence="https://github.com/twentyhq/twenty/issues/21712",
    provider_says="in function_response.response does not match to a display_name",
)
def response_reference_resolves(request: Request) -> Iterator[Violation]:
    """Send a result that holds `$ref`, such as a JSON Schema, as text and not as an object."""
    if request.spec.has("signed-calls"):
        for part in request.parts(ToolResultBlock):
            if len(part.inner) == 1 and _REFERENCE.search(dump_json(part.inner[0].raw)):
                yield Violation(
                    part.inner[0].path, "`$ref` is read as the name of an attached file"
                )
