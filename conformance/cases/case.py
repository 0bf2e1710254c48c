"""A case is data: a conversation, scripted replies, and why it matters.

It is written once, in no provider's terms, and runs on each dialect and mode that it fits.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.cases.uses import KINDS, conversation_uses
from blockproof.conformance.cases.wants import Wants, choose_model, has_all, wants_of
from blockproof.conformance.server.framing import by_event
from blockproof.conformance.server.script import Script
from blockproof.reference.blocks import (
    Block,
    TextBlock,
    ToolDefinitionBlock,
    ToolResultBlock,
    ToolUseBlock,
)
from blockproof.reference.builtins import FUNCTION
from blockproof.reference.conversation import CacheTtl, Defaults, Message, Options
from blockproof.reference.dialect import Dialect
from blockproof.reference.models import Model
from blockproof.reference.registry import places
from blockproof.reference.rules import Finding, Level, must, should

LAST_REPLY = "<the last reply>"
"""As the value of an extra in a turn with `only_new`, it stands for that reply's id."""


class Turn(Script, frozen=True, kw_only=True):
    """One request, and the reply to it. `finish` and `usage` are judged where they are given."""

    send: Sequence[Block | Message] = ()
    """What is added to the conversation. Blocks next to each other make one user message."""
    cache_reply: CacheTtl | None = None
    """Puts the caller's breakpoint on this reply when it is sent back."""
    options: Options | None = None
    """Replaces the case's options for this request."""
    tools: Sequence[ToolDefinitionBlock] | None = None
    """Replaces the case's tools for this request."""
    forget: bool = False
    """Starts again from an empty conversation, on the same client."""
    only_new: bool = False
    """The provider holds the turns before, so the call has only what this one sends."""
    other_model: bool = False
    """Asks for another of the host's models than the client was made with."""
    whole: bool = False
    """Asks for this reply whole, even in a streamed run."""
    origin: str = ""
    """The dialect that this turn is held in, before the conversation moves to the run's own."""
    reload: bool = False
    """First has the library save and load its own messages, by the adapter's `reload`."""
    peek: bool = False
    """The caller leaves at the first piece of text, by the adapter's `peek`."""
    filler: bool = False
    """The reply need not fit the output schema, so a client may raise on it or ask again."""
    once: bool = False
    """The fault happens once, so a client that tries again gets the reply."""
    kinds: Mapping[str, bool | float] = {}
    """What the adapter's `classify` has to say of the error that this turn ends in."""

    @property
    def is_about_reply(self) -> bool:
        return bool(self.states_finish or self.usage or self.quirk)

    def fits(self, dialect: Dialect, stream: bool) -> bool:
        if self.origin:
            return self.origin != dialect.name
        return (stream or not (self.whole or self.peek)) and Script.fits(self, dialect, stream)

    def messages(self) -> list[Message]:
        messages: list[Message] = []
        blocks: list[Block] = []
        for item in self.send:
            if isinstance(item, Message):
                messages.append(item)
                blocks = []
            else:
                messages += [] if blocks else [Message("user", blocks)]
                blocks.append(item)
        return messages


class Case(Struct, frozen=True, dict=True):
    """A conversation, the replies to it, and why it matters."""

    id: str
    """`family/name`. Baselines refer to it, so it never changes."""
    why: str
    turns: Sequence[Turn]
    fix: str = ""
    """How a bug that this case finds is usually mended."""
    tools: Sequence[ToolDefinitionBlock] | None = None
    """By default, a definition for each tool that the case calls."""
    options: Options = Options()
    model: str = ""
    """Traits that the model must have, as in `adaptive no-prefill`.

    What the options and blocks need of the model goes without saying.
    """
    needs: Sequence[str] = ()
    """Features or quirks that the dialect must have."""
    level: Level = must
    """*should* where it is disputed or only advice. A crash or a hang fails all the same."""
    may_refuse: bool = False
    """An error before sending passes. It does so anyway where the provider rejects the input."""
    copies: int = 1
    """Runs this many conversations at once, on one client."""
    checks: Sequence[Callable[[Any], Iterable[Finding]]] = ()
    """Run after the usual checks, on each turn's `Observation`."""
    stable_prefix: bool = False
    """Each request has to begin with all of the one before."""
    both_ways: bool = False
    """The second half of the turns repeats the first, streamed, and has to go the same way."""
    only: Sequence[str] = ()
    """Where it runs, if not everywhere: each a `dialect`, a `host` or a `host/dialect`."""
    streams: bool = True
    """False where it is only about the request, so that a streamed run would add nothing."""
    for_model: Callable[[Model], Options | None] | None = None
    """Runs it on every current model, with the options that this gives; `None` skips a model."""
    for_guards: bool = False
    """It puts blocks where an adapter need not expect them, so it runs only with guards."""
    promise: str = ""
    """It runs only for an adapter that makes this promise."""
    deep: bool = False
    """It runs only with `--deep`."""
    sampled: bool = False
    """It is one of many that are alike, so a default run takes it either whole or streamed."""
    twins: bool = True
    """False leaves to `--deep` each model of `for_model` that takes what an earlier one takes."""
    defaults: Defaults | None = None
    """What the client is made with. A call leaves out whatever it has in common with them."""
    functions: Sequence[Callable[..., Any]] = ()
    """Its tools as typed functions, for an agent to derive them from. Their bodies never run."""

    @property
    def family(self) -> str:
        return self.id.partition("/")[0]

    @property
    def role(self) -> str:
        """By this an adapter's `models` picks a model of its own for the case."""
        return self.model or ("thinking" if self.options.reasons else "default")

    @cached_property
    def extras(self) -> set[str]:
        """The names that it sets in `Options.extra`."""
        each = (self.options, *(turn.options for turn in self.turns))
        return {name for options in each if options for name in options.extra or ()}

    @cached_property
    def builtins(self) -> set[str]:
        """The names that it sets in `Options.builtin_tools`, and `function` for `tool_settings`."""
        each = [o for o in (self.options, *(turn.options for turn in self.turns)) if o]
        names = {name for options in each for name in options.builtin_tools or ()}
        return names | {FUNCTION for options in each if options.tool_settings}

    @cached_property
    def opt_ins(self) -> list[tuple[str, str]]:
        """What an adapter has to list to be given the case: each an attribute, and a name in it."""
        held = {name for name in ("system", "tools") if getattr(self.defaults, name, None)}
        held |= {"options"} if self.defaults and self.defaults.options.given() else set()
        schemes = {getattr(block, "url", "").partition(":")[0] for block in self.blocks()}
        wanted = {
            "promises": {self.promise} - {""},
            "extras": self.extras,
            "client_defaults": held | {"model" for turn in self.turns if turn.other_model},
            "builtin_tools": self.builtins,
            "url_schemes": schemes - {"", "http", "https"},
        }
        return [(attribute, name) for attribute in wanted for name in sorted(wanted[attribute])]

    def model_on(self, dialect: Dialect) -> str | None:
        """The model that the case runs with on this host, if one has what it needs."""
        if dialect not in self._models:
            self._models[dialect] = choose_model(dialect, self._wants(dialect))
        return self._models[dialect]

    @cached_property
    def _models(self) -> dict[Dialect, str | None]:
        return {}

    def suits(self, dialect: Dialect, model: str) -> bool:
        return has_all(dialect, model, self._wants(dialect))

    def _wants(self, dialect: Dialect) -> Wants:
        quirks = [dialect.quirks.get(t.quirk) for t in self.turns if t.quirk and not t.origin]
        more = {quirk.model for quirk in quirks if quirk and quirk.model}
        return replace(self._own_wants, named=self._own_wants.named | more)

    @cached_property
    def _own_wants(self) -> Wants:
        each = (self.options, *(turn.options for turn in self.turns if not turn.origin))
        options = next((found for found in each if found and found.given()), self.options)
        kinds = (pairwise(map(type, turn.reply)) for turn in self.turns if not turn.origin)
        late = {"text-after-call" for each in kinds if (ToolUseBlock, TextBlock) in each}
        return wants_of(self.model, self.needs, options, self.blocks(), self._uses | late)

    def modes(self, dialect: Dialect, model: str = "") -> list[bool]:
        """In which modes, streamed or not, the case fits the dialect on its host."""
        if self.only and places(dialect.name, dialect.host.name).isdisjoint(self.only):
            return []
        lacks = self.extras and self.extras - {row.option for row in dialect.extras}
        if bool(lacks) != ("unserved" in self.extras):  # such a case is for the hosts that lack it
            return []
        if not self.builtins <= dialect.builtins.keys():
            return []
        modes = [
            s
            for s in (False, True)[: 1 + self.streams]
            if all(turn.fits(dialect, s) for turn in self.turns)
        ]
        fits = modes and (self.suits(dialect, model) if model else self.model_on(dialect))
        return modes if fits else []

    def level_on(self, dialect: Dialect) -> Level:
        quirks = [
            dialect.quirks[turn.quirk] for turn in self.turns if turn.quirk and not turn.origin
        ]
        return should if any(quirk.level == should for quirk in quirks) else self.level

    def blocks(self) -> Iterator[Block]:
        """Every block that is sent or scripted, those inside results included."""
        for turn in self.turns:
            for block in (*(b for m in turn.messages() for b in m.blocks), *turn.reply):
                yield block
                yield from block.content if type(block) is ToolResultBlock else ()

    def uses(self) -> set[str]:
        """The capabilities that a client needs for it."""
        return set(self._uses)

    @cached_property
    def _uses(self) -> set[str]:
        used: set[str] = set()
        for turn in (turn for turn in self.turns if not turn.origin):
            used |= conversation_uses(
                turn.messages(), turn.tools or self.tools or (), turn.options or self.options
            )
        used |= {KINDS[type(b)] for turn in self.turns for b in turn.reply if type(b) in KINDS}
        flags = {
            "handover": any(turn.origin for turn in self.turns),
            "concurrency": self.copies > 1,
            "cache-markers": any(turn.cache_reply for turn in self.turns),
            "usage": any(turn.usage for turn in self.turns),
            "cache-usage": any(t.usage and t.usage.total_input > t.usage.input for t in self.turns),
            "replies": self.both_ways
            or any(
                t.peek
                or t.reload
                or t.origin
                or t.is_about_reply
                or t.fault
                or t.framing is not by_event
                for t in self.turns
            ),
        }
        return used | {name for name, needed in flags.items() if needed}


class Run(Struct, frozen=True):
    """A case on one dialect and host, in one mode."""

    case: Case
    dialect: Dialect
    stream: bool
    model: str = ""
    """A model that the user asked for, in place of the one that the case would get."""

    @property
    def server_tools(self) -> tuple[str, ...]:
        """Those that a request has to switch on, to get the quirks that the case sends."""
        quirks = (self.dialect.quirks.get(turn.quirk) for turn in self.case.turns)
        return tuple({quirk.tool: None for quirk in quirks if quirk and quirk.tool})

    def uses(self) -> set[str]:
        """The capabilities that a client needs for it."""
        more = {"stream": self.stream, "server-tools": self.server_tools}
        return self.case.uses() | {name for name, needed in more.items() if needed}

    @property
    def deep(self) -> bool:
        """Whether a default run leaves it out."""
        case, dialect = self.case, self.dialect
        if case.deep or (not case.twins and self.model in dialect.twin_models):
            return True
        if not case.sampled:
            return False
        # The mode goes by the names, so that it varies, and stays the same when a case is added.
        names = case.id, dialect.name, self.model if case.for_model else ""
        streamed = zlib.adler32("".join(names).encode()) % 2 == 1
        return self.stream != streamed and streamed in case.modes(dialect, self.model)

    @property
    def place(self) -> tuple[object, ...]:
        """The same for the runs that one test stands for, each on a host of its own."""
        swept = self.case.for_model and self.model in self.dialect.swept_models
        model = self.dialect.swept_models.index(self.model) if swept else self.model
        return self.case.id, self.dialect.name, self.stream, model

    @property
    def mode(self) -> str:
        return "stream" if self.stream else "whole"

    @property
    def variant(self) -> str:
        """As in `openai-chat-stream`, with `:host` and `:model` unless they are the defaults."""
        return f"{self.dialect.name}-{self.mode}{self.departures}"

    @property
    def departures(self) -> str:
        usual = self.model and not self.case.for_model and self.case.model_on(self.dialect)
        model = "" if self.model == usual else self.model
        host = self.dialect.host.name if model or not self.dialect.on_default_host else ""
        return "".join(f":{name}" for name in (host, model) if name)

    @property
    def id(self) -> str:
        return f"{self.case.id}[{self.variant}]"


def runs(
    cases: Sequence[Case],
    dialects: Sequence[Dialect],
    models: Sequence[str] = (),
    deep: bool = False,
) -> list[Run]:
    """A model that is asked for gets all of the cases for each model, even if it is a twin."""
    found = (
        Run(fitted, dialect, stream, model)
        for case in cases
        if deep or not case.deep
        for dialect in dialects
        for model in models or (dialect.swept_models if case.for_model else [""])
        if (fitted := _for_model(case, dialect, model) if case.for_model else case)
        for stream in fitted.modes(dialect, model)
    )
    return [run for run in found if deep or (models and run.case.for_model) or not run.deep]


def _for_model(case: Case, dialect: Dialect, model: str) -> Case | None:
    spec = dialect.spec(model)
    swept = case.for_model and dialect.service.models and spec.name
    options = case.for_model(spec) if case.for_model and swept else None
    return None if options is None else _with_options(case, options)


def _with_options(case: Case, options: Options) -> Case:
    """One copy for each setting, since a case works out what it needs only once."""
    copies = vars(case).setdefault("_copies", {})
    if (key := repr(options)) not in copies:
        copies[key] = replace(case, options=options)
    copy: Case = copies[key]
    return copy
