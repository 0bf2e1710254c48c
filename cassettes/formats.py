"""The layouts of vcrpy, Ruby VCR, go-vcr, cassetter, HAR and single exchanges, as HTTP messages.

They differ in a few key names and in how a body is wrapped, so one reader serves them all.
Every function raises ValueError with the cause.
"""

import base64
import json
from typing import Any
from urllib.parse import urlencode

from blockproof.cassettes.compression import Decompressor, with_length
from blockproof.reference.http import HttpRequest, HttpResponse


def find_entries(document: Any) -> list[Any] | None:
    """The request and response pairs of a cassette; None for any other document."""
    match document:
        case {"interactions": dict(other)} if "request" not in other:
            return None  # some tools record calls that are not HTTP under the same key
        case {"interactions": entries} | {"http_interactions": entries}:
            pass
        case {"log": {"entries": entries}}:
            pass
        case {"requests": list(requests), "responses": list(responses)}:
            if len(requests) != len(responses):
                raise ValueError(f"has {len(requests)} requests but {len(responses)} responses")
            return [{"request": a, "response": b} for a, b in zip(requests, responses, strict=True)]
        case [{"request": _, "response": _}, *_]:
            entries = document
        case {"request": {"method": str()} as request, "response": dict(response)} if (
            "url" in request or "uri" in request
        ):
            return [{"request": _marked_binary(request), "response": _marked_binary(response)}]
        case _:
            return None
    if not isinstance(entries, list):
        raise ValueError("its interactions are not a list")
    return entries


def _marked_binary(message: dict[str, Any]) -> dict[str, Any]:
    """A file of one exchange puts `base64:` before a body that is not text."""
    match message:
        case {"body": str(body)} if body.startswith("base64:"):
            return message | {"body": {"base64_string": body.removeprefix("base64:")}}
    return message


def read_request(stored: Any, decompressor: Decompressor) -> HttpRequest:
    """Keeps the recorded `content-length`, which shows when a recorder shortened the body."""
    match stored:
        case {"method": str(method), "uri": str(url)} | {"method": str(method), "url": str(url)}:
            return HttpRequest(_whole(method).upper(), _whole(url), *_content(stored, decompressor))
    raise ValueError("the request is missing, or lacks its method or URL")


def read_response(stored: Any, decompressor: Decompressor) -> HttpResponse:
    if not isinstance(stored, dict):
        raise ValueError("the response is missing")
    headers, body = _content(stored, decompressor)
    return HttpResponse(_status(stored), with_length(headers, body), body)


def _status(response: dict[str, Any]) -> int:
    status = response.get("status_code", response.get("code", response.get("status")))
    code = str(status.get("code") if isinstance(status, dict) else status)
    # HAR gives a request that got no answer the status 0 or -1.
    if not code.removeprefix("-").isdecimal() or len(code) > 3:
        raise ValueError("the response has no status code")
    return int(code)


def _content(message: dict[str, Any], decompressor: Decompressor) -> tuple[dict[str, str], bytes]:
    headers = read_headers(message.get("headers"))
    match message.get("postData") or message.get("content"):
        case {"mimeType": str(media_type)} if media_type:
            headers.setdefault("content-type", _whole(media_type))
    if type(size := message.get("content_length")) is int and size > 0:  # go-vcr
        headers.setdefault("content-length", str(size))
    return decompressor.decode_message(headers, _body(message))


def read_headers(stored: Any) -> dict[str, str]:
    """Lower-case names; the values of a repeated header are joined by commas."""
    headers: dict[str, list[str]] = {}
    if not isinstance(stored, dict | list | None):
        raise ValueError("the headers are neither a mapping nor a list")
    for pair in stored.items() if isinstance(stored, dict) else stored or ():
        match pair:
            case (name, values) | {"name": name, "value": values}:
                name = _header_text(name).lower()
            case _:
                raise ValueError("a header is not a name and a value")
        if name.startswith(":"):  # HTTP/2 pseudo-headers, in HAR
            continue
        for value in values if isinstance(values, list) else [values]:
            headers.setdefault(name, []).append(_header_text(value))
    return {name: ", ".join(values) for name, values in headers.items()}


def _whole(text: str) -> str:
    """JSON can spell half a surrogate pair, which nothing could store or print."""
    return text if text.isascii() else text.encode(errors="backslashreplace").decode()


def _header_text(value: object) -> str:
    match value:
        case str():
            return _whole(value)
        case bytes():
            return value.decode("latin-1")
        case bool():
            return str(value).lower()
        case None:
            return ""
    return str(value)


def _body(message: dict[str, Any]) -> bytes:
    match message:
        case {"parsed_body": parsed} if parsed is not None:
            return _json_bytes(parsed)
        case {"postData": dict(content)} | {"content": dict(content)}:
            return _har_body(content)
        case {"body": body} | {"content": body}:
            return body_bytes(body)
    return b""


def _har_body(content: dict[str, Any]) -> bytes:
    match content:
        case {"text": str(text), "encoding": "base64"}:
            return base64.b64decode(text)
        case {"params": [_, *_] as fields} if not content.get("text"):
            named = [field for field in fields if isinstance(field, dict) and "name" in field]
            pairs = [(str(field["name"]), field.get("value", "")) for field in named]
            return urlencode(pairs).encode()
    return body_bytes(content.get("text"))


def body_bytes(body: Any) -> bytes:
    """The bytes of a body, however it is stored."""
    match body:
        case str():
            return body.encode(errors="surrogatepass")
        case bytes():
            return body
        case None:
            return b""
        case [*chunks] if all(isinstance(chunk, str | bytes) for chunk in chunks):
            return b"".join(map(body_bytes, chunks))
        case dict():
            return _wrapped_body(body)
    return _json_bytes(body)


def _wrapped_body(body: dict[str, Any]) -> bytes:
    match body:
        case {"base64_string": str(text)} if text:
            return base64.b64decode(text)
        case {"string": inner} | {"base64_string": inner}:
            return body_bytes(inner)
        case {"type": "json", "content": parsed}:
            return _json_bytes(parsed)
        case {"type": "binary", "content": str(text)}:
            return bytes.fromhex(text)
        case {"type": "text" | "none"}:
            return body_bytes(body.get("content"))
        case {"state": [bytes(buffer), *_]}:  # a BytesIO, as vcrpy dumps it for boto3
            return buffer
        case {"args": [list(chunks)]}:  # an iterator, likewise
            return body_bytes(chunks)
    # vcrpy stores the `json=` argument of aiohttp as it was given.
    return _json_bytes(body) if body else b""


def _json_bytes(parsed: object) -> bytes:
    text = json.dumps(parsed, ensure_ascii=False, separators=(",", ":"), default=_binary_text)
    # Half a surrogate pair goes back to the JSON escape that it came from.
    return text.encode(errors="backslashreplace")


def _binary_text(value: bytes) -> str:
    return value.decode(errors="replace")
