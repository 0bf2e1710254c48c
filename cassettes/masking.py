"""Scrubs what a run shows of its exchanges, findings and errors."""

from collections.abc import Callable
from functools import cache
from typing import Any

from msgspec.structs import replace

from blockproof.cassettes.compression import with_length
from blockproof.cassettes.credentials import shaped_keys
from blockproof.cassettes.model import Interaction
from blockproof.cassettes.places import Secret
from blockproof.cassettes.scrub import Scrubber, secrets_in
from blockproof.reference.http import HttpRequest, HttpResponse

# One for the process, so that a key that one exchange shows is also masked in any later text.
_scrubber = Scrubber()


def masked(value: Any) -> Any:
    """Plain data with keys masked: by their shape, or as known from an exchange or a variable."""
    _scrubber.learn_environment()
    return _masked(value, cache(_text))  # a report repeats its names and words many times


def _masked(value: Any, mask: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return mask(value)
    if isinstance(value, dict):
        return {_masked(name, mask): _masked(item, mask) for name, item in value.items()}
    return [_masked(item, mask) for item in value] if isinstance(value, list | tuple) else value


def _text(text: str) -> str:
    # A client's text may hold lone surrogates, which no report could be written with.
    return _scrubber.text(text).encode(errors="backslashreplace").decode()


def note_secrets(interaction: Interaction) -> None:
    """Mask this recording's credentials from now on: its reply may echo them."""
    _scrubber.learn(secret for _, secret in secrets_in(interaction.request))


def masked_exchange(
    request: HttpRequest, response: HttpResponse
) -> tuple[HttpRequest, HttpResponse]:
    """Both messages without credentials, even in a prompt. Shorten them only afterwards."""
    _scrubber.learn_environment()
    text = (request.body + b"\n" + response.body).decode(errors="replace")
    _scrubber.learn(Secret("", key) for key in shaped_keys(text))
    try:
        clean = _scrubber.interaction(Interaction(request, response))
    except ValueError:  # a damaged compressed body cannot be searched, so it is not shown
        request = replace(request, headers=with_length(request.headers, b""), body=b"")
        clean = _scrubber.interaction(Interaction(request, replace(response, body=b"")))
    return clean.request, clean.response
