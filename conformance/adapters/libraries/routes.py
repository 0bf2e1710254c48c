"""Finds a library's own class for the host and dialect of a call."""

from collections.abc import Callable, Mapping
from importlib import import_module
from pkgutil import resolve_name
from typing import Any, TypeVar

from blockproof.conformance.adapters.contract import Call
from blockproof.reference.dialect import Dialect
from blockproof.reference.errors import Unsupported
from blockproof.reference.registry import COMPATIBLE, dialect_names, get_dialect

Route = TypeVar("Route")


def dialect_of(call: Call) -> Dialect:
    return get_dialect(call.dialect, call.host)


def route(routes: Mapping[str, Route], call: Call) -> Route:
    """A table's keys are `dialect` for the vendor's own host, and `host/dialect` for any other."""
    dialect = dialect_of(call)
    keys = [f"{dialect.host.name}/{dialect.name}"]
    if dialect.on_default_host or dialect.host.name == COMPATIBLE:
        keys.append(dialect.name)
    if key := next((key for key in keys if key in routes), None):
        return routes[key]
    raise Unsupported(f"the library has no class for {dialect.name} on {dialect.host.name}")


def installed(routes: Mapping[str, Route], has_package: Callable[[Route], bool]) -> list[str]:
    """The dialects that the library speaks with the packages that are there."""
    return [name for name in dialect_names() if name in routes and has_package(routes[name])]


def importable(name: str) -> bool:
    """A library's module for a provider imports only where that vendor's SDK is installed."""
    try:
        import_module(name.partition(":")[0])
    except ImportError:
        return False
    return True


def load(name: str) -> Any:
    """What `module:attribute` names."""
    try:
        return resolve_name(name)
    except (ImportError, AttributeError) as error:
        raise Unsupported(f"{name} is not installed ({error})") from None
