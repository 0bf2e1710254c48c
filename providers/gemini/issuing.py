"""Makes a scripted reply look as Gemini would give it."""

from collections.abc import Sequence
from itertools import count

from msgspec.structs import replace

from blockproof.providers.gemini.mapper.calls import made_up_id
from blockproof.providers.gemini.signatures import as_base64
from blockproof.providers.gemini.wire import NAME
from blockproof.reference.blocks import (
    Block,
    RedactedThinkingBlock,
    TextBlock,
    ThinkingBlock,
    ToolUseBlock,
)
from blockproof.reference.completion import Completion
from blockproof.reference.dialect import opaque, token
from blockproof.reference.models import Model


def issue(reply: Completion, seed: str, model: Model) -> Completion:
    """Thought text is unsigned, and one bare signature stands for all of the reasoning.

    A script that brings its own signatures keeps them where they are.
    """
    id = reply.id or token(seed)
    blocks = [kept for block in reply.blocks if (kept := _sayable(block))]
    reasoned = any(isinstance(b, ThinkingBlock | RedactedThinkingBlock) for b in reply.blocks)
    calls = sum(type(block) is ToolUseBlock for block in blocks)
    signed = any(type(block) is ThinkingBlock and block.signature for block in blocks)
    if not signed and (reasoned or (calls and model.has("signed-calls"))):
        blocks.insert(_place_of_signature(blocks), ThinkingBlock("", opaque(seed), NAME))
    malformed = calls < len(reply.calls) and reply.finish in ("stop", "tool_calls")
    reply = replace(reply, blocks=blocks, id=id, finish="error" if malformed else reply.finish)
    return name_calls(reply, model.has("call-ids"))


def name_calls(reply: Completion, on_wire: bool) -> Completion:
    """Give each call that lacks an id one of Gemini's, or the one that its reader will make up."""
    numbers = count()

    def named(call: ToolUseBlock) -> ToolUseBlock:
        id = made_up_id(reply.id, next(numbers))
        return replace(call, id=call.id or (id[-8:] if on_wire else id))

    return reply.edit(ToolUseBlock, named)


def _sayable(block: Block) -> Block | None:
    if type(block) is ThinkingBlock:
        kept = ThinkingBlock(block.text, as_base64(block.signature), NAME)
        return kept if kept.text or kept.signature else None
    unparsed = type(block) is ToolUseBlock and block.unparsed is not None
    return None if unparsed or type(block) is RedactedThinkingBlock else block


def _place_of_signature(blocks: Sequence[Block]) -> int:
    kinds = [type(block) for block in blocks]
    return next((kinds.index(k) for k in (ToolUseBlock, TextBlock) if k in kinds), len(kinds))
