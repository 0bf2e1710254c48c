"""What a client may show its caller beside the message, and what it may promise."""

from typing import Literal

from msgspec import Struct

PROMISES = {
    "counts": "every reply has the provider's token counts, streamed or not",
    "cache-counts": "cache reads and writes are reported in their own fields",
    "reasoning-count": "the tokens of reasoning are reported in their own field",
    "loop-counts": "an agent's usage is the sum over its loop",
    "reasoning": "the text of reasoning is shown",
    "summaries": "with reasoning on, it asks Claude and Gemini for the text of it",
    "citations": "citations are shown",
    "logprobs": "log probabilities are shown",
    "served": "the provider's own runs and images are shown",
    "exact-finish": "each known finish reason is mapped, and a reply with calls ends as such",
    "error-message": "an error quotes the provider",
    "retry-after": "`classify` tells how long the provider asks to wait",
    "retries": "a call that fails in passing, before any content, is tried again",
    "part-events": "each part of a stream has a start, its deltas and an end, in order",
    "reply-events": "a stream has a start and an end",
    "exact-text": "text keeps the white space around it, and arguments their letters",
    "exact-budget": "a thinking budget that the model takes arrives as it was given",
    "system-role": "the system prompt goes as such to a model that takes one",
    "file-names": "a file keeps its name where the provider takes one",
    "error-results": "a failed result says so where the provider has no flag for it",
    "json-results": "a tool's value is written as JSON",
    "whole-schemas": "outside strict mode a schema keeps every keyword, and always its order",
}
ERROR_KINDS = ("overflow", "throttled", "retryable", "auth", "own")
ERROR_NUMBERS = ("status", "retry_after")
Told = bool | int | float | None


class Citation(Struct, frozen=True, omit_defaults=True):
    """A source that the answer cites."""

    source: str
    """Its URL, or else its title or its file's name."""
    text: str | None = None
    """The words of the answer that it supports, if the client tells. It is no quotation."""


class StreamEvent(Struct, frozen=True, omit_defaults=True, gc=False):
    """One event of the client's own stream."""

    step: Literal["start", "delta", "end"]
    kind: Literal["reply", "text", "thinking", "call"]
    key: str | int = ""
    """The id or index by which the client ties the events of one part together."""
    text: str = ""
    """What a delta adds: text, reasoning, or a piece of a call's arguments."""
