"""What depends on the model. An unknown model is held only to the general rules."""

import re
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

EFFORTS = ("low", "medium", "high", "xhigh", "max")


class Family(Struct, frozen=True):
    """The defaults allow everything."""

    max_output: int | None = None
    context: int | None = None
    """The largest window, with any beta that widens it."""
    budget_thinking: bool = True
    adaptive_thinking: bool = True
    efforts: tuple[str, ...] = EFFORTS
    sampling: bool = True
    temperature_with_top_p: bool = True
    prefill: bool = True
    system_turns: bool = True
    structured_output: bool = True


_V4 = Family(
    64_000,
    200_000,
    adaptive_thinking=False,
    efforts=(),
    system_turns=False,
    structured_output=False,
)
_V4_5 = replace(_V4, temperature_with_top_p=False, structured_output=True)
_V4_7 = Family(128_000, 1_000_000, budget_thinking=False, sampling=False, prefill=False)
_V4_6 = replace(
    _V4_7,
    budget_thinking=True,
    efforts=("low", "medium", "high", "max"),
    sampling=True,
    temperature_with_top_p=False,
    system_turns=False,
)

_FAMILIES = {
    "3-(haiku|sonnet|opus)": replace(_V4, max_output=4096, budget_thinking=False),
    "3-5-(haiku|sonnet)": replace(_V4, max_output=8192, budget_thinking=False),
    "3-7-sonnet": replace(_V4, max_output=128_000),
    "sonnet-4(-0)?|4-sonnet": replace(_V4, context=1_000_000),
    "opus-4(-0)?|4-opus": replace(_V4, max_output=32_000),
    "opus-4-1": replace(_V4_5, max_output=32_000),
    "haiku-4-5": _V4_5,
    "sonnet-4-5": replace(_V4_5, context=1_000_000),
    "opus-4-5": replace(_V4_5, efforts=("low", "medium", "high")),
    "(sonnet|opus)-4-6": _V4_6,
    "opus-4-7": replace(_V4_7, system_turns=False),
    "opus-4-8|(sonnet|opus|fable|mythos)-5": _V4_7,
    "(haiku|sonnet|opus)-5-5|(sonnet|opus)-5-6|(fable|mythos)-5-[12]": _V4_7,
}


@lru_cache(256)
def family_of(model: str) -> Family:
    for names, found in _FAMILIES.items():
        if re.fullmatch(rf"claude-({names})(-\d{{8}}|-latest)?", model):
            return found
    return Family()
