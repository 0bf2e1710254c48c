"""Rules on Claude's cache markers, which Converse calls cache points."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from blockproof.providers.shared.caching import MAX_BREAKPOINTS
from blockproof.providers.shared.shapes import member
from blockproof.reference.request import Request, once_per_request
from blockproof.reference.rules import Violation, must, rule


class CacheMarker(NamedTuple):
    path: str
    fields: dict[str, Any]
    before: dict[str, Any] | None = None
    """The entry just before it in its list."""


@rule(
    must,
    evidence="https://github.com/Wei-Shaw/sub2api/issues/176",
    provider_says="A maximum of 4 blocks with cache_control may be provided",
)
def cache_marker_count(request: Request) -> Iterator[Violation]:
    """Count the markers in tools, system and messages together, and keep at most four."""
    if len(found := markers(request)) > MAX_BREAKPOINTS:
        problem = f"the request has {len(found)} cache markers, and may have {MAX_BREAKPOINTS}"
        yield Violation(found[MAX_BREAKPOINTS].path, problem)


@rule(
    must,
    evidence="https://github.com/headroomlabs-ai/headroom/issues/2939",
    provider_says="a ttl='1h' cache_control block must not come after a "
    "ttl='5m' cache_control block",
)
def cache_ttl_order(request: Request) -> Iterator[Violation]:
    """Put one-hour markers before five-minute ones, in the order tools, system, messages."""
    short = ""
    for path, fields, _ in markers(request):
        if fields.get("ttl") != "1h" or ".toolResult." in path:  # Converse loses the lifetime there
            short = short or path
        elif short:
            yield Violation(path, f"a one-hour marker follows the five-minute one at {short}")


@once_per_request
def markers(request: Request) -> list[CacheMarker]:
    """In the order in which the prompt is cached: tools, system, messages."""
    body = request.body
    if b'"cache' not in request.http.body:
        return []
    lists = {
        "tools": body.get("tools"),
        "toolConfig.tools": member(body, "toolConfig").get("tools"),
        "system": body.get("system"),
    }
    for i, message in enumerate(body.get("messages") or ()):
        lists[f"messages[{i}].content"] = message.get("content")
    found = [marker for path, entries in lists.items() for marker in _markers_in(entries, path)]
    # A marker at the top level goes to the last block, which may have its own.
    last = [part.raw for message in request.messages[-1:] for part in message.parts[-1:]]
    if (top := member(body, "cache_control")) and not member(*last or [{}], "cache_control"):
        found.append(CacheMarker("cache_control", top))
    return found


def _markers_in(entries: Any, path: str) -> Iterator[CacheMarker]:
    if type(entries) is not list:
        return
    for i, entry in enumerate(map(member, entries)):
        if entry.get("type") == "tool_result":
            yield from _markers_in(entry.get("content"), f"{path}[{i}].content")
        elif result := member(entry, "toolResult"):
            yield from _markers_in(result.get("content"), f"{path}[{i}].toolResult.content")
        if fields := member(entry, "cache_control"):
            yield CacheMarker(f"{path}[{i}].cache_control", fields)
        elif fields := member(entry, "cachePoint"):
            yield CacheMarker(f"{path}[{i}]", fields, entries[i - 1] if i else None)
