"""Keeps credentials out of results, and so out of every report."""

import os
from functools import cache
from typing import Any

import msgspec
from msgspec.structs import replace

from blockproof.cassettes.credentials import REDACTED, is_credential_variable
from blockproof.cassettes.model import Interaction
from blockproof.cassettes.scrub import redact, scrub
from blockproof.conformance.engine.result import Result
from blockproof.reference.http import HttpRequest, HttpResponse

_SHORTEST_KEY = 12  # shorter values are settings, and would match ordinary text


def masked(value: Any) -> Any:
    """Plain data with keys masked, by their shape or because the environment holds them."""
    if isinstance(value, dict):
        return {name: masked(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        return [masked(item) for item in value]
    if not value or not isinstance(value, str):
        return value

    for key in _keys_in_environment():
        value = value.replace(key, REDACTED)
    # A client's text may hold lone surrogates, which no report could be written with.
    return redact(value).encode(errors="backslashreplace").decode()


def masked_exchange(
    request: HttpRequest, response: HttpResponse
) -> tuple[HttpRequest, HttpResponse]:
    """Both messages without credentials. Shorten them only afterwards."""
    clean = scrub(Interaction(request, response))
    return clean.request, clean.response


def masked_result(result: Result) -> Result:
    if result.outcome == "passed":
        return replace(result, id=masked(result.id), client=masked(result.client))
    return msgspec.convert(masked(msgspec.to_builtins(result)), Result)


@cache
def _keys_in_environment() -> list[str]:
    values = [value for name, value in os.environ.items() if is_credential_variable(name)]
    return sorted((v for v in values if len(v) >= _SHORTEST_KEY), key=len, reverse=True)
