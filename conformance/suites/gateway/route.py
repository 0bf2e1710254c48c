"""A route through a gateway, and the cases that fit it."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from blockproof.conformance.adapters.declared import as_names, targets
from blockproof.conformance.cases.case import Case, Run, runs
from blockproof.conformance.engine.runner import builtin_calls
from blockproof.conformance.suites.gateway.spellings import Spelling
from blockproof.conformance.suites.selection import serves
from blockproof.providers.openai_chat.reasoning import Thought
from blockproof.reference.conversation import Conversation
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import SetupError
from blockproof.reference.registry import all_targets, get_dialect

# Without these the case's conversation cannot be put to the gateway at all.
_NEEDED_IN_FRONT = {
    "parallel-flag",
    "stop-sequences",
    "store",
    "strict-tools",
    "tool-choice-none",
}
# These it needs only for what the caller writes. The provider may say them to any gateway.
_NEEDED_IN_HISTORY = {"ordered-blocks", "redacted-thinking"}
# Hosts whose callers send reasoning back, in a field that OpenAI's own do not write.
_ECHOING = ("compatible", "openrouter", "zai")
_RARE_EFFORTS = ("minimal", "xhigh", "max")
# Settings of `Options.extra` that change the answer, so that they have to survive a translation.
_DECISIVE = "json_mode image_detail verbosity seed top_k presence_penalty frequency_penalty"
# Those that a gateway may set by a policy of its own.
_POLICY = "user metadata service_tier capacity inference_geo"
# Those that name something of the provider's, for which a gateway may have a name of its own.
_HELD = "previous_response_id conversation container cached_content stored_prompt"


class GatewayCase(Case, frozen=True, kw_only=True):
    """A case that is about the gateway's caller."""

    fronts: Sequence[str] = ()
    """The front dialects that it is for, if not all."""
    spelling: Spelling = Spelling()
    named: str = ""
    """The model that it is about, where that is none of the host's usual ones."""


class Route(Struct, frozen=True):
    front: Dialect
    """What the gateway accepts."""
    upstream: Dialect
    """What it speaks to the provider."""

    @classmethod
    def named(cls, front: str, upstream: str, host: str = "") -> "Route":
        return cls(get_dialect(front), get_dialect(upstream, host))

    @property
    def names(self) -> tuple[str, str]:
        return self.front.name, self.upstream.name

    @property
    def name(self) -> str:
        return "-to-".join(self.names)

    @property
    def relays(self) -> bool:
        """Whether the provider takes all that the caller may send, so nothing has to change."""
        return self.front.name == self.upstream.name and self.upstream.on_default_host

    @property
    def extras(self) -> list[str]:
        """The settings of `Options.extra` that a caller can send."""
        own = {row.option for row in self.front.service.extras if "@" not in row.path}
        own |= {"betas"} if self.relays else set()
        own -= {*_HELD.split(), "cache_ttl"}  # the last is for breakpoints that a client places
        return sorted(own | {"unserved"})

    def owes(self, extra: str) -> bool:
        """Whether it is a fault to drop this setting in silence."""
        return extra in _DECISIVE.split() or (self.relays and extra not in _POLICY.split())

    def runs(
        self, cases: Sequence[Case], models: Sequence[str] = (), deep: bool = False
    ) -> list["RouteRun"]:
        lacking = _NEEDED_IN_FRONT - self.front.features
        lacking |= set() if self._marking() else {"cache-markers"}
        # A gateway keeps no message of its own, to save or to take to another provider.
        own = [case for case in cases if not any(t.origin or t.reload for t in case.turns)]
        own = [c for c in own if self.front.name in (getattr(c, "fronts", ()) or self.names[:1])]
        unsaid = _NEEDED_IN_HISTORY - self.front.features
        own = [c for c in own if unsaid.isdisjoint(c.needs) or not _writes_history(c)]
        if self.relays:
            own = [replace(c, may_refuse=False) if type(c) is GatewayCase else c for c in own]
        else:
            own = [replace(c, may_refuse=True) if c.extras else c for c in own]
        found = runs([c for c in own if lacking.isdisjoint(c.needs)], [self.upstream], models, deep)
        found = [run for run in found if self.relays or not any(builtin_calls(run))]
        fitting = [run for run in found if not models or serves(run.dialect, run.model)]
        fitting = [replace(r, model=r.model or getattr(r.case, "named", "")) for r in fitting]
        if self.front.name == "gemini":  # in its path, this prefix would hide the gateway's own
            fitting = [run for run in fitting if not run.model.startswith("models/")]
        return [RouteRun(_excused(r), r.dialect, r.stream, r.model, route=self) for r in fitting]

    def callers(self, sent: Conversation) -> list[tuple[Dialect, str]]:
        """Hosts and models of the front dialect to shape a request for, the most fitting first."""
        marked = any(message.cache for message in sent.messages)
        plain = [(self.front, model) for model in self.front.current_models]
        spec = self.upstream.spec(sent.model)
        alike = self.names == ("openai-chat",) * 2 and self.upstream.host.name in _ECHOING
        thought = any(isinstance(block, Thought) for m in sent.messages for block in m.blocks)
        if alike and thought and spec.traits & {"rereads-reasoning", "signatures"}:
            plain = [(self.upstream, sent.model), *plain]

        def misfit(caller: tuple[Dialect, str]) -> tuple[bool, int]:
            front, model = caller
            asked = replace(sent, model=model)
            lost = sum(not front.takes(option, asked) for option in sent.options.given())
            return front.spec(model).name != spec.name, lost

        # Only an older model may take an effort or a search that callers still ask for.
        older = [*self.front.swept_models, *self.front.service.special_models.values()]
        rest = [(self.front, model) for model in older if model not in self.front.current_models]
        return [*sorted((self._marking() if marked else []) or plain, key=misfit), *rest]

    def _marking(self) -> list[tuple[Dialect, str]]:
        """Some dialects have cache markers only on a further host, for some of its models."""
        for front in (each for each in all_targets() if each.name == self.front.name):
            models = [m for m in front.current_models if "cache-markers" in front.features_of(m)]
            if models:
                return [(front, model) for model in models]
        return []


def _excused(run: Run) -> Case:
    """A gateway need not guess what a rare effort means to a model that has no such word."""
    effort = run.case.options.effort
    lacks = effort in _RARE_EFFORTS and effort not in (run.dialect.spec(run.model).efforts or ())
    return replace(run.case, may_refuse=True) if lacks and run.model else run.case


def _writes_history(case: Case) -> bool:
    return any(m.role == "assistant" for turn in case.turns for m in turn.messages())


def on_hosts(pairs: Sequence[tuple[str, str]], hosts: Sequence[str] | None) -> list[Route]:
    """Each route on each of the hosts that serves its upstream dialect. Raises `SetupError`."""
    routes = []
    for front, upstream in dict.fromkeys(map(tuple, pairs)):
        served = targets([upstream], None if hosts is None else as_names(hosts))
        if not served:
            raise SetupError(f"None of the hosts serves {upstream}.")
        routes += [Route(get_dialect(front), each) for each in served]
    return routes


class RouteRun(Run, frozen=True, kw_only=True):
    """A case on one route, in one mode. Its `dialect` is the upstream one."""

    route: Route

    @property
    def id(self) -> str:
        return f"{self.case.id}[{self.route.name}-{self.mode}{self.departures}]"
