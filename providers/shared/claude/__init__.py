"""What Claude asks of a request, whichever API carries it."""

from blockproof.reference.blocks import RedactedThinkingBlock, ThinkingBlock

SDK_TYPES = "the anthropic SDK's request types"
CONVERSE_EXTRA = "additionalModelRequestFields"
MIN_BUDGET = 1024
MIN_THINKING_TOP_P = 0.95
REASONING = (ThinkingBlock, RedactedThinkingBlock)
