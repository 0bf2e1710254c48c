"""Rules on sampling, limits and headers."""

from collections.abc import Iterator

from blockproof.providers.anthropic import wire
from blockproof.providers.anthropic.models import EFFORTS, family_of
from blockproof.providers.anthropic.reader import setting
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_NOT_NULL = ("system", "temperature", "top_p", "top_k", "stop_sequences", "tools", "tool_choice")


@rule(
    must,
    evidence="https://github.com/OpenHands/OpenHands/issues/11090",
    provider_says="max_tokens is over the maximum allowed number of output tokens for the model",
)
def max_tokens_range(request: Request) -> Iterator[Violation]:
    """Keep `max_tokens` between 0 and the model's output limit."""
    asked, limit = request.body["max_tokens"], family_of(request.model).max_output
    if asked < 0:
        yield Violation("max_tokens", "max_tokens is negative")
    elif limit and asked > limit:
        yield Violation("max_tokens", f"{asked} > {limit}, the most for {request.model}")


@rule(
    must,
    evidence="https://github.com/anthropics/anthropic-sdk-python/issues/893",
    provider_says="range: 0..1",
)
def setting_in_range(request: Request) -> Iterator[Violation]:
    """Keep `temperature` and `top_p` from 0 to 1, and `top_k` at 0 or more."""
    for key in ("temperature", "top_p", "top_k"):
        value = request.body.get(key)
        if value is not None and (value < 0 or (value > 1 and key != "top_k")):
            # Older models took -1 to mean unset.
            yield Violation(key, f"{value} is out of range", level=should if value == -1 else None)


@rule(
    must,
    evidence="https://github.com/Vali-98/ChatterUI/issues/564",
    provider_says="`temperature` and `top_p` cannot both be specified for this model",
)
def temperature_or_top_p(request: Request) -> Iterator[Violation]:
    """Send `temperature` or `top_p`, not both."""
    both = None not in (request.options.temperature, request.options.top_p)
    if both and not family_of(request.model).temperature_with_top_p:
        yield Violation("top_p")


@rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/issues/3721",
    provider_says="`temperature` is deprecated for this model.",
)
def sampling_supported(request: Request) -> Iterator[Violation]:
    """Leave out `temperature`, `top_p` and `top_k` from Claude Opus 4.7 on."""
    defaults = {"temperature": (1,), "top_p": (0.99, 0.999, 1), "top_k": ()}
    for key in () if family_of(request.model).sampling else defaults:
        if request.body.get(key) not in (None, *defaults[key]):
            yield Violation(key, f"`{key}` is deprecated for this model")


@rule(must, evidence="recorded traffic", provider_says="This model does not support effort level")
def effort_supported(request: Request) -> Iterator[Violation]:
    """Ask for an effort level that the model has, and for none before Claude Opus 4.5."""
    effort, levels = (
        setting(request.body, "output_config", "effort"),
        family_of(request.model).efforts,
    )
    if effort is not None and effort not in levels:
        may_be_new = levels == EFFORTS and effort not in ("none", "minimal")
        problem = f"the effort {effort!r} is not among this model's: {', '.join(levels) or 'none'}"
        yield Violation("output_config.effort", problem, level=should if may_be_new else None)


@rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/3286",
    provider_says="stop_sequences: each stop sequence must contain non-whitespace",
)
def stop_sequence_not_blank(request: Request) -> Iterator[Violation]:
    """Leave out a stop sequence that is empty or only whitespace."""
    for i, text in enumerate(request.options.stop):
        if not text.strip():
            yield Violation(f"stop_sequences[{i}]")


@rule(should, evidence=wire.SDK_TYPES)
def option_not_null(request: Request) -> Iterator[Violation]:
    """Leave out an option that is not set, instead of sending null."""
    for key in _NOT_NULL:
        if request.body.get(key, key) is None:
            yield Violation(key)


@rule(should, evidence=wire.SDK_TYPES)
def service_tier_known(request: Request) -> Iterator[Violation]:
    """Ask for the service tier `auto` or `standard_only`."""
    if request.body.get("service_tier") not in (None, "auto", "standard_only"):
        yield Violation("service_tier")


@rule(
    must,
    evidence="the anthropic SDK's default headers",
    provider_says="anthropic-version: header is required",
)
def version_header(request: Request) -> Iterator[Violation]:
    """Send the header `anthropic-version: 2023-06-01`."""
    if request.live and not (
        request.http.headers.get("anthropic-version") or request.body.get("anthropic_version")
    ):
        yield Violation("headers.anthropic-version")


@rule(
    should,
    evidence="the anthropic SDK's default headers",
    provider_says="x-api-key header is required",
    status=401,
)
def api_key(request: Request) -> Iterator[Violation]:
    """Send the key in `x-api-key`, or a token in `authorization`."""
    if request.live and request.http.headers.keys().isdisjoint(("x-api-key", "authorization")):
        yield Violation("headers.x-api-key")
