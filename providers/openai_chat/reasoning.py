"""The forms that reasoning takes in a message or a delta. OpenAI itself sends none of them.

An entry of `reasoning_details` that is encrypted becomes redacted thinking, or, where it has an id
to keep, thinking with no text.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from blockproof.providers.openai_chat.wire import NAME
from blockproof.providers.shared.openai_hosts import Reasoning
from blockproof.providers.shared.signatures import seal
from blockproof.reference.blocks import Block, RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.client import Wire
from blockproof.reference.model_table import find_model

Thought = ThinkingBlock | RedactedThinkingBlock
_FORMATS = {
    "anthropic": "anthropic-claude-v1",
    "google": "google-gemini-v1",
    "openai": "openai-responses-v1",
    "xai": "xai-responses-v1",
}


def add_reasoning(message: Wire, blocks: Sequence[Block], form: Reasoning, model: str) -> None:
    """Write the thoughts among the blocks into a message that has its content and calls."""
    thoughts = [block for block in blocks if isinstance(block, Thought)]
    text = "".join(block.text for block in thoughts if type(block) is ThinkingBlock)
    if form == "extra_content":
        for signature in [*filter(None, map(own_seal, thoughts))][:1]:
            for call in message.get("tool_calls", ())[:1]:
                call["extra_content"] = {"google": {"thought_signature": signature}}
    elif form == "chunks" and text:
        said = message.get("content") or []
        said = [{"type": "text", "text": said}] if type(said) is str else said
        message["content"] = [{"type": "thinking", "thinking": [{"type": "text", "text": text}]}]
        message["content"] += said
    elif form == "reasoning_details" and thoughts:
        details = [detail(block, index, model) for index, block in enumerate(thoughts)]
        message |= {"reasoning": text or None, "reasoning_details": details}
    elif text:
        message[form] = text


def own_seal(block: Thought) -> str:
    return seal(block) if block.provider in ("", NAME) else ""


def detail(block: Thought, index: int, model: str) -> Wire:
    format, sealed = _FORMATS.get(find_model(model).vendor, "unknown"), own_seal(block)
    if isinstance(block, RedactedThinkingBlock):
        fields = {"type": "reasoning.encrypted", "data": sealed}
    elif block.id and sealed:
        fields = {"type": "reasoning.encrypted", "data": sealed, "id": block.id}
    elif "responses" in format and not sealed:
        fields = {"type": "reasoning.summary", "summary": block.text}
    else:
        fields = {"type": "reasoning.text", "text": block.text} | (
            {"signature": sealed} if sealed else {}
        )
    return {**fields, "format": format, "index": index}


def read_detail(entry: Any) -> Thought:
    if data := entry.get("data"):
        id = entry.get("id")
        return ThinkingBlock("", data, NAME, id) if id else RedactedThinkingBlock(data, NAME)
    text = entry.get("text") or entry.get("summary") or ""
    return ThinkingBlock(text, entry.get("signature") or "", NAME)


def call_signatures(call: Any) -> Iterator[ThinkingBlock]:
    """Gemini's, under the key `google` or `vertex`."""
    for extra in (call.get("extra_content") or {}).values():
        if type(extra) is dict and type(signature := extra.get("thought_signature")) is str:
            yield ThinkingBlock("", signature, NAME)
