"""Finds a client's adapter by name: a built-in one, or `module:attribute`."""

import os
import sys
from pkgutil import resolve_name
from typing import Any

from blockproof.conformance.adapters.contract import Adapter, AdapterError

BUILT_IN = {
    "reference": "reference:ReferenceAdapter",
    "text-only": "reference:TextOnlyAdapter",
    "pydantic-ai": "libraries.pydantic_ai:PydanticAIAdapter",
    "langchain": "libraries.langchain:LangChainAdapter",
    "litellm": "libraries.litellm:LiteLLMAdapter",
    "strands": "libraries.strands:StrandsAdapter",
}

# Libraries read these as they are imported, and would otherwise call out or look for real keys.
OFFLINE = {
    "ANTHROPIC_API_KEY": "blockproof-dummy-key",
    "OPENAI_API_KEY": "blockproof-dummy-key",
    "GOOGLE_API_KEY": "blockproof-dummy-key",
    "AWS_ACCESS_KEY_ID": "blockproof-dummy-id",
    "AWS_SECRET_ACCESS_KEY": "blockproof-dummy-key",
    "AWS_DEFAULT_REGION": "us-east-1",
    "AWS_EC2_METADATA_DISABLED": "true",
    "HF_HUB_OFFLINE": "1",
    "LANGSMITH_TRACING": "false",
    "LITELLM_LOCAL_ANTHROPIC_BETA_HEADERS": "True",
    "LITELLM_LOCAL_AUTOROUTER_PRESETS": "True",
    "LITELLM_LOCAL_BLOG_POSTS": "True",
    "LITELLM_LOCAL_MODEL_COST_MAP": "True",
    "LITELLM_LOCAL_POLICY_TEMPLATES": "True",
    "NO_PROXY": "*",
    "no_proxy": "*",
    "OTEL_SDK_DISABLED": "true",
    "PYDANTIC_AI_NO_VERSION_CHECK": "1",
}
_OWN_CREDENTIALS = (
    "ANTHROPIC_AUTH_TOKEN",
    "AWS_BEARER_TOKEN_BEDROCK",
    "AWS_DEFAULT_PROFILE",
    "AWS_PROFILE",
    "AWS_SESSION_TOKEN",
)


def load_adapter(name: str) -> Adapter:
    """The attribute may be an adapter, or a class or function that makes one."""
    if name not in BUILT_IN and ":" not in name:
        choices = ", ".join(BUILT_IN)
        raise AdapterError(f"Unknown client {name!r}. Give module:attribute, or one of: {choices}.")
    if name not in ("reference", "text-only"):
        os.environ.update(OFFLINE)
        for variable in _OWN_CREDENTIALS:
            os.environ.pop(variable, None)
    found = _import_built_in(name) if name in BUILT_IN else _import_own(name)
    is_factory = isinstance(found, type) or not hasattr(found, "send")
    try:
        adapter: Adapter = found() if is_factory else found
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise AdapterError(f"Calling {name!r} with no arguments raised {cause}") from error
    return adapter


def _import_built_in(name: str) -> Any:
    try:
        return resolve_name(f"{__package__}.{BUILT_IN[name]}")
    except ModuleNotFoundError as error:
        raise AdapterError(
            f"The {name} adapter needs the module {error.name!r}. "
            f"Install blockproof with its extra: pip install '.[{name}]' in the checkout."
        ) from error


def _import_own(name: str) -> Any:
    if os.getcwd() not in sys.path:
        sys.path.insert(0, os.getcwd())
    try:
        found = resolve_name(name)
    except Exception as error:
        raise AdapterError(f"Cannot load {name!r}: {type(error).__name__}: {error}") from error
    if not (callable(found) or hasattr(found, "send")):
        raise AdapterError(f"{name!r} is {found!r:.60}. Name an adapter, its class or its factory.")
    return found
