"""Tells a bare Responses body from those of the other dialects."""

from collections.abc import Mapping
from typing import Any

_SIGNS = {"input", "instructions", "previous_response_id", "max_output_tokens", "include"}


def resemblance(body: Mapping[str, Any]) -> int:
    if body.keys() & {"messages", "contents", "encoding_format", "output"}:
        return 0
    return len(body.keys() & _SIGNS)
