"""Finds a client's adapter by name: a built-in one, or `module:attribute`."""

import os
import sys
from pkgutil import resolve_name
from typing import Any

from blockproof.conformance.adapters.contract import Adapter, AdapterError
from blockproof.conformance.adapters.environment import go_offline

BUILT_IN = {
    "reference": "reference:ReferenceAdapter",
    "text-only": "reference:TextOnlyAdapter",
    "pydantic-ai": "libraries.pydantic_ai:PydanticAIAdapter",
    "langchain": "libraries.langchain:LangChainAdapter",
    "litellm": "libraries.litellm:LiteLLMAdapter",
    "strands": "libraries.strands:StrandsAdapter",
    "pydantic-ai-agent": "libraries.pydantic_ai.agent:PydanticAIAgentAdapter",
    "langchain-agent": "libraries.langchain.agent:LangChainAgentAdapter",
    "strands-agent": "libraries.strands.agent:StrandsAgentAdapter",
}


def load_adapter(name: str) -> Adapter:
    """The attribute may be an adapter, or a class or function that makes one."""
    if name not in BUILT_IN and ":" not in name:
        choices = ", ".join(BUILT_IN)
        raise AdapterError(f"Unknown client {name!r}. Give module:attribute, or one of: {choices}.")
    go_offline()
    found = _import_built_in(name) if name in BUILT_IN else _import_own(name)
    is_factory = isinstance(found, type) or not hasattr(found, "send")
    try:
        adapter: Adapter = found() if is_factory else found
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise AdapterError(f"Calling {name!r} with no arguments raised {cause}") from error
    return adapter


def _import_built_in(name: str) -> Any:
    try:
        return resolve_name(f"{__package__}.{BUILT_IN[name]}")
    except ModuleNotFoundError as error:
        extra = name.removesuffix("-agent")
        raise AdapterError(
            f"The {name} adapter needs the module {error.name!r}. "
            f"Install blockproof with its extra: pip install '.[{extra}]' in the checkout."
        ) from error


def _import_own(name: str) -> Any:
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        found = resolve_name(name)
    except (Exception, SystemExit) as error:
        raise AdapterError(f"Cannot load {name!r}: {type(error).__name__}: {error}") from error
    if not (callable(found) or hasattr(found, "send")):
        raise AdapterError(f"{name!r} is {found!r:.60}. Name an adapter, its class or its factory.")
    return found
