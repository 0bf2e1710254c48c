"""Rules on the order of the blocks in a turn that Claude is sent."""

from collections.abc import Iterator
from itertools import pairwise, takewhile

from blockproof.providers.shared.turns import turns
from blockproof.reference.blocks import TextBlock, ThinkingBlock, ToolResultBlock, ToolUseBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should


@rule(
    must,
    evidence="https://github.com/QwenLM/qwen-code/issues/8161",
    provider_says="`tool_use` ids were found without `tool_result` blocks immediately after",
    needs=[ToolResultBlock],
)
def results_first(request: Request) -> Iterator[Violation]:
    """Put the results before any other block of their turn."""
    for asking, turn in pairwise(turns(request)):
        for before, part in pairwise(turn.parts if asking.call_ids else ()):
            if type(part.block) is ToolResultBlock and type(before.block) is not ToolResultBlock:
                yield Violation(part.path, "this result follows other content")


@rule(
    must,
    evidence="https://github.com/stacklok/mecatl/issues/1465",
    provider_says="This model does not support assistant message prefill.",
    needs=[ToolUseBlock],
)
def text_before_calls(request: Request) -> Iterator[Violation]:
    """From Claude Opus 4.8 on, end a turn that has calls on a call, and not on text."""
    found = turns(request) if request.spec.has("calls-last") else []
    for turn, answer in pairwise(found):
        if not any(type(part.block) is ToolResultBlock for part in answer.parts):
            continue  # a call that has no result is refused for that
        after = takewhile(lambda p: type(p.block) is not ToolUseBlock, reversed(turn.parts))
        for part in after if turn.call_ids else ():
            if type(part.block) is TextBlock and part.block.text:
                # The reports that isolate the cause are about the turn that is being answered.
                latest = answer is found[-1]
                yield Violation(
                    part.path, "this text follows the calls", level=None if latest else should
                )


@rule(
    should,  # some routes refuse it, and others are reported to take it
    evidence="https://github.com/SWE-agent/mini-swe-agent/pull/708",
    provider_says="The final block in an assistant message cannot be `thinking`.",
    needs=[ThinkingBlock],
)
def thinking_not_last(request: Request) -> Iterator[Violation]:
    """Leave out an assistant turn that was cut short while it was still thinking."""
    for turn in turns(request):
        if turn.parts and type(turn.parts[-1].block) is ThinkingBlock:
            yield Violation(turn.parts[-1].path, "the turn ends on a thinking block")
