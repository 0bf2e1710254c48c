"""Conformance suite and reference harness for LLM clients.

The public names are listed in three `api` modules. They load on first use, the lightest first,
because the pytest plugin and the command line import this package and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blockproof.conformance.api import *  # noqa: F403
    from blockproof.conformance.suites.api import *  # noqa: F403
    from blockproof.reference.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        packages = ("reference", "conformance", "conformance.suites")
        apis = (import_module(f"blockproof.{package}.api") for package in packages)
        if name == "__all__":
            return sorted(each for api in apis for each in api.__all__)
        if not name.startswith("_") and (home := next((a for a in apis if name in a.__all__), 0)):
            return getattr(home, name)
        raise AttributeError(f"module 'blockproof' has no attribute {name!r}")
