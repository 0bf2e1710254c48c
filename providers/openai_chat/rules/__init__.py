"""What OpenAI's Chat Completions API rejects."""

from blockproof.providers.openai_chat.rules import (
    calls,
    content,
    leaks,
    media,
    model_limits,
    options,
    schemas,
    tools,
)
from blockproof.providers.openai_chat.wire import NAME
from blockproof.providers.shared import general_rules, openai_rules, openai_schema_rules
from blockproof.reference.rules import rules_in

_OWN = (leaks, content, media, calls, tools, schemas, options, model_limits)
RULES = rules_in(NAME, *_OWN, openai_schema_rules, openai_rules, general_rules)
