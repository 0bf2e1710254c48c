"""What a model takes. Each is one row in its vendor's table, whichever host serves it."""

from datetime import date
from fnmatch import fnmatchcase
from typing import Annotated, Literal

from msgspec import Meta, Struct

from blockproof.reference.conversation import Options

Style = Literal["budget", "adaptive", "effort"]
Sampling = Literal["both", "either", "unless-thinking", "neither"]
_Tokens = Annotated[int, Meta(gt=0)]
_Pattern = Annotated[str, Meta(pattern=r"^\*$|./.")]

_MEDIA = {
    "image": "image/png",
    "pdf": "application/pdf",
    "audio": "audio/wav",
    "video": "video/mp4",
}
_FLAGS = ("tools", "forced-tools", "output-schema", "prefill", "system", "always-thinks")


class Model(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The defaults allow everything."""

    name: str = ""
    vendor: str = ""
    aliases: tuple[str, ...] = ()
    ids: tuple[tuple[str, str], ...] = ()
    """Pairs of a host and its id for the model, where that is not the host's usual form.

    An empty id says that the host does not serve it.
    """
    thinking: tuple[Style, ...] = ("budget", "adaptive", "effort")
    """The ways to ask it to reason. Empty if it does not reason."""
    thinks_by_default: bool = False
    always_thinks: bool = False
    """Whether it refuses to have reasoning switched off."""
    budget: tuple[int, int] | None = None
    """The least and the largest thinking budget."""
    efforts: tuple[str, ...] | None = None
    """`None` where they are not known."""
    sampling: Sampling = "both"
    """Which of `temperature` and `top_p` a request may set."""
    system: bool = True
    prefill: bool = True
    """Whether a conversation may end with the assistant's turn."""
    tools: bool = True
    forced_tools: bool = True
    output_schema: bool = True
    media: tuple[_Pattern, ...] = ("*",)
    """Patterns of media types, such as `image/*`."""
    result_media: tuple[_Pattern, ...] = ("*",)
    """The same, inside a tool result."""
    max_output: _Tokens | None = None
    context: _Tokens | None = None
    traits: frozenset[str] = frozenset()
    """Facts that only one vendor's models differ in. Its table says what each means."""
    retires: date | None = None
    source: str = ""
    checked: date | None = None
    guessed: bool = False
    """Set where this row only stands in for a model that the table lacks."""

    def reads(self, media_type: str, in_result: bool = False) -> bool:
        patterns = self.result_media if in_result else self.media
        return any(fnmatchcase(media_type, pattern) for pattern in patterns)

    def thinks(self, options: Options) -> bool:
        """Whether it reasons under these options, asked to or not."""
        return options.reasons or (self.thinks_by_default and options.effort != "none")

    def has(self, trait: str) -> bool:
        """`no-` in front asks for a model without the trait."""
        if trait in self.traits:
            return True
        if trait.startswith("no-"):
            return not self.has(trait[3:])
        if trait in _MEDIA:
            return self.reads(_MEDIA[trait])
        if trait in _FLAGS:
            return bool(getattr(self, trait.replace("-", "_")))
        derived = {
            "thinking": bool(self.thinking),
            "thinking-budget": "budget" in self.thinking,
            "adaptive": "adaptive" in self.thinking,
            "effort": bool(self.efforts),
            "sampling": self.sampling != "neither",
            "result-media": self.reads(_MEDIA["image"], in_result=True),
        }
        return derived.get(trait, False)


ANY_MODEL = Model()


def takes(model: Model, option: str, options: Options) -> bool:
    """Whether the model takes this one of the options, beside the others."""
    both = None not in (options.temperature, options.top_p)
    # Most models fix their sampling while they reason.
    samples = not options.reasons and {
        "both": True,
        "either": not both,
        "unless-thinking": not model.thinks(options),
    }.get(model.sampling, False)
    can_stop = options.effort == "none" and bool(model.thinking) and not model.always_thinks
    taken = {
        "temperature": samples,
        "top_p": samples,
        "max_tokens": (options.max_tokens or 0) <= (model.max_output or float("inf")),
        "thinking": bool(model.thinking),
        "effort": options.effort in (model.efforts or ()) or (can_stop and not model.efforts),
        "force_tool": model.forced_tools,
        "tool_choice": model.forced_tools or options.tool_choice != "required",
        "output_schema": model.output_schema,
    }
    return taken.get(option, True)
