"""What depends on the model. An unknown one, such as a profile's ARN, has no limits of its own."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

Thinking = Literal[
    "budget", "adaptive", "nova", "reasoning_effort", "reasoning_config", "always", "never"
]


class Family(Struct, frozen=True):
    claude: bool = False
    thinking: Thinking = "budget"
    """How reasoning is asked for."""
    sampling: Literal["both", "either", "neither"] = "both"
    """Which of temperature and topP a request may set."""
    max_output: int | None = None
    user_first: bool = False
    user_last: bool = False
    results_alone: bool = False
    """Whether a turn with tool results can hold nothing else."""
    result_status: bool = True
    replays_reasoning: bool = True
    cache: Literal["all", "messages", "none"] = "all"
    """`messages` is system content and messages, with no choice of lifetime."""
    refuses: frozenset[str] = frozenset()
    """Kinds of media."""
    refuses_in_results: frozenset[str] = frozenset()
    reads_s3: bool = True


_CLAUDE = Family(claude=True, refuses=frozenset({"video", "audio"}))
_NOVA = Family(
    thinking="never",
    user_first=True,
    cache="messages",
    refuses_in_results=frozenset({"document", "video"}),
)
_PLAIN = Family(thinking="never", user_first=True, cache="none")

_FAMILIES = {
    r"claude-(v2|instant|3-(5-)?[a-z])": replace(_CLAUDE, thinking="never"),
    r"claude-(3-7|(sonnet|opus)-4-2025)": _CLAUDE,
    r"claude-opus-4-1\b": replace(_CLAUDE, sampling="either", max_output=32_768),
    r"claude-[a-z]+-4-5\b": replace(_CLAUDE, sampling="either", max_output=65_536, reads_s3=False),
    r"claude-[a-z]+-4-6\b": replace(_CLAUDE, sampling="either", user_last=True),
    r"claude-(opus-4-[78]|[a-z]+-5)\b": replace(
        _CLAUDE, thinking="adaptive", sampling="neither", user_last=True
    ),
    r"anthropic\.claude": _CLAUDE,
    r"amazon\.nova-2": replace(_NOVA, thinking="nova"),
    r"amazon\.nova-(micro|lite|pro|premier)": _NOVA,
    r"meta\.llama3": replace(_PLAIN, results_alone=True, user_last=True),
    r"meta\.llama4": replace(_PLAIN, results_alone=True),
    r"mistral\.pixtral": replace(
        _PLAIN, results_alone=True, refuses_in_results=frozenset({"image"})
    ),
    r"deepseek\.r1": Family(thinking="always", cache="none", replays_reasoning=False),
    r"writer\.palmyra": replace(_PLAIN, result_status=False),
    r"openai\.gpt-oss": Family(thinking="reasoning_effort", cache="none"),
    r"qwen\.qwen3": Family(thinking="reasoning_config", cache="none"),
}


@lru_cache(maxsize=256)
def family_of(model: str) -> Family:
    return next((f for pattern, f in _FAMILIES.items() if re.search(pattern, model)), Family())
