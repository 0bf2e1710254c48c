"""Surprising ways in which Ollama writes a reply."""

from collections.abc import Callable, Iterable
from itertools import count, pairwise
from typing import Any

from msgspec.structs import replace

from blockproof.providers.habits import tabled
from blockproof.providers.ollama.mapper.read import made_up_id
from blockproof.providers.ollama.mapper.write import created_at
from blockproof.providers.shared.habits import edit_frames, without_usage
from blockproof.reference.blocks import ToolUseBlock
from blockproof.reference.codecs.base import Frame
from blockproof.reference.completion import Completion
from blockproof.reference.quirks import Quirk

Lines = list[Any]


def _lines(edit: Callable[[Lines], Iterable[Any]]) -> Callable[[list[Frame]], list[Frame]]:
    return edit_frames(lambda pairs: [("", line) for line in edit([data for _, data in pairs])])


def finish_with_content(lines: Lines) -> Lines:
    if len(lines) < 2 or not lines[-1].get("done"):
        return lines
    return [*lines[:-2], lines[-1] | {"message": lines[-2]["message"]}]


def calls_in_one_line(lines: Lines) -> Lines:
    calling = [line for line in lines if "tool_calls" in line.get("message", ())]
    for line in calling[1:]:
        calling[0]["message"]["tool_calls"] += line["message"]["tool_calls"]
    return [line for line in lines if line not in calling[1:]]


def thinking_with_answer(lines: Lines) -> Lines:
    """https://github.com/BerriAI/litellm/pull/26098"""
    for at, (line, following) in enumerate(pairwise(lines)):
        ending, starting = line.get("message", {}), following.get("message", {})
        if "thinking" in ending and (starting.get("content") or "tool_calls" in starting):
            starting["thinking"] = ending["thinking"]
            return lines[:at] + lines[at + 1 :]
    return lines


def no_call_ids(reply: Completion) -> Completion:
    numbers, time = count(), created_at(reply.id)
    return reply.edit(ToolUseBlock, lambda call: replace(call, id=made_up_id(time, next(numbers))))


def no_prompt_count(reply: Completion) -> Completion:
    usage = reply.usage and replace(reply.usage, input=0)
    return replace(reply, usage=usage)


def _without_zero_counts(line: Any) -> Any:
    return {key: value for key, value in line.items() if value or not key.endswith("_count")}


QUIRKS = {
    "finish-with-content": Quirk(
        stream=_lines(finish_with_content),
        why="The line that is marked as done can hold the last text or call.",
        holds=("text", "call"),
    ),
    "calls-in-one-chunk": Quirk(
        stream=_lines(calls_in_one_line),
        why="One line can hold several calls.",
        holds=("calls",),
    ),
    "thinking-with-answer": Quirk(
        stream=_lines(thinking_with_answer),
        why="One line can end the reasoning, and start the answer or hold a call.",
        holds=("thinking", "thinking-call"),
    ),
    "no-call-ids": Quirk(
        no_call_ids, why="Older servers give their calls no ids.", holds=("calls",)
    ),
    # https://github.com/agno-agi/agno/pull/5085
    "no-usage": Quirk(
        without_usage, _lines(lambda lines: map(_without_zero_counts, lines)), _without_zero_counts
    ),
    "no-prompt-count": Quirk(
        no_prompt_count,
        _lines(lambda lines: map(_without_zero_counts, lines)),
        _without_zero_counts,
        why="A count of zero is left out, as for a prompt that was wholly in the cache.",
    ),
} | tabled("ollama")
