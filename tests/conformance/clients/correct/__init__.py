"""Correct clients that differ from the reference. None may get a *must* finding."""

from tests.conformance.clients.bug import ANTHROPIC, BEDROCK, CHAT, GEMINI, RESPONSES
from tests.conformance.clients.correct import habits, wire

CONTINUES = (
    wire.stores,
    wire.remembers_reply,
    wire.native_reply_id,
    wire.continues_previous_response,
)
_ONE = (
    habits.always_streams,
    habits.retries,
    habits.joins_text,
    habits.joins_reply_text,
    habits.rewrites_ids,
    habits.wraps_results_in_json,
    habits.inlines_references,
    habits.adds_own_system_prompt,
    habits.counts_cached_as_input,
    habits.own_finish_words,
    habits.spells_out_defaults,
)
_OTHER = (
    habits.fills_empty_content,
    habits.drops_finished_reasoning,
    habits.drops_unsigned_thinking,
    habits.makes_up_ids,
    habits.moves_result_media,
    habits.system_as_user,
    habits.always_caches,
    habits.counts_reasoning_apart,
    habits.raises_unless_complete,
)

# Each client has many differences at once, so that the whole catalogue runs only a few times.
CLIENTS = {
    "anthropic-strings": (
        ANTHROPIC,
        (
            habits.spreads_list_results,
            *_ONE,
            habits.continues_paused_turns,
            wire.strings_for_lone_text,
        ),
    ),
    "anthropic-turns": (ANTHROPIC, (*_OTHER, wire.turn_for_each_user_text)),
    "bedrock-joining": (BEDROCK, _ONE),
    "bedrock-filling": (BEDROCK, (*_OTHER, habits.document_before_cache_point)),
    "chat-lists": (
        CHAT,
        (
            *_ONE,
            wire.lists_for_content,
            wire.developer_role,
            wire.indents_arguments,
            habits.refusal_is_filtered,
        ),
    ),
    "chat-strict": (
        CHAT,
        (*_OTHER, wire.older_limit_name, habits.makes_plain_schemas_strict, wire.versioned_url),
    ),
    "gemini-snake": (
        GEMINI,
        (*_ONE, wire.result_under("return_value"), wire.url_safe_base64, wire.snake_case),
    ),
    "gemini-no-ids": (
        GEMINI,
        (*_OTHER, wire.result_under("content"), wire.no_call_ids, wire.versioned_url),
    ),
    "gemini-whole": (
        GEMINI,
        (habits.refuses_streams, habits.reports_only_blocks, wire.result_under("result")),
    ),
    "responses-references": (
        RESPONSES,
        (
            *_ONE,
            wire.stores,
            wire.refers_to_stored_reasoning,
            wire.developer_role,
            wire.strings_for_lone_text,
        ),
    ),
    "responses-stateless": (
        RESPONSES,
        (
            *_OTHER,
            wire.drops_unstored_reasoning,
            habits.hides_reasoning_text,
            habits.makes_plain_schemas_strict,
        ),
    ),
    "responses-continuing": (RESPONSES, CONTINUES),
}
