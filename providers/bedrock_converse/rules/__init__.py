"""What Bedrock rejects."""

from collections.abc import Iterable

from msgspec.structs import replace

from blockproof.providers.bedrock_converse.rules import (
    caching,
    calls,
    content,
    media,
    models,
    options,
    thinking,
    tools,
)
from blockproof.providers.bedrock_converse.wire import NAME, to_claude
from blockproof.providers.shared import aws_rules, general_rules
from blockproof.providers.shared.claude import (
    caching_rules,
    content_rules,
    option_rules,
    order_rules,
    schema_rules,
    signature_rules,
    thinking_rules,
)
from blockproof.reference.request import Request
from blockproof.reference.rules import Rule, Violation, rules_in, should

_ADVICE_FOR_OTHERS = (
    "text-not-blank",
    "image-type-matches",
    "error-result-not-empty",
    "results-first",
    "forced-tool-supported",
    "tool-name-unique",
)


def _for_claude(rule: Rule) -> Rule:
    """The evidence for the rule is about Claude, and Converse serves other models too."""

    def check(request: Request) -> Iterable[Violation]:
        if to_claude(request):
            return rule.check(request)
        advice = rule.check(request) if rule.name in _ADVICE_FOR_OTHERS else ()
        return (replace(found, level=should) for found in advice)

    return replace(rule, check=check)


_CLAUDES = rules_in(
    NAME, option_rules, content_rules, order_rules, schema_rules, thinking_rules, caching_rules
)
RULES = (
    *rules_in(NAME, aws_rules, options, models, content, calls, tools, media),
    *map(_for_claude, _CLAUDES),
    *rules_in(NAME, signature_rules, thinking, caching, general_rules),
)
