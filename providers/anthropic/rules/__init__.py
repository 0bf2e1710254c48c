"""What Anthropic rejects."""

from blockproof.providers.anthropic.rules import (
    caching,
    calls,
    content,
    leaks,
    media,
    options,
    thinking,
    tools,
)
from blockproof.providers.anthropic.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.reference.rules import rules_in

RULES = rules_in(
    NAME, leaks, options, content, media, calls, tools, thinking, caching, general_rules
)
