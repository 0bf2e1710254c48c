"""The dialect's vocabulary, and the request fields that we know with their types.

The server is written in Go: no field is required, any may be null, and unknown ones are ignored.
"""

from typing import Any, Final, TypedDict

from blockproof.reference.events import FinishReason
from blockproof.reference.settings import Setting

NAME: Final = "ollama"

FINISH_REASONS: dict[str, FinishReason] = {"stop": "stop", "length": "length"}
ROLES = ("system", "user", "assistant", "tool")
LEVELS = ("low", "medium", "high", "max")

NUMBERS = (
    *("num_predict", "num_ctx", "num_keep", "num_batch", "num_gpu", "num_thread", "main_gpu"),
    *("seed", "top_k", "repeat_last_n"),
    *("temperature", "top_p", "min_p", "typical_p"),
    *("repeat_penalty", "presence_penalty", "frequency_penalty"),
)
"""The numbers that `options` takes."""
OPTIONS = {
    *(*NUMBERS, "stop", "numa", "low_vram", "f16_kv", "logits_all", "vocab_only", "use_mmap"),
    *("use_mlock", "embedding_only", "tfs_z", "penalize_newline"),
    *("mirostat", "mirostat_tau", "mirostat_eta"),
}


def _number(value: Any) -> Any:
    return value if type(value) in (int, float) else None


def _limit(value: Any) -> int | None:
    """A negative count means no limit."""
    return int(value) if (_number(value) or 0) > 0 else None


def _strings(value: Any) -> tuple[str, ...]:
    return tuple(each for each in value if type(each) is str) if type(value) is list else ()


def _schema(value: Any) -> Any:
    return value if type(value) is dict and value else None


SETTINGS = (
    Setting("max_tokens", "options.num_predict", read=_limit),
    Setting("temperature", "options.temperature", read=_number),
    Setting("top_p", "options.top_p", read=_number),
    Setting("stop", "options.stop", write=list, read=_strings),
    Setting("output_schema", "format", read=_schema),
)

Object = dict[str, Any]


class Called(TypedDict, total=False):
    index: int | None
    name: str | None
    arguments: Any


class ToolCall(TypedDict, total=False):
    id: str | None
    type: Any
    function: Object | None


class Message(TypedDict, total=False):
    role: str | None
    content: Any
    thinking: str | None
    images: list[Any] | None
    tool_calls: list[Object] | None
    tool_name: str | None
    tool_call_id: str | None


class Function(TypedDict, total=False):
    name: str | None
    description: str | None
    parameters: Object | None


class Tool(TypedDict, total=False):
    type: str | None
    items: Any
    function: Object | None


class Body(TypedDict, total=False):
    model: str | None
    messages: list[Object] | None
    tools: list[Object] | None
    stream: bool | None
    format: Any
    options: Object | None
    think: bool | str | None
    keep_alive: float | str | None
    truncate: bool | None
    shift: bool | None
    logprobs: bool | None
    top_logprobs: int | None
