"""What depends on the model. An unknown model is held only to the general rules."""

import re
from functools import lru_cache

from msgspec import Struct


class Family(Struct, frozen=True):
    reasons: bool | None = None
    """`None` where that is not known."""
    always_reasons: bool = False
    """Whether it reasons when the request names no effort."""
    refused_efforts: tuple[str, ...] = ()
    images: bool = True
    cache_breakpoints: bool | None = None

    def takes_sampling(self, effort: str | None) -> bool:
        """Whether `temperature` and `top_p` may be set: only while the model does not reason."""
        return not (self.reasons and (effort != "none" if effort else self.always_reasons))


_DATE = r"(-\d{4}-\d\d-\d\d)?"
_BASIC = ("none", "minimal")
_FAMILIES = {
    r"gpt-3\.5-turbo.*|gpt-4(-0613)?": Family(reasons=False, cache_breakpoints=False, images=False),
    r"gpt-4(o|\.1|-turbo)(-mini|-nano)?": Family(reasons=False, cache_breakpoints=False),
    r"o3-mini": Family(True, True, _BASIC, images=False),
    r"o1|o1-pro|o3|o3-pro|o4-mini": Family(True, True, _BASIC),
    r"gpt-5(-mini|-nano)?": Family(True, True, ("none", "xhigh")),
    r"gpt-5\.[124](-mini|-nano)?": Family(True, refused_efforts=("minimal",)),
    r"gpt-(5\.6|6(\.\d)?)(-[a-z]+)?": Family(True, cache_breakpoints=True),
}


@lru_cache(maxsize=256)
def family_of(model: str) -> Family:
    found = (each for name, each in _FAMILIES.items() if re.fullmatch(f"({name}){_DATE}", model))
    return next(found, Family())
