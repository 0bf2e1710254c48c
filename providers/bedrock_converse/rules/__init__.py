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
from blockproof.providers.bedrock_converse.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.reference.rules import rules_in

RULES = rules_in(NAME, options, content, calls, tools, media, thinking, caching, general_rules)
