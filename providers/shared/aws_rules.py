"""Rules on Bedrock's model ids, which are the same for each of its APIs."""

import re
from collections.abc import Iterator

from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

_REGION = re.compile(r"^(us|us-gov|eu|apac|au|jp|ca|in|global)\.")
_NO_VENDOR = re.compile(r"[a-z0-9]+(-[a-z0-9]+)+(:\d+)?")
_BAD_VERSION = re.compile(r"[a-z0-9-]+\.[a-z0-9.-]+:[A-Za-z]\w*")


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
