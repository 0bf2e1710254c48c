"""Surprising ways in which calls are written."""

from collections.abc import Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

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


def split_call_head(chunks: list[Wire], bare: bool = False) -> Iterator[Wire]:
    """Id, name and arguments come in separate chunks. One call. Compatible hosts."""
    for chunk in chunks:
        heads = [fragment for fragment in fragments_of(chunk) if "id" in fragment]
        for head in heads:
            name = {"index": head["index"], "function": {"name": head["function"]["name"]}}
            first = {key: head[key] for key in head if key != "function"}
            yield with_delta(chunk, {"tool_calls": [first if bare else first | {"function": {}}]})
            yield with_delta(chunk, {"tool_calls": [name]})
        if not heads:
            yield chunk


def _last_fragment(fragment: Wire, new: bool, **facts: Any) -> Quirk:
    """The chunk that finishes has this fragment, for the last call or at a `new` index."""

    def edit(chunks: list[Wire]) -> list[Wire]:
        calls = len(_by_call(chunks))
        for chunk in filter(is_finish, chunks) if calls else ():
            delta_of(chunk)["tool_calls"] = [{"index": calls - 1 + new, **fragment}]
        return chunks

    return Quirk(stream=edit_chunks(edit), holds=("call",), **facts)


def _late_call_name(chunks: list[Wire]) -> list[Wire]:
    for head, *rest in _by_call(chunks):
        for last in rest[-1:]:
            last["function"]["name"], head["function"]["name"] = head["function"]["name"], ""
    return chunks


def _breaks_around_calls(chunks: list[Wire]) -> Iterator[Wire]:
    ends = [fragments[-1] for fragments in _by_call(chunks)]
    for chunk in chunks:
        last = any(fragment is end for fragment in fragments_of(chunk) for end in ends)
        blank = [with_delta(chunk, {"content": "\n"})] * last
        yield from [*blank, chunk, *blank]


def _later_fragments(id: str | None, name: str | None, **facts: Any) -> Quirk:
    """Fragments after a call's first have an id or a name too. `{}` stands for the call's own."""

    def edit(chunks: list[Wire]) -> list[Wire]:
        for head, *rest in _by_call(chunks):
            for number, later in enumerate(rest):
                later |= {} if id is None else {"id": id.format(head["id"], number)}
                if name is not None:
                    later["type"] = "function"
                    later["function"]["name"] = name.format(head["function"]["name"])
        return chunks

    return Quirk(stream=edit_chunks(edit), **facts)


def _no_arguments_as(form: str | None, **facts: Any) -> Quirk:
    def edit(message: Wire) -> None:
        for call in message.get("tool_calls") or ():
            if (given := call["function"]["arguments"]) == "{}" or not (given or form):
                call["function"]["arguments"] = form

    return in_messages(edit, **facts)


def object_arguments(message: Wire) -> None:
    """Arguments are an object, not a string. One call. Compatible hosts."""
    for call in message.get("tool_calls", ()):
        call["function"]["arguments"] = parse_json(call["function"]["arguments"])


def _empty_text_beside_calls(message: Wire) -> None:
    if message.get("tool_calls"):
        message["content"] = message.pop("content", None) or ""


def _array_arguments(reply: Completion) -> Completion:
    return reply.edit(ToolUseBlock, lambda b: ToolUseBlock(b.id, b.name, {}, f"[{b.arguments}]"))


def _counted_ids(reply: Completion) -> Completion:
    return reply.edit(ToolUseBlock, lambda b: replace(b, id=f"{b.name}:{reply.calls.index(b)}"))


def text_after_call(reply: Completion) -> Completion:
    """The text follows the calls. Text and one call. Gateways; the format allows it."""
    others = [block for block in reply.blocks if type(block) is not ToolUseBlock]
    return replace(reply, blocks=[*reply.calls, *others])


def truncated_arguments(reply: Completion) -> Completion:
    """Arguments stop short, yet the reason is `tool_calls`. One call. Compatible hosts."""
    cut = reply.edit(ToolUseBlock, lambda b: replace(b, input={}, unparsed=b.arguments[:-2] or "{"))
    return replace(cut, finish="tool_calls", raw_finish="")


QUIRKS = {
    "call-in-first-chunk": Quirk(stream=edit_chunks(call_in_first_chunk)),
    "interleaved-calls": Quirk(stream=edit_chunks(interleaved_calls), overlaps=True),
    "calls-in-one-chunk": Quirk(stream=edit_chunks(calls_in_one_chunk)),
    "whole-calls": Quirk(stream=edit_chunks(whole_calls)),
    "fragments-in-one-chunk": Quirk(
        stream=edit_chunks(lambda each: _regroup(each, _by_call(each)))
    ),
    "no-call-index": Quirk(stream=edit_chunks(no_call_index)),
    "same-call-index": Quirk(stream=edit_chunks(same_call_index)),
    "sparse-call-index": Quirk(stream=edit_deltas(sparse_call_index)),
    "repeated-call-id": _later_fragments("{}", "{}"),
    # https://github.com/vllm-project/vllm/issues/14951
    "repeated-call-name": _later_fragments(
        None,
        "{}",
        hosts=("vllm",),
        why="Every fragment has the call's whole name.",
        holds=("call",),
    ),
    "blank-call-id": _later_fragments("", ""),
    "changing-call-id": _later_fragments("{}{}", None),
    "split-call-head": Quirk(stream=edit_chunks(split_call_head)),
    # https://github.com/langchain4j/langchain4j/pull/5712
    "bare-call-head": Quirk(
        stream=edit_chunks(partial(split_call_head, bare=True)),
        level="should",  # one report, with no capture of a server that does it
        why="A call's first fragment has its id, and no `function`.",
        holds=("call",),
    ),
    # https://github.com/vercel/ai/pull/3960
    "empty-last-fragment": _last_fragment(
        {"function": {"arguments": ""}},
        new=False,
        hosts=("vllm",),
        why="An empty fragment follows arguments that are already whole.",
    ),
    # https://github.com/OpenRouterTeam/ai-sdk-provider/pull/489
    "blank-last-fragment": _last_fragment(
        {"function": {"arguments": " "}},
        new=False,
        hosts=("openrouter",),
        why="A space follows arguments that are already whole.",
        alone=True,
    ),
    # https://github.com/langchain4j/langchain4j/pull/5209
    "nameless-last-call": _last_fragment(
        {"id": "", "type": "function", "function": {"arguments": None}},
        new=True,
        why="A last fragment opens a call that has no id, name or arguments.",
    ),
    # https://github.com/0xPlaygrounds/rig/pull/1822
    "streamed-object": Quirk(
        stream=lambda frames: edit_deltas(object_arguments)(edit_chunks(whole_calls)(frames)),
        hosts=("minimax",),  # https://github.com/can1357/oh-my-pi/pull/1779
        why="A streamed call has an object for its arguments, and not text.",
        holds=("call",),
    ),
    "empty-arguments": _no_arguments_as(""),
    "null-arguments": _no_arguments_as(None),
    # https://github.com/langchain-ai/langchain/pull/33896
    "null-as-arguments": _no_arguments_as(
        "null", why="A call with no arguments has the text `null`.", holds=("no-arguments",)
    ),
    # https://github.com/vercel/ai/issues/14722, https://github.com/vercel/ai/pull/16507
    "late-call-name": Quirk(
        stream=edit_chunks(_late_call_name),
        why="A call starts with an empty name, and gets the real one after some arguments.",
        holds=("call",),
    ),
    # https://github.com/earendil-works/pi/issues/8387
    "calls-in-pieces": _later_fragments(
        None, "", why="Later fragments have no id.", holds=("calls",), instead_of="whole-calls"
    ),
    # https://github.com/google/adk-python/pull/7200
    "calls-with-finish": Quirk(
        stream=edit_chunks(lambda chunks: content_with_finish(calls_in_one_chunk(chunks))),
        why="One chunk holds every call and the finish reason.",
        holds=("calls",),
    ),
    # https://github.com/sgl-project/sglang/pull/37408, https://github.com/vllm-project/vllm/pull/47704
    "breaks-around-calls": Quirk(
        stream=edit_chunks(_breaks_around_calls),
        hosts=("vllm",),
        why="A line break comes as text before a call's last fragment, and after it.",
        holds=("calls",),
        alone=True,
    ),
    # https://github.com/vllm-project/vllm/issues/50295
    "counted-call-ids": Quirk(
        _counted_ids, why="Each reply counts its calls from zero, so ids recur.", holds=("loop",)
    ),
    "object-arguments": Quirk(whole=edit_messages(object_arguments)),
    "empty-text-beside-calls": in_messages(_empty_text_beside_calls),
    "array-arguments": Quirk(
        _array_arguments,
        level="should",
        why="The model wraps a call's arguments in a JSON array.",
        holds=("call",),
    ),
    "text-after-call": Quirk(text_after_call),
    "calls-finish-stop": Quirk(lambda reply: replace(reply, finish="stop", raw_finish="")),
    "truncated-arguments": Quirk(truncated_arguments),
}
