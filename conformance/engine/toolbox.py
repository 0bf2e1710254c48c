"""The tools that an agent is given. They answer as the case says, and note how they were run."""

from collections.abc import Callable, Sequence
from functools import partial, wraps
from inspect import iscoroutinefunction, signature
from itertools import pairwise
from threading import Lock
from typing import Any

from msgspec import to_builtins

from blockproof.conformance import build
from blockproof.conformance.adapters.contract import ToolError
from blockproof.conformance.cases.case import Turn
from blockproof.conformance.checks import itself
from blockproof.conformance.checks.matching import same_json
from blockproof.conformance.engine.play import Untestable, fits_a_tool
from blockproof.reference.blocks import (
    JsonBlock,
    Media,
    TextBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.encoders import render_text
from blockproof.reference.objects import lower_block
from blockproof.reference.rules import Finding


class Toolbox:
    """The case's tools as functions. Each run takes the first open call that it fits."""

    def __init__(
        self, loop: Sequence[Turn], vary: Callable[[Any], Any], tools: Sequence[ToolDefinitionBlock]
    ) -> None:
        self._lock, self._tools = Lock(), tools
        self._open: list[tuple[int, ToolUseBlock, ToolResultBlock]] = [
            (step, vary(call), vary(results_of(after)[call.id]))
            for step, (turn, after) in enumerate(pairwise(loop))
            for call in calls_of(turn)
            if any(tool.name == call.name for tool in tools)
        ]
        # An agent may run each call once it is whole, however the reply then ends.
        beside = loop[-1].reply
        self._spare = [vary(b) for b in beside if type(b) is ToolUseBlock and b.unparsed is None]
        self._wrong: list[tuple[int, Finding]] = []
        self._nulls = any(turn.nulls for turn in loop)
        self._last = max(len(loop) - 2, 0)

    def run(self, name: str, /, **arguments: Any) -> Any:
        if self._nulls:  # an agent may hand them to the tool, or take them out
            arguments = {key: value for key, value in arguments.items() if value is not None}
        with self._lock:
            result = self._take(name, arguments)
        blocks = [lower_block(block) for block in result.content]
        if result.is_error:
            raise ToolError("\n".join(map(render_text, blocks)))
        if any(isinstance(block, Media) for block in blocks):
            return blocks
        if len(blocks) == 1 and type(blocks[0]) is JsonBlock:
            return blocks[0].value
        return "\n".join(map(render_text, blocks))

    def typed(self, model: Callable[..., Any]) -> Callable[..., Any]:
        """A tool with the name, signature and docstring of `model`, and async if that is."""
        run, shape = partial(self.run, model.__name__), signature(model)
        defaults = {k: p.default for k, p in shape.parameters.items() if p.default is not p.empty}
        usual = to_builtins(defaults)

        def function(*positional: Any, **named: Any) -> Any:
            # An agent may fill in the defaults, and make objects of the arguments.
            given = to_builtins(shape.bind(*positional, **named).arguments, enc_hook=vars)
            return run(**{k: v for k, v in given.items() if k not in usual or v != usual[k]})

        async def coroutine(*positional: Any, **named: Any) -> Any:
            return function(*positional, **named)

        return wraps(model)(coroutine if iscoroutinefunction(model) else function)

    def findings(self, step: int, went_on: bool) -> list[Finding]:
        """About the calls of one reply. Nothing need run if the loop ended there in an error."""
        missed = [call for at, call, _ in self._open if at == step and went_on]
        missed = [call for call in missed if fits_a_tool(call, self._tools)]
        unrun = [itself.TOOL_NOT_RUN.at("", f"the tool {c.name} did not run") for c in missed]
        return [*(finding for at, finding in self._wrong if at == step), *unrun]

    def _take(self, name: str, arguments: dict[str, Any]) -> ToolResultBlock:
        named = [each for each in self._open if each[1].name == name]
        named = [each for each in named if each[0] == self._open[0][0]]
        exact = [each for each in named if same_json(each[1].input, arguments)]
        for spare in self._spare:
            if not exact and spare.name == name and same_json(spare.input, arguments):
                self._spare.remove(spare)
                return build.result("done")
        if not named:
            step = self._open[0][0] if self._open else self._last
            message = f"the tool {name} ran again, or for a call that was not complete"
            self._wrong.append((step, itself.TOOL_RUN_TWICE.at("", message)))
            return build.result("again", TextBlock("Again."))  # a marker would read as a leak
        step, call, result = taken = (exact or named)[0]
        self._open.remove(taken)
        if call.unparsed and not arguments:  # it may repair malformed ones
            message = f"the tool {name} ran with no arguments in place of malformed ones"
            self._wrong.append((step, itself.TOOL_ARGUMENTS.at("", message, call.unparsed, {})))
        elif not call.unparsed and not exact:
            message = f"the tool {name} got other arguments"
            self._wrong.append((step, itself.TOOL_ARGUMENTS.at("", message, call.input, arguments)))
        return result


def calls_of(turn: Turn) -> list[ToolUseBlock]:
    """Those that are to be run."""
    calls = [block for block in turn.reply if type(block) is ToolUseBlock]
    whole = not turn.fault and not any(call.is_cut for call in calls)
    whole &= turn.finish not in ("length", "filtered")
    if calls and whole and (turn.finish_word or turn.finish not in (None, "tool_calls")):
        raise Untestable("an agent may or may not run the calls of an unfinished reply")
    if len({(call.name, call.arguments) for call in calls}) < len(calls):
        raise Untestable("nothing tells a tool which of two like calls it runs for")
    return calls if whole else []


def results_of(turn: Turn) -> dict[str, ToolResultBlock]:
    blocks = (block for message in turn.messages() for block in message.blocks)
    return {block.call_id: block for block in blocks if type(block) is ToolResultBlock}
