"""Rules on calls, their results, and the citations of those."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from blockproof.providers.anthropic import wire
from blockproof.providers.shared.claude import SDK_TYPES
from blockproof.providers.shared.shapes import objects
from blockproof.providers.shared.turns import orphan_results, repeats, turns, unanswered_calls
from blockproof.reference.blocks import NativeBlock, TextBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.request import Part, Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = (ToolUseBlock, ToolResultBlock, NativeBlock)
_FOUND = "web_search_tool_result"
_CITED = {
    "web_search_result_location": ("encrypted_index", "url"),
    "char_location": ("document_index", "start_char_index", "end_char_index"),
    "page_location": ("document_index", "start_page_number", "end_page_number"),
}


@rule(
    must,
    evidence="https://github.com/letta-ai/letta/issues/3308",
    provider_says="`tool_use` ids were found without `tool_result` blocks immediately after",
)
def call_answered(request: Request) -> Iterator[Violation]:
    """Answer every call in the next message, with an error result if need be."""
    return unanswered_calls(request)


@rule(
    must,
    evidence="https://github.com/cline/cline/pull/7225",
    provider_says="unexpected `tool_use_id` found in `tool_result` blocks",
)
def result_has_call(request: Request) -> Iterator[Violation]:
    """Keep, trim and rename a call and its result together."""
    if not request.continues and not _has_running_call(request):
        yield from orphan_results(request)


@rule(
    must,
    evidence="https://github.com/braintrustdata/lingua/pull/255",
    provider_says="each tool_use must have a single result. Found multiple `tool_result` blocks",
)
def single_result(request: Request) -> Iterator[Violation]:
    """Send one result for each call."""
    ids = [part.block.call_id for part in request.parts(ToolResultBlock)]
    if len(set(ids)) < len(ids) and not _has_running_call(request):
        for turn in turns(request):
            uses = [
                (p.path, p.block.call_id) for p in turn.parts if type(p.block) is ToolResultBlock
            ]
            yield from repeats(uses, "the call id")


@rule(should, evidence="https://github.com/MoonshotAI/kosong/issues/45")
def results_together(request: Request) -> Iterator[Violation]:
    """Send the results of parallel calls in one user message."""
    for turn in turns(request):
        holders = [
            m for m in turn.messages if any(type(p.block) is ToolResultBlock for p in m.parts)
        ]
        for message in holders[1:2]:
            yield Violation(
                message.path, "the results of one turn are spread over several messages"
            )


@rule(must, evidence=SDK_TYPES)
def result_status_alone(request: Request) -> Iterator[Violation]:
    """Mark a failure with `is_error` alone, or with the `status` `failed` alone."""
    for part in request.parts(ToolResultBlock):
        status = part.raw.get("status")
        if status and (part.raw.get("is_error") is not None or status in ("success", "error")):
            yield Violation(f"{part.path}.status")


@rule(
    must,
    evidence="https://github.com/maximhq/bifrost/issues/5097",
    provider_says="String should match pattern '^[a-zA-Z0-9_-]+$'",
)
def call_id_pattern(request: Request) -> Iterator[Violation]:
    """Rewrite another provider's call id, in the call and in its result alike."""
    for path, id in _call_ids(request):
        if not wire.CALL_ID.fullmatch(id):
            yield Violation(path)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/1279",
    provider_says="`tool_use` ids must be unique",
)
def call_id_unique(request: Request) -> Iterator[Violation]:
    """Give every call in the conversation an id of its own."""
    ids = _call_ids(request)
    first = {id: path for path, id in reversed(ids)}
    id_at = dict(ids)
    for found in repeats(ids, "the call id"):
        # A recording shows an accepted request whose ids repeat only across messages.
        apart = first[id_at[found.path]].partition(".")[0] != found.path.partition(".")[0]
        yield replace(found, level=should if apart else None)


@rule(must, evidence="https://github.com/BerriAI/litellm/issues/22240")
def server_call_answered(request: Request) -> Iterator[Violation]:
    """Send a server-run call back together with its result block, both in place."""
    calls = _native(request, wire.SERVER_CALLS)
    answered = {part.raw["tool_use_id"] for part in _native(request, wire.SERVER_RESULTS)}
    waiting = {part.path for part in calls if part.raw["id"] not in answered}
    found = turns(request) if waiting else []
    for turn in found:
        # The server finishes a call later if the turn was paused, or also had a client call.
        pending = turn is found[-1] or turn.call_ids
        for part in turn.parts:
            if part.path in waiting and (
                not pending or _result_was_issued(request, part.raw["id"])
            ):
                yield Violation(part.path, f"server call {part.raw['id']!r} has no result block")


@rule(
    must,
    evidence="https://github.com/anthropics/claude-code/issues/64383",
    provider_says="Each result block must have a corresponding `server_tool_use` block before it",
)
def server_result_has_call(request: Request) -> Iterator[Violation]:
    """Send a server-run tool's result back after its call, and keep the call's own block type."""
    asked = set()
    if not request.continues:
        for part in request.parts(NativeBlock):
            if part.raw["type"] in wire.SERVER_CALLS:
                asked.add(part.raw["id"])
            elif part.raw["type"] in wire.SERVER_RESULTS and part.raw["tool_use_id"] not in asked:
                yield Violation(part.path)


@rule(
    must,
    evidence="https://github.com/vercel/ai/issues/13013",
    provider_says="`tool_use` ids were found without `tool_result` blocks immediately after",
)
def client_calls_last(request: Request) -> Iterator[Violation]:
    """Put a finished server-run call before the client's calls, or its result in the next turn."""
    if _native(request, wire.SERVER_RESULTS):
        for turn in turns(request):
            call = ""
            for part in turn.parts:
                if type(part.block) is ToolUseBlock:
                    call = call or part.path
                elif (
                    call
                    and type(part.block) is NativeBlock
                    and part.raw["type"] in wire.SERVER_RESULTS
                ):
                    yield Violation(
                        call, f"the result of a server-run call follows it, at {part.path}"
                    )
                    break


@rule(
    must,
    evidence="the error as public code quotes it, such as tests of the PHP library Prism",
    provider_says="Could not find search result for citation index",
    needs=[TextBlock],
)
def citation_has_result(request: Request) -> Iterator[Violation]:
    """Send a search back with the text that cites it, or leave the citations out too."""
    if request.issued and not (request.continues or _native(request, (_FOUND,))):
        blocks = (block for reply in request.issued for block in reply.blocks)
        if any(type(b) is NativeBlock and b.data.get("type") == _FOUND for b in blocks):
            cited = [path for path, each in _citations(request) if "encrypted_index" in each]
            yield from map(Violation, cited[:1])


@rule(must, evidence=SDK_TYPES, provider_says="Field required", needs=[TextBlock])
def citation_complete(request: Request) -> Iterator[Violation]:
    """Send a citation back with all the fields that it came with, or leave it out."""
    for path, citation in _citations(request):
        if fields := _CITED.get(str(citation.get("type"))):
            missing = [name for name in ("cited_text", *fields) if citation.get(name) is None]
            yield from (Violation(f"{path}.{name}") for name in missing[:1])


def _citations(request: Request) -> Iterator[tuple[str, Any]]:
    for part in request.parts(TextBlock):
        if type(part.raw) is dict:
            for i, citation in enumerate(objects(part.raw.get("citations"))):
                yield f"{part.path}.citations[{i}]", citation


def _has_running_call(request: Request) -> bool:
    """A running call takes further results in later turns."""
    return any(part.raw.get("status") == "running" for part in request.parts(ToolResultBlock))


def _call_ids(request: Request) -> list[tuple[str, str]]:
    return [(f"{p.path}.id", p.block.id) for p in request.parts(ToolUseBlock)]


def _native(request: Request, types: tuple[str, ...]) -> list[Part[NativeBlock]]:
    return [part for part in request.parts(NativeBlock) if part.raw["type"] in types]


def _result_was_issued(request: Request, id: str) -> bool:
    blocks = (block for reply in request.issued for block in reply.blocks)
    return any(type(b) is NativeBlock and b.data.get("tool_use_id") == id for b in blocks)
