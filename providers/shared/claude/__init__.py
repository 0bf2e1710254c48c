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
FOREIGN_FIELDS = (
    "frequency_penalty|presence_penalty|logit_bias|logprobs|max_completion_tokens|n|seed|stop"
    "|max_output_tokens|parallel_tool_calls|reasoning_effort|response_format|stream_options|user"
    "|functions|reasoning|reasoningConfig|store|prompt_cache_key|betas|extra_body|extra_headers"
)
"""A pattern of what other APIs and SDKs have at the top level, and Claude refuses."""
