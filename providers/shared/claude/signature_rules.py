"""Rules that hold signed reasoning to what was issued."""

from collections.abc import Iterator
from typing import Any

from blockproof.providers.shared import signatures
from blockproof.providers.shared.claude import REASONING, SDK_TYPES
from blockproof.providers.shared.claude.fields import path_in, thinking
from blockproof.providers.shared.media import to_base64
from blockproof.providers.shared.shapes import decode_base64, member
from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.request import Answer, Request
from blockproof.reference.rules import Violation, must, rule

NEEDS = REASONING
SIGNATURE = ("reasoningContent.reasoningText.signature", "signature")
_IN_BLOB = "bedrock-converse"
_UNBOUND = ("cache_control", "cachePoint", "caller", "citations")


@rule(
    must,
    evidence="https://github.com/anthropics/anthropic-sdk-python/issues/1598",
    provider_says="Invalid `signature` in `thinking` block",
)
def signature_unaltered(request: Request) -> Iterator[Violation]:
    """Keep the signature on its block and send it back unchanged."""
    for part in request.parts(ThinkingBlock)[:1]:
        field = path_in(part, *SIGNATURE).removeprefix(part.path)
        yield from signatures.altered_seals(request, ThinkingBlock, field)


@rule(must, evidence=SDK_TYPES, provider_says="Invalid `data` in `redacted_thinking` block")
def redacted_unaltered(request: Request) -> Iterator[Violation]:
    """Send redacted thinking back unchanged. Only Converse puts a layer of base64 around it."""
    issued = signatures.issued_reasoning(request).values()
    for part in request.parts(RedactedThinkingBlock):
        path = path_in(part, "reasoningContent.redactedContent", "data")
        given = [_spelled(block, part.block.provider) for block in issued]
        if not part.block.data:
            yield Violation(path, "the data is empty")
        elif given and part.block.data not in given:
            yield Violation(path, "this is not the value issued", max(given), part.block.data)


@rule(
    must,
    evidence="https://github.com/eclipse-theia/theia/issues/18044",
    provider_says="each thinking block must contain thinking",
)
def thinking_unedited(request: Request) -> Iterator[Violation]:
    """Send thinking back with the text that was signed: not blanked, trimmed or merged."""
    return signatures.edited_thinking(request)


@rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/pull/4922",
    provider_says="`thinking` or `redacted_thinking` blocks in the latest assistant message "
    "cannot be modified",
)
def thinking_in_order(request: Request) -> Iterator[Violation]:
    """Keep every thinking and redacted block of the latest turn, in the order given."""
    return signatures.rearranged_reasoning(request)


@rule(
    must,
    evidence="https://platform.claude.com/docs/en/build-with-claude/preserved-thinking/prefix-checks",
    provider_says="Invalid `signature` in `thinking` block. The block is bound to a different "
    "conversation.",
)
def thinking_prefix_unchanged(request: Request) -> Iterator[Violation]:
    """Only add to a conversation that holds thinking: keep its system prompt, tools and turns."""
    if not (request.issued and request.spec.has("binds-thinking")) or request.continues:
        return
    if "drop_block" in member(thinking(request)[1], "block_binding").values():
        return
    sent = {signatures.seal(p.block): p.path for kind in REASONING for p in request.parts(kind)}
    now = _prefix(request.body) if sent else {}
    sent_in = "anthropic" if "max_tokens" in request.body else _IN_BLOB
    for answer in request.issued:
        path = next(
            filter(None, (sent.get(s) for s in map(signatures.seal, answer.blocks) if s)), ""
        )
        if path and isinstance(answer, Answer) and answer.body and answer.dialect in ("", sent_in):
            then = _prefix(answer.body)
            kept = now | {"messages": now["messages"][: len(then["messages"])]}
            if changed := [name for name in then if then[name] != kept[name]]:
                yield Violation(path, f"since this was issued, these changed: {', '.join(changed)}")
                return


def _spelled(block: Block, dialect: str) -> str:
    """Redacted data as this dialect writes it; empty for any other block."""
    if type(block) is not RedactedThinkingBlock:
        return ""
    if (block.provider == _IN_BLOB) == (dialect == _IN_BLOB) or not block.provider:
        return block.data
    if dialect == _IN_BLOB:
        return to_base64(block.data.encode())
    return decode_base64(block.data).decode("latin-1")


def _prefix(body: dict[str, Any]) -> dict[str, list[Any]]:
    """What thinking is bound to, without what may change: cache markers and other thinking."""
    tools = body.get("tools") or member(body, "toolConfig").get("tools") or ()
    turns = body.get("messages") or ()
    return {
        "system": _bound(body.get("system") or []),
        "tools": sorted(_bound([t for t in tools if not t.get("defer_loading")]), key=repr),
        "messages": [(m["role"], block) for m in turns for block in _bound(m.get("content") or [])],
    }


def _bound(content: Any) -> list[Any]:
    blocks = [{"type": "text", "text": content}] if type(content) is str else content
    kept = (
        {
            key: _bound(value) if key == "content" and block.get("type") == "tool_result" else value
            for key, value in sorted(block.items())
            if key not in _UNBOUND and value not in (None, False)
        }
        for block in blocks
        if block.keys().isdisjoint(("thinking", "data", "reasoningContent"))
    )
    return list(filter(None, kept))
