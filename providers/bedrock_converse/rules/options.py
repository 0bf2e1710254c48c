"""Rules on the model id, the headers and the settings of a request."""

import re
from collections.abc import Iterator

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.models import family_of
from blockproof.providers.bedrock_converse.wire import member
from blockproof.providers.shared.recordings import unless_recorded
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_REGION = re.compile(r"^(us|us-gov|eu|apac|au|jp|ca|global)\.")
_NO_VENDOR = re.compile(r"[a-z0-9]+(-[a-z0-9]+)+(:\d+)?")
_BAD_VERSION = re.compile(r"[a-z0-9-]+\.[a-z0-9.-]+:[A-Za-z]\w*")
_METADATA = re.compile(r"[a-zA-Z0-9\s:_@$#=/+,.-]{0,256}")
_ENUMS = {
    ("performanceConfig", "latency"): ("standard", "optimized"),
    ("serviceTier", "type"): ("priority", "default", "flex", "reserved"),
    ("guardrailConfig", "trace"): ("enabled", "disabled", "enabled_full"),
    ("guardrailConfig", "streamProcessingMode"): ("sync", "async"),
    ("outputConfig", "effort"): ("low", "medium", "high", "xhigh", "max"),
}


@rule(must, evidence="recorded traffic", provider_says="The provided model identifier is invalid.")
def model_id_form(request: Request) -> Iterator[Violation]:
    """Name the model as `vendor.model`, with a region prefix for a profile, or by its ARN."""
    name = _REGION.sub("", request.model)
    if _NO_VENDOR.fullmatch(name) or _BAD_VERSION.fullmatch(name):
        yield Violation("", f"{request.model!r} does not have the form of a Bedrock model id")


@rule(
    should,
    evidence="https://github.com/Laisky/one-api/issues/245",
    provider_says="Invocation of this model ID with on-demand throughput isn’t supported.",
)
def inference_profile(request: Request) -> Iterator[Violation]:
    """In most regions, reach Claude 4 and later through a profile: prefix `us.` or `global.`."""
    if re.match(r"anthropic\.claude-[a-z]+-[4-9]", request.model):
        yield Violation("", f"{request.model!r} is a model, not an inference profile")


@rule(must, evidence=wire.SERVICE_MODEL, status=404)
def model_id_encoded(request: Request) -> Iterator[Violation]:
    """Percent-encode the model id once, so that an ARN is one segment of the path."""
    target = wire.PATH.search(request.http.path) if request.live else None
    if target and target[1].startswith("arn") and ("/" in target[1] or "%" in request.model):
        yield Violation("", "the ARN in the path is not percent-encoded exactly once")


@rule(should, evidence=wire.SERVICE_MODEL, status=403)
def api_key(request: Request) -> Iterator[Violation]:
    """Send a bearer key, or sign the request with Signature Version 4."""
    scheme = request.http.headers.get("authorization", "").lower()
    if request.live and not scheme.startswith(("bearer ", "aws4-")):
        yield Violation("", "the request has neither a bearer key nor a signature")


@rule(must, evidence=wire.SERVICE_MODEL)
def setting_in_range(request: Request) -> Iterator[Violation]:
    """Keep `temperature` and `topP` from 0 to 1."""
    for path, value in _sampling(request):
        if not 0 <= value <= 1:
            yield Violation(path, f"{value} is not from 0 to 1")


@rule(
    must,
    evidence="https://github.com/Vali-98/ChatterUI/issues/564",
    provider_says="`temperature` and `top_p` cannot both be specified for this model",
)
def temperature_or_top_p(request: Request) -> Iterator[Violation]:
    """Set only one of `temperature` and `topP` for Claude 4.1 and later."""
    if family_of(request.model).sampling == "either" and len(_sampling(request)) == 2:
        yield Violation("inferenceConfig.topP")


@rule(
    must,
    evidence="https://github.com/DayuanJiang/next-ai-draw-io/issues/861",
    provider_says="`temperature` is deprecated for this model.",
)
def sampling_supported(request: Request) -> Iterator[Violation]:
    """Leave out `temperature` and `topP` for Claude Opus 4.7 and later."""
    for path, value in _sampling(request) if family_of(request.model).sampling == "neither" else ():
        if value < 0.99:
            yield Violation(path, "this model takes no sampling settings")


@rule(must, evidence=wire.SERVICE_MODEL)
def max_tokens_range(request: Request) -> Iterator[Violation]:
    """Keep `maxTokens` from 1 to the model's limit, or leave it out."""
    given, limit = request.options.max_tokens, family_of(request.model).max_output
    if given is not None and not 1 <= given <= (limit or given):
        bound = "below 1" if given < 1 else f"over the model's limit of {limit}"
        yield Violation("inferenceConfig.maxTokens", f"{given} is {bound}")


@rule(must, evidence=f"{wire.SERVICE_MODEL}; https://github.com/BerriAI/litellm/issues/3286")
def stop_sequence_not_blank(request: Request) -> Iterator[Violation]:
    """Leave out a stop sequence that is empty or, for Claude, only whitespace."""
    for i, text in enumerate(request.options.stop):
        if not text or (text.isspace() and family_of(request.model).claude):
            yield Violation(f"inferenceConfig.stopSequences[{i}]", "this stop sequence is blank")


@rule(must, evidence=wire.SERVICE_MODEL)
def response_paths_valid(request: Request) -> Iterator[Violation]:
    """Ask for at most ten extra fields, each by a JSON Pointer such as `/stop_sequence`."""
    field = "additionalModelResponseFieldPaths"
    for i, pointer in enumerate(request.body.get(field) or ()):
        if i == 10 or not pointer.startswith("/") or len(pointer) > 256:
            yield Violation(f"{field}[{i}]", "this is no JSON Pointer, or one too many")


@rule(must, evidence=wire.SERVICE_MODEL)
def metadata_valid(request: Request) -> Iterator[Violation]:
    """Keep `requestMetadata` to 16 pairs of short, plain text."""
    for i, (key, value) in enumerate(member(request.body, "requestMetadata").items()):
        if i == 16 or not (key and _METADATA.fullmatch(key) and _METADATA.fullmatch(value)):
            level = unless_recorded(request)  # scrubbing leaves odd characters
            yield Violation(f"requestMetadata.{key}", "this pair is not allowed", level=level)


@rule(should, evidence=wire.SERVICE_MODEL)
def known_value(request: Request) -> Iterator[Violation]:
    """Use one of the values that the API lists for this setting."""
    for (section, name), values in _ENUMS.items():
        if section in request.body and member(request.body, section).get(name) not in (
            None,
            *values,
        ):
            yield Violation(f"{section}.{name}", f"it is not one of: {', '.join(values)}")


def _sampling(request: Request) -> list[tuple[str, float]]:
    given = {"temperature": request.options.temperature, "topP": request.options.top_p}
    return [(f"inferenceConfig.{key}", value) for key, value in given.items() if value is not None]
