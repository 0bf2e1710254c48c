"""The Messages API on a cloud: the model stands in the URL, and the API version in the body."""

from collections.abc import Callable
from typing import Any

from blockproof.reference.client import Wire
from blockproof.reference.conversation import Conversation


def wrapper(version: str, *in_url: str) -> Callable[[Wire, Conversation], Wire]:
    """A body that names its version is in the envelope already."""

    def wrap(body: Wire, conversation: Conversation) -> Wire:
        if "anthropic_version" in body:
            return body
        return {"anthropic_version": version} | {k: v for k, v in body.items() if k not in in_url}

    return wrap


def unwrapped(body: Any, **from_url: Any) -> Any:
    return body | from_url if type(body) is dict else body
