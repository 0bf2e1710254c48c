"""Tells a bare Gemini body from those of the other dialects."""

from collections.abc import Mapping
from typing import Any

from blockproof.providers.gemini import wire
from blockproof.providers.gemini.fields import widened


def resemblance(body: Mapping[str, Any]) -> int:
    own = body.keys() & widened(wire.Body).__annotations__.keys()
    return 1 + len(own) if "contents" in own else 0
