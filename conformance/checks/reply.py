"""Did the client decode what the provider said?"""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from blockproof.conformance.adapters.contract import Reply
from blockproof.conformance.checks.base import Check, Observation
from blockproof.conformance.checks.ending import meaning, reports_refusal
from blockproof.conformance.checks.matching import same_json
from blockproof.reference.blocks import (
    Block,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.rules import Finding, must, should

Calls = Sequence[ToolUseBlock]
TEXT = Check("reply.text", must, "Join the text of every event and block, once and unchanged.")
ENCODING = Check("reply.encoding", must, "Buffer bytes, and decode only whole lines as UTF-8.")
THINKING = Check("reply.thinking", must, "Keep reasoning whole, and apart from the answer.")
CALLS = Check("reply.calls", must, "Keep one entry for each call, found by its index or its id.")
ARGUMENTS = Check(
    "reply.arguments", must, "Append each fragment to its own call; no fragment at all means {}."
)
CALL_ID = Check("reply.call-id", must, "Use the provider's id, set once; else make a unique one.")
CUT_CALL = Check("reply.cut-call", must, "Report a call whose arguments are no JSON as broken.")
DELTAS = Check("reply.deltas", must, "Pass on each piece of the stream once, as what it is.")


def judge(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    found = list(_blocks(seen, said, reply))
    yield from found
    if reply.deltas and not found:
        # A stream need show only its text. What else it shows has to be right as well.
        shown = {TextBlock, *map(type, reply.deltas)}
        whole = [block for block in reply.blocks if type(block) not in shown]
        for each in _blocks(seen, said, Reply([*reply.deltas, *whole], reply.finish)):
            message = f"in what the stream showed on the way, {each.message}"
            yield DELTAS.at("reply.deltas", message, each.expected, each.actual, each.level)


def _blocks(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    said = _tags_as_read(said, reply) if seen.turn.quirk == "think-tags" else said
    yield from _text(seen, said, reply)
    yield from _thinking(seen, said, reply)
    calls = [block for block in reply.blocks if type(block) is ToolUseBlock]
    if said.finish == "filtered" and not calls:
        return  # the calls of a blocked reply are not to be run
    told = meaning(reply.finish) if isinstance(reply.finish, str) else None
    if said.finish == "other" and not calls and told not in (None, "stop", "tool_calls"):
        return  # nor need those of a reply that the client reports as unfinished
    if any(call.unparsed for call in said.calls):
        yield from () if told == "error" else _cut_calls(said, calls)
    elif [call.name for call in calls] != [call.name for call in said.calls]:
        yield CALLS.at("reply.blocks", "the calls differ", _listing(said.calls), _listing(calls))
    else:
        yield from _calls(said.calls, calls, seen.turn.quirk == "shared-call-id")


def _tags_as_read(said: Completion, reply: Reply) -> Completion:
    """A client may leave reasoning in its tags, or part one section or all from the answer."""
    shown = "".join(_texts(reply.blocks, TextBlock))
    if (parted := said.text.count("<think>") - shown.count("<think>")) <= 0:
        return said
    if "</think>" not in said.text and shown.strip():  # a tag that never closes may just go
        return replace(said, blocks=[TextBlock(said.text.replace("<think>", ""))])
    pieces = re.split("</?think>", said.text, maxsplit=2 * parted)
    blocks = [ThinkingBlock(text) if i % 2 else TextBlock(text) for i, text in enumerate(pieces)]
    return replace(said, blocks=blocks)


def _texts(blocks: Sequence[Block], kind: type[TextBlock | ThinkingBlock]) -> list[str]:
    return [block.text for block in blocks if isinstance(block, kind) and block.text]


def _reads_as(decoded: str, said: Sequence[str]) -> bool:
    """Clients may put white space between blocks when they join them, and trim the ends."""
    at = 0
    for text in filter(None, map(str.strip, said)):
        while decoded[at : at + 1].isspace():
            at += 1
        if not decoded.startswith(text, at):
            return False
        at += len(text)
    return not decoded[at:].strip()


def _text(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    decoded = "".join(_texts(reply.blocks, TextBlock))
    if _reads_as(decoded, _texts(said.blocks, TextBlock)):
        return
    final = [b.text for b in said.blocks if type(b) is TextBlock and b.phase == "final_answer"]
    if seen.expected.options.output_schema and final and _reads_as(decoded, final):
        return  # commentary is no part of a structured answer
    if (said.finish == "filtered" or reports_refusal(seen)) and not decoded:
        return  # a refusal may be kept out of the answer
    thoughts = [text for text in _texts(said.blocks, ThinkingBlock) if text not in said.text]
    if any(thought.strip() and thought in decoded for thought in thoughts):
        yield THINKING.at("reply.blocks", "reasoning is in the answer", said.text, decoded)
    elif said.finish == "filtered" and not said.text:
        return  # a client may say in its own words that the reply was withheld
    elif _ascii(decoded) == _ascii(said.text):
        yield ENCODING.at("reply.blocks", "characters outside ASCII changed", said.text, decoded)
    elif seen.turn.quirk == "refusal":
        message = "the refusal is not returned as text, reported as `filtered` or raised"
        yield TEXT.at("reply.blocks", message, said.text, decoded)
    else:
        yield TEXT.at("reply.blocks", "the text differs", said.text, decoded)


def _ascii(text: str) -> bytes:
    return text.encode("ascii", "ignore")


def _thinking(seen: Observation, said: Completion, reply: Reply) -> Iterator[Finding]:
    thoughts = _texts(said.blocks, ThinkingBlock)
    decoded = "".join(_texts(reply.blocks, ThinkingBlock))
    if _reads_as(decoded, thoughts) or seen.declared.lacks(seen.dialect, "thinking"):
        return
    # The summary parts of one item may be joined by any white space, or be blocks of their own.
    if "".join(decoded.split()) == "".join("".join(thoughts).split()):
        if seen.turn.quirk == "summary-parts" and _glued(seen):
            # It may be the adapter that joins them, unless they were apart in an earlier reply.
            level = must if seen.previous and not _glued(seen.previous) else should
            yield THINKING.at("reply.blocks", "its parts run together", thoughts[0], decoded, level)
        elif seen.turn.quirk == "think-tags" and len(decoded.split()) < len(
            "".join(thoughts).split()
        ):
            yield THINKING.at("reply.blocks", "its words run together", thoughts[0], decoded)
        return
    # A client need not show reasoning at all, unless it did so for an earlier reply.
    due = seen.promised("reasoning") or any(map(has_reasoning, (*seen.earlier, seen)))
    level = must if due and not _marks_redacted(said, thoughts, decoded) else should
    yield THINKING.at("reply.blocks", "the reasoning differs", "".join(thoughts), decoded, level)


def _glued(seen: Observation) -> bool:
    """Whether the client shows fewer words of reasoning than were said."""
    said, reply = seen.completion, seen.outcome.reply
    shown = " ".join(_texts(reply.blocks if reply else (), ThinkingBlock))
    thoughts = " ".join(_texts(said.blocks if said else (), ThinkingBlock))
    return len(shown.split()) < len(thoughts.split())


def has_reasoning(seen: Observation) -> bool:
    reply = seen.outcome.reply
    return bool(reply and not seen.is_step and _texts(reply.blocks, ThinkingBlock))


def _marks_redacted(said: Completion, thoughts: list[str], decoded: str) -> bool:
    """A client may show a word of its own in the place of reasoning that is redacted."""
    opaque = [block.data for block in said.blocks if type(block) is RedactedThinkingBlock]
    kept = opaque and re.search(".*".join(map(re.escape, thoughts)), decoded, re.DOTALL)
    return bool(kept) and all(decoded.count(x) <= thoughts.count(x) for x in (*thoughts, *opaque))


def _listing(calls: Calls) -> str:
    return ", ".join(f"{call.name}({call.arguments})" for call in calls) or "no calls"


def _calls(said: Calls, decoded: Calls, shared: bool) -> Iterator[Finding]:
    """Where the host gave the calls a `shared` id, a client may show it as it came."""
    ids = [call.id for call in decoded]
    for i, (given, call) in enumerate(zip(said, decoded, strict=True)):
        path = f"reply.calls[{i}]"
        if call.unparsed is not None or not same_json(call.input, given.input):
            yield ARGUMENTS.at(
                path, f"{call.name} has other arguments", given.input, call.arguments
            )
        if not call.id or call.id in ids[:i]:
            message = f"the id {call.id!r} does not tell this call from the others"
            yield CALL_ID.at(path, message, level=should if shared else must)
        elif given.id and str(call.id).count(given.id) > 1:
            yield CALL_ID.at(path, "the id was joined to itself", given.id, call.id)


def _cut_calls(said: Completion, decoded: Calls) -> Iterator[Finding]:
    """Unless the finish reason tells of the cut, the call must not look whole."""
    whole = [call for call in decoded if call.unparsed is None]
    if not any(call.is_cut for call in said.calls):  # malformed arguments may be repaired
        if len(decoded) < len(said.calls) or not all(call.input for call in whole):
            message = "a call with malformed arguments vanished, or lost them in silence"
            yield CUT_CALL.at("reply.blocks", message, _listing(said.calls), _listing(decoded))
    elif said.finish != "length" and len(whole) == len(said.calls):
        message = "incomplete arguments became a complete call"
        yield CUT_CALL.at("reply.blocks", message, _listing(said.calls), _listing(decoded))
