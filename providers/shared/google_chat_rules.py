"""What the Chat API of Gemini rejects."""

from collections.abc import Iterator

from blockproof.providers.shared import openai_host_rules as tests
from blockproof.providers.shared.model_rules import prefill_supported
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, should


def thinking_supported(request: Request) -> Iterator[Violation]:
    """For Gemini 2.5 Pro and from Gemini 3, ask for the lowest effort in place of `none`."""
    spec = request.spec
    if request.body.get("reasoning_effort") == "none" and (spec.always_thinks or spec.efforts):
        # The manual rules it out for all of them, but 3.5 Flash takes it. These two do not:
        # https://github.com/buxuku/SmartSub/issues/439
        sure = spec.always_thinks or spec.name in ("gemini-3.5-flash-lite", "gemini-3.6-flash")
        problem = f"{request.model} cannot have its reasoning switched off"
        yield Violation("reasoning_effort", problem, level=None if sure else should)


_UNSIGNED = "Function call is missing a thought_signature"
_BLANK = "function_response.name: Name cannot be empty."
_OPENS = "Please ensure that function call turn comes immediately after a user turn"
_ENDS = "Requests ending with a model turn are not supported."
# For `seed`: https://github.com/mcpchecker/mcpchecker/pull/188
_REFUSED = tests.refuses(
    "store", "metadata", "prompt_cache_key", "frequency_penalty", "seed", body_has=["extra_body"]
)
RULES = [
    tests.reported(_REFUSED, "liliMozi/openhanako/issues/2494", "Unknown name: Cannot find field"),
    tests.reported(tests.first_call_signed, "earendil-works/pi/issues/6733", _UNSIGNED),
    tests.reported(tests.result_has_call, "xinnan-tech/xiaozhi-esp32-server/pull/3287", _BLANK),
    tests.reported(tests.call_follows_user, "editor-code-assistant/eca/issues/247", _OPENS),
    tests.reported(prefill_supported, "duolahypercho/codex-router/pull/322", _ENDS),
    tests.reported(thinking_supported, "HKUDS/DeepTutor/issues/734", "an invalid argument"),
]
