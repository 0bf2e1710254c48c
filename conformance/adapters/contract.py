"""What passes between the suite and the adapter of a client.

An adapter translates and never repairs: whatever it mends on the way is a bug that stays hidden.
"""

from collections.abc import Awaitable, Collection, Mapping, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from typing import Any, Protocol

from msgspec import UNSET, Struct, UnsetType

from blockproof.reference.blocks import Block
from blockproof.reference.conversation import Conversation, Options
from blockproof.reference.dialect import Dialect
from blockproof.reference.events import Usage
from blockproof.reference.registry import get_dialect

CAPABILITIES = {
    "system": "system messages",
    "history": "assistant turns that the client did not produce itself",
    "image": "images",
    "file": "files",
    "json": "JSON blocks, and objects lowered to them",
    "skill": "skill blocks",
    "tools": "tool definitions, calls and results",
    "strict": "strict tool schemas",
    "result-media": "images and files inside a tool result",
    "error-flag": "marking a tool result as failed",
    "cache-markers": "the caller's own cache breakpoints (`Message.cache`)",
    "usage": "reporting token counts",
    "cache-usage": "reporting cached token counts",
    "replies": "decoding replies; for a client that is only an encoder",
    "concurrency": "several calls at once on one client",
} | {name.replace("_", "-"): f"`Options.{name}`" for name in Options.__struct_fields__}
TEXT_KINDS = ("image", "file", "tools")


class Call(Conversation, frozen=True, kw_only=True):
    """One request to make: `model`, `messages`, `tools` and `options`, and where to send them."""

    base_url: str
    """Different for each case. It works with or without `/v1` after it."""
    dialect: str
    api_key: str = "blockproof-dummy-key"


class Reply(Struct, frozen=True):
    """What the client decoded. Leave out `finish` or `usage` if it has no such thing."""

    blocks: Sequence[Block]
    finish: str | UnsetType | None = UNSET
    """`stop`, `length`, `tool_calls`, `filtered`, `paused` or `error`; or any provider's word."""
    usage: Usage | UnsetType | None = UNSET
    native: Any = None
    """The client's own message. It comes back as `Message.native` on the next turn."""


class Adapter(Protocol):
    """It may also have the attributes that `Declared` lists."""

    def send(self, call: Call) -> Reply | Awaitable[Reply]: ...


class AdapterError(Exception):
    """The adapter or its set-up is broken, so nothing can be said about the client."""


class Declared(Struct, frozen=True):
    """What an adapter says about its client, through attributes of these names."""

    name: str
    dialects: Sequence[str] | None
    unsupported: Mapping[str, str]
    """Capabilities or case id patterns, each with a reason; `dialect:` in front limits one.

    An adapter may give a plain list instead.
    """
    as_text: Collection[str]
    """Which of `image`, `file` and `tools` the client writes as text."""
    models: Mapping[str, str]
    """Replaces model names, by `dialect:role` or for all roles by `dialect`."""

    @classmethod
    def by(cls, adapter: object) -> "Declared":
        if isinstance(adapter, type) or not callable(getattr(adapter, "send", None)):
            raise AdapterError(
                f"llm_client is {adapter!r:.80}, which is not an adapter. "
                "Return an instance with a method send(self, call)."
            )
        unsupported = getattr(adapter, "unsupported", ())
        if not isinstance(unsupported, Mapping):
            unsupported = dict.fromkeys(as_names(unsupported), "")
        dialects = getattr(adapter, "dialects", None)
        declared = cls(
            getattr(adapter, "name", type(adapter).__name__),
            None if dialects is None else as_names(dialects),
            unsupported,
            as_names(getattr(adapter, "as_text", ())),
            getattr(adapter, "models", {}),
        )
        declared._check_names()
        return declared

    def refusal(self, dialect: str, case_id: str, uses: Collection[str]) -> str | None:
        """Why the client cannot take this case, if its adapter says that it cannot."""
        for key, reason in self.unsupported.items():
            only, _, name = key.rpartition(":")
            if only in ("", dialect) and (name in uses or fnmatchcase(case_id, name)):
                return reason or f"the adapter lists {name!r} as unsupported"
        return None

    def lacks(self, dialect: Dialect, capability: str) -> bool:
        return self.refusal(dialect.name, "", [capability]) is not None

    def model(self, dialect: Dialect, role: str) -> str:
        own = self.models.get(f"{dialect.name}:{role}") or self.models.get(dialect.name)
        return own or dialect.models[role]

    def _check_names(self) -> None:
        for dialect in self.dialects or ():
            get_dialect(dialect)
        for key in self.unsupported:
            only, _, name = key.rpartition(":")
            if only:
                get_dialect(only)
            if "/" not in name:
                _require_known(name, CAPABILITIES, "unsupported")
        for name in self.as_text:
            _require_known(name, TEXT_KINDS, "as_text")


def as_names(value: str | Collection[str]) -> list[str]:
    return [value] if isinstance(value, str) else list(value)


def _require_known(name: str, known: Collection[str], attribute: str) -> None:
    if name not in known:
        hint = "".join(f" Did you mean {n!r}?" for n in get_close_matches(name, known, 1))
        choices = ", ".join(known)
        raise AdapterError(
            f"The adapter's `{attribute}` has {name!r}.{hint} Choose from: {choices}."
        )
