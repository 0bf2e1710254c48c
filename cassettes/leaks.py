"""Finding credentials that were left in a cassette.

Projects put all kinds of stand-ins where a key was, so a value counts only if it looks issued:
long, mixed, and free of the words that stand-ins use. Account ids are not credentials.
"""

import re

from msgspec import Struct

from blockproof.cassettes.credentials import is_random
from blockproof.cassettes.model import Interaction
from blockproof.cassettes.places import Secret
from blockproof.cassettes.scrub import secrets_in

_STAND_IN = re.compile(
    r"redacted|scrubbed|filtered|masked|hidden|removed|placeholder|example|sample|dummy|fake|mock"
    r"|test|invalid|your|not.?real|changeme|abcdef|1234567|x{5}|0{8}|[<>{}*…\s]|\.\.\.",
    re.IGNORECASE,
)


class Leak(Struct, frozen=True):
    path: str
    """Where the credential is, such as `request.headers.x-api-key`. Never its value."""
    message: str


def find_credentials(interaction: Interaction) -> list[Leak]:
    """A credential that a reply only repeats from the request's body is not listed again."""
    leaks: dict[str, Leak] = {}
    for side, message in (("request", interaction.request), ("response", interaction.response)):
        for place, secret in secrets_in(message):
            if _looks_issued(secret, place):
                leak = Leak(
                    f"{side}.{place}", f"a credential was left in the cassette ({secret.name})"
                )
                leaks.setdefault(secret.value if place == "body" else leak.path, leak)
    return list(dict.fromkeys(leaks.values()))


def _looks_issued(secret: Secret, place: str) -> bool:
    """Clients put all kinds of random values in headers of their own, but not in a tool's."""
    counts = secret.kind == "credential" or (secret.kind == "suspect" and place == "body")
    return counts and is_random(secret.value) and not _STAND_IN.search(secret.value[:120])
