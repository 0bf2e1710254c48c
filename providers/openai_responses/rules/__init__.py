"""What OpenAI's Responses API rejects."""

from blockproof.providers.openai_responses.rules import (
    calls,
    content,
    leaks,
    media,
    options,
    schemas,
    state,
    thinking,
    tools,
)
from blockproof.providers.openai_responses.wire import NAME
from blockproof.providers.shared import general_rules, openai_rules, openai_schema_rules
from blockproof.reference.rules import rules_in

_OWN = (leaks, content, media, state, thinking, calls, tools, schemas, options)
RULES = rules_in(NAME, *_OWN, openai_schema_rules, openai_rules, general_rules)
