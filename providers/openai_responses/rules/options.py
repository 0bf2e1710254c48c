"""Rules on the parameters beside the input."""

from collections.abc import Iterator

from blockproof.providers.openai_responses import wire
from blockproof.providers.openai_responses.models import family_of
from blockproof.providers.openai_responses.rules.walks import effort_of, items
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_RANGES = {
    "temperature": (0, 2),
    "top_p": (0, 1),
    "top_logprobs": (0, 20),
}
_WORDS = {
    "truncation": ("auto", "disabled"),
    "service_tier": ("auto", "default", "flex", "scale", "priority", "fast", "ultrafast"),
    "prompt_cache_retention": ("in_memory", "24h"),
}


@rule(must, evidence="recorded traffic", provider_says="decimal below minimum value")
def in_range(request: Request) -> Iterator[Violation]:
    """Keep each number within its documented range."""
    for name, (low, high) in _RANGES.items():
        value = request.body.get(name)
        if value is not None and not low <= value <= high:
            yield Violation(name, f"{value} is not between {low} and {high}")


@rule(
    must,
    evidence="https://github.com/vectorize-io/hindsight/issues/58",
    provider_says="integer below minimum value. Expected a value >= 16",
)
def max_tokens_range(request: Request) -> Iterator[Violation]:
    """Allow at least 16 output tokens."""
    limit = request.options.max_tokens
    if limit is not None and limit < wire.MIN_OUTPUT_TOKENS:
        yield Violation("max_output_tokens", f"{limit} is below {wire.MIN_OUTPUT_TOKENS}")


@rule(
    must,
    evidence="https://github.com/ThinkInAIXYZ/deepchat/issues/655",
    provider_says="Unsupported parameter: 'temperature' is not supported with this model",
)
def sampling_supported(request: Request) -> Iterator[Violation]:
    """Leave out `temperature` and `top_p` while the model reasons."""
    if not family_of(request.model).takes_sampling(effort_of(request)):
        for name in ("temperature", "top_p"):
            if request.body.get(name) not in (None, 1):
                yield Violation(name, f"{request.model} takes no {name} while it reasons")


@rule(should, evidence=wire.SDK_TYPES)
def known_value(request: Request) -> Iterator[Violation]:
    """Check the spelling. If the provider added this value lately, ignore the warning."""
    for name, words in _WORDS.items():
        if request.body.get(name) not in (None, *words):
            yield Violation(name, f"{request.body[name]!r:.60} is none of {', '.join(words)}")


@rule(should, evidence=wire.SDK_TYPES)
def stream_options_need_stream(request: Request) -> Iterator[Violation]:
    """Send `stream_options` only with `stream` set to true."""
    if request.body.get("stream_options") and not request.options.stream:
        yield Violation("stream_options")


@rule(should, evidence=wire.SDK_TYPES)
def breakpoints_supported(request: Request) -> Iterator[Violation]:
    """Send `prompt_cache_breakpoint` only to GPT-5.6 and later models."""
    if family_of(request.model).cache_breakpoints is False:
        yield from (Violation(message.path) for message in items(request) if message.cache)
