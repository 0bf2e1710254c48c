"""Rules on what Converse has for some of its models, and refuses for the others."""

import re
from collections.abc import Iterator

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.shared.claude import FOREIGN_FIELDS
from blockproof.providers.shared.claude.fields import misplaced_fields
from blockproof.providers.shared.shapes import member
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule
from blockproof.reference.settings import value_at

_SAMPLING = ("inferenceConfig.temperature", "inferenceConfig.topP")
_OF_OTHERS = "thinking|output_config|anthropic_beta|tool_choice|reasoning_effort"
_REFUSED_EXTRAS = {"anthropic": FOREIGN_FIELDS, "amazon": _OF_OTHERS, "openai": _OF_OTHERS}


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/issues/111043; "
    "https://github.com/run-llama/llama_index/issues/19886; "
    "https://github.com/pydantic/pydantic-ai/issues/2091",
    provider_says="This model doesn't support the field. Remove it and try again.",
)
def field_supported(request: Request) -> Iterator[Violation]:
    """Send stop sequences, sampling, output schemas and strict or forced tools only where taken."""
    model, high = request.spec, request.options.effort == "high"
    refused = {
        ("inferenceConfig.stopSequences",): "no-stop-sequences" in model.traits,
        _SAMPLING: model.sampling == "neither",
        ("inferenceConfig.maxTokens",): high and model.has("unlimited-at-high-effort"),
        ("outputConfig.textFormat",): not model.output_schema,
        ("toolConfig.toolChoice.tool", "toolConfig.toolChoice.any"): model.vendor == "meta",
    }
    for paths, lacks in refused.items():
        for path in paths if lacks and not wire.to_claude(request) else ():
            if value_at(request.body, path) not in (None, []):
                yield Violation(path, f"this model does not support {path}")
    loose = "no-strict-tools" in model.traits and not wire.to_claude(request)
    for tool in request.tools if loose else ():
        if tool.block.strict:
            yield Violation(f"{tool.path}.strict", "this model does not support strict tools")


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/pull/48195",
    provider_says="Unknown parameter",
    needs=[wire.EXTRA],
)
def no_foreign_field(request: Request) -> Iterator[Violation]:
    """Ask Claude to reason by `thinking`, Nova by `reasoningConfig` and GPT by `reasoning`."""
    refused = _REFUSED_EXTRAS.get(request.spec.vendor)
    for name in member(request.body, wire.EXTRA) if refused else ():
        if re.fullmatch(refused or "", name):
            yield Violation(f"{wire.EXTRA}.{name}", f"this model has no field {name}")
    if request.spec.vendor == "anthropic":
        yield from (
            Violation(path, "Claude has no such field") for path in misplaced_fields(request)
        )


@rule(must, evidence="https://github.com/BerriAI/litellm/issues/36536", needs=[wire.EXTRA])
def tool_choice_once(request: Request) -> Iterator[Violation]:
    """Give Claude's own `tool_choice` a `type` exactly when there is no `toolChoice`."""
    own, path = member(request.body, wire.EXTRA, "tool_choice"), f"{wire.EXTRA}.tool_choice.type"
    chosen = member(request.body, "toolConfig", "toolChoice")
    if own and wire.to_claude(request) and ("type" in own) == bool(chosen):
        yield Violation(path, "it conflicts with toolChoice" if chosen else "Field required")
