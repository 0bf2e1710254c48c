"""Vendor SDK clients for a call, for libraries that are built on them.

None retries. A client costs far more than a call, mostly in loading certificates, and the URL
changes with each case, so whatever does not depend on the URL is made once.
"""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

from blockproof.conformance.adapters.attempt import Crash
from blockproof.conformance.adapters.contract import Call

REGION = "us-east-1"


def importable(module: str) -> bool:
    """A library's module for a provider imports only where that vendor's SDK is installed."""
    try:
        import_module(module)
    except ImportError:
        return False
    return True


@cache
def no_certificates() -> ssl.SSLContext:
    """Plain HTTP needs none."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def async_http(sdk: str) -> Any:
    """A new HTTP client of the kind that this release of `openai` or `anthropic` takes."""
    return import_module(sdk).DefaultAsyncHttpxClient(verify=no_certificates(), trust_env=False)


shared_http = cache(async_http)


@cache
def shared_sync_http(sdk: str) -> Any:
    return import_module(sdk).DefaultHttpxClient(verify=no_certificates(), trust_env=False)


def openai_arguments(call: Call) -> dict[str, Any]:
    return {"base_url": f"{call.base_url}/v1", "api_key": call.api_key, "max_retries": 0}


def anthropic_arguments(call: Call) -> dict[str, Any]:
    arguments: dict[str, Any] = {"base_url": call.base_url, "api_key": call.api_key}
    if (call.options.temperature, call.options.top_p) != (None, None):
        # The API version that newer SDKs ask for takes no sampling settings.
        arguments["default_headers"] = {"anthropic-version": "2023-06-01"}
    return arguments | {"max_retries": 0}


def async_openai(call: Call) -> Any:
    sdk = import_module("openai")
    return sdk.AsyncOpenAI(**openai_arguments(call), http_client=shared_http("openai"))


def async_anthropic(call: Call) -> Any:
    sdk = import_module("anthropic")
    return sdk.AsyncAnthropic(**anthropic_arguments(call), http_client=shared_http("anthropic"))


def gemini_arguments(call: Call) -> dict[str, Any]:
    """For `google.genai.Client`, which looks for a context under two names."""
    plain = {"verify": no_certificates(), "trust_env": False}
    options = {
        "base_url": call.base_url,
        # A connection left to the garbage collector is closed twice, which can hang the next one.
        "headers": {"connection": "close"},
        "retry_options": {"attempts": 1},
        "client_args": plain,
        "async_client_args": plain | {"ssl": no_certificates()},
    }
    return {"api_key": call.api_key, "vertexai": False, "http_options": options}


@cache
def boto_session() -> Any:
    return import_module("boto3").Session(
        "blockproof-dummy-id", "blockproof-dummy-key", region_name=REGION
    )


def boto_config() -> Any:
    return import_module("botocore.config").Config(retries={"total_max_attempts": 1}, proxies={})


def bedrock(call: Call) -> Any:
    return _bedrock(call.base_url)


@lru_cache(16)
def _bedrock(url: str) -> Any:
    return boto_session().client("bedrock-runtime", endpoint_url=url, config=boto_config())


@contextmanager
def invalid_requests_as_crashes() -> Iterator[None]:
    """When botocore stops a request, the library has not refused: it built one that is invalid."""
    try:
        yield
    except Exception as error:
        # An empty value came from the caller, who is told which one: that is a fair refusal.
        if type(error).__name__ != "ParamValidationError" or "Invalid length" in str(error):
            raise
        raise Crash(f"botocore rejected the request that the client built. {error}") from error


def claude_thinking(call: Call) -> dict[str, Any] | None:
    """Anthropic's `thinking` field, which these libraries leave to their caller."""
    budget = call.options.thinking
    return {"type": "enabled", "budget_tokens": budget} if budget else None


def gemini_thinking(call: Call) -> dict[str, Any] | None:
    budget = call.options.thinking
    return {"thinking_budget": budget, "include_thoughts": True} if budget else None
