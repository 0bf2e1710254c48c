"""Finding credentials that were left in a cassette.

Projects put all kinds of stand-ins where a key was, so a value counts only if it looks issued:
long, mixed, and free of the words that stand-ins use. Account ids are not credentials.
"""

import re
from collections.abc import Iterator

from msgspec import Struct

from blockproof.cassettes.credentials import (
    KEY_SHAPE,
    api_keys,
    body_secrets,
    header_secrets,
    is_credential_name,
    url_secrets,
)
from blockproof.cassettes.model import Interaction
from blockproof.reference.http import HttpRequest, HttpResponse

_STAND_IN = re.compile(
    r"redacted|scrubbed|filtered|masked|hidden|removed|placeholder|example|sample|dummy|fake|mock"
    r"|test|invalid|your|not.?real|changeme|abcdef|1234567|x{5}|0{8}|[<>{}*…\s]|\.\.\.",
    re.IGNORECASE,
)
_UNBROKEN_RUN = re.compile(r"[A-Za-z0-9+/]{12,}")


class Leak(Struct, frozen=True):
    path: str
    """Where the credential is, such as `request.headers.x-api-key`. Never its value."""
    message: str


def find_credentials(interaction: Interaction) -> list[Leak]:
    places = [
        *(("request.url", name, value) for name, value in _url_values(interaction.request.url)),
        *_message_values("request", interaction.request),
        *_message_values("response", interaction.response),
    ]
    leaks: dict[str, Leak] = {}
    for path, name, value in places:
        if _looks_issued(value):
            path, name = (KEY_SHAPE.sub("...", label) for label in (path, name))
            leaks.setdefault(path, Leak(path, f"a credential was left in the cassette ({name})"))
    return list(leaks.values())


def _url_values(url: str) -> Iterator[tuple[str, str]]:
    yield from url_secrets(url)
    yield from (("an API key", key) for key in api_keys(url))


def _message_values(
    side: str, message: HttpRequest | HttpResponse
) -> Iterator[tuple[str, str, str]]:
    for name, value in message.headers.items():
        values = header_secrets(name, value) if is_credential_name(name) else api_keys(value)
        yield from ((f"{side}.headers.{name}", name, part) for part in values)
    yield from ((f"{side}.body", name, value) for name, value in body_secrets(message.body))
    keys = api_keys(message.body.decode(errors="replace"))
    yield from ((f"{side}.body", "an API key", key) for key in keys)


def _looks_issued(value: str) -> bool:
    if len(value) < 16 or _STAND_IN.search(value[:120]):
        return False
    return any(_is_mixed(run) for run in _UNBROKEN_RUN.findall(value))


def _is_mixed(run: str) -> bool:
    """Random text has digits among its letters, or changes case more often than words do."""
    if len(set(run)) < 6 or run.isdigit():
        return False
    return not run.isalpha() or len(re.findall("[a-z][A-Z]", run)) * 6 > len(run)
