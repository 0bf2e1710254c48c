"""Habits of compatible hosts in what stands around the content, and in reporting a failure."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from blockproof.providers.openai_chat.quirks.chunks import edit_chunks, is_finish
from blockproof.providers.openai_chat.wire import HOST_FINISH_REASONS
from blockproof.providers.shared.habits import each_object, edit_frames
from blockproof.reference.client import Wire
from blockproof.reference.quirks import Quirk

_FAILURE = {"code": 502, "message": "The provider behind this host failed."}


def _in_choices(edit: Callable[[Wire], object]) -> Callable[[Wire], object]:
    return lambda reply: [edit(choice) for choice in reply.get("choices") or ()]


def _drop_extras(reply: Wire) -> None:
    messages = [choice.get("message") or choice["delta"] for choice in reply["choices"]]
    for holder in (reply, *messages):
        for field in ("service_tier", "system_fingerprint", "annotations", "refusal"):
            holder.pop(field, None)


def _drop_finish_key(choice: Wire) -> None:
    if choice["finish_reason"] is None:
        del choice["finish_reason"]


def _finish_word(word: str, what: str) -> Quirk:
    def write(choice: Wire) -> None:
        choice["finish_reason"] = choice["finish_reason"] and word

    finish = HOST_FINISH_REASONS[word]
    why = f"{what} has the finish reason `{word}`."
    quirk = each_object(_in_choices(write), why, fails=finish == "error")
    if quirk.fails:
        return quirk
    return replace(quirk, completion=lambda reply: replace(reply, finish=finish, raw_finish=word))


def _change_ids(chunks: list[Wire]) -> list[Wire]:
    return [chunk | {"id": f"{chunk['id']}{i or ''}"} for i, chunk in enumerate(chunks)]


def _error_chunk(chunks: list[Wire]) -> list[Wire]:
    for chunk in filter(is_finish, chunks):
        chunk["error"], chunk["choices"][0]["finish_reason"] = _FAILURE, None
    return chunks


def _error_event(pairs: list[Any]) -> list[Any]:
    failure = {"message": "Failed to call a function.", "type": "invalid_request_error"}
    error = {"error": failure | {"code": "tool_use_failed", "status_code": 400}}
    return [*pairs[:2], ("error", error)]


QUIRKS = {
    # https://github.com/spring-projects/spring-ai/issues/6004
    "no-created": each_object(lambda r: r.pop("created"), "GitHub Copilot gives no creation time."),
    # https://github.com/0xPlaygrounds/rig/pull/1451
    "no-object": each_object(lambda r: r.pop("object"), "GitHub Copilot names no kind of object."),
    # https://github.com/agentgateway/agentgateway/issues/2371
    "no-choice-index": Quirk(
        whole=each_object(_in_choices(lambda choice: choice.pop("index"))).whole,
        why="GitHub Copilot does not number its choices.",
    ),
    "no-extras": each_object(_drop_extras, "Most hosts send none of OpenAI's optional fields."),
    "no-finish-key": Quirk(
        stream=each_object(_in_choices(_drop_finish_key)).stream,
        why="Until the last chunk, a choice has no `finish_reason` key.",
        holds=("text", "call"),
    ),
    "changing-reply-id": Quirk(
        stream=edit_chunks(_change_ids),
        why="The chunks of one reply do not share an id.",
        holds=("text", "call"),
    ),
    # https://github.com/anomalyco/opencode/issues/44086
    "no-reply-id": each_object(lambda r: r.pop("id"), "A reply has no id."),
    # https://github.com/anomalyco/opencode/issues/39606
    "cost-chunk": Quirk(
        stream=edit_chunks(lambda chunks: [*chunks, {"choices": [], "cost": "0"}]),
        why="The last chunk has a cost, and no id or model.",
    ),
    # https://github.com/pydantic/pydantic-ai/pull/4911, and recordings
    "own-tier": each_object(
        lambda reply: reply.update(service_tier="provisioned"),
        "The service tier is a word that OpenAI does not have.",
    ),
    "error-finish": _finish_word("error", "A failed reply"),
    "model-length": _finish_word("model_length", "A reply that fills the context"),
    "out-of-resources": _finish_word("insufficient_system_resource", "A failed reply"),
    # https://github.com/mozilla-ai/any-llm/pull/1204
    "window-exceeded": _finish_word("model_context_window_exceeded", "A truncated reply"),
    "error-chunk": Quirk(
        stream=edit_chunks(_error_chunk),
        why="A chunk has an `error` beside its choices, and the stream then ends as usual.",
        fails=True,
    ),
    "error-event": Quirk(
        stream=edit_frames(_error_event), why="An event named `error` ends the stream.", fails=True
    ),
    "error-body": Quirk(
        whole=lambda body: {"error": _FAILURE},
        why="A reply with the status 200 holds only an error.",
        fails=True,
    ),
}
