"""Rules on the model id, the headers and the settings of a request."""

import re
from collections.abc import Iterator

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared import model_rules
from blockproof.providers.shared.shapes import member
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, shared, should

_METADATA = re.compile(r"[a-zA-Z0-9\s:_@$#=/+,.-]{0,256}")
_ENUMS = {
    ("performanceConfig", "latency"): ("standard", "optimized"),
    ("serviceTier", "type"): ("priority", "default", "flex", "reserved"),
    ("guardrailConfig", "trace"): ("enabled", "disabled", "enabled_full"),
    ("guardrailConfig", "streamProcessingMode"): ("sync", "async"),
    ("outputConfig", "effort"): ("low", "medium", "high", "xhigh", "max"),
}

setting_in_range = shared(model_rules.setting_in_range, must, evidence=wire.SERVICE_MODEL)


@rule(must, evidence=wire.SERVICE_MODEL, status=404)
def model_id_encoded(request: Request) -> Iterator[Violation]:
    """Percent-encode the model id once, so that an ARN is one segment of the path."""
    target = wire.PATH.search(request.http.path)
    if target and target[1].startswith("arn") and ("/" in target[1] or "%" in request.model):
        yield Violation("", "the ARN in the path is not percent-encoded exactly once")


@rule(should, evidence=wire.SERVICE_MODEL, status=403)
def api_key(request: Request) -> Iterator[Violation]:
    """Send a bearer key, or sign the request with Signature Version 4."""
    scheme = request.http.headers.get("authorization", "").lower()
    if request.http.headers and not scheme.startswith(("bearer ", "aws4-")):
        yield Violation(
            "headers.authorization", "the request has neither a bearer key nor a signature"
        )


@rule(must, evidence=wire.SERVICE_MODEL)
def max_tokens_range(request: Request) -> Iterator[Violation]:
    """Keep `maxTokens` from 1 to the model's limit, or leave it out."""
    given, limit = request.options.max_tokens, request.spec.max_output
    if given is not None and not 1 <= given <= (limit or given):
        bound = "below 1" if given < 1 else f"over the model's limit of {limit}"
        # Bedrock may count a limit such as 64,000 in units of 1,024.
        level = should if limit and limit < given <= limit * 1.024 else None
        yield Violation("inferenceConfig.maxTokens", f"{given} is {bound}", level=level)


@rule(must, evidence=f"{wire.SERVICE_MODEL}; https://github.com/BerriAI/litellm/issues/3286")
def stop_sequence_not_blank(request: Request) -> Iterator[Violation]:
    """Leave out a stop sequence that is empty or, for Claude, only whitespace."""
    for i, text in enumerate(request.options.stop):
        if not text or (text.isspace() and wire.to_claude(request)):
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
            yield Violation(f"requestMetadata.{key}", "this pair is not allowed")


@rule(should, evidence=wire.SERVICE_MODEL)
def known_value(request: Request) -> Iterator[Violation]:
    """Use one of the values that the API lists for this setting."""
    for (section, name), values in _ENUMS.items():
        if member(request.body, section).get(name) not in (None, *values):
            yield Violation(f"{section}.{name}", f"it is not one of: {', '.join(values)}")
