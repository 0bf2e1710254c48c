"""The envelope of Bedrock's InvokeModel around the Messages API."""

import re
from binascii import a2b_base64
from typing import Any
from urllib.parse import quote, unquote

from blockproof.providers.shared import aws
from blockproof.providers.shared.claude import clouds, errors
from blockproof.providers.shared.media import to_base64
from blockproof.reference.codecs.base import Frame
from blockproof.reference.errors import DecodeError
from blockproof.reference.events import Error
from blockproof.reference.http import HttpRequest
from blockproof.reference.reply_reader import parse_json
from blockproof.reference.reply_writer import dump_json

# Other vendors' models, and the first Claude models, have the same path and bodies of their own.
ROUTE = re.compile(
    r"/model/(?=.{0,300}claude-(?!v2|instant))(.{1,400})/invoke(-with-response-stream)?$"
)
_METRICS = {
    "inputTokenCount": "input_tokens",
    "outputTokenCount": "output_tokens",
    "cacheReadInputTokenCount": "cache_read_input_tokens",
    "cacheWriteInputTokenCount": "cache_creation_input_tokens",
}


def path(model: str, stream: bool) -> str:
    return f"/model/{quote(model, safe='')}/invoke{'-with-response-stream' if stream else ''}"


def unwrap(body: Any, http: HttpRequest) -> Any:
    found = ROUTE.search(http.path)
    return clouds.unwrapped(body, model=unquote(found[1]), stream=bool(found[2])) if found else body


def wrap_frame(frame: Frame) -> Frame:
    if frame.is_error:
        return frame
    if frame.name == "error":
        error = parse_json(frame.data)["error"]
        status = errors.STATUSES.get(error["type"], 500)
        return aws.write_exception(Error(status, error["message"]))
    return Frame("chunk", dump_json({"bytes": to_base64(frame.data), "p": "abcdefghijklmnop"}))


def unwrap_frame(frame: Frame) -> Frame:
    if frame.is_error:
        return Frame("error", dump_json(errors.error_body(aws.read_exception(frame))))
    if frame.name != "chunk":  # a proxy has opened it already
        return frame
    try:
        return Frame("", a2b_base64(parse_json(frame.data)["bytes"], strict_mode=True))
    except (ValueError, LookupError, TypeError) as error:
        raise DecodeError(f"a chunk holds no event in base64: {error!r}") from None


def add_metrics(frames: list[Frame]) -> list[Frame]:
    """Bedrock repeats the token counts in `message_stop`, under names of its own."""
    if not frames or frames[-1].name != "message_stop":
        return frames
    usage: dict[str, int] = {}
    for data in (
        parse_json(f.data) for f in frames if f.name in ("message_start", "message_delta")
    ):
        counts = data.get("message", data).get("usage", {})
        usage |= {name: count for name, count in counts.items() if count is not None}
    metrics = {name: usage.get(source, 0) for name, source in _METRICS.items()}
    metrics |= {"invocationLatency": 412, "firstByteLatency": 305}
    stop = parse_json(frames[-1].data) | {"amazon-bedrock-invocationMetrics": metrics}
    return [*frames[:-1], Frame("message_stop", dump_json(stop))]
