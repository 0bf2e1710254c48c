"""What Claude asks of a request, whichever API carries it."""

from blockproof.reference.blocks import RedactedThinkingBlock, ThinkingBlock

SDK_TYPES = "the anthropic SDK's request types"
CONVERSE_EXTRA = "additionalModelRequestFields"
MIN_BUDGET = 1024
MIN_THINKING_TOP_P = 0.95
REASONING = (ThinkingBlock, RedactedThinkingBlock)
FEATURES = frozenset(
    {"thinking", "signatures", "redacted-thinking", "thinking-budget", "ordered-blocks", "prefill"}
    | {"cache-markers", "cache-write-usage", "stop-sequences"}
    | {"error-flag", "tool-finish", "strict-tools"}
)
CHOICES = {"auto": "auto", "any": "required", "none": "none"}
