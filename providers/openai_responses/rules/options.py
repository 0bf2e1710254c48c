"""Rules on the parameters beside the input."""

from collections.abc import Iterator

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.rules.walks import items
from blockproof.providers.shared import model_rules
from blockproof.providers.shared.openai_rules import fixed_sampling, of_own_models
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should
from blockproof.reference.settings import value_at

in_range = shared(
    model_rules.setting_in_range,
    must,
    "in-range",
    evidence="recorded traffic",
    provider_says="decimal below minimum value",
    code="decimal_below_min_value",
)
sampling_supported = shared(
    of_own_models(fixed_sampling),
    must,
    "sampling-supported",
    evidence="https://github.com/ThinkInAIXYZ/deepchat/issues/655",
    provider_says="is not supported with this model",
)


@rule(
    must,
    evidence="https://github.com/vectorize-io/hindsight/issues/58",
    provider_says="integer below minimum value. Expected a value >= 16",
    code="integer_below_min_value",
)
def max_tokens_range(request: Request) -> Iterator[Violation]:
    """Allow at least 16 output tokens."""
    limit = request.options.max_tokens
    if limit is not None and limit < wire.MIN_OUTPUT_TOKENS:
        yield Violation("max_output_tokens", f"{limit} is below {wire.MIN_OUTPUT_TOKENS}")


@rule(must, evidence="https://github.com/openai/codex/pull/7845", provider_says="Invalid value")
def setting_word_valid(request: Request) -> Iterator[Violation]:
    """To switch a setting off, leave it out. The API has no word for that, and no empty one."""
    for path in ("reasoning.summary", "reasoning.effort", "text.verbosity", "service_tier"):
        word = value_at(request.body, path)
        if word in ("", "off", "disabled", "none") and (path, word) != ("reasoning.effort", "none"):
            yield Violation(path, f"{word!r} is not one of its values")


@rule(should, evidence=wire.SDK_TYPES)
def stream_options_need_stream(request: Request) -> Iterator[Violation]:
    """Send `stream_options` only with `stream` set to true."""
    if request.body.get("stream_options") and not request.options.stream:
        yield Violation("stream_options")


@rule(should, evidence=wire.SDK_TYPES)
def breakpoints_supported(request: Request) -> Iterator[Violation]:
    """Send `prompt_cache_breakpoint` only to GPT-5.6 and later models."""
    if request.spec.vendor == "openai" and "breakpoints" not in request.spec.traits:
        yield from (Violation(message.path) for message in items(request) if message.cache)
