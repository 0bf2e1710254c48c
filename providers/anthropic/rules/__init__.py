"""What Anthropic rejects."""

from blockproof.providers.anthropic.rules import (
    caching,
    calls,
    content,
    leaks,
    media,
    options,
    tools,
)
from blockproof.providers.anthropic.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.providers.shared.claude import (
    caching_rules,
    content_rules,
    option_rules,
    order_rules,
    schema_rules,
    signature_rules,
    thinking_rules,
)
from blockproof.reference.rules import rules_in

RULES = rules_in(
    NAME,
    *(leaks, options, option_rules, content, media, calls, content_rules, tools, schema_rules),
    *(order_rules, thinking_rules, signature_rules, caching_rules, caching, general_rules),
)
