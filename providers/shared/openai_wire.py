"""The request fields that both of OpenAI's APIs have."""

from typing import Any, TypedDict


class AudioSource(TypedDict):
    data: str
    format: str


class CommonBody(TypedDict, total=False):
    model: str | None
    metadata: dict[str, Any] | None
    moderation: dict[str, Any] | None
    parallel_tool_calls: bool | None
    prompt_cache_key: str | None
    prompt_cache_options: dict[str, Any] | None
    prompt_cache_retention: str | None
    safety_identifier: str | None
    service_tier: str | None
    store: bool | None
    stream: bool | None
    temperature: float | None
    top_logprobs: int | None
    top_p: float | None
    user: str | None
