"""What OpenAI's Chat Completions API rejects."""

from blockproof.providers.openai_chat.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.reference.rules import rules_in

RULES = rules_in(NAME, general_rules)
