"""What depends on the model. An unknown model gets only the general rules."""

import re
from functools import lru_cache

from msgspec import Struct


class Family(Struct, frozen=True):
    generation: int = 0
    """0 if unknown. From 3, calls are signed and a function response can hold media."""
    thinks: bool = True
    budget: tuple[int, int] = (1, 2**31 - 1)
    always_thinks: bool = False
    call_ids: bool = False
    """Whether the calls of a reply mostly carry ids."""

    @property
    def before_3(self) -> bool:
        return 0 < self.generation < 3

    def takes_budget(self, budget: int) -> bool:
        if budget == 0:
            return not self.always_thinks
        return budget == -1 or self.budget[0] <= budget <= self.budget[1]


_FAMILIES = {
    r".*(image|tts|audio|live|thinking|computer)": Family(),
    r"gemini-1\.": Family(1, thinks=False),
    r"gemini-2\.0": Family(2, thinks=False),
    r"gemini-2\.5-pro": Family(2, budget=(128, 32768), always_thinks=True),
    r"gemini-2\.5-flash-lite": Family(2, budget=(512, 24576)),
    r"gemini-2\.5-flash": Family(2, budget=(1, 24576)),
    r"gemini-3-pro": Family(3, always_thinks=True),
    r"gemini-3-": Family(3),
    r"gemini-3\.1-pro": Family(3, always_thinks=True, call_ids=True),
    r"gemini-3\.": Family(3, call_ids=True),
}


@lru_cache(256)
def family_of(model: str) -> Family:
    name = model.rpartition("/")[2]
    return next((kind for start, kind in _FAMILIES.items() if re.match(start, name)), Family())
