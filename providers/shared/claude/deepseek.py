"""The Messages API as DeepSeek imitates it."""

from collections.abc import Iterator
from functools import partial

from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.turns import open_turns, turns
from blockproof.reference.blocks import ThinkingBlock
from blockproof.reference.hosts import Service
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_PROBE = "deepseek-ai/DeepSeek-V3/issues/1376"
# Either way of asking switches thinking on, and only a named tool is known to be refused.
_MODELS: dict[str, object] = {"thinking": ("budget", "adaptive"), "traits": ["takes-required"]}
_MODELS |= {"output_schema": False, "forced_tools": False}
_IGNORED = "thinking-budget cache-markers cache-write-usage error-flag parallel-flag strict-tools"
_CLAUDES = """redacted-thinking reasoning-usage web_search web_fetch code_execution tool_search
media-url media-id paused filtered padded-json unknown-event text-in-blocks empty-text-block
page-citations char-citations null-citations null-usage bare-thinking-start toolset-calls
blank-before-thinking split-usage stream-errors phantom-call"""


@rule(
    must,
    evidence=f"https://github.com/{_PROBE}",
    provider_says="The `content[].thinking` in the thinking mode must be passed back to the API.",
)
def thinking_echoed(request: Request) -> Iterator[Violation]:
    """Give each turn with calls a thinking block, if need be an empty one, or turn thinking off."""
    bare = (reply for reply in request.issued if ThinkingBlock not in map(type, reply.blocks))
    excused = {call.id for reply in bare for call in reply.calls}  # a scripted reply may not think
    for turn in turns(request) if request.spec.thinks(request.options) else ():
        if turn.call_ids - excused and all(type(p.block) is not ThinkingBlock for p in turn.parts):
            level = None if turn in open_turns(request) else should  # as on its Chat API
            yield Violation(turn.messages[0].path, level=level)


UNFORCED = tests.reported(
    tests.forced_tool_needs_no_thinking, _PROBE, "Thinking mode does not support this tool_choice"
)
messages_api = partial(
    Service,
    path=lambda model, stream: "/anthropic/v1/messages",
    overrides={"*": _MODELS},
    rules=[thinking_echoed, UNFORCED],
    lacks=f"{_IGNORED} {_CLAUDES}".split(),
)
