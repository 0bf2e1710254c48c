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
from blockproof.providers.anthropic.rules.carrier import CARRIER
from blockproof.providers.anthropic.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.providers.shared.claude import caching_rules, schema_rules, thinking_rules
from blockproof.reference.rules import rules_in

RULES = (
    *rules_in(NAME, leaks, options, content, media, calls, tools),
    *CARRIER.rules_in(schema_rules, thinking_rules, caching_rules),
    *rules_in(NAME, thinking, caching, general_rules),
)
