"""Rules on Claude's thinking settings, and on thinking that is sent back."""

from collections.abc import Iterator

from blockproof.providers.shared import signatures
from blockproof.providers.shared.claude import MIN_BUDGET, MIN_THINKING_TOP_P, REASONING
from blockproof.providers.shared.claude.carrier import Carrier, claude_rule
from blockproof.providers.shared.recordings import unless_recorded
from blockproof.providers.shared.turns import open_turns
from blockproof.reference.blocks import RedactedThinkingBlock, ThinkingBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, should

_SDK = "the anthropic SDK's request types"


@claude_rule(
    must,
    evidence="https://github.com/Sylinko/Everywhere/issues/410",
    provider_says='"thinking.type.enabled" is not supported for this model.',
)
def budget_thinking_supported(api: Carrier, request: Request) -> Iterator[Violation]:
    """Use adaptive thinking from Claude Opus 4.7 on, and no thinking before Claude 3.7."""
    if _budget(api, request) is not None and not api.takes_budget(request):
        yield Violation(f"{api.thinking(request)[0]}.type", "this model takes no thinking budget")


@claude_rule(must, evidence=_SDK)
def budget_matches_mode(api: Carrier, request: Request) -> Iterator[Violation]:
    """Send `budget_tokens` with the thinking type `enabled`, and with no other."""
    path, config = api.thinking(request)
    mode, budget = config.get("type"), config.get("budget_tokens")
    if mode == "enabled" and budget is None and api.is_claude(request):
        yield Violation(f"{path}.budget_tokens", "Field required")
    elif mode in ("adaptive", "disabled") and budget is not None:
        yield Violation(
            f"{path}.budget_tokens", "this type of thinking has no budget", level=should
        )


@claude_rule(
    must,
    evidence="https://github.com/themaximalist/llm.js/issues/30",
    provider_says="budget_tokens: Input should be greater than or equal to 1024",
)
def budget_minimum(api: Carrier, request: Request) -> Iterator[Violation]:
    """Give thinking a budget of at least 1024 tokens."""
    if (budget := _budget(api, request)) is not None and budget < MIN_BUDGET:
        problem = f"the budget is {budget}, and the least is {MIN_BUDGET}"
        yield Violation(f"{api.thinking(request)[0]}.budget_tokens", problem)


@claude_rule(
    must,
    evidence="https://github.com/BerriAI/litellm/issues/9001",
    provider_says="`max_tokens` must be greater than `thinking.budget_tokens`",
)
def budget_below_max_tokens(api: Carrier, request: Request) -> Iterator[Violation]:
    """Raise `max_tokens` above the thinking budget, which counts toward it."""
    budget, limit = _budget(api, request), request.options.max_tokens
    if budget is None or limit is None or budget < limit:
        return
    betas = api.betas(request)
    if "interleaved-thinking" not in (betas or ""):  # that beta lifts the limit
        problem = f"the budget is {budget}, and the whole reply may have {limit}"
        level = should if betas is None else None
        yield Violation(f"{api.thinking(request)[0]}.budget_tokens", problem, level=level)


@claude_rule(
    must,
    evidence="https://github.com/mastra-ai/mastra/issues/7507",
    provider_says="Thinking may not be enabled when tool_choice forces tool use.",
)
def thinking_no_forced_tool(api: Carrier, request: Request) -> Iterator[Violation]:
    """With a thinking budget, leave the tool choice automatic or use an output schema."""
    forced = request.options.force_tool or request.options.tool_choice == "required"
    if forced and _budget(api, request) is not None:
        yield Violation(api.tool_choice, "a tool is forced while thinking is on")


@claude_rule(
    must,
    evidence="https://github.com/MartialBE/one-hub/issues/529",
    provider_says="`temperature` may only be set to 1 when thinking is enabled",
)
def thinking_temperature(api: Carrier, request: Request) -> Iterator[Violation]:
    """Leave out `temperature` while thinking is on."""
    temperature = request.options.temperature
    if request.options.thinking and temperature not in (None, 1) and api.is_claude(request):
        yield Violation(api.temperature, f"the temperature is {temperature} while thinking is on")


@claude_rule(should, evidence="Anthropic's guide to extended thinking")
def thinking_sampling(api: Carrier, request: Request) -> Iterator[Violation]:
    """While thinking is on, leave out `top_k` and keep `top_p` at 0.95 or more."""
    if request.options.thinking and api.is_claude(request):
        if (top_p := request.options.top_p) is not None and top_p < MIN_THINKING_TOP_P:
            yield Violation(api.top_p, f"top_p is {top_p} while thinking is on")
        if path := api.top_k(request):
            yield Violation(path, "top_k is set while thinking is on")


@claude_rule(
    must,
    evidence="https://github.com/deepset-ai/haystack-core-integrations/issues/2146",
    provider_says="Expected `thinking` or `redacted_thinking`, but found `tool_use`",
)
def tool_turn_starts_with_thinking(api: Carrier, request: Request) -> Iterator[Violation]:
    """Send the reply's thinking back ahead of its calls, even when it has no text."""
    if _budget(api, request) is None or request.continues:
        return
    # Later steps of the loop need none: without interleaving, Claude thinks only before the first.
    for turn in open_turns(request)[:1]:
        if turn.parts and type(turn.parts[0].block) not in REASONING:
            # Anthropic's guide now says that such a request silently loses its thinking instead.
            problem = "the open tool turn does not start with thinking"
            yield Violation(turn.parts[0].path, problem, level=unless_recorded(request))


@claude_rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/25005",
    provider_says="thinking.signature: Field required",
)
def thinking_signed(api: Carrier, request: Request) -> Iterator[Violation]:
    """Keep the signature with its thinking. Send unsigned thinking as text, or leave it out."""
    for part in request.parts(ThinkingBlock):
        if not part.block.signature and api.is_claude(request):
            yield Violation(part.path + api.signature, "this thinking has no signature")


@claude_rule(
    must,
    evidence="https://github.com/anthropics/anthropic-sdk-python/issues/1598",
    provider_says="Invalid `signature` in `thinking` block",
)
def signature_unaltered(api: Carrier, request: Request) -> Iterator[Violation]:
    """Keep the signature on its block and send it back unchanged."""
    return signatures.altered_seals(request, ThinkingBlock, api.signature)


@claude_rule(must, evidence=_SDK, provider_says="Invalid `data` in `redacted_thinking` block")
def redacted_unaltered(api: Carrier, request: Request) -> Iterator[Violation]:
    """Send redacted thinking back with its data unchanged, and encoded only once."""
    yield from signatures.altered_seals(request, RedactedThinkingBlock, api.redacted)
    for part in request.parts(RedactedThinkingBlock):
        if not part.block.data:
            yield Violation(
                part.path + api.redacted, "the data is empty", level=unless_recorded(request)
            )


@claude_rule(
    must,
    evidence="https://github.com/eclipse-theia/theia/issues/18044",
    provider_says="each thinking block must contain thinking",
)
def thinking_unedited(api: Carrier, request: Request) -> Iterator[Violation]:
    """Send thinking back with the text that was signed: not blanked, trimmed or merged."""
    return signatures.edited_thinking(request)


@claude_rule(
    must,
    evidence="https://github.com/UKGovernmentBEIS/inspect_ai/pull/4922",
    provider_says="`thinking` or `redacted_thinking` blocks in the latest assistant message "
    "cannot be modified",
)
def thinking_in_order(api: Carrier, request: Request) -> Iterator[Violation]:
    """Keep every thinking and redacted block of the latest turn, in the order given."""
    return signatures.rearranged_reasoning(request)


def _budget(api: Carrier, request: Request) -> int | None:
    """The budget, if Claude is given one. Adaptive thinking has none."""
    _, config = api.thinking(request)
    budget = config.get("budget_tokens") if config.get("type") == "enabled" else None
    return budget if type(budget) is int and api.is_claude(request) else None
