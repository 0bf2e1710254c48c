"""What Anthropic rejects."""

from blockproof.providers.anthropic.rules import content
from blockproof.providers.anthropic.wire import NAME
from blockproof.providers.shared import general_rules
from blockproof.reference.rules import rules_in

RULES = rules_in(NAME, content, general_rules)
