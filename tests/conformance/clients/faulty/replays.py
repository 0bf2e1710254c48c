"""Clients that miss a newer model's defaults, or send back only part of what the server made."""

from blockproof.providers.anthropic.wire import SERVER_CALLS, SERVER_RESULTS
from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, GEMINI, bug
from tests.conformance.clients.changed import Changed
from tests.conformance.clients.edits import drop, nodes, remove

_CITATION = {"type": "web_search_result_location", "url": "https://example.com", "cited_text": "A."}


class Summarising(Changed):
    promises = (*Changed.promises, "summaries")


def _cite(body, **fields):
    for block in nodes(nodes(body, role="assistant"), type="text"):
        block["citations"] = [_CITATION | fields]


@bug(
    f"{ANTHROPIC}:anthropic:claude-sonnet-5",
    "models/effort-low",
    "reasoning.left-on",
    report="https://github.com/simonw/llm-anthropic/issues/80",
)
def off_said_by_silence(body):
    if body.get("thinking") == {"type": "disabled"}:
        del body["thinking"]


@bug(
    f"{BEDROCK}:bedrock:us.anthropic.claude-opus-4-7",
    "models/reasoning",
    "reasoning.hidden",
    report="https://github.com/zed-industries/zed/pull/54217",
    adapter=Summarising,
)
def display_left_to_the_model(body):
    drop(body, "display")


@bug(
    GEMINI,
    "thinking/apart-from-answer",
    "reasoning.hidden",
    report="https://github.com/ProfSynapse/nexus/pull/357",
    adapter=Summarising,
)
def thoughts_not_asked_for(body):
    drop(body, "includeThoughts")


@bug(ANTHROPIC, "tools/server-tool-cited", "citation-has-result")
def citations_kept_and_search_dropped(body):
    _cite(body, encrypted_index="Eq1")
    remove(body, lambda block: block.get("type") in (*SERVER_CALLS, *SERVER_RESULTS))


@bug(ANTHROPIC, "tools/server-tool-cited", "citation-complete")
def citation_rebuilt_from_what_is_shown(body):
    _cite(body)


@bug(ANTHROPIC, "self/compaction-both-ways", "native.altered")
def compaction_delta_ignored(events):
    return [event for event in events if not nodes(event, type="compaction_delta")]


@bug(GEMINI, "self/code-both-ways", "self.history-differs")
def only_a_stream_loses_the_code_run(body, call):
    if call.options.stream:
        remove(body, lambda part: "executableCode" in part or "codeExecutionResult" in part)
