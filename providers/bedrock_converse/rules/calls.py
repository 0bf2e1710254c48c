"""Rules on tool calls and their results in the history."""

from collections.abc import Iterator

from msgspec.structs import replace

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared.shapes import member
from blockproof.providers.shared.turns import orphan_results, repeats, turns
from blockproof.reference.blocks import Block, JsonBlock, NativeBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.request import Part, Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ToolUseBlock, ToolResultBlock, NativeBlock)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/pull/41780",
    provider_says="Expected toolResult blocks for the following Ids",
)
def call_answered(request: Request) -> Iterator[Violation]:
    """Answer all the calls of a turn in the one next message, with an error result if need be."""
    found = turns(request)
    for turn, following in zip(found, [*found[1:], None], strict=False):
        answers = following.messages[0].parts if following else ()
        answered = {p.block.call_id for p in answers if type(p.block) is ToolResultBlock}
        # A server-run call that lost its type still has its result beside it.
        answered.update(_result_id(part) for part in turn.parts if "toolResult" in part.raw)
        if turn.role == "assistant":
            for part in turn.parts:
                if type(part.block) is ToolUseBlock and part.block.id not in answered:
                    problem = f"call {part.block.id!r} has no result in the next message"
                    yield Violation(part.path, problem)


@rule(
    must,
    evidence="https://github.com/Just-Curieous/Curie/issues/16",
    provider_says="The number of toolResult blocks exceeds the number of toolUse blocks of "
    "previous turn.",
)
def result_has_call(request: Request) -> Iterator[Violation]:
    """Keep, trim and rename a call and its result together."""
    served = {_call_id(part) for part in request.parts(NativeBlock)}
    doubtful = {p.path for p in request.parts(ToolResultBlock) if p.block.call_id in served}
    for found in orphan_results(request):
        yield replace(found, level=should) if found.path in doubtful else found


@rule(should, evidence="recorded traffic")
def server_call_answered(request: Request) -> Iterator[Violation]:
    """Replay a server-run call together with its result, both in the assistant's turn."""
    natives = request.parts(NativeBlock)
    answered = {_result_id(part) for part in natives}
    for part in natives:
        if _call_id(part) and _call_id(part) not in answered:
            yield Violation(part.path, "this server-run call has lost its result")


@rule(must, evidence=wire.SERVICE_MODEL)
def call_from_assistant(request: Request) -> Iterator[Violation]:
    """Put a call in an assistant message, and its result in the user message after it."""
    for message in request.messages:
        for part in message.parts:
            if message.role == "user" and type(part.block) is ToolUseBlock:
                yield Violation(part.path, "this call is in a user message")


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/20047",
    provider_says="contain duplicate Ids",
)
def call_id_unique(request: Request) -> Iterator[Violation]:
    """Give each call its own id, and one result."""
    for ids in (_call_ids(request), _result_ids(request)):
        if len({id for _, id in ids}) == len(ids):
            continue
        seen = set()
        for path, id in ids:
            place = (path.partition(".")[0], id)
            if place in seen:
                problem = f"the id {id!r} is used twice in this message"
                yield Violation(path, problem)
            seen.add(place)


@rule(
    should,
    evidence="https://github.com/anomalyco/opencode/issues/1279",
    provider_says="`tool_use` ids must be unique",
)
def call_id_not_reused(request: Request) -> Iterator[Violation]:
    """Do not use a call's id again in a later turn that is sent to Claude."""
    claude = wire.to_claude(request)
    return repeats(_call_ids(request) if claude else [], "the id")


@rule(
    must,
    evidence=wire.SERVICE_MODEL,
    provider_says="Member must satisfy regular expression pattern: [a-zA-Z0-9_.:-]+",
)
def call_id_pattern(request: Request) -> Iterator[Violation]:
    """Rewrite a call's id and its result's alike, to 1 to 64 of `a-z A-Z 0-9 _ . : -`."""
    for path, id in (*_call_ids(request), *_result_ids(request)):
        if not wire.CALL_ID.fullmatch(id):
            yield Violation(path, f"the id {id[:80]!r} is empty, too long or has other characters")


@rule(
    must,
    evidence="https://github.com/vercel/ai/pull/19023",
    provider_says="The format of the value at toolUse.input is invalid. Provide a json object "
    "for the field and try again.",
)
def input_is_object(request: Request) -> Iterator[Violation]:
    """Send a call's input as a parsed object, and `{}` when there are no arguments."""
    for part in request.parts(ToolUseBlock):
        if part.block.unparsed is not None:
            yield Violation(f"{part.path}.toolUse.input")


@rule(
    must,
    evidence="https://github.com/sigoden/aichat/issues/1542",
    provider_says="The format of the value at toolResult.content.json is invalid. Provide a "
    "json object for the field and try again.",
)
def result_json_is_object(request: Request) -> Iterator[Violation]:
    """Use a `json` block for an object, and a `text` block for any other value."""
    for part in request.parts(JsonBlock):
        if type(part.block.value) is not dict:
            yield Violation(f"{part.path}.json")


@rule(
    must,
    evidence=wire.SERVICE_MODEL,
    provider_says="This model doesn't support the status field. Remove status and try again.",
)
def result_status(request: Request) -> Iterator[Violation]:
    """Set `status` to `success` or `error`, and only for a model that takes it."""
    for part in request.parts(ToolResultBlock):
        status, path = part.raw["toolResult"].get("status"), f"{part.path}.toolResult.status"
        if status not in (None, "success", "error"):
            yield Violation(path, "the status must be success or error")
        elif status and request.spec.has("plain-results"):
            yield Violation(path)


@rule(
    must,
    evidence="https://github.com/langchain-ai/langchain-aws/issues/141",
    provider_says="Conversation blocks and tool result blocks cannot be provided in the same turn",
)
def results_alone(request: Request) -> Iterator[Violation]:
    """For Llama, Pixtral and Palmyra, part results from other content with an assistant turn."""
    if request.spec.has("results-alone"):
        for message in request.messages:
            others = [part for part in message.parts if type(part.block) is not ToolResultBlock]
            if 0 < len(others) < len(message.parts):
                yield Violation(others[0].path)


def _call_ids(request: Request) -> list[tuple[str, str]]:
    return [(f"{p.path}.toolUse.toolUseId", p.block.id) for p in request.parts(ToolUseBlock)]


def _result_ids(request: Request) -> list[tuple[str, str]]:
    results = request.parts(ToolResultBlock)
    return [(f"{p.path}.toolResult.toolUseId", p.block.call_id) for p in results]


def _call_id(part: Part[Block]) -> str:
    return str(member(part.raw, "toolUse").get("toolUseId", ""))


def _result_id(part: Part[Block]) -> str:
    return str(member(part.raw, "toolResult").get("toolUseId", ""))
