"""Rules on thought signatures and the thinking settings."""

from collections.abc import Iterator

from blockproof.providers.gemini.request_reader import thinking_level
from blockproof.providers.gemini.rules.walks import SDK, generation_config, on_vertex, unless
from blockproof.providers.gemini.settings import takes_budget
from blockproof.providers.gemini.wire import LEVELS
from blockproof.providers.shared.proto_json import Node
from blockproof.providers.shared.shapes import decode_base64
from blockproof.providers.shared.signatures import altered_seals, seal
from blockproof.providers.shared.turns import open_turns
from blockproof.reference.blocks import ImageBlock, ThinkingBlock, ToolUseBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should

NEEDS = ("generationConfig", "generation_config", ImageBlock, ThinkingBlock, ToolUseBlock)
_GUIDE = "https://ai.google.dev/gemini-api/docs/thought-signatures"
_CORRUPTED = "https://github.com/platberlitz/SillyBunny/pull/647"


def _config(request: Request) -> Node:
    return generation_config(request).child("thinkingConfig")


@rule(
    must,
    evidence=_GUIDE,
    provider_says="Function call is missing a thought_signature in functionCall parts.",
)
def first_call_signed(request: Request) -> Iterator[Violation]:
    """Send the signature back beside its call; for a call from elsewhere, send the placeholder."""
    if request.spec.has("signed-calls"):
        for turn in open_turns(request):
            steps = ([p for p in m.parts if type(p.block) is ToolUseBlock] for m in turn.messages)
            for later, calls in enumerate(filter(None, steps)):
                node = Node(calls[0].path, calls[0].raw)
                if not node.get("thoughtSignature"):
                    # The service may merge neighbouring contents.
                    yield Violation(node.at("thoughtSignature"), level=unless(later))


@rule(
    must,
    evidence="https://github.com/archestra-ai/archestra/issues/2548",
    provider_says="Image part is missing a thought_signature",
)
def image_signed(request: Request) -> Iterator[Violation]:
    """Send an image that the model made back with the signature that was on its part."""
    for message in request.messages if request.spec.has("draws") else ():
        for part in message.parts if message.role == "assistant" else ():
            node = Node(part.path, part.raw)
            signed = node.get("thoughtSignature") or node.flag("thought")
            if type(part.block) is ImageBlock and not signed:
                yield Violation(node.at("thoughtSignature"))


@rule(must, evidence=_CORRUPTED, provider_says="Corrupted thought signature.")
def signature_unaltered(request: Request) -> Iterator[Violation]:
    """Keep the signature on its part and send it back unchanged, encoded once."""
    return altered_seals(request, ThinkingBlock, ".thoughtSignature")


@rule(must, evidence=SDK, provider_says="Base64 decoding failed")
def signature_is_base64(request: Request) -> Iterator[Violation]:
    """Send the signature as the base64 text that it came as."""
    for part in request.parts(ThinkingBlock):
        if part.block.signature and not decode_base64(part.block.signature):
            yield Violation(Node(part.path, part.raw).at("thoughtSignature"))


@rule(should, evidence=_GUIDE)
def signature_on_its_part(request: Request) -> Iterator[Violation]:
    """Send a call's signature on that call, and not on the text or the call next to it."""
    issued = {
        seal(before): block.name
        for reply in request.issued
        for before, block in zip(reply.blocks, reply.blocks[1:], strict=False)
        if type(before) is ThinkingBlock and not before.text and type(block) is ToolUseBlock
    }
    parts = [p for p in request.parts(ThinkingBlock) if p.block.signature in issued]
    # A copy on other parts does no harm.
    placed = {
        part.block.signature
        for part in parts
        if Node("", part.raw).child("functionCall").get("name") == issued[part.block.signature]
    }
    for part in parts:
        if part.block.signature not in placed:
            message = f"this signature came on the call of {issued[part.block.signature]!r}"
            yield Violation(part.path, message)


@rule(
    must,
    evidence="https://github.com/RooCodeInc/Roo-Code/issues/4399",
    provider_says="The thinking budget is invalid.",
)
def budget_in_range(request: Request) -> Iterator[Violation]:
    """Keep the budget in the model's range, or send -1. Pro models cannot switch thinking off."""
    config, model = _config(request), request.spec
    budget = config.integer("thinkingBudget")
    if budget is not None and not takes_budget(model, budget):
        message = f"this model does not take a thinking budget of {budget}"
        yield Violation(config.at("thinkingBudget"), message)


@rule(
    must,
    evidence="https://github.com/lobehub/lobehub/pull/9633; "
    "https://github.com/iBUHub/AIStudioToAPI/issues/213",
    provider_says="Thinking is not enabled for this model",
)
def model_thinks(request: Request) -> Iterator[Violation]:
    """Leave out `thinkingConfig` for Gemini 2.5 Flash Image, and for models before Gemini 2.5."""
    if request.options.thinking and not request.spec.thinking:
        sure = on_vertex(request) or request.spec.has("only-draws")
        yield Violation(_config(request).path, level=unless(not sure))


@rule(
    must,
    evidence="https://github.com/Kilo-Org/kilocode/issues/4490",
    provider_says="Thinking level is not supported for this model.",
)
def level_supported(request: Request) -> Iterator[Violation]:
    """Send only a `thinkingLevel` that the model has. Before Gemini 3, send `thinkingBudget`."""
    config, efforts = _config(request), request.spec.efforts
    levels, rerouted = LEVELS if efforts is None else efforts, request.spec.has("rerouted")
    if (level := thinking_level(config)) and level not in levels:
        problem = (
            f"the level {level!r} is not among this model's: {', '.join(levels) or 'no levels'}"
        )
        yield Violation(config.at("thinkingLevel"), problem, level=unless(rerouted))


@rule(
    must,
    evidence="https://github.com/Tom-Ryder/AgentRunKit/pull/7",
    provider_says="You can only set only one of thinking budget and thinking level.",
)
def level_or_budget(request: Request) -> Iterator[Violation]:
    """Send a thinking level or a budget, not both."""
    config = _config(request)
    if thinking_level(config) and config.get("thinkingBudget") is not None:
        yield Violation(config.path, "both a level and a budget are set")


@rule(should, evidence="https://github.com/BerriAI/litellm/pull/11194")
def thoughts_need_budget(request: Request) -> Iterator[Violation]:
    """Do not ask for thoughts while switching thinking off."""
    config = _config(request)
    if config.flag("includeThoughts") and config.integer("thinkingBudget") == 0:
        yield Violation(config.path, "thoughts are requested with a zero budget")
