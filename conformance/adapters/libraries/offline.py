"""Keeps a library on loopback. Many download media that is given by its URL."""

import socket
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from blockproof.conformance.adapters.contract import Call
from blockproof.reference.errors import Unsupported

_look_up = socket.getaddrinfo
_calls: dict[object, tuple[str, list[str]]] = {}
"""For each call under way: its server, and the other names that were asked for meanwhile."""


@contextmanager
def offline(call: Call) -> Iterator[None]:
    """Refuses to look up any server but the call's. A call that needed one is unsupported."""
    socket.getaddrinfo = _guarded
    refused: list[str] = []
    _calls[key := object()] = urlsplit(call.base_url).netloc, refused
    try:
        yield
    except Exception:
        if not refused:
            raise
    finally:
        del _calls[key]
    if refused:
        raise Unsupported(f"the library itself fetches from {refused[0]}, which is out of reach")


def _guarded(host: Any, port: Any, *more: Any, **named: Any) -> Any:
    name = host.decode() if isinstance(host, bytes) else host
    calls = list(_calls.values())
    if calls and all(f"{name}:{port}" != server for server, _ in calls):
        for _, refused in calls:
            refused.append(name)
        raise socket.gaierror(socket.EAI_NONAME, f"blockproof looks up no outside name: {name}")
    return _look_up(host, port, *more, **named)
