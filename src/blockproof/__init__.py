"""Conformance suite and reference harness for LLM clients.

The public API is listed in `blockproof.conformance.api`. It loads on first use, because the pytest
plugin and the command line import this package and must start quickly.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from blockproof.conformance.api import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        if name == "__all__" or not name.startswith("_"):
            api = import_module("blockproof.conformance.api")
            if name == "__all__" or name in api.__all__:
                return getattr(api, name)
        raise AttributeError(f"module 'blockproof' has no attribute {name!r}")
