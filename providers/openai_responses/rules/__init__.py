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
from blockproof.providers.shared import general_rules, openai_rules
from blockproof.reference.rules import rules_in

RULES = (
    *rules_in(NAME, leaks, content, media, state, thinking, calls, tools, schemas, options),
    *openai_rules.schema_rules(NAME, schemas.schemas_of),
    *rules_in(NAME, openai_rules, general_rules),
)
