"""What Gemini rejects."""

from blockproof.providers.gemini.rules import (
    calls,
    content,
    media,
    options,
    schemas,
    thinking,
    tools,
)
from blockproof.providers.gemini.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.reference.rules import rules_in

RULES = rules_in(NAME, content, media, calls, thinking, tools, schemas, options, general_rules)
