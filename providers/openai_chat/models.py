"""What depends on the model. A name that no family matches gets only the general rules."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from msgspec import Struct
from msgspec.structs import replace


class Family(Struct, frozen=True):
    own: bool = True
    """Whether it is known to be one of OpenAI's models."""
    refuses: tuple[str, ...] = ()
    """Parameters that it takes at most with their default value."""
    doubts: tuple[str, ...] = ()
    """Parameters that it has refused, though perhaps not at every date."""
    refuses_while_reasoning: tuple[str, ...] = ()
    lacks: tuple[str, ...] = ()
    """Roles, part types and response formats that it does not take."""
    efforts: tuple[str, ...] = ()
    """Its reasoning efforts, where they are known."""
    default_effort: str = "none"
    max_output: int | None = None
    breakpoints: bool = False
    cache_control: bool = False
    """Whether it is Claude, whose hosts take Anthropic's breakpoints in a Chat request."""
    echoes_reasoning: bool = False
    chats: bool = True


_DEFAULTS = {"temperature": 1, "top_p": 1, "frequency_penalty": 0, "presence_penalty": 0}
_SAMPLING = tuple(_DEFAULTS)
_PLAIN = ("reasoning_effort", "web_search_options")
_REASONING = ("max_tokens", *_SAMPLING, "logprobs", "logit_bias", "web_search_options")
_O_SERIES = (*_REASONING, "parallel_tool_calls")
_EFFORTS = ("low", "medium", "high")
_AUDIO = ("input_audio",)
_MEDIA = ("image_url", *_AUDIO)
_EARLY_O1 = Family(
    refuses=(*_O_SERIES, "tools", "reasoning_effort"), lacks=("system", "developer", *_MEDIA)
)
_GPT_5_LATER = Family(
    refuses=("max_tokens",),
    refuses_while_reasoning=_SAMPLING,
    lacks=_AUDIO,
    efforts=("none", *_EFFORTS, "xhigh", "max"),
)

_FAMILIES = {
    r"o1-preview": _EARLY_O1,
    r"o1-mini": replace(_EARLY_O1, doubts=("stop",)),
    r"o1": Family(refuses=_O_SERIES, lacks=_AUDIO),
    r"o3-mini": Family(refuses=_O_SERIES, lacks=_MEDIA),
    r"o3|o4-mini": Family(refuses=(*_O_SERIES, "stop"), lacks=_AUDIO, efforts=(*_EFFORTS, "xhigh")),
    r"gpt-5(-mini|-nano)?": Family(
        refuses=(*_REASONING, "stop"), lacks=_AUDIO, efforts=("minimal", *_EFFORTS)
    ),
    r"gpt-5\.[12]|gpt-5\.4-(mini|nano)": _GPT_5_LATER,
    r"gpt-5\.[45]": replace(_GPT_5_LATER, refuses_while_reasoning=(*_SAMPLING, "tools")),
    r"gpt-5\.6(-sol|-terra|-luna)?": replace(
        _GPT_5_LATER, refuses_while_reasoning=("tools",), default_effort="medium", breakpoints=True
    ),
    r"gpt-6\.3-astra|gpt-6-luna": Family(refuses=("stop",), breakpoints=True),
    r"gpt-4o(-mini)?-search-preview": Family(refuses=_SAMPLING),
    r"gpt-4o(-mini)?": Family(refuses=_PLAIN, lacks=_AUDIO, max_output=16_384),
    r"gpt-4\.1(-mini|-nano)?": Family(refuses=_PLAIN, lacks=_AUDIO, max_output=32_768),
    r"gpt-4-turbo": Family(refuses=_PLAIN, lacks=("json_schema", *_AUDIO), max_output=4096),
    r"gpt-3\.5-turbo(-0125|-1106)?": Family(refuses=_PLAIN, lacks=("json_schema", *_MEDIA)),
    r"gpt-4(-0613)?": Family(refuses=_PLAIN, lacks=("json_schema", "json_object", *_MEDIA)),
    r"(o1|o3|gpt-5)-pro|gpt-5(\.1)?-codex|gpt-3\.5-turbo-instruct|text-embedding-.*": Family(
        chats=False
    ),
    r"deepseek-(reasoner|v4.*)|kimi-k2-thinking.*": Family(own=False, echoes_reasoning=True),
    r"anthropic/claude-.*": Family(own=False, cache_control=True),
}
_UNKNOWN = Family(own=False)


@lru_cache(maxsize=256)
def family_of(model: str) -> Family:
    name = re.sub(r"-\d{4}-\d\d-\d\d$", "", model)
    return next((f for names, f in _FAMILIES.items() if re.fullmatch(names, name)), _UNKNOWN)


def refused_parameters(model: str, body: Mapping[str, Any]) -> Iterator[str]:
    family = family_of(model)
    reasoning = (body.get("reasoning_effort") or family.default_effort) != "none"
    for name in family.refuses + (family.refuses_while_reasoning if reasoning else ()):
        value = body.get(name)
        if name in _DEFAULTS:
            refused = value not in (None, _DEFAULTS[name])
        else:  # these two mean something even when they are false or empty
            is_switch = name in ("parallel_tool_calls", "web_search_options")
            refused = value is not None if is_switch else bool(value)
        if refused:
            yield name
