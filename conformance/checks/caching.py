"""Did cache breakpoints arrive, and does the request keep a prefix that a cache can hit?"""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from blockproof.conformance.checks.alignment import Alignment, Piece, Slot
from blockproof.conformance.checks.base import Check, Observation
from blockproof.providers.shared.caching import MAX_BREAKPOINTS
from blockproof.providers.shared.claude.caching_rules import markers
from blockproof.providers.shared.shapes import member
from blockproof.reference.blocks import (
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.reply_writer import dump_json
from blockproof.reference.request import Part, Request, WireMessage
from blockproof.reference.rules import Finding, must, should

MARKER_LOST = Check(
    "caching.marker-lost", must, "Carry the breakpoint over wherever a block is rebuilt or merged."
)
MOVED = Check(
    "caching.marker-moved", must, "Mark the message's last block, and join no later text to it."
)
LAPSED = Check(
    "caching.lapsed", must, "Mark the last block that can carry a breakpoint, whatever its type."
)
TTL = Check("caching.ttl", must, "Send a breakpoint with the lifetime that the caller gave it.")
UNSTABLE = Check(
    "caching.unstable-prefix", must, "Keep order and key order; put nothing random in a request."
)


def judge(alignment: Alignment) -> Iterator[Finding]:
    seen, request = alignment.seen, alignment.request
    if "cache-markers" not in seen.features:
        return
    marked = request.options.cache or any(message.cache for message in request.messages)
    # Where no breakpoint may follow a result, a tool loop may go without any.
    limited = request.spec.has("few-cache-points")
    excused = limited and request.parts(ToolResultBlock)
    if seen.expected.options.cache and not (marked or excused):
        yield MARKER_LOST.at("", "caching is on, and the request has no breakpoint")
    elif seen.expected.options.cache and not excused and _lapsed(seen, request):
        yield LAPSED.at("", "the conversation had a breakpoint before, and has none now")
    wanted = [message for message in seen.expected.messages if message.cache]
    # Asked to place breakpoints, a client may take charge of all of them.
    level = should if seen.expected.options.cache else must
    for message in wanted if len(wanted) <= MAX_BREAKPOINTS else ():
        slots = [p.slot for p in alignment.pieces if p.message is message and p.slot]
        # Reasoning can carry no breakpoint, so skipping that one is right.
        if not slots or isinstance(message.blocks[-1], ThinkingBlock | RedactedThinkingBlock):
            continue
        if excused and any(type(block) is ToolResultBlock for block in message.blocks):
            continue
        wire = _marked(alignment, max(slots, key=lambda slot: slot.index))
        if wire.cache is None:
            gone = f"the breakpoint on this {message.role} message is gone"
            yield MARKER_LOST.at(wire.path, gone, level=level)
        elif (message.cache, wire.cache) == ("1h", "5m") and not limited:
            yield TTL.at(wire.path, "the breakpoint's lifetime changed", "1h", "5m", level)
        elif not seen.expected.options.cache:
            yield from _moved(alignment, [p for p in alignment.pieces if p.message is message])


def _lapsed(seen: Observation, request: Request) -> bool:
    """Caching only the system prompt is a policy. Caching the turns only now and then is not."""
    before = seen.previous.request if seen.previous and not seen.turn.forget else None
    return bool(before and _caches_turns(before) and not _caches_turns(request))


def _caches_turns(request: Request) -> bool:
    turns = (message for message in request.messages if message.role != "system")
    return bool(member(request.body, "cache_control")) or any(turn.cache for turn in turns)


def _moved(alignment: Alignment, own: Sequence[Piece]) -> Iterator[Finding]:
    """What is cached has to end where the caller's message does."""
    last = max(own, key=lambda piece: piece.position)
    if not last.slot or ".tool_calls[" in last.slot.path:  # Chat has no marker for a call
        return
    parts = last.slot.message.parts
    pointed = {id(marker.before) for marker in markers(alignment.request)}
    ends = [i for i, part in enumerate(parts) if id(part.raw) in pointed or _has_marker(part)]
    at = next((i for i, part in enumerate(parts) if part.path == last.slot.path), None)
    if at is None or not ends or member(last.slot.message.raw, "cache_control"):
        return
    if max(ends) < at:
        # Some clients mark only text, on purpose.
        level = must if isinstance(last.block, TextBlock | ToolResultBlock) else should
        yield MOVED.at(last.slot.path, "the breakpoint comes before this block", level=level)
    elif last.role == "system":
        end = min(i for i in ends if i >= at)
        cached = [part.path for part in parts[at : end + 1]]
        later = (p.slot for p in alignment.pieces if p.position > last.position)
        if any(slot and slot.path in cached for slot in later):
            yield MOVED.at(parts[end].path, "the breakpoint now follows a later message's text")


def _has_marker(part: Part[Any]) -> bool:
    return any(member(each.raw, "cache_control") for each in (part, *part.inner))


def _marked(alignment: Alignment, last: Slot) -> WireMessage:
    """The breakpoint may be on a message that the client added after it, such as a placeholder."""
    later = [p.slot.index for p in alignment.pieces if p.slot and p.slot.index > last.index]
    following = alignment.slots[last.index : min(later, default=None)]
    return next((slot.message for slot in following if slot.message.cache), last.message)


def stable_prefix(seen: Observation) -> Iterator[Finding]:
    """For a case whose every request begins with all of the one before."""
    # A request that continues what the provider holds has only the end of the conversation.
    whole = [each.request for each in seen.earlier if each.request and not each.request.continues]
    if not whole or not seen.request or seen.request.continues:
        return
    prefixes = _prefix(whole[-1]), _prefix(seen.request)
    for (path, old), (_, new) in zip(*prefixes, strict=False):
        if dump_json(old) != dump_json(new):
            # Ids are the client's to make up, though making them anew costs cache hits.
            level = should if dump_json(_without_id(old)) == dump_json(_without_id(new)) else must
            yield UNSTABLE.at(path, "this differs from the request before", old, new, level)
            return


def _without_id(block: Any) -> Any:
    if type(block) is ToolUseBlock:
        return replace(block, id="")
    return replace(block, call_id="") if type(block) is ToolResultBlock else block


def _prefix(request: Request) -> Iterator[tuple[str, Any]]:
    """Blocks rather than bytes, since a moving breakpoint may turn a string into a list."""
    for tool in request.tools:
        yield tool.path, tool.block
    for message in request.messages:
        for part in message.parts:
            # A client may drop the reasoning of a finished turn, and its own placeholders.
            if not isinstance(part.block, ThinkingBlock | RedactedThinkingBlock):
                yield part.path, part.block
