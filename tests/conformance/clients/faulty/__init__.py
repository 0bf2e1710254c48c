"""Faulty clients, with one module for each family."""

from importlib import import_module
from pkgutil import iter_modules

from tests.conformance.clients.bug import Bug

_FAMILIES = [import_module(f"{__name__}.{each.name}") for each in iter_modules(__path__)]
BUGS = {b.name: b for family in _FAMILIES for b in vars(family).values() if isinstance(b, Bug)}
