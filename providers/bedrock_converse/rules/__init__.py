"""What Bedrock rejects."""

from blockproof.providers.bedrock_converse.rules import (
    caching,
    calls,
    content,
    media,
    options,
    thinking,
    tools,
)
from blockproof.providers.bedrock_converse.rules.carrier import CARRIER
from blockproof.providers.bedrock_converse.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.providers.shared.claude import caching_rules, schema_rules, thinking_rules
from blockproof.reference.rules import rules_in

RULES = (
    *rules_in(NAME, options, content, calls, tools, media),
    *CARRIER.rules_in(schema_rules, thinking_rules, caching_rules),
    *rules_in(NAME, thinking, caching, general_rules),
)
