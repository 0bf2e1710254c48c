"""Rules on cache points."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from blockproof.providers.bedrock_converse import wire
from blockproof.providers.bedrock_converse.models import family_of
from blockproof.providers.bedrock_converse.wire import member
from blockproof.providers.shared.claude.carrier import Marker
from blockproof.reference.blocks import NativeBlock
from blockproof.reference.request import Request
from blockproof.reference.rules import Violation, must, rule, should


class _Point(NamedTuple):
    path: str
    fields: dict[str, Any]
    before: dict[str, Any] | None
    """The entry just before it in its list."""


@rule(must, evidence=wire.SERVICE_MODEL)
def cache_point_valid(request: Request) -> Iterator[Violation]:
    """Give a cache point the type `default`, and a `ttl` of `5m` or `1h` if any."""
    for path, fields, _ in _points(request):
        if fields["type"] != "default":
            level = None if fields["type"] == "ephemeral" else should
            yield Violation(f"{path}.cachePoint.type", "the type must be default", level=level)
        if fields.get("ttl") not in (None, "5m", "1h"):
            yield Violation(f"{path}.cachePoint.ttl", "the ttl must be 5m or 1h", level=should)


@rule(
    must,
    evidence="https://github.com/anomalyco/opencode/issues/36517",
    provider_says="Cache point cannot be inserted after reasoning block.",
)
def cache_not_after_reasoning(request: Request) -> Iterator[Violation]:
    """Put the cache point after the last block that is not reasoning, or skip it."""
    for point in _points(request):
        if member(point.before, "reasoningContent"):
            yield Violation(point.path)


@rule(
    must,
    evidence="https://github.com/strands-agents/harness-sdk/pull/3677",
    provider_says="There is nothing available to cache.",
)
def cache_follows_content(request: Request) -> Iterator[Violation]:
    """Put a cache point after the content that it caches, in the same message."""
    for point in _points(request):
        if point.before is None:
            certain = family_of(request.model).claude and point.path.startswith("messages")
            yield Violation(point.path, level=None if certain else should)


@rule(must, evidence="https://github.com/strands-agents/harness-sdk/pull/2001")
def cache_not_after_document(request: Request) -> Iterator[Violation]:
    """Put the cache point before a document that is not a PDF, or put text between them."""
    for point in _points(request):
        document = member(point.before, "document")
        cited = member(document, "citations").get("enabled")
        if document.get("format") not in (None, "pdf") and not cited:
            level = None if family_of(request.model).claude else should
            yield Violation(point.path, "it follows a document that is not a PDF", level=level)


@rule(should, evidence="https://github.com/Portkey-AI/gateway/issues/1762")
def cache_not_in_result(request: Request) -> Iterator[Violation]:
    """Put the cache point beside the tool result, where it keeps its `ttl`, and not inside it."""
    for path in _nested_points(request):
        yield Violation(path, "a tool result cannot hold a cache point")


@rule(
    must,
    evidence="https://github.com/NousResearch/hermes-agent/pull/97327",
    provider_says="extraneous key [cachePoint] is not permitted",
)
def cache_supported(request: Request) -> Iterator[Violation]:
    """Send cache points only to a model that caches; to Nova, none among the tools."""
    support = family_of(request.model).cache
    for point in _points(request) if support != "all" else ():
        if support == "none":
            yield Violation(point.path, "this model is not known to cache", level=should)
        elif point.path.startswith("toolConfig"):
            yield Violation(point.path)
        elif point.fields.get("ttl") == "1h":
            yield Violation(point.path, "this model has no one-hour cache", level=should)


def markers(request: Request) -> list[Marker]:
    found = [(point.path, point.fields.get("ttl")) for point in _points(request)]
    # One that is inside a tool result still counts, but its lifetime is lost.
    return sorted([*found, *((path, None) for path in _nested_points(request))], key=_position)


def _position(marker: Marker) -> list[int]:
    """Tools and system come first, and keep their order."""
    path = marker[0]
    return [int(n) for n in re.findall(r"\d+", path)] if path.startswith("messages") else []


def _nested_points(request: Request) -> list[str]:
    natives = request.parts(NativeBlock)
    return [p.path for p in natives if ".toolResult." in p.path and p.raw.get("cachePoint")]


def _points(request: Request) -> Iterator[_Point]:
    """The cache points, in the order tools, system, messages."""
    lists = [("toolConfig.tools", member(request.body, "toolConfig").get("tools", ()))]
    lists += [
        ("system", m.raw["system"])
        if m.path == "system"
        else (f"{m.path}.content", m.raw["content"])
        for m in request.messages
        if m.cache
    ]
    for path, entries in lists:
        for i, entry in enumerate(entries):
            if fields := entry.get("cachePoint"):
                yield _Point(f"{path}[{i}]", fields, entries[i - 1] if i else None)
