"""What OpenAI's Chat Completions API rejects."""

from blockproof.providers.openai_chat.rules import (
    calls,
    content,
    media,
    model_limits,
    options,
    schemas,
    tools,
)
from blockproof.providers.openai_chat.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.reference.rules import rules_in

RULES = rules_in(NAME, content, media, calls, tools, schemas, options, model_limits, general_rules)
