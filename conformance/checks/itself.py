"""The client against itself. These need no provider's rule."""

from collections.abc import Iterator
from typing import Any

from msgspec import UNSET

from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.checks.ending import meaning
from blockproof.conformance.checks.matching import text_of, values_in
from blockproof.conformance.checks.reply import THINKING, has_reasoning
from blockproof.providers.shared.signatures import seal
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Finding, must, should

FINISH_DIFFERS = Check(
    "self.finish-differs", must, "Work out the finish reason in one place, for both modes."
)
HISTORY_DIFFERS = Check(
    "self.history-differs", must, "Build the same message from a stream as from a whole reply."
)
NOT_SAVED = Check("self.not-saved", must, "Let every message that the client makes be saved.")
BUFFERED = Check("self.buffered", must, "Pass each piece on as it comes, and stop when told to.")
LEFT_OPEN = Check(
    "self.left-open", must, "Close the response when its reader leaves: the rest is paid for."
)
TOOL_NOT_RUN = Check("agent.tool-not-run", must, "Run each call of a reply.")
TOOL_RUN_TWICE = Check("agent.tool-run-twice", must, "Run each call once, and no other.")
TOOL_ARGUMENTS = Check("agent.tool-arguments", must, "Give a tool the arguments that came.")


def both_ways(whole: Observation, streamed: Observation) -> Iterator[Finding]:
    """One turn, from the conversation with whole replies and from the one with streamed ones."""
    words = [seen.outcome.reply.finish for seen in (whole, streamed) if seen.outcome.reply]
    ends = [meaning(word) for word in words if word is not UNSET]
    if len(set(ends)) > 1:
        message = "the same reply ends in one way whole, and in another streamed"
        yield FINISH_DIFFERS.at("reply.finish", message, str(words[0]), str(words[1]))
    if whole.outcome.reply and has_reasoning(streamed) and not has_reasoning(whole):
        yield THINKING.at("reply.blocks", "reasoning is shown for a stream, and lost when whole")
    if not (whole.request and streamed.request):
        return
    said = " ".join(text_of(block) for m in whole.expected.messages for block in m.blocks)
    views = [(_gist(seen.request, said), _detail(seen.request)) for seen in (whole, streamed)]
    for level, one, other in zip((must, should), *views, strict=True):
        if one != other:
            mode, only = ("whole", one - other) if one - other else ("streamed", other - one)
            message = f"only after a {mode} reply does the next request have {min(only)}"
            yield HISTORY_DIFFERS.at("", message, level=level)
            return


def _gist(request: Request | None, said: str) -> set[str]:
    """What the model is told of its own turns."""
    blocks = [part.block for part in _own_parts(request)]
    words = {word for block in blocks for word in text_of(block).split() if word in said.split()}
    seals = {f"{n + 1} signed blocks" for n in range(sum(bool(seal(b)) for b in blocks))}
    natives = sum(type(block) is NativeBlock for block in blocks)
    own = {f"{n + 1} of the provider's own blocks" for n in range(natives)}
    return seals | own | {f"the word {word!r}" for word in words}


def _detail(request: Request | None) -> set[str]:
    parts = _own_parts(request)
    objects = (value for part in parts for value in values_in(part.raw) if type(value) is dict)
    fields = {f"the field {k!r}" for each in objects for k, v in each.items() if _is_rich(v)}
    words = (word for part in parts for word in text_of(part.block).split())
    return fields | {f"the word {word!r}" for word in words if not any(map(str.isdigit, word))}


def _is_rich(value: Any) -> bool:
    """Plain fields, such as an index or a status, differ harmlessly between the modes."""
    return type(value) is list and any(type(item) is dict for item in value)


def _own_parts(request: Request | None) -> list[Any]:
    messages = request.messages if request else ()
    return [part for message in messages if message.role == "assistant" for part in message.parts]
