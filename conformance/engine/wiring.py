"""The first call to each dialect and host, which tells a miswired adapter from a faulty client."""

from msgspec import Struct

from blockproof.conformance.adapters.attempt import Attempt
from blockproof.conformance.server.fake import Session
from blockproof.reference.dialect import Dialect
from blockproof.reference.registry import recognise


class Greeting(Struct, frozen=True):
    """What a plain request showed."""

    problem: str | None = None
    """What is wrong with the adapter."""
    streams: bool = False
    """Whether the client streams although it was not asked to."""
    breaks: frozenset[str] = frozenset()
    """The rules that its defaults break."""


def miswiring(dialect: Dialect, session: Session, outcome: Attempt, listed: bool) -> str | None:
    """`listed` says that the adapter claims the dialect. What the client raises is the client's."""
    if outcome.crashed and outcome.raised_in_adapter:
        return f"send() itself raised {outcome.describe()}. Mend the adapter."
    if session.exchanges:
        spoken = session.exchanges[0].dialect.name
        return None if listed or spoken == dialect.name else _other_dialect(dialect, spoken)
    if session.strays:
        return _stray(dialect, session) if dialect.on_default_host else None
    if outcome.error and not outcome.unconnected:
        return None
    ending = "timed out" if outcome.timed_out else "returned"
    ending = f"raised {outcome.describe()}" if outcome.error else ending
    return (
        f"send() {ending} without reaching the fake provider. "
        "Point the client at call.base_url, which is different for each case. "
        f"{_proxy_advice()}{outcome.note}"
    ).rstrip()


def _stray(dialect: Dialect, session: Session) -> str:
    stray, path = session.strays[-1], dialect.path("MODEL", False)
    if other := recognise(stray):
        return _other_dialect(dialect, other.name)
    return f"The client called {stray.method} {stray.path}. Send to call.base_url + {path!r}."


def _other_dialect(dialect: Dialect, spoken: str) -> str:
    return (
        f"Asked for {dialect.name}, the client spoke {spoken}. "
        f"List only the dialects that it speaks, as in: dialects = [{spoken!r}], "
        f"or --dialect {spoken}."
    )


def _proxy_advice() -> str:
    from urllib.request import getproxies, proxy_bypass

    if getproxies().keys() & {"http", "all"} and not proxy_bypass("127.0.0.1"):
        return "A proxy is set, and may have taken the request: add 127.0.0.1 to no_proxy. "
    return ""
