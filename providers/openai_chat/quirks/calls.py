"""Surprising ways in which calls are written."""

from collections.abc import Iterator
from itertools import zip_longest

from msgspec.structs import replace

from blockproof.providers.openai_chat.quirks.chunks import (
    delta_of,
    edit_chunks,
    edit_deltas,
    edit_messages,
    fragments_of,
    in_messages,
    is_finish,
    with_delta,
)
from blockproof.providers.openai_chat.quirks.content import content_with_finish
from blockproof.reference.blocks import ToolUseBlock
from blockproof.reference.client import Wire
from blockproof.reference.completion import Completion
from blockproof.reference.quirks import Quirk
from blockproof.reference.reply_reader import parse_json


def _by_call(chunks: list[Wire]) -> list[list[Wire]]:
    calls: dict[int, list[Wire]] = {}
    for chunk in chunks:
        for fragment in fragments_of(chunk):
            calls.setdefault(fragment.get("index", len(calls)), []).append(fragment)
    return list(calls.values())


def _regroup(chunks: list[Wire], groups: list[list[Wire]]) -> list[Wire]:
    """The stream with one chunk for each group of fragments, where its first call stood."""
    first = next((i for i, chunk in enumerate(chunks) if fragments_of(chunk)), 0)
    calls = [with_delta(chunks[0], {"tool_calls": group}) for group in groups if group]
    return chunks[:first] + calls + [chunk for chunk in chunks[first:] if not fragments_of(chunk)]


def _whole_calls(chunks: list[Wire]) -> list[Wire]:
    calls = []
    for fragments in _by_call(chunks):
        arguments = "".join(fragment["function"]["arguments"] for fragment in fragments)
        head = fragments[0]
        calls.append(head | {"function": head["function"] | {"arguments": arguments}})
    return calls


def _continuations(chunks: list[Wire]) -> list[tuple[Wire, Wire]]:
    """Each later fragment of a call, with the call's first."""
    return [(later, head) for head, *rest in _by_call(chunks) for later in rest]


def call_in_first_chunk(chunks: list[Wire]) -> list[Wire]:
    """The role shares a chunk with the first call, and content is null. One call. OpenAI."""
    if len(chunks) < 2 or not fragments_of(chunks[1]):
        return chunks
    delta_of(chunks[1]).update(role="assistant", content=None, refusal=None)
    return chunks[1:]


def interleaved_calls(chunks: list[Wire]) -> list[Wire]:
    """The fragments of the calls take turns. Two calls. Compatible hosts; the format allows it."""
    rounds = zip_longest(*_by_call(chunks))
    return _regroup(chunks, [[fragment] for turn in rounds for fragment in turn if fragment])


def calls_in_one_chunk(chunks: list[Wire]) -> list[Wire]:
    """One chunk holds every call, whole. Two calls. Compatible hosts; the format allows it."""
    return _regroup(chunks, [_whole_calls(chunks)])


def whole_calls(chunks: list[Wire]) -> list[Wire]:
    """A call's first chunk has all its arguments. One call. Compatible; the format allows it."""
    whole, kept = {call["id"]: call for call in _whole_calls(chunks)}, []
    for chunk in chunks:
        if fragments := fragments_of(chunk):
            delta_of(chunk)["tool_calls"] = [
                whole[each["id"]] for each in fragments if "id" in each
            ]
        if not fragments or fragments_of(chunk):
            kept.append(chunk)
        elif is_finish(chunk):  # another quirk put the reason on the last fragment
            kept[-1]["choices"][0]["finish_reason"] = chunk["choices"][0]["finish_reason"]
    return kept


def fragments_in_one_chunk(chunks: list[Wire]) -> list[Wire]:
    """One chunk holds several fragments of the same call. One call. Compatible hosts."""
    return _regroup(chunks, _by_call(chunks))


def no_call_index(chunks: list[Wire]) -> list[Wire]:
    """Each call comes whole, with no index. Two calls. Compatible hosts."""
    calls = [{k: v for k, v in call.items() if k != "index"} for call in _whole_calls(chunks)]
    return _regroup(chunks, [[call] for call in calls])


def same_call_index(chunks: list[Wire]) -> list[Wire]:
    """Each call comes whole, at index 0. Two calls. Compatible hosts."""
    return _regroup(chunks, [[call | {"index": 0}] for call in _whole_calls(chunks)])


def sparse_call_index(delta: Wire) -> None:
    """Indexes start at 1 and skip, as block indexes would. One or two calls. Compatible hosts."""
    for fragment in delta.get("tool_calls", ()):
        fragment["index"] = fragment["index"] * 2 + 1


def repeated_call_id(chunks: list[Wire]) -> list[Wire]:
    """Every fragment repeats the id, type and name. One call. Compatible hosts."""
    for later, head in _continuations(chunks):
        later.update(id=head["id"], type="function")
        later["function"]["name"] = head["function"]["name"]
    return chunks


def blank_call_id(chunks: list[Wire]) -> list[Wire]:
    """Later fragments have an empty id and name. One call. Compatible hosts."""
    for later, _ in _continuations(chunks):
        later.update(id="", type="function")
        later["function"]["name"] = ""
    return chunks


def changing_call_id(chunks: list[Wire]) -> list[Wire]:
    """Each later fragment has a new id; the first id counts. One call. Compatible hosts."""
    for number, (later, head) in enumerate(_continuations(chunks)):
        later["id"] = f"{head['id']}{number}"
    return chunks


def split_call_head(chunks: list[Wire]) -> Iterator[Wire]:
    """Id, name and arguments come in separate chunks. One call. Compatible hosts."""
    for chunk in chunks:
        heads = [fragment for fragment in fragments_of(chunk) if "id" in fragment]
        for head in heads:
            name = {"index": head["index"], "function": {"name": head["function"]["name"]}}
            yield with_delta(chunk, {"tool_calls": [head | {"function": {}}]})
            yield with_delta(chunk, {"tool_calls": [name]})
        if not heads:
            yield chunk


def _late_call_name(chunks: list[Wire]) -> list[Wire]:
    for head, *rest in _by_call(chunks):
        for last in rest[-1:]:
            last["function"]["name"], head["function"]["name"] = head["function"]["name"], ""
    return chunks


def _calls_in_pieces(chunks: list[Wire]) -> list[Wire]:
    for later, _ in _continuations(blank_call_id(chunks)):
        del later["id"]
    return chunks


def _write_no_arguments(message: Wire, form: str | None, old: tuple[str, ...] = ("", "{}")) -> None:
    for call in message.get("tool_calls") or ():
        if call["function"]["arguments"] in old:
            call["function"]["arguments"] = form


def empty_arguments(message: Wire) -> None:
    """Arguments add up to an empty string. A call with no arguments. Compatible hosts."""
    _write_no_arguments(message, "")


def null_arguments(message: Wire) -> None:
    """Arguments are null. A call with no arguments. Compatible hosts."""
    _write_no_arguments(message, None)


def object_arguments(message: Wire) -> None:
    """Arguments are an object, not a string. One call. Compatible hosts."""
    for call in message.get("tool_calls", ()):
        call["function"]["arguments"] = parse_json(call["function"]["arguments"])


def empty_call_list(message: Wire) -> None:
    """Text comes with `tool_calls: []`, which must not be sent back. Text. Compatible hosts."""
    message.setdefault("tool_calls", [])


def empty_text_beside_calls(message: Wire) -> None:
    """Calls come with `content: ""`. One call. Compatible hosts; the format allows it."""
    if message.get("tool_calls") and not message.get("content"):
        message["content"] = ""


def _no_text_beside_calls(message: Wire) -> None:
    if message.get("tool_calls") and not message.get("content"):
        message.pop("content", None)


def _no_call_type(message: Wire) -> None:
    for call in message.get("tool_calls") or ():
        call.pop("type", None)


def _array_arguments(reply: Completion) -> Completion:
    return reply.edit(ToolUseBlock, lambda b: ToolUseBlock(b.id, b.name, {}, f"[{b.arguments}]"))


def _counted_ids(reply: Completion) -> Completion:
    return reply.edit(ToolUseBlock, lambda b: replace(b, id=f"{b.name}:{reply.calls.index(b)}"))


def text_after_call(reply: Completion) -> Completion:
    """The text follows the calls. Text and one call. Gateways; the format allows it."""
    others = [block for block in reply.blocks if type(block) is not ToolUseBlock]
    return replace(reply, blocks=[*reply.calls, *others])


def calls_finish_stop(reply: Completion) -> Completion:
    """A reply with calls finishes with `stop`. One call. OpenAI, when a function is forced."""
    return replace(reply, finish="stop", raw_finish="")


def truncated_arguments(reply: Completion) -> Completion:
    """Arguments stop short, yet the reason is `tool_calls`. One call. Compatible hosts."""
    cut = reply.edit(ToolUseBlock, lambda b: replace(b, input={}, unparsed=b.arguments[:-2] or "{"))
    return replace(cut, finish="tool_calls", raw_finish="")


QUIRKS = {
    "call-in-first-chunk": Quirk(stream=edit_chunks(call_in_first_chunk)),
    "interleaved-calls": Quirk(stream=edit_chunks(interleaved_calls)),
    "calls-in-one-chunk": Quirk(stream=edit_chunks(calls_in_one_chunk)),
    "whole-calls": Quirk(stream=edit_chunks(whole_calls)),
    "fragments-in-one-chunk": Quirk(stream=edit_chunks(fragments_in_one_chunk)),
    "no-call-index": Quirk(stream=edit_chunks(no_call_index)),
    "same-call-index": Quirk(stream=edit_chunks(same_call_index)),
    "sparse-call-index": Quirk(stream=edit_deltas(sparse_call_index)),
    "repeated-call-id": Quirk(stream=edit_chunks(repeated_call_id)),
    "blank-call-id": Quirk(stream=edit_chunks(blank_call_id)),
    "changing-call-id": Quirk(stream=edit_chunks(changing_call_id)),
    "split-call-head": Quirk(stream=edit_chunks(split_call_head)),
    "empty-arguments": in_messages(empty_arguments),
    "null-arguments": in_messages(null_arguments),
    # https://github.com/langchain-ai/langchain/pull/33896
    "null-as-arguments": in_messages(
        lambda message: _write_no_arguments(message, "null", ("{}",)),
        why="A call with no arguments has the text `null` for them.",
        holds=("no-arguments",),
    ),
    # https://github.com/vercel/ai/issues/14722, https://github.com/vercel/ai/pull/16507
    "late-call-name": Quirk(
        stream=edit_chunks(_late_call_name),
        why="A call starts with an empty name, and gets the real one after some arguments.",
        holds=("call",),
    ),
    # https://github.com/earendil-works/pi/issues/8387
    "calls-in-pieces": Quirk(
        stream=edit_chunks(_calls_in_pieces),
        why="Later fragments of a call have an empty name and no id.",
        holds=("calls",),
        instead_of="whole-calls",
    ),
    # https://github.com/google/adk-python/pull/7200
    "calls-with-finish": Quirk(
        stream=edit_chunks(lambda chunks: content_with_finish(calls_in_one_chunk(chunks))),
        why="One chunk holds every call and the finish reason.",
        holds=("calls",),
    ),
    # https://github.com/vllm-project/vllm/issues/50295
    "counted-call-ids": Quirk(
        _counted_ids, why="Each reply counts its calls from zero, so ids recur.", holds=("loop",)
    ),
    "object-arguments": Quirk(whole=edit_messages(object_arguments)),
    "empty-call-list": in_messages(empty_call_list),
    "empty-text-beside-calls": in_messages(empty_text_beside_calls),
    "no-text-beside-calls": in_messages(
        _no_text_beside_calls, why="A message with calls has no `content` key.", holds=("call",)
    ),
    "no-call-type": in_messages(_no_call_type, why="A call has no `type`.", holds=("call",)),
    "null-calls": in_messages(
        lambda message: message.setdefault("tool_calls", None),
        why="Text comes with null for calls.",
    ),
    "array-arguments": Quirk(
        _array_arguments,
        level="should",
        why="The model wraps a call's arguments in a JSON array.",
        holds=("call",),
    ),
    "text-after-call": Quirk(text_after_call),
    "calls-finish-stop": Quirk(calls_finish_stop),
    "truncated-arguments": Quirk(truncated_arguments),
}
