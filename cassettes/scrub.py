"""The one scrubber, for cassettes, snapshots, reports and lint.

It blanks each credential where it stands, and then removes its value from everywhere else.
"""

import re
import threading
from collections.abc import Iterable

from blockproof.cassettes.body_text import edit_text
from blockproof.cassettes.compression import Decompressor, with_length
from blockproof.cassettes.credentials import (
    DUMMY,
    REDACTED,
    is_credential_name,
    is_random,
    keys_in_environment,
    shaped_keys,
)
from blockproof.cassettes.echoes import remove_parts, remove_split, remove_whole
from blockproof.cassettes.model import Interaction
from blockproof.cassettes.places import (
    PARAMETER,
    USERINFO,
    Search,
    Secret,
    is_credential_parameter,
)
from blockproof.reference.http import HttpRequest, HttpResponse

# A stream reports errors under status 200. Bedrock's exceptions hold nothing but a message.
_ERROR = re.compile(
    r'"error"\s*:\s*[{"]|"type"\s*:\s*"(?:error|response\.failed)"|\{"[mM]essage":\s*"'
)
_NAME_HINT = re.compile(r"key|token(?!s)|secret|passw|auth|credential")
_NAMED = re.compile(
    r"(?<![\w-])([\w-]{3,60}+)((?:\\?[\"'])?(?: provided)?\s?[:=]\s?b?(?:\\?[\"'])?)"
    r"([\w.~+/-]{16,}+=*)"
)
_FLAGGED = re.compile(r"(?<![\w-])(--[\w-]{3,60}+)( [\"']{0,5})([\w.~+/-]{16,}+=*)")
_REMEMBERED = 64
_LEARNING = threading.Lock()
# Shorter values, such as the key "test", also occur as ordinary words.
_SHORTEST_ECHO = 6
_NO_SECRET = re.compile(rf"{DUMMY}.*|[*x. ]+|.*{REDACTED}.*")
_UNMISTAKABLE = re.compile(r".{12,}|(?=.*[0-9])(?=.*[A-Za-z])[^\s_.-]{8,}", re.DOTALL)


class Scrubber:
    """Remembers the latest values that it found, and those of the environment, as it goes.

    Scrubbing twice changes nothing more. Threads may share one.
    """

    def __init__(self) -> None:
        self._known: dict[str, bool] = {}
        """Each value, and whether content could not hold it by chance."""
        self.learn_environment()

    def learn_environment(self) -> None:
        self._environment = keys_in_environment()

    def learn(self, secrets: Iterable[Secret]) -> None:
        with _LEARNING:
            latest: dict[str, bool] = {}
            for _, value, kind in secrets:
                if len(value) >= _SHORTEST_ECHO and not _NO_SECRET.fullmatch(value):
                    sure = kind != "private" and bool(_UNMISTAKABLE.fullmatch(value))
                    latest[value] = sure or latest.get(value) or self._known.get(value, False)
            earlier = [item for item in self._known.items() if item[0] not in latest]
            self._known = dict(earlier[-_REMEMBERED:]) | latest

    def interaction(self, interaction: Interaction) -> Interaction:
        """Raises ValueError if a compressed body is damaged."""
        search = Search()
        request = _blanked_request(interaction.request, search)
        response = _blanked_response(interaction.response, search)
        self.learn(search.found)
        return Interaction(self._clean_request(request), self._clean_response(response))

    def request(self, request: HttpRequest) -> HttpRequest:
        search = Search()
        request = _blanked_request(request, search)
        self.learn(search.found)
        return self._clean_request(request)

    def response(self, response: HttpResponse) -> HttpResponse:
        search = Search()
        response = _blanked_response(response, search)
        self.learn(search.found)
        return self._clean_response(response)

    def text(self, text: str) -> str:
        """For what is no prompt, such as an error or a finding: here a shape is enough."""
        if len(text) < _SHORTEST_ECHO:
            return text
        return redact(remove_parts(text, self._values(sure=True)))

    def _values(self, sure: bool) -> list[str]:
        return self._environment + [
            value for value, is_sure in self._known.items() if is_sure or not sure
        ]

    def _clean_request(self, request: HttpRequest) -> HttpRequest:
        keys = self._values(sure=True)
        body = edit_text(request.body, lambda text: remove_whole(text, keys))
        headers = self._clean_headers(request.headers, request.body, body)
        return HttpRequest(request.method, remove_whole(request.url, keys), headers, body)

    def _clean_response(self, response: HttpResponse) -> HttpResponse:
        keys, values = self._values(sure=True), self._values(sure=False)

        def clean_error(text: str) -> str:
            return redact(remove_parts(text, values))

        def clean(text: str) -> str:
            if response.status >= 300:
                return clean_error(text)
            text = remove_split(remove_whole(text, keys), keys)
            lines = text.split("\n") if _ERROR.search(text) else ()
            return "\n".join(clean_error(x) if _reports_error(x) else x for x in lines) or text

        body = edit_text(response.body, clean)
        headers = self._clean_headers(response.headers, response.body, body)
        return HttpResponse(response.status, headers, body)

    def _clean_headers(self, headers: dict[str, str], was: bytes, body: bytes) -> dict[str, str]:
        def clean(name: str, value: str) -> str:
            # A dummy key is often a word of these, such as the name of the server.
            worded = name.startswith(("accept", "content-")) or name in ("host", "user-agent")
            return value if value == REDACTED else remove_whole(value, keys if worded else values)

        keys, values = self._values(sure=True), self._values(sure=False)
        headers = {name: clean(name, value) for name, value in headers.items()}
        return headers if body == was else with_length(headers, body)


def scrub(interaction: Interaction) -> Interaction:
    return Scrubber().interaction(interaction)


def scrub_request(request: HttpRequest) -> HttpRequest:
    return Scrubber().request(request)


def request_line(request: HttpRequest) -> str:
    """For a log: the method and the path, which on some gateways holds the key."""
    clean = scrub_request(HttpRequest(request.method, request.url, request.headers))
    return f"{clean.method} {clean.path}"


def scrubber_for(*messages: HttpRequest | HttpResponse) -> Scrubber:
    """One whose `text` can mask whatever is quoted from these messages, prompts included."""
    scrubber = Scrubber()
    scrubber.learn(secret for message in messages for _, secret in secrets_in(message))
    return scrubber


def secrets_in(message: HttpRequest | HttpResponse) -> Iterable[tuple[str, Secret]]:
    """Each secret with its place, and any key that was pasted into the conversation."""
    search, found = Search(), list[tuple[str, Secret]]()

    def take(place: str) -> None:
        found.extend((place, secret) for secret in search.found)
        search.found.clear()

    if isinstance(message, HttpRequest):
        search.url(message.url)
        take("url")
    for name, value in message.headers.items():
        search.header(name, value, unknown_too=isinstance(message, HttpRequest))
        take(f"headers.{name}")
    edit_text(message.body, search.body)
    pasted = shaped_keys(message.body.decode(errors="replace"), signed=False)
    search.found += [Secret("an API key", key) for key in pasted]
    take("body")
    return found


def redact(text: str) -> str:
    """`text` with key-shaped strings, named keys, and credentials in URLs masked."""
    if "://" in text:
        text = USERINFO.sub("", text)
    if "=" in text:
        text = PARAMETER.sub(_redact_parameter, text)
    text = remove_whole(text, list(shaped_keys(text)))
    if not _NAME_HINT.search(text.lower()):
        return text
    return _FLAGGED.sub(_redact_named, _NAMED.sub(_redact_named, text))


def _reports_error(line: str) -> bool:
    """Deep in a whole reply, an `error` is a tool's, and content."""
    return bool(_ERROR.search(line, 0, 150)) and '"role"' not in line


def _redact_parameter(match: re.Match[str]) -> str:
    return f"{match[1]}={REDACTED}" if is_credential_parameter(match[1]) else match[0]


def _redact_named(match: re.Match[str]) -> str:
    name, between, value = match.groups()
    secret = is_credential_name(name) and is_random(value) and "ignature" not in name
    return name + between + REDACTED if secret else match[0]


def _blanked_request(request: HttpRequest, search: Search) -> HttpRequest:
    return HttpRequest(request.method, search.url(request.url), *_blanked(request, search))


def _blanked_response(response: HttpResponse, search: Search) -> HttpResponse:
    return HttpResponse(response.status, *_blanked(response, search))


def _blanked(message: HttpRequest | HttpResponse, search: Search) -> tuple[dict[str, str], bytes]:
    headers, body = Decompressor().decode_message(message.headers, message.body)
    sent = isinstance(message, HttpRequest)
    headers = {name: search.header(name, value, sent) for name, value in headers.items()}
    clean = edit_text(body, search.body)
    return headers if clean == body else with_length(headers, clean), clean
