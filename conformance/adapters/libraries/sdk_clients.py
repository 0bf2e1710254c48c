"""Vendor SDK clients for a call, for libraries that are built on them.

None retries. A client costs far more than a call, mostly in loading certificates, and the URL
changes with each case, so whatever does not depend on the URL is made once.
"""

import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from importlib import import_module
from typing import Any
from urllib.parse import urlsplit

from blockproof.conformance.adapters.attempt import Crash
from blockproof.conformance.adapters.contract import Call
from blockproof.conformance.adapters.libraries.routes import load

REGION, ACCESS_ID = "us-east-1", "blockproof-dummy-id"
PROJECT, LOCATION = "blockproof", "global"
AZURE_VERSION = "2025-04-01-preview"
_BEDROCK_PATH: ContextVar[str] = ContextVar("bedrock_path")
_CLOUDS = {"vertex": "Vertex", "bedrock": "Bedrock"}
_OPENAI_PATHS = {
    "deepseek": "",
    "google": "/v1beta/openai",
    "groq": "/openai/v1",
    "openrouter": "/api/v1",
}


@cache
def no_certificates() -> ssl.SSLContext:
    """Plain HTTP needs none."""
    return ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def async_http(sdk: str) -> Any:
    """A new HTTP client of the kind that this release of `openai` or `anthropic` takes."""
    return import_module(sdk).DefaultAsyncHttpxClient(**plain_http())


shared_http = cache(async_http)


@cache
def shared_sync_http(sdk: str) -> Any:
    return import_module(sdk).DefaultHttpxClient(**plain_http())


def openai_url(call: Call) -> str:
    return call.base_url + _OPENAI_PATHS.get(call.host, "/v1")


def openai_arguments(call: Call) -> dict[str, Any]:
    return {"base_url": openai_url(call), "api_key": call.api_key, "max_retries": 0}


def azure_arguments(call: Call) -> dict[str, Any]:
    where = {"azure_endpoint": call.base_url, "api_version": AZURE_VERSION}
    return where | {"api_key": call.api_key, "max_retries": 0}


def anthropic_arguments(call: Call) -> dict[str, Any]:
    if call.host == "vertex":
        access = {"project_id": PROJECT, "region": LOCATION, "access_token": call.api_key}
        return access | {"base_url": f"{call.base_url}/v1", "max_retries": 0}
    signed = {"aws_access_key": ACCESS_ID, "aws_secret_key": call.api_key, "aws_region": REGION}
    access = signed if call.host == "bedrock" else {"api_key": call.api_key}
    return access | {"base_url": call.base_url, "max_retries": 0}


def async_openai(call: Call) -> Any:
    sdk, http = import_module("openai"), shared_http("openai")
    if call.host == "azure":
        return sdk.AsyncAzureOpenAI(**azure_arguments(call), http_client=http)
    return sdk.AsyncOpenAI(**openai_arguments(call), http_client=http)


def async_anthropic(call: Call) -> Any:
    kind = load(f"anthropic:AsyncAnthropic{_CLOUDS.get(call.host, '')}")
    return kind(**anthropic_arguments(call), http_client=shared_http("anthropic"))


def sync_anthropic(call: Call) -> Any:
    kind = load(f"anthropic:Anthropic{_CLOUDS.get(call.host, '')}")
    return kind(**anthropic_arguments(call), http_client=shared_sync_http("anthropic"))


def async_groq(call: Call) -> Any:
    where = {"base_url": call.base_url, "api_key": call.api_key}
    return load("groq:AsyncGroq")(**where, max_retries=0, http_client=shared_http("groq"))


def mistral_arguments(call: Call) -> dict[str, Any]:
    clients = {"client": shared_sync_http("openai"), "async_client": shared_http("openai")}
    return {"server_url": call.base_url, "api_key": call.api_key, **clients}


def mistral(call: Call) -> Any:
    return load("mistralai.client:Mistral")(**mistral_arguments(call))


def plain_http() -> dict[str, Any]:
    """For a library that makes its own httpx client."""
    return {"verify": no_certificates(), "trust_env": False}


def google_access(call: Call) -> dict[str, Any]:
    """Vertex gets a token that never expires, so that nothing looks for or refreshes one."""
    if call.host != "vertex":
        return {"api_key": call.api_key, "vertexai": False}
    token = load("google.oauth2.credentials:Credentials")(call.api_key)
    return {"vertexai": True, "project": PROJECT, "location": LOCATION, "credentials": token}


def gemini_arguments(call: Call) -> dict[str, Any]:
    """For `google.genai.Client`, which looks for a context under two names."""
    options = {
        "base_url": call.base_url,
        # A connection left to the garbage collector is closed twice, which can hang the next one.
        "headers": {"connection": "close"},
        "retry_options": {"attempts": 1},
        "client_args": plain_http(),
        "async_client_args": plain_http() | {"ssl": no_certificates()},
    }
    return google_access(call) | {"http_options": options}


def gemini(call: Call) -> Any:
    return load("google.genai:Client")(**gemini_arguments(call))


@cache
def boto_session() -> Any:
    return import_module("boto3").Session(ACCESS_ID, "blockproof-dummy-key", region_name=REGION)


def boto_config() -> Any:
    return import_module("botocore.config").Config(retries={"total_max_attempts": 1}, proxies={})


def bedrock(call: Call) -> Any:
    """One client serves every case on a server: the case's own path is put in as it sends."""
    url = urlsplit(call.base_url)
    _BEDROCK_PATH.set(url.path)
    return _bedrock(f"{url.scheme}://{url.netloc}")


@lru_cache(16)
def _bedrock(server: str) -> Any:
    def add_path(params: dict[str, Any], **_: Any) -> None:
        params["url"] = server + _BEDROCK_PATH.get() + params["url"].removeprefix(server)

    client = boto_session().client("bedrock-runtime", endpoint_url=server, config=boto_config())
    client.meta.events.register("before-call.bedrock-runtime", add_path)
    return client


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
