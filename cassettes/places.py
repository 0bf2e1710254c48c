"""Finds credentials by where they stand and how they are named, and blanks them there.

A JSON body has three kinds of place. In *settings*, a name or a shape marks a credential. In the
*conversation*, only the address of a file and a name that can mean nothing else do. Prose,
schemas, and a tool's arguments and results are never looked into. All else stays byte for byte.
"""

import base64
import contextlib
import json
import re
from typing import Any, Literal, NamedTuple
from urllib.parse import unquote, unquote_plus

from blockproof.cassettes.credentials import (
    REDACTED,
    is_credential_name,
    is_lookalike,
    is_plain_credential_name,
    is_random,
    shaped_keys,
    words_of,
)

Kind = Literal["credential", "suspect", "private"]
"""A suspect only looks like a credential. What is private, such as an account, opens nothing."""
Place = Literal["settings", "conversation", "headers", "vault"]

USERINFO = re.compile(r"(?<=://)([^/?#\s\"']+)@")
PARAMETER = re.compile(r"(?<=[?&#;])([\w.%\[\]-]+)=([^&#\s\"'\\]+)")

_HARMLESS_HEADER = re.compile(
    r"""
      accept(-.*)? | content-.* | access-control-.* | cache-control | connection | date | etag
    | expires | host | keep-alive | last-modified | location | range | server | user-agent | vary
    | transfer-encoding | retry-after(-ms)? | x-should-retry | .*rate-?limit.* | .*request-?id
    | x-stainless-.* | (anthropic|openai|mcp-protocol)-(beta|version) | openai-processing-ms
    | amz-sdk-request | x-amz-(date|target) | x-amzn-errortype | x-goog-api-client
    | x-blockproof-edited
    | x-amzn-bedrock-(accept|content-type|invocation-latency|.*-token-count)
    | x-goog-upload-(url|status|command|protocol|offset|chunk-granularity|header-content-.*)
    """,
    re.VERBOSE,
)
_TOKEN = re.compile(r"\S{12,}")
_ACCOUNT = re.compile("organi[sz]ation|project|account|workspace|tenant")
_IDENTIFIER = re.compile(r"(?:^|_)(?:id|session|model|after|before|cursor)$|trace|sha256|version")

_URL = re.compile(r"[a-zA-Z][\w+.:-]{0,30}://\S+")
_URL_PARTS = re.compile(r"([^/?#]*//[^/?#]*)?([^?#]*)(.*)", re.DOTALL)
# Where a gateway may want its key in the path: a call to a model, a tool server or a hook.
_SERVICE_PATH = re.compile(
    r"/(?:completions|messages|responses|embeddings|models|chat|converse(?:-stream)?|mcp|sse)/?$"
    r"|/invoke[\w-]*$|:\w+$|hooks/"
)
_COLLECTION = re.compile(r"[\w-]{3,}s")
_HAS_A_DIGIT = re.compile(r"(?=.*[0-9]).{12,}")
_MODEL_FOLLOWS = {"model", "models", "deployments"}

_CONVERSATION = {"messages", "message", "contents", "content", "input", "inputs", "system", "item"}
_CONVERSATION |= {"system_instruction", "choices", "candidates", "output", "delta", "part"}
_CONVERSATION |= {"content_block", "prompt", "documents", "instructions", "prediction", "query"}
_PROSE = {"text", "description", "stop", "stop_sequences", "title", "input_examples"}
_PROSE |= {"variables", "prompt_variables", "logit_bias", "filters", "grammar", "format"}
_DATA = {"input", "args", "arguments", "response", "json", "result", "parsed", "logprobs", "action"}
_DATA |= {"structured_content", "citations", "citation", "annotations", "grounding_metadata"}
_LABELS = {"type", "name", "key", "domain", "region", "provider", "scheme", "method", "mode", "in"}
_LABELS |= {"expires_at", "expiration", "scope", "token_type", "auth_type", "location", "header"}
_BLOCK = {"type", "parts", "image", "document", "video", "image_url"}
_SERVICE_FIELD = re.compile(
    r"server|base|endpoint|hook|callback|proxy|gateway|mcp|host|transport|tool|api"
)
_FILE_FIELD = re.compile(r"(?:^|_)ur[il]s?$|^(?:file_data|image|images|video|audio)$")

_HINT = re.compile(
    r"://|:\\/|key|token(?!s)|secret|pass[wp]|auth|credential|cookie|jwt|assertion|headers|env"
    r"|conn|bearer|byok|pwd|pat\"|vk\"|dsn|expires|tokens\":\s*\[|grant_type"
)
_STRING = re.compile(r'("(?:[^"\\]++|\\.)*+")(\s*:)?')
_JSON_LINE = re.compile(r"^((?:data:)?[ \t]*)([{\[].*)", re.MULTILINE)
_PAIR = re.compile(r"(?<![\w.%-])([\w.%-]++)=([^&;\s]+)")
_FORM = re.compile(r"[\w.%-]+=\S*")
# An XML element, a part of a multipart form, and a field of JSON that does not parse. Each
# starts with a plain character, which lets the search pass quickly over a binary body.
_OTHER_FIELDS = re.compile(
    r"<([\w:]{1,60})>([^<]+)(?=</)"
    r'|n(?<!\wn)ame="([\w.-]{1,60})"\r\n(?:[^\r\n]+\r\n){0,3}\r\n([^\r\n]+)'
    r'|"(?<!\\")([\w.-]{1,60})"\s*:\s*"((?:[^"\\]++|\\.)++)'
)


class Secret(NamedTuple):
    name: str
    value: str
    kind: Kind = "credential"


def is_harmless_header(name: str) -> bool:
    return bool(_HARMLESS_HEADER.fullmatch(name)) and not is_credential_name(name)


def is_credential_parameter(name: str) -> bool:
    # `code` holds an OAuth grant or an Azure function key.
    return name in ("code", "code_verifier") or is_credential_name(unquote(name))


class Search:
    """Each method returns its text with the credentials blanked, and adds them to `found`."""

    def __init__(self) -> None:
        self.found: list[Secret] = []
        self._edits: dict[tuple[str, str], str] = {}

    def url(self, url: str, service: bool = False) -> str:
        """In the address of a service, whatever looks random is taken for a key."""
        if userinfo := USERINFO.search(url.partition("?")[0]):
            user, _, password = userinfo[1].partition(":")
            self._blank("userinfo", unquote(password or user))
            self._blank("userinfo", unquote(user), "suspect" if is_random(user) else "private")
            url = url.replace(userinfo[0], "", 1)
        origin, path, query = _URL_PARTS.findall(url)[0]
        service = service or bool(_SERVICE_PATH.search(path))

        def parameter(match: re.Match[str]) -> str:
            name, value = match[1], unquote(match[2])
            if is_credential_parameter(name):
                return f"{name}={self._blank(name, value)}"
            if _URL.fullmatch(value) and self.url(value) != value:
                return f"{name}={REDACTED}"
            if service and _kind_of_unknown(name, value) == "suspect":
                return f"{name}={self._blank(name, value, 'suspect')}"
            return match[0]

        query, mark, fragment = query.partition("#")
        if service and "=" not in fragment and is_random(fragment):
            fragment = self._blank("fragment", fragment, "suspect")
        query += mark + fragment
        path = self._path(path, service, "gateway.ai.cloudflare" in origin)
        return self._shaped(origin + path + PARAMETER.sub(parameter, query))

    def header(self, name: str, value: str, unknown_too: bool = True) -> str:
        """A header keeps its value only if it is known to be harmless."""
        if is_harmless_header(name):
            return self.url(value) if name.endswith(("location", "-url")) else self._shaped(value)
        if is_credential_name(name):
            self.found += [Secret(name, part) for part in _header_parts(name, value)]
        elif _ACCOUNT.search(name):
            self._blank(name, value, "private")
        elif self._setting(name, value) == value and unknown_too and _TOKEN.fullmatch(value):
            self._blank(name, value, _kind_of_unknown(name, value))
        return REDACTED

    def body(self, text: str) -> str:
        start = text[:200].lstrip("\ufeff \t\r\n")
        if start.startswith(("{", "[")):
            with contextlib.suppress(ValueError, RecursionError):
                return self._json(text)
        if start.startswith(("{", "data:", "event:", "id:", "retry:", ":")):
            return _JSON_LINE.sub(self._line, text)
        if _FORM.fullmatch(text.strip()) and "=" in text.strip().rstrip("="):
            return self._pairs(text, form=True)
        if len(text) < 10_000 and len(text.split()) == 1 and not start.startswith("<"):
            return self._setting("", text)  # a bare token, or a bare address
        if start.startswith("--"):  # a form may upload a batch of requests, one on each line
            text = _JSON_LINE.sub(self._line, text)
        return _OTHER_FIELDS.sub(self._other_field, text)

    def _blank(self, name: str, value: str, kind: Kind = "credential") -> str:
        self.found.append(Secret(name, value, kind))
        return REDACTED

    def _shaped(self, text: str) -> str:
        for key in list(shaped_keys(text)):
            text = text.replace(key, self._blank("an API key", key))
        return text

    def _path(self, path: str, service: bool, has_account: bool) -> str:
        segments = path.split("/")
        for i, before in enumerate(segments[:-1], 1):
            value = unquote(segments[i])
            if before in _MODEL_FOLLOWS or has_account:
                break
            named = is_credential_name(before.removesuffix("s"))
            names_a_thing = _COLLECTION.fullmatch(before) and not before.endswith("hooks")
            looks_issued = is_random(value) or (named and _HAS_A_DIGIT.fullmatch(value))
            if looks_issued and (named or (service and not names_a_thing)):
                segments[i] = self._blank("in the path", value)
        return "/".join(segments)

    def _pairs(self, text: str, form: bool) -> str:
        """A form, or a connection string."""

        def pair(match: re.Match[str]) -> str:
            if not (is_credential_parameter if form else is_credential_name)(match[1]):
                return match[0]
            value = unquote_plus(match[2]) if form else match[2]
            return f"{match[1]}={self._blank(match[1], value)}"

        return _PAIR.sub(pair, text)

    def _other_field(self, match: re.Match[str]) -> str:
        name, value = filter(None, match.groups())
        if not (is_plain_credential_name(name) and value.strip()):
            return match[0]
        return match[0].removesuffix(value) + self._blank(name, value)

    def _line(self, line: re.Match[str]) -> str:
        if not (_HINT.search(line[2].lower()) or any(shaped_keys(line[2]))):
            return line[0]  # few events of a stream are worth parsing
        try:
            return line[1] + self._json(line[2])
        except (ValueError, RecursionError):
            return _OTHER_FIELDS.sub(self._other_field, line[0])

    def _json(self, text: str) -> str:
        outer, self._edits = self._edits, {}
        try:
            self._walk(json.loads(text.removeprefix("\ufeff"), strict=False), "", "settings")
            return _edited(text, self._edits) if self._edits else text
        finally:
            self._edits = outer

    def _walk(self, node: Any, key: str, place: Place, parent: str = "") -> None:
        if type(node) is list:
            for before, item in zip([None, *node], node, strict=False):
                if type(item) is str:
                    flag = type(before) is str and before.startswith("--") and "=" not in before
                    self._field(key, str(before) if flag else key, item, place, parent)
                elif type(item) in (dict, list):
                    self._walk(item, key, place, parent)
        elif type(node) is dict and not _is_data(node, key, place):
            for name, value in node.items():
                if type(value) is str:
                    self._field(name, _name_in(node, name), value, place, key)
                elif type(value) in (dict, list) and (inner := _place_of(name, place)):
                    self._walk(value, name, inner, key)

    def _field(self, key: str, name: str, value: str, place: Place, parent: str) -> None:
        if value and (clean := self._string(name, value, place, parent)) != value:
            self._edits[key, value] = clean

    def _string(self, name: str, value: str, place: Place, parent: str) -> str:
        words = words_of(name)
        if place == "headers":
            return value if name in ("name", "key") else self.header(name.lower(), value)
        if words.endswith("signature") or words in _PROSE:  # thinking signatures are content
            return value
        bare = words in ("key", "token")  # as often a label, or a piece of a word
        named = place != "conversation" and is_credential_name(name)
        named &= not bare or is_random(value) or (not parent and len(value) >= 12)
        if named or is_plain_credential_name(name) or (place == "vault" and words == "key"):
            self._setting(name, value)
            self.found += [Secret(name, part) for part in _header_parts(words, value)]
            return REDACTED
        if place == "conversation" or words in _CONVERSATION:
            is_file = _FILE_FIELD.search(words) and _URL.match(value)
            return self.url(value) if is_file else value
        if place == "vault" and words not in _LABELS and not _URL.fullmatch(value):
            return self._blank(name, value, "credential" if is_random(value) else "private")
        return self._setting(f"{parent} {name}", value)

    def _setting(self, name: str, value: str) -> str:
        """A value whose name says nothing, but which may hold a credential."""
        if _URL.fullmatch(value):
            return self.url(value, bool(_SERVICE_FIELD.search(name.lower())))
        if value.startswith("{"):
            with contextlib.suppress(ValueError, RecursionError):
                return self._json(value)
        if value.startswith(("Bearer ", "Basic ")) and value.count(" ") == 1 and len(value) > 18:
            self.found += [Secret("authorization", part) for part in _header_parts("", value)]
            return REDACTED
        is_pairs = "=" in value and len(value) < 2000
        return self._shaped(self._pairs(value, form=False) if is_pairs else value)


def _place_of(name: str, place: Place) -> Place | None:
    """The kind of place under this key; `None` for one that is not looked into."""
    words = words_of(name)
    if words in _PROSE or words.endswith("schema"):
        return None
    if place == "conversation" and words in _DATA:
        return None
    if words.endswith("headers") or words in ("env", "env_vars", "environment_variables"):
        return "headers"
    if is_plain_credential_name(name) and place != "headers":
        return "vault"
    if words in ("tools", "mcp_servers"):
        return "settings"
    return "conversation" if words in _CONVERSATION and place == "settings" else place


def _is_data(node: dict[str, Any], key: str, place: Place) -> bool:
    """A schema, a search result, or a structured answer."""
    if key == "properties":
        return all(type(value) is dict for value in node.values())
    if place != "conversation":
        return node.get("type") in ("object", "OBJECT")
    return "encrypted_content" in node or (key == "content" and node.keys().isdisjoint(_BLOCK))


def _name_in(node: dict[str, Any], key: str) -> str:
    """What a field is really called, where its neighbours say."""
    if key == "value":
        label = node.get("name") or node.get("key")
        return label if type(label) is str else "secret" if "expires_at" in node else key
    return "secret" if key in ("code", "code_verifier") and "grant_type" in node else key


def _edited(text: str, edits: dict[tuple[str, str], str]) -> str:
    key = ""

    def replace(token: re.Match[str]) -> str:
        nonlocal key
        value = json.loads(token[1], strict=False) if "\\" in token[1] else token[1][1:-1]
        if token[2]:
            key = value
        elif (key, value) in edits:
            return json.dumps(edits[key, value])
        return token[0]

    return _STRING.sub(replace, text)


def _kind_of_unknown(name: str, value: str) -> Kind:
    """Content may mention an id, so only what is not called one is suspect."""
    identifies = _IDENTIFIER.search(words_of(name)) or is_lookalike(name) or _URL.match(value)
    return "suspect" if is_random(value) and not identifies else "private"


def _header_parts(name: str, value: str) -> list[str]:
    """The secret parts of a credential, without schemes and labels."""
    if name.endswith("cookie"):
        first = r"(?:^|, )" if name.startswith("set") else r"(?:^|[;,] ?)"
        # Cloudflare sets its bot cookies on most providers' replies; they open no account.
        return re.findall(first + r"(?!_+cf)[^=;,\s]+=([^;,\s]+)", value)
    scheme, _, rest = value.partition(" ")
    if scheme.startswith("AWS4-"):
        return re.findall(r"(?:Credential|Signature)=([^/,\s]+)", rest)
    if scheme.lower() == "basic":
        with contextlib.suppress(ValueError):
            user, _, password = base64.b64decode(rest).decode().partition(":")
            return [rest, password or user]
    has_scheme = name.endswith("authorization") or scheme.lower() in ("bearer", "token", "key")
    return [(has_scheme and rest.strip()) or value]
