"""Where credentials travel in HTTP messages, and what they look like."""

import base64
import contextlib
import functools
import json
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, unquote_plus

REDACTED = "REDACTED"

# Not in the middle of a word or of base64 data; an escape such as \n or \u0027 ends a word.
WORD_START = r"(?:(?<![\w+\\-])|(?<=\\[nrt])|(?<=\\u[0-9a-fA-F]{4})|(?<=\\x[0-9a-f]{2}))"

_API_KEYS = {
    "sk-": r"[\w-]{20,}",  # OpenAI, Anthropic and their imitators
    "AIza": r"[\w-]{35}(?![\w+/-])",  # Google API key
    "ya29.": r"[\w.-]{20,}",  # Google access token
    **dict.fromkeys(("ABSKQmVkcm9ja", "bedrock-api-key-"), r"[A-Za-z0-9+/=]{20,}"),
    **dict.fromkeys(("gsk_", "hf_", "xai-", "pplx-", "csk-", "ghp_"), r"[A-Za-z0-9]{24,}"),
    **dict.fromkeys(("nvapi-", "github_pat_"), r"[\w-]{30,}"),
}
_KEY_PATTERNS = tuple(re.escape(prefix) + rest for prefix, rest in _API_KEYS.items())
_SIGNED_VALUES = (
    r"(?:AKIA|ASIA)[A-Z0-9]{16}(?![\w+])",  # AWS key id
    r"eyJ[\w-]{10,2000}\.[\w-]{10,}\.[\w-]{10,}",  # JSON web token
    r"(?<=Bearer )(?=[\w.~+/-]*[0-9])[\w.~+/-]{20,}=*",
)
_API_KEY = re.compile(f"{WORD_START}(?:{'|'.join(_KEY_PATTERNS)})", re.ASCII)
KEY_SHAPE = re.compile(f"{WORD_START}(?:{'|'.join(_KEY_PATTERNS + _SIGNED_VALUES)})", re.ASCII)

USERINFO = re.compile(r"(?<=://)([^/?#\s\"']+)@")
PARAMETER = re.compile(r"(?<=[?&])([\w.%-]+)=([^&#\s\"'\\]+)")

_CREDENTIAL_NAME = re.compile(
    r"key$|token$|secret|passw|credential$|signature$|cookie$|jwt$|assertion$"
    r"|authorization$|(?:^|[-_])(?:auth|authentication|sig|awsaccesskeyid)$"
)
_LOOKALIKE_NAME = re.compile(
    r"idempotency|(?:page|next|continuation|sync|client)[-_]?token|cache[-_]?key|websocket-key"
    r"|surrogate-key|partition-?key|rate-?limit|public[-_]?key"
)
_CREDENTIAL_VARIABLE = re.compile(
    r"(?:API_?KEYS?|(?:^|_)(?:KEY|ACCESS_KEY_ID|TOKEN|PAT|SECRET|PASSWORD|PASSWD|CONNECTION_STRING))"
    r"(?:_?\d+)?$|(?:API_?KEY|SECRET_KEY|(?:BEARER|AUTH|ACCESS|API)_TOKEN)_"
    r"(?!.*(?:FILE|PATH|URL|NAME|HEADER|HELPER|TTL))"
)
# Parts of a JSON body that configure access. All the rest may be the conversation.
_SETTINGS = {"mcp_servers", "tools", "headers", "extra_headers", "client_secret", "credentials"}
_SETTINGS |= {"rolecredentials", "data_sources", "authentication", "response"}
_XML_FIELD = re.compile(r"<(AccessKeyId|SecretAccessKey|SessionToken)>([^<]+)<")
_FORM = re.compile(r"[\w.%-]+=\S*")


def api_keys(text: str) -> Iterator[str]:
    """The strings shaped like a provider's key. Prefixes are much faster to find than patterns."""
    for prefix in _API_KEYS if len(text) > 20 else ():  # most headers are shorter than any key
        end = 0
        while (start := text.find(prefix, end)) >= 0:
            key = _API_KEY.match(text, start)
            end = key.end() if key else start + 1
            if key:
                yield key[0]


@functools.lru_cache(maxsize=1024)
def is_credential_name(name: str) -> bool:
    """Whether a header, parameter or field of this name grants access."""
    name = name.lower()
    return bool(_CREDENTIAL_NAME.search(name)) and not _LOOKALIKE_NAME.search(name)


@functools.lru_cache(maxsize=1024)
def is_credential_variable(name: str) -> bool:
    """Whether an environment variable of this name holds a credential."""
    return bool(_CREDENTIAL_VARIABLE.search(name.upper()))


def header_secrets(name: str, value: str) -> list[str]:
    """The secret parts of a credential header, without schemes and labels."""
    if name.endswith("cookie"):
        first = r"(?:^|, )" if name.startswith("set-") else r"(?:^|[;,] ?)"
        # Cloudflare sets its bot cookies on most providers' replies; they open no account.
        return re.findall(first + r"(?!_+cf)[^=;,\s]+=([^;,\s]+)", value)
    scheme, _, rest = value.partition(" ")
    if scheme.startswith("AWS4-"):
        return re.findall(r"(?:Credential|Signature)=([^/,\s]+)", rest)
    if scheme.lower() == "basic":
        with contextlib.suppress(ValueError):
            return [rest, base64.b64decode(rest).decode().partition(":")[2]]
    return [rest.strip() or value]


def url_secrets(url: str) -> Iterator[tuple[str, str]]:
    """The name and value of each credential in a URL."""
    if userinfo := USERINFO.search(url.partition("?")[0]):
        yield "userinfo", unquote(userinfo[1].rpartition(":")[2])
    for name, value in PARAMETER.findall(url):
        if is_credential_parameter(name):
            yield name, unquote(value)


def is_credential_parameter(name: str) -> bool:
    # `code` holds an OAuth grant or an Azure function key.
    return name in ("code", "code_verifier") or is_credential_name(unquote(name))


def body_secrets(body: bytes) -> Iterator[tuple[str, str]]:
    """The name and value of each credential in a token exchange or in a request's settings."""
    text = body.decode(errors="replace").strip()
    if text.startswith("{"):
        with contextlib.suppress(ValueError, RecursionError):
            yield from _json_secrets(json.loads(text), "")
    elif text.startswith("<"):
        yield from _XML_FIELD.findall(text)
    elif _FORM.fullmatch(text):
        fields = PARAMETER.findall(f"?{text}")
        yield from ((n, unquote_plus(v)) for n, v in fields if is_credential_parameter(n))


def _json_secrets(node: Any, parent: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, list):
        for item in node:
            yield from _json_secrets(item, parent)
    elif isinstance(node, dict):
        for name, value in node.items():
            if isinstance(value, str):
                if value and _is_secret_field(name, parent, node):
                    yield name, value
            elif name.lower() in _SETTINGS or (parent, name) == ("data_sources", "parameters"):
                yield from _json_secrets(value, name.lower())


def _is_secret_field(name: str, parent: str, siblings: dict[str, Any]) -> bool:
    if name in ("code", "code_verifier"):
        return "grant_type" in siblings
    if name.lower().endswith("signature"):  # thinking signatures are content
        return False
    if name == "value":
        return parent == "client_secret"
    return name.lower() == "accesskeyid" or is_credential_name(name)
